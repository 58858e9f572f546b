//! A USI shogi engine for standard shogi and seven variants with a set-up phase.

mod analysis;
mod arena;
mod attacks;
mod cli;
mod engine;
mod eval;
mod game;
mod mate;
mod movegen;
mod notation;
mod play;
mod position;
mod record;
mod rules;
mod search;
mod setup;
mod shard;
mod training;
mod types;
mod usi;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use engine::{Engine, EngineError};
pub use game::{Game, Outcome, Reason};
pub use movegen::IllegalMove;
pub use position::{Position, SfenError};
pub use rules::{DeclarationRule, ParseVariantError, Variant};
pub use search::{Action, Bound, Clock, Control, Decision, Limits, Report, Score};
pub use types::{Color, Move, ParseMoveError};
