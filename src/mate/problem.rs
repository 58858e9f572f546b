//! What a result depends on besides its position, and how all that becomes a key.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::futile::Convention;
use super::hands;
use super::node::{Edge, Node};
use super::table::Key;
use crate::game::{Footprint, Game};
use crate::position::Position;
use crate::rules::{DeclarationRule, Variant};
use crate::types::{Color, Move, Square};

pub(super) struct Problem {
    pub variant: Variant,
    pub attacker: Color,
    /// `None` while every defence counts.
    pub convention: Option<Convention>,
    /// The positions that the game has seen three times: a fourth would end it without a mate.
    exhausted: Vec<Footprint>,
    has_try: bool,
    /// Part of every key, so that one table can serve many problems of a game.
    salt: u64,
}

impl Problem {
    pub fn blank() -> Problem {
        let (variant, attacker) = (Variant::default(), Color::Black);
        Problem { variant, attacker, convention: None, exhausted: Vec::new(), has_try: false, salt: 0 }
    }

    /// Becomes the problem of the side to move.
    pub fn pose(&mut self, game: &Game) {
        let position = game.position();
        (self.variant, self.attacker, self.convention) = (position.variant(), position.side_to_move(), None);
        self.has_try = game.declaration_rule() == DeclarationRule::Try;

        self.exhausted.clear();
        self.exhausted.extend_from_slice(game.footprints());
        self.exhausted.sort_unstable_by_key(|footprint| (footprint.board_key, footprint.hand.bits()));
        let (mut last, mut count) = (None, 0);
        self.exhausted.retain(|&footprint| {
            count = if last.replace(footprint) == Some(footprint) { count + 1 } else { 1 };
            count == 3
        });

        let mut hasher = DefaultHasher::new();
        (self.attacker.index(), self.has_try, hands::all_pieces(position)).hash(&mut hasher);
        self.exhausted.iter().for_each(|footprint| (footprint.board_key, footprint.hand).hash(&mut hasher));
        self.salt = hasher.finish();
    }

    #[inline]
    pub fn attacks(&self, position: &Position) -> bool {
        position.side_to_move() == self.attacker
    }

    /// A mate with a smaller hand might pass through an exhausted position with a larger one, so
    /// if there are any, no two hands share a board.
    pub fn key(&self, node: &Node) -> Key {
        let position = &node.position;
        let board = if self.exhausted.is_empty() { position.board_key() } else { position.key() };
        Key { board: self.salted(board, node.interposed), hand: position.hand(self.attacker) }
    }

    /// The key of [`Node::after`], mostly without making the move.
    #[inline(always)]
    pub fn key_after(&self, node: &Node, mv: Move, edge: Edge) -> Key {
        if !self.exhausted.is_empty() {
            return self.key(&node.after(mv, edge));
        }
        let (position, hand) = (&node.position, node.position.hand(self.attacker));
        let changes_hand = self.attacks(position) && edge != Edge::Recapture;
        Key {
            board: self.salted(position.board_key_after(mv), edge.interposed(mv)),
            hand: if changes_hand { hands::after_check(position, mv, hand) } else { hand },
        }
    }

    /// Whether the move ends the game by repetition, or by the defender's try.
    #[inline]
    pub fn ends_without_mate(&self, node: &Node, mv: Move, edge: Edge) -> bool {
        let may_try = self.has_try && !self.attacks(&node.position);
        (may_try || !self.exhausted.is_empty()) && {
            let after = node.after(mv, edge).position;
            self.exhausted.contains(&Footprint::of(&after))
                || may_try && after.is_lost_by_try(DeclarationRule::Try)
        }
    }

    #[inline]
    fn salted(&self, board: u64, interposed: Option<Square>) -> u64 {
        let scattered = |square: Square| (square.index() as u64 + 1).wrapping_mul(0xd6e8_feb8_6659_fd93);
        board ^ self.salt ^ interposed.map_or(0, scattered)
    }
}
