//! The network's file format, which `docs/training.md` describes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::features::{INPUT_COUNT, PHASES, VERSION_1_INPUTS};
use super::network::{BLOCK_WIDTH, Block, LOGIT_ONE, MAX_WIDTH, Network, OUTPUT_ONE};
use crate::eval::policy::{CLASSES, Policy, ROWS};
use crate::rules::Variant;

const MAGIC: &[u8; 8] = b"KOMANNUE";
const FORMAT_VERSION: u32 = 2;
/// Well above the widest network's size.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Version 1 had one phase, with these integers for 1 among its output weights and in its bias.
const VERSION_1_WEIGHT_ONE: i16 = 128;
const VERSION_1_BIAS_ONE: i32 = 255 * 128;
/// It named no games, and was taken to know the first so many.
const VERSION_1_GAMES: usize = 8;

#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not a Komagumi network")]
    Foreign,
    #[error("it has format version {0}, but this Komagumi reads only versions up to {FORMAT_VERSION}")]
    Version(u32),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot load the network {path}: {cause}")]
pub(crate) struct LoadError {
    path: PathBuf,
    cause: NetworkError,
}

const WRONG_SIZE: NetworkError = NetworkError::Damaged("its size does not match its header");

/// The bytes that are yet to be read.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn word(&mut self) -> Result<[u8; 4], NetworkError> {
        let (&word, rest) = self.0.split_first_chunk().ok_or(WRONG_SIZE)?;
        self.0 = rest;
        Ok(word)
    }

    fn biases(&mut self) -> Result<[i32; PHASES], NetworkError> {
        let mut biases = [0; PHASES];
        for bias in &mut biases {
            *bias = i32::from_le_bytes(self.word()?);
        }
        Ok(biases)
    }

    fn policy(&mut self) -> Result<Policy, NetworkError> {
        let mut policy = Policy::blank();
        let bytes = self.0.split_off(..size_of_val(&*policy.0)).ok_or(WRONG_SIZE)?;
        for (index, &bytes) in bytes.as_chunks().0.iter().enumerate() {
            policy.0[index % CLASSES][index / CLASSES] = i16::from_le_bytes(bytes);
        }
        Ok(policy)
    }

    fn blocks(&mut self, count: usize) -> Result<Vec<Block>, NetworkError> {
        let bytes = self.0.split_off(..count * size_of::<Block>()).ok_or(WRONG_SIZE)?;
        Ok(bytes
            .as_chunks()
            .0
            .as_chunks()
            .0
            .iter()
            .map(|block| Block(block.map(i16::from_le_bytes)))
            .collect())
    }
}

impl Network {
    /// The network that is compiled in.
    pub fn built_in() -> Arc<Network> {
        static BUILT_IN: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(include_bytes!("default.nnue"))
                    .expect("a test reads the built-in network"),
            )
        });
        Arc::clone(&BUILT_IN)
    }

    pub fn load(path: &Path) -> Result<Arc<Network>, LoadError> {
        Network::read(path).map(Arc::new).map_err(|cause| LoadError { path: path.into(), cause })
    }

    fn read(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe or reading a device could block for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let after_magic = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let (body, &checksum) = after_magic.split_last_chunk::<4>().ok_or(WRONG_SIZE)?;
        let mut fields = Fields(body);
        let (version, width) =
            (u32::from_le_bytes(fields.word()?), u32::from_le_bytes(fields.word()?) as usize);
        let read = match version {
            1 => Network::from_version_1,
            FORMAT_VERSION => Network::from_fields,
            _ => return Err(NetworkError::Version(version)),
        };
        if !(1..=MAX_WIDTH).contains(&width) || !width.is_multiple_of(BLOCK_WIDTH) {
            return Err(WRONG_SIZE);
        }
        let network = read(fields, width / BLOCK_WIDTH)?;
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum does not match"));
        }
        Ok(network)
    }

    fn from_fields(mut fields: Fields, blocks: usize) -> Result<Network, NetworkError> {
        Ok(Network {
            blocks,
            input_weights: fields.blocks(INPUT_COUNT * blocks)?.into(),
            output_weights: fields.blocks(2 * PHASES * blocks)?,
            output_biases: fields.biases()?,
            policy: fields.policy()?,
            games: String::from_utf8_lossy(fields.0).split_terminator('\0').map(str::to_owned).collect(),
        })
    }

    /// The inputs that version 1 lacked have weights of zero, and all phases are alike.
    fn from_version_1(mut fields: Fields, blocks: usize) -> Result<Network, NetworkError> {
        let bias = i32::from_le_bytes(fields.word()?).saturating_mul(LOGIT_ONE / VERSION_1_BIAS_ONE);
        let mut input_weights = fields.blocks(VERSION_1_INPUTS * blocks)?;
        input_weights.resize(INPUT_COUNT * blocks, Block([0; _]));
        let mut output_weights = fields.blocks(2 * blocks)?;
        for weight in output_weights.iter_mut().flat_map(|block| &mut block.0) {
            *weight = weight.saturating_mul(OUTPUT_ONE / VERSION_1_WEIGHT_ONE);
        }
        if !fields.0.is_empty() {
            return Err(WRONG_SIZE);
        }
        Ok(Network {
            blocks,
            input_weights: input_weights.into(),
            output_weights: output_weights.repeat(PHASES),
            output_biases: [bias; PHASES],
            policy: Policy::blank(),
            games: Variant::built_in()
                .take(VERSION_1_GAMES)
                .map(|variant| variant.name().to_owned())
                .collect(),
        })
    }

    /// Tells networks apart. Checkpoints of version 1 hold it, so it hashes what that version stored.
    pub fn fingerprint(&self) -> u32 {
        let weights = self.output_weights[..2 * self.blocks].iter().flat_map(|block| block.0);
        let stored = weights.flat_map(|weight| (weight / (OUTPUT_ONE / VERSION_1_WEIGHT_ONE)).to_le_bytes());
        crc32fast::hash(&Vec::from_iter(stored))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([FORMAT_VERSION, self.width() as u32].map(u32::to_le_bytes).as_flattened());
        let inputs = self.input_weights.to_blocks();
        let weights = inputs.iter().chain(&self.output_weights).flat_map(|block| block.0);
        bytes.extend(weights.flat_map(i16::to_le_bytes));
        bytes.extend(self.output_biases.into_iter().flat_map(i32::to_le_bytes));
        bytes.extend(
            (0..ROWS).flat_map(|row| self.policy.0.iter().flat_map(move |column| column[row].to_le_bytes())),
        );
        bytes.extend(self.games.iter().flat_map(|game| game.bytes().chain([0])));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
