//! Making networks: self-play, its data, and gradient descent on that data.

mod checkpoint;
pub(crate) mod data;
mod model;
pub(crate) mod opening;
mod optimiser;
pub(crate) mod samples;
pub(crate) mod selfplay;
pub(crate) mod trainer;
