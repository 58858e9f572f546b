//! The start of a game, from its name or from the pieces that a record lays out.

use super::error::Fault;
use crate::position::{Diagram, Position};
use crate::record::words::EVEN_GAME;
use crate::rules::{Handicap, Variant};
use crate::types::{Color, Hand, Kind, Piece, Square};

/// What the user says about a text that may not say it itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints {
    pub variant: Option<Variant>,
    /// Who moves first from `startpos`.
    pub first_mover: Option<Color>,
}

/// What KIF's 手合割 names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NamedStart {
    Even,
    Handicap(Handicap),
    Game(Variant),
}

impl NamedStart {
    pub fn read(name: &str) -> Option<NamedStart> {
        if name.is_empty() || name.strip_suffix('戦').unwrap_or(name) == EVEN_GAME {
            return Some(NamedStart::Even);
        }
        name.parse().map(NamedStart::Handicap).ok().or_else(|| name.parse().map(NamedStart::Game).ok())
    }

    /// The side that moves first unless the record says otherwise.
    pub fn mover(self) -> Color {
        if matches!(self, NamedStart::Handicap(_)) { Color::White } else { Color::Black }
    }

    /// The game that the record is of.
    pub fn variant(self, hints: Hints) -> Result<Variant, Fault> {
        match (self, hints.variant) {
            (NamedStart::Game(found), Some(asked)) if asked != found => {
                Err(Fault::OtherVariant { found, asked })
            }
            (NamedStart::Game(found), _) => Ok(found),
            // Only a game's name can say that its royal pieces are yet to be chosen.
            (_, Some(asked)) if asked.rules().chooses_royal() => {
                Err(Fault::OtherVariant { found: Variant::default(), asked })
            }
            (_, asked) => Ok(asked.unwrap_or_default()),
        }
    }

    pub fn position(self, mover: Color, hints: Hints) -> Result<Position, Fault> {
        let variant = self.variant(hints)?;
        // A game with a set-up has no even start of its own, but may have reached the usual one.
        let array = if Position::start(variant, mover).in_setup() { Variant::default() } else { variant };
        let start = match self {
            NamedStart::Game(_) => return Ok(Position::start(variant, mover)),
            NamedStart::Even => Position::start(array, mover),
            NamedStart::Handicap(handicap) => Position::with_handicap(array, handicap)?,
        };
        Layout::of(&start).position(variant, mover)
    }
}

/// Pieces as a record lays them out.
#[derive(Clone)]
pub(super) struct Layout {
    /// The number of files, and of ranks.
    size: u8,
    board: [Option<Piece>; Square::COUNT],
    hands: [Hand; 2],
    /// The side that holds every piece not shown.
    takes_rest: Option<Color>,
}

impl Layout {
    pub fn empty(size: u8) -> Layout {
        Layout { size, board: [None; Square::COUNT], hands: [Hand::EMPTY; 2], takes_rest: None }
    }

    pub fn of(position: &Position) -> Layout {
        let hands = Color::ALL.map(|color| position.hand(color));
        Layout { board: *position.board(), hands, ..Layout::empty(position.geometry().size) }
    }

    pub fn put(&mut self, square: Square, piece: Piece) -> Result<(), Fault> {
        self.board[square].replace(piece).map_or(Ok(()), |_| Err(Fault::Occupied(square)))
    }

    pub fn take_away(&mut self, square: Square, kind: Kind) -> Result<(), Fault> {
        self.board[square]
            .take_if(|piece| piece.kind() == kind)
            .map(drop)
            .ok_or(Fault::NotThere(kind, square))
    }

    /// A count past what a hand can hold stays too large for any game.
    pub fn hold(&mut self, color: Color, kind: Kind, count: u64) -> Result<(), Fault> {
        if kind.is_promoted() {
            return Err(Fault::Unreadable(format!("a {kind} cannot be in hand")));
        }
        let total = count.saturating_add(self.hands[color].count(kind).into()).min(Hand::MAX_COUNT.into());
        self.hands[color] = self.hands[color].with_count(kind, total as u8);
        Ok(())
    }

    pub fn holds(&self, color: Color, kind: Kind) -> bool {
        self.hands[color].has(kind.unpromoted())
    }

    pub fn give_rest(&mut self, color: Color) -> Result<(), Fault> {
        match self.takes_rest.replace(color) {
            Some(other) if other != color => Err(Fault::Twice("the rest of the pieces")),
            _ => Ok(()),
        }
    }

    fn count(&self, kind: Kind) -> u64 {
        let on_board = self.board.iter().flatten().filter(|piece| piece.kind().unpromoted() == kind).count();
        on_board as u64 + self.hands.iter().map(|hand| u64::from(hand.count(kind))).sum::<u64>()
    }

    /// The pieces as a position of play.
    pub fn position(&self, variant: Variant, mover: Color) -> Result<Position, Fault> {
        let size = variant.board_size();
        if self.size != size {
            return Err(Fault::Unreadable(format!(
                "its board has {} ranks, but {variant} has {size}",
                self.size
            )));
        }
        if self.hands.iter().any(|hand| hand.has(Kind::King)) {
            return Err(Fault::KingInHand);
        }
        let mut filled = self.clone();
        if let Some(holder) = self.takes_rest {
            let set = Layout::of(&Position::start(variant, mover));
            for kind in Kind::HAND_ORDER.into_iter().filter(|&kind| kind != Kind::King) {
                filled.hold(holder, kind, set.count(kind).saturating_sub(self.count(kind)))?;
            }
        }
        let Layout { board, hands, .. } = filled;
        Ok(Diagram { board, hands, side_to_move: mover, ..Diagram::empty(variant.rules()) }.validate()?)
    }
}
