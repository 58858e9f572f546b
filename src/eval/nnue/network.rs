//! The quantised weights and their file format, which `docs/training.md` describes.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use bytemuck::{Pod, Zeroable};

use super::features::{INPUT_COUNT, Input};

/// The hidden layer's width is a multiple of this: as many values as four AVX2 registers hold.
pub(crate) const BLOCK_WIDTH: usize = 64;
pub(crate) const MAX_WIDTH: usize = 1024;
/// The integer that stands for 1 in the hidden layer, where activations are clipped to 0..=1.
pub(crate) const ACTIVATION_ONE: i16 = 255;
/// The integer that stands for 1 among the output weights.
pub(crate) const OUTPUT_ONE: i16 = 128;
/// So that an activation times an output weight fits 16 bits.
pub(crate) const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / ACTIVATION_ONE;

const MAGIC: &[u8; 8] = b"KOMANNUE";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 20;
const CHECKSUM_BYTES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [i16; BLOCK_WIDTH]);

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Network {
    /// The hidden layer's width, in blocks.
    pub blocks: usize,
    /// One row of `blocks` for each input.
    pub input_weights: Vec<Block>,
    /// A row for the side to move, and one for the other.
    pub output_weights: Vec<Block>,
    /// In units of `1 / (ACTIVATION_ONE * OUTPUT_ONE)`.
    pub output_bias: i32,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it is not a Komagumi network")]
    Foreign,
    #[error("it has format version {0}, but this Komagumi reads only version {FORMAT_VERSION}")]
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

const fn file_size(width: usize) -> usize {
    HEADER_BYTES + 2 * (INPUT_COUNT + 2) * width + CHECKSUM_BYTES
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
        File::open(path)?.take(file_size(MAX_WIDTH) as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let fields = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?;
        let &[version, width, bias, ..] = fields.as_chunks::<4>().0 else {
            return Err(NetworkError::Damaged("the header is cut off"));
        };
        let (version, width) = (u32::from_le_bytes(version), u32::from_le_bytes(width) as usize);
        if version != FORMAT_VERSION {
            return Err(NetworkError::Version(version));
        }
        if !(1..=MAX_WIDTH).contains(&width)
            || !width.is_multiple_of(BLOCK_WIDTH)
            || bytes.len() != file_size(width)
        {
            return Err(NetworkError::Damaged("its size does not match its header"));
        }
        let (body, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(body).to_le_bytes() != checksum {
            return Err(NetworkError::Damaged("its checksum does not match"));
        }
        let (words, _) = body[HEADER_BYTES..].as_chunks::<2>();
        let (rows, _) = words.as_chunks::<BLOCK_WIDTH>();
        let mut input_weights: Vec<Block> =
            rows.iter().map(|row| Block(row.map(i16::from_le_bytes))).collect();
        let blocks = width / BLOCK_WIDTH;
        let output_weights = input_weights.split_off(INPUT_COUNT * blocks);
        let allowed = -MAX_OUTPUT_WEIGHT..=MAX_OUTPUT_WEIGHT;
        if !output_weights.iter().flat_map(|block| &block.0).all(|weight| allowed.contains(weight)) {
            return Err(NetworkError::Damaged("an output weight is out of range"));
        }
        Ok(Network { blocks, input_weights, output_weights, output_bias: i32::from_le_bytes(bias) })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend(FORMAT_VERSION.to_le_bytes());
        bytes.extend((self.width() as u32).to_le_bytes());
        bytes.extend(self.output_bias.to_le_bytes());
        let weights = self.input_weights.iter().chain(&self.output_weights).flat_map(|block| block.0);
        bytes.extend(weights.flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn width(&self) -> usize {
        self.blocks * BLOCK_WIDTH
    }

    pub(super) fn row(&self, input: Input) -> &[Block] {
        &self.input_weights[usize::from(input) * self.blocks..][..self.blocks]
    }
}
