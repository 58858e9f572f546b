//! The learned evaluation: an efficiently updatable network with one hidden layer for each side.

mod accumulators;
pub(crate) mod features;
mod kernels;
mod network;
#[cfg(test)]
mod tests;

pub(crate) use accumulators::Accumulators;
pub(crate) use network::{
    ACTIVATION_ONE, BLOCK_WIDTH, Block, MAX_OUTPUT_WEIGHT, MAX_WIDTH, Network, NetworkError, OUTPUT_ONE,
};
