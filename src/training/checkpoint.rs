//! The state from which an interrupted training run goes on.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::model::{Lanes, Parameters};
use super::optimiser::Optimiser;
use crate::eval::nnue::features::{PHASES, VERSION_1_INPUTS};
use crate::eval::nnue::{BLOCK_WIDTH, Network};
use crate::file::write_whole;

const MAGIC: &[u8; 8] = b"KOMACKPT";
const FORMAT_VERSION: u32 = 2;
/// The width and the fingerprint of the network that was built in when version 1 was written.
const VERSION_1_BUILT_IN: (usize, u32) = (128, 0x1b4e_60a7);

/// How far a run has come: whole epochs, and parts of the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub epochs: u32,
    pub parts: u32,
}

/// What tells one run from another, so that no other picks its checkpoint up.
pub(super) struct Run<'a> {
    pub width: usize,
    /// Its other settings, and the size of its data.
    pub flags: String,
    pub base: Option<&'a Network>,
}

impl Run<'_> {
    pub fn hash(&self) -> u32 {
        self.hash_with((self.width, self.base.map_or(0, Network::fingerprint)))
    }

    fn hash_with(&self, (width, base): (usize, u32)) -> u32 {
        crc32fast::hash(format!("{width} {} {base}", self.flags).as_bytes())
    }
}

pub(super) fn save(path: &Path, run: u32, progress: Progress, optimiser: &Optimiser) -> anyhow::Result<()> {
    let mut bytes = MAGIC.to_vec();
    let header = [FORMAT_VERSION, run, progress.epochs, optimiser.steps, progress.parts];
    bytes.extend(header.map(u32::to_le_bytes).as_flattened());
    for parameters in [&optimiser.weights, &optimiser.momentum, &optimiser.variance] {
        bytes.extend(parameters.values.iter().flat_map(|lanes| lanes.0).flat_map(f32::to_le_bytes));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_whole(path, &bytes)
}

/// The progress and the optimiser after it, if there is a checkpoint.
pub(super) fn load(path: &Path, run: &Run) -> anyhow::Result<Option<(Progress, Optimiser)>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map_err(Into::into).and_then(|bytes| parse(&bytes, run)).map(Some),
    }
    .with_context(|| format!("cannot resume from {} (delete it to start afresh)", path.display()))
}

fn parse(bytes: &[u8], run: &Run) -> anyhow::Result<(Progress, Optimiser)> {
    let Some([version, its_run, epochs, steps, words @ .., checksum]) =
        bytes.strip_prefix(MAGIC).map(|rest| rest.as_chunks().0)
    else {
        bail!("it is not a Komagumi checkpoint");
    };
    let [version, its_run, epochs, steps] =
        [version, its_run, epochs, steps].map(|&word| u32::from_le_bytes(word));
    ensure!((1..=FORMAT_VERSION).contains(&version), "it has format version {version}, not {FORMAT_VERSION}");
    ensure!(crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() == *checksum, "it is damaged");
    let (parts, values) = match (version, words) {
        (2.., [parts, values @ ..]) => (u32::from_le_bytes(*parts), values),
        _ => (0, words),
    };
    let values: Vec<Lanes> =
        values.as_chunks().0.iter().map(|lanes| Lanes(lanes.map(f32::from_le_bytes))).collect();

    // `--from-built-in` meant another network then.
    let was_from_built_in = version == 1
        && run.base == Some(&Network::built_in())
        && its_run == run.hash_with(VERSION_1_BUILT_IN);
    let blocks = if was_from_built_in { VERSION_1_BUILT_IN.0 } else { run.width } / BLOCK_WIDTH;
    let mut optimiser = Optimiser { steps, ..Optimiser::new(Parameters::zeroed(blocks)) };
    let length = if version == 1 { (VERSION_1_INPUTS + 3) * blocks } else { optimiser.weights.values.len() };
    let is_ours = was_from_built_in || its_run == run.hash();
    ensure!(is_ours && values.len() == 3 * length, "it belongs to a run with other data or settings");
    let slots = [&mut optimiser.weights, &mut optimiser.momentum, &mut optimiser.variance];
    for (parameters, values) in slots.into_iter().zip(values.chunks(length)) {
        if version == 1 { migrate(parameters, values) } else { parameters.values.copy_from_slice(values) }
    }
    Ok((Progress { epochs, parts }, optimiser))
}

/// Version 1 held fewer inputs, then the output rows of its one phase, then a row with its bias.
fn migrate(parameters: &mut Parameters, values: &[Lanes]) {
    let blocks = parameters.blocks;
    let (old_inputs, rest) = values.split_at(VERSION_1_INPUTS * blocks);
    let (inputs, outputs, biases) = parameters.parts_mut();
    inputs[..old_inputs.len()].copy_from_slice(old_inputs);
    outputs.copy_from_slice(&rest[..2 * blocks].repeat(PHASES));
    biases.0[..PHASES].fill(rest[2 * blocks].0[0]);
}
