//! Every call into `rsshogi`'s readers.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use rsshogi::records::{self as foreign, parse_csa_str, parse_jkf_str, parse_ki2_str, parse_kif_str};

use super::claim::Claim;
use crate::game::Game;
use crate::position::Position;
use crate::record::error::Fault;
use crate::record::{Hints, export};
use crate::rules::Variant;
use crate::types::{Color, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Kif,
    Ki2,
    Csa,
    Jkf,
}

impl Dialect {
    fn parse(self, text: &str) -> Result<foreign::Record, String> {
        match self {
            Dialect::Kif => contain(|| parse_kif_str(text)),
            Dialect::Ki2 => contain(|| parse_ki2_str(text)),
            Dialect::Csa => contain(|| parse_csa_str(text)),
            Dialect::Jkf => contain(|| parse_jkf_str(text)),
        }
    }

    /// How many moves `rsshogi` gets at once. In KIF its memory grows with their square. It makes
    /// a KI2 move before it checks it, so we check each of those first.
    fn batch_size(self) -> usize {
        match self {
            Dialect::Ki2 => 1,
            Dialect::Kif => 8,
            Dialect::Csa | Dialect::Jkf => 64,
        }
    }

    /// The moves that `claims` stand for from `position`.
    fn resolve(self, position: &Position, claims: &[Claim]) -> Result<Vec<Move>, String> {
        let (dialect, mut lines) = match self {
            Dialect::Kif | Dialect::Ki2 => (self, export::kif::diagram(position)),
            // A JKF move is a CSA move in other clothes, and CSA can start anywhere in few bytes.
            Dialect::Csa | Dialect::Jkf => (Dialect::Csa, export::csa::diagram(position)),
        };
        lines.extend(claims.iter().zip(1..).map(|(claim, number)| match dialect {
            Dialect::Kif => format!("{number} {}", claim.japanese()),
            Dialect::Ki2 => format!("▲{}", claim.japanese()),
            _ => claim.csa(),
        }));
        let record = dialect.parse(&lines.join("\n"))?;
        let moves: Vec<Move> =
            record.main_moves().filter_map(|entry| entry.mv().to_usi().parse().ok()).collect();
        if moves.len() == claims.len() { Ok(moves) } else { Err("not a move".to_owned()) }
    }
}

/// The start position of a record without moves, as a position of standard shogi.
pub(super) fn start(header: &str, dialect: Dialect) -> Result<Position, Fault> {
    let record = dialect.parse(header).map_err(Fault::Unreadable)?;
    Ok(Position::from_sfen(Variant::Standard, record.init_position_sfen())?)
}

/// A standard position as one of the game that the user has named, with `mover` to move.
pub(super) fn adopt(start: &Position, mover: Option<Color>, hints: Hints) -> Result<Position, Fault> {
    let asked = hints.variant.unwrap_or_default();
    if !asked.rules().has_declaration() {
        return Err(Fault::OtherVariant { found: Variant::Standard, asked });
    }
    let mut diagram = start.diagram();
    diagram.rules = asked.rules();
    diagram.side_to_move = mover.unwrap_or(diagram.side_to_move);
    Ok(diagram.validate()?)
}

/// Plays the claims' moves up to the first that is wrong, and then says what is wrong with it.
pub(super) fn play(game: &mut Game, claims: &[Claim], dialect: Dialect) -> Result<(), String> {
    for batch in claims.chunks(dialect.batch_size()) {
        batch[0].check(game.position())?;
        match (dialect.resolve(game.position(), batch), batch) {
            (Ok(moves), _) => {
                batch.iter().zip(moves).try_for_each(|(&claim, mv)| play_one(game, claim, mv))?
            }
            (Err(_), [claim]) => {
                return Err(format!("it does not tell which {} goes to {}", claim.kind, claim.to));
            }
            (Err(_), _) => batch.chunks(1).try_for_each(|single| play(game, single, dialect))?,
        }
    }
    Ok(())
}

fn play_one(game: &mut Game, claim: Claim, mv: Move) -> Result<(), String> {
    claim.check(game.position())?;
    game.play(mv).map_err(|error| error.to_string())
}

thread_local! {
    static CONTAINING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a reader, and turns a panic in it into an error. The checks above leave it no known cause.
fn contain<T, E: Display>(reader: impl FnOnce() -> Result<T, E> + UnwindSafe) -> Result<T, String> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CONTAINING.get() {
                report(info);
            }
        }));
    });
    CONTAINING.set(true);
    let result = panic::catch_unwind(reader);
    CONTAINING.set(false);
    result.map_err(|_| "the reader failed on it".to_owned())?.map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_in_a_reader_becomes_an_error() {
        let result = contain(|| -> Result<(), String> { panic!("overflow") });
        assert_eq!(result, Err("the reader failed on it".to_owned()));
    }
}
