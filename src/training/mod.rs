//! Making networks: self-play, its data, and gradient descent on that data.

pub(crate) mod batch;
mod checkpoint;
pub(crate) mod data;
mod detour;
pub(crate) mod lock;
mod loss;
mod model;
pub(crate) mod opening;
mod optimiser;
mod ordering;
mod played;
pub(crate) mod player;
pub(crate) mod samples;
pub(crate) mod score;
pub(crate) mod selfplay;
pub(crate) mod settings;
mod strategies;
pub(crate) mod trainer;
pub(crate) mod tuner;
pub(crate) mod watcher;
