//! The learned evaluation: an efficiently updatable hidden layer for each side, and a small head.

mod accumulators;
pub(crate) mod features;
mod file;
mod kernels;
mod network;
mod snapshot;
#[cfg(test)]
mod tests;
mod traits;

pub(crate) use accumulators::Accumulators;
pub(crate) use file::LoadError;
pub(crate) use network::{
    ACTIVATION_ONE, BLOCK_WIDTH, Block, HEAD_ONE, HEAD_SUM_ONE, HEAD_UNITS, MAX_WIDTH, Network, identified,
    identity,
};
