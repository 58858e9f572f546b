//! The learned evaluation: an efficiently updatable hidden layer for each side.

mod accumulators;
pub(crate) mod features;
mod file;
mod kernels;
mod network;
mod rows;
mod snapshot;
#[cfg(test)]
mod tests;
mod traits;

pub(crate) use accumulators::Accumulators;
pub(crate) use file::LoadError;
pub(crate) use network::{
    ACTIVATION_ONE, BLOCK_WIDTH, Block, LOGIT_ONE, MAX_WIDTH, Network, OUTPUT_ONE, identified, identity,
};
