//! A USI shogi engine for standard shogi and seven variants with a set-up phase.
//!
//! A [`Game`] starts from a [`Position`] of some [`Variant`], and an [`Engine`] searches it:
//!
//! ```
//! use komagumi::{Action, Color, Control, Engine, Game, Limits, Position, Variant};
//!
//! let mut game = Game::new(Position::start(Variant::MaskedKing, Color::Black));
//! game.play("G*6i".parse()?)?;
//!
//! let decision = Engine::new().search(&game, &Limits::nodes(10_000), &Control::new(), |report| {
//!     println!("{:?} {:?}", report.score, report.moves);
//! });
//! if let Action::Play(mv) = decision.action {
//!     game.play(mv)?;
//! }
//! assert!(!game.position().in_setup());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod arena;
mod attacks;
mod cli;
mod engine;
mod eval;
mod file;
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
