//! The state from which an interrupted training run goes on.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::model::Parameters;
use super::optimiser::Optimiser;
use crate::file::write_whole;

const MAGIC: &[u8; 8] = b"KOMACKPT";
const FORMAT_VERSION: u32 = 1;

/// `run` is a hash of the settings and data, so that no other run picks the checkpoint up.
pub(super) fn save(path: &Path, run: u32, epochs_done: u32, optimiser: &Optimiser) -> anyhow::Result<()> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend([FORMAT_VERSION, run, epochs_done, optimiser.steps].map(u32::to_le_bytes).as_flattened());
    for parameters in [&optimiser.weights, &optimiser.momentum, &optimiser.variance] {
        bytes.extend(parameters.values.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_whole(path, &bytes)
}

/// The number of epochs done and the optimiser after them, if there is a checkpoint.
pub(super) fn load(path: &Path, run: u32, blocks: usize) -> anyhow::Result<Option<(u32, Optimiser)>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map_err(Into::into).and_then(|bytes| parse(&bytes, run, blocks)).map(Some),
    }
    .with_context(|| format!("cannot resume from {} (delete it to start afresh)", path.display()))
}

fn parse(bytes: &[u8], run: u32, blocks: usize) -> anyhow::Result<(u32, Optimiser)> {
    let Some([version, its_run, epochs_done, steps, values @ .., checksum]) =
        bytes.strip_prefix(MAGIC).map(|rest| rest.as_chunks().0)
    else {
        bail!("it is not a Komagumi checkpoint");
    };
    let version = u32::from_le_bytes(*version);
    ensure!(version == FORMAT_VERSION, "it has format version {version}, not {FORMAT_VERSION}");
    ensure!(crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() == *checksum, "it is damaged");
    let mut optimiser =
        Optimiser { steps: u32::from_le_bytes(*steps), ..Optimiser::new(Parameters::zeroed(blocks)) };
    let fits = values.len() == 3 * optimiser.weights.values.as_flattened().len();
    ensure!(fits && u32::from_le_bytes(*its_run) == run, "it belongs to a run with other data or settings");
    let slots = [&mut optimiser.weights, &mut optimiser.momentum, &mut optimiser.variance];
    let slots = slots.into_iter().flat_map(|parameters| parameters.values.as_flattened_mut());
    slots.zip(values).for_each(|(slot, &value)| *slot = f32::from_le_bytes(value));
    Ok((u32::from_le_bytes(*epochs_done), optimiser))
}
