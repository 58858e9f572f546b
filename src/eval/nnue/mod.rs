//! The learned evaluation: an efficiently updatable network with one hidden layer for each side.

mod accumulators;
pub(crate) mod features;
mod kernels;
mod network;
#[cfg(test)]
mod tests;

pub(crate) use accumulators::Accumulators;
pub(crate) use network::{
    ACTIVATION_ONE, BLOCK_WIDTH, Block, LoadError, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Network, OUTPUT_ONE,
};
