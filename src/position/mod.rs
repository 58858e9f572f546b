//! A position of any game, and how a move changes it.

mod declaration;
mod diagram;
mod handicap;
mod hosted;
mod reachable;
mod setup;
mod sfen;
#[cfg(test)]
mod tests;
mod threats;
mod validate;
mod zobrist;

use std::fmt;

pub(crate) use diagram::Diagram;
pub use handicap::HandicapError;
pub(crate) use hosted::Unhostable;
pub(crate) use setup::SetupStep;
pub use sfen::SfenError;

use crate::rules::{Geometry, Rules, Variant};
use crate::types::{Bitboard, Color, Gait, Hand, Kind, Move, Origin, Piece, Square};

/// The stage that a game has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Setup,
    Play,
    /// Play began with the waiting side in check, so the side to move has won.
    Exposed,
}

/// The board, the hands and the side to move, in the set-up or in play. It prints as SFEN.
///
/// A position is always valid for its game. [`Game`](crate::Game) plays moves on one.
#[derive(Clone)]
pub struct Position {
    by_gait: [Bitboard; Gait::COUNT],
    by_color: [Bitboard; 2],
    /// The pieces that give check to the side to move.
    checkers: Bitboard,
    /// The pieces of the side to move that alone shield its royal piece from an attacker.
    pinned: Bitboard,
    rules: &'static Rules,
    hands: [Hand; 2],
    board_key: u64,
    move_number: u32,
    board: [Option<Piece>; Square::COUNT],
    royals: [Option<Square>; 2],
    side_to_move: Color,
    phase: Phase,
}

impl Position {
    /// The start of a game, before any set-up move.
    pub fn start(variant: Variant, first_mover: Color) -> Position {
        Position::from_valid_diagram(&Diagram::start(variant.rules(), first_mover))
    }

    /// Builds a position that the caller knows to be valid.
    pub(crate) fn from_valid_diagram(diagram: &Diagram) -> Position {
        let mut position = Position {
            by_gait: [Bitboard::EMPTY; Gait::COUNT],
            by_color: [Bitboard::EMPTY; 2],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            rules: diagram.rules,
            hands: diagram.hands,
            board_key: zobrist::side(diagram.side_to_move),
            move_number: diagram.move_number,
            board: [None; Square::COUNT],
            royals: [None; 2],
            side_to_move: diagram.side_to_move,
            phase: Phase::Setup,
        };
        for (square, piece) in diagram.pieces() {
            position.put(square, piece);
            if diagram.is_royal(square) {
                position.crown(piece.color(), square);
            }
        }
        if !diagram.in_setup {
            position.begin_play();
        }
        position
    }

    /// The game that this position belongs to.
    pub fn variant(&self) -> Variant {
        self.rules.variant()
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The number of the next move, from 1. Set-up moves count.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// Whether the set-up is unfinished.
    #[inline]
    pub fn in_setup(&self) -> bool {
        self.phase == Phase::Setup
    }

    /// Whether the royal piece of the side to move is attacked. Never so during the set-up.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline]
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    #[inline]
    pub(crate) fn rules(&self) -> &'static Rules {
        self.rules
    }

    #[inline]
    pub(crate) fn geometry(&self) -> &'static Geometry {
        &self.rules.geometry
    }

    /// What stands on a square. Nothing does outside the game's board.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square]
    }

    #[inline]
    pub(crate) fn board(&self) -> &[Option<Piece>; Square::COUNT] {
        &self.board
    }

    /// The kind on a square that is known to be occupied.
    #[inline]
    pub(crate) fn kind_at(&self, square: Square) -> Kind {
        self.board[square].expect("the square is occupied").kind()
    }

    /// Every piece on the board.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.board[square]?)))
    }

    #[inline]
    pub(crate) fn hand(&self, color: Color) -> Hand {
        self.hands[color]
    }

    /// The kinds that a side holds and how many of each, in the order of an SFEN.
    pub fn in_hand(&self, color: Color) -> impl Iterator<Item = (Kind, u8)> + use<> {
        let hand = self.hands[color];
        Kind::HAND_ORDER.into_iter().map(move |kind| (kind, hand.count(kind))).filter(|&(_, count)| count > 0)
    }

    /// Where a side's royal piece stands, if it has one.
    #[inline]
    pub fn royal(&self, color: Color) -> Option<Square> {
        self.royals[color]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[Color::Black] | self.by_color[Color::White]
    }

    #[inline]
    pub(crate) fn vacant(&self) -> Bitboard {
        self.geometry().squares ^ self.occupied()
    }

    #[inline]
    pub(crate) fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color]
    }

    /// Both sides' pieces that move this way.
    #[inline]
    pub(crate) fn by_gait(&self, gait: Gait) -> Bitboard {
        self.by_gait[gait.index()]
    }

    /// One side's pieces that move in any of these ways.
    #[inline(always)]
    pub(crate) fn pieces_of<const N: usize>(&self, color: Color, gaits: [Gait; N]) -> Bitboard {
        gaits.iter().fold(Bitboard::EMPTY, |set, &gait| set | self.by_gait(gait)) & self.by_color[color]
    }

    /// The files on which `color` has an unpromoted pawn that bars another.
    #[inline]
    pub(crate) fn pawn_files(&self, color: Color) -> Bitboard {
        let pawns = self.by_gait(Gait::Pawn) & self.by_color[color];
        match self.royals[color] {
            Some(royal) if !self.rules.royal_powers.bars_pawn_drops => pawns & !Bitboard::of(royal),
            _ => pawns,
        }
        .whole_files()
    }

    /// Where a move of the mover's piece on `from` must start or end for it to promote. Nowhere if
    /// it cannot.
    #[inline]
    pub(crate) fn promotion_zone(&self, from: Square) -> Bitboard {
        let us = self.side_to_move;
        if !self.rules.royal_powers.promotes && self.royals[us] == Some(from) {
            return Bitboard::EMPTY;
        }
        self.geometry().zone_of(self.kind_at(from), us)
    }

    /// A hash of the board, the royal pieces and the side to move, without the hands.
    #[inline]
    pub(crate) fn board_key(&self) -> u64 {
        self.board_key
    }

    /// A hash of all that makes two positions the same.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.board_key ^ zobrist::hands(self.hands)
    }

    /// The [`Position::key`] after a legal move of play, without making it.
    #[inline]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let (mut hands, us) = (self.hands, self.side_to_move);
        match (mv.origin(), self.board[mv.to()]) {
            (Origin::Hand(kind), _) => hands[us].remove(kind),
            (_, Some(captured)) => hands[us].add(captured.kind().unpromoted()),
            _ => {}
        }
        self.board_key_after(mv) ^ zobrist::hands(hands)
    }

    /// The [`Position::board_key`] after a legal move of play, without making it.
    #[inline]
    pub(crate) fn board_key_after(&self, mv: Move) -> u64 {
        let (us, to) = (self.side_to_move, mv.to());
        let mut key = self.board_key ^ zobrist::side(Color::White);
        if let Origin::Board(from) = mv.origin() {
            key ^= zobrist::piece(Piece::new(us, self.kind_at(from)), from);
            key ^= self.board[to].map_or(0, |captured| zobrist::piece(captured, to));
            if self.royals[us] == Some(from) {
                key ^= zobrist::royal(from) ^ zobrist::royal(to);
            }
        }
        key ^ zobrist::piece(Piece::new(us, self.landed_kind(mv)), to)
    }

    /// The kind that a legal move picks up or drops, before any promotion.
    #[inline(always)]
    pub(crate) fn moved_kind(&self, mv: Move) -> Kind {
        match mv.origin() {
            Origin::Board(from) => self.kind_at(from),
            Origin::Hand(kind) => kind,
        }
    }

    /// The kind that a legal move of play leaves on its target square.
    #[inline(always)]
    pub(crate) fn landed_kind(&self, mv: Move) -> Kind {
        let kind = self.moved_kind(mv);
        if mv.promotes() { kind.promoted() } else { kind }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.apply(mv);
        next
    }

    /// Makes a legal move.
    #[inline]
    pub(crate) fn apply(&mut self, mv: Move) {
        self.move_number += 1;
        if self.in_setup() {
            return self.apply_setup_move(mv);
        }
        let (us, to) = (self.side_to_move, mv.to());
        let mut occupied = self.occupied() | Bitboard::of(to);
        let kind = match mv.origin() {
            Origin::Hand(kind) => {
                self.hands[us].remove(kind);
                kind
            }
            Origin::Board(from) => {
                if self.board[to].is_some() {
                    let captured = self.lift(to);
                    self.hands[us].add(captured.kind().unpromoted());
                }
                if self.royals[us] == Some(from) {
                    self.crown(us, to);
                }
                occupied ^= Bitboard::of(from);
                let kind = self.lift(from).kind();
                if mv.promotes() { kind.promoted() } else { kind }
            }
        };
        self.put(to, Piece::new(us, kind));
        self.change_turn();
        self.find_checks_and_pins(occupied);
    }

    /// The position with the turn handed over. The side to move must not be in check.
    pub(crate) fn after_pass(&self) -> Position {
        let mut next = self.clone();
        next.change_turn();
        next.find_checks_and_pins(self.occupied());
        next
    }

    #[inline(always)]
    fn change_turn(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.board_key ^= zobrist::side(Color::White);
    }

    fn begin_play(&mut self) {
        let exposed = self.royal_is_attacked(!self.side_to_move);
        self.phase = if exposed { Phase::Exposed } else { Phase::Play };
        self.find_checks_and_pins(self.occupied());
    }

    /// Makes `square` the place of `color`'s royal piece.
    #[inline(always)]
    fn crown(&mut self, color: Color, square: Square) {
        if let Some(former) = self.royals[color].replace(square) {
            self.board_key ^= zobrist::royal(former);
        }
        self.board_key ^= zobrist::royal(square);
    }

    #[inline(always)]
    fn put(&mut self, square: Square, piece: Piece) {
        self.board[square] = Some(piece);
        self.toggle(square, piece);
    }

    #[inline(always)]
    fn lift(&mut self, square: Square) -> Piece {
        let piece = self.board[square].take().expect("the square is occupied");
        self.toggle(square, piece);
        piece
    }

    #[inline(always)]
    fn toggle(&mut self, square: Square, piece: Piece) {
        self.by_gait[piece.kind().gait().index()] ^= Bitboard::of(square);
        self.by_color[piece.color()] ^= Bitboard::of(square);
        self.board_key ^= zobrist::piece(piece, square);
    }
}

/// Positions are equal when their game and their SFEN are.
impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.diagram() == other.diagram()
    }
}

impl Eq for Position {}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {self}", self.variant())
    }
}
