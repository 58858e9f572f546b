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
mod config;
mod engine;
mod eval;
mod exports;
mod file;
mod game;
mod language;
mod learning;
mod limits;
mod mate;
mod memory;
mod movegen;
mod notation;
mod play;
mod position;
mod record;
mod rules;
mod search;
mod setup;
mod shard;
mod table;
mod text;
mod training;
mod types;
mod usi;
mod web;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use exports::*;
