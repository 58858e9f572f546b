//! The rules, as a newcomer needs them.

use crate::position::Position;
use crate::rules::Variant;

pub(super) fn headline(variant: Variant) -> &'static str {
    variant.summary()
}

/// What sets a game apart.
pub(super) fn rules(variant: Variant) -> &'static str {
    variant.explanation()
}

pub(super) const SHOGI: &str = "\
K 玉 king    one step any way
R 飛 rook    any distance straight; promoted (+R 龍), also one step any way
B 角 bishop  any distance diagonally; promoted (+B 馬), also one step any way
G 金 gold    one step straight, or diagonally forward
S 銀 silver  one step diagonally, or straight forward
N 桂 knight  jumps two forward and one sideways
L 香 lance   any distance straight forward
P 歩 pawn    one step straight forward
Promoted S, N, L and P (全 圭 杏 と) move as a gold. A piece may promote when its
move starts or ends in the far zone, and must if it could never move again.
Captured pieces join your hand unpromoted; drop one in place of a move. A pawn
may not be dropped on a file that has your unpromoted pawn, or to give mate.
A side that cannot move loses. The fourth occurrence of a position is a draw,
but a side that gave check all along loses.";

/// How to type a move at this stage of the game, with a legal one as the example.
pub(super) fn how_to_move(position: &Position) -> String {
    // Only the mover's own zone and hand decide the placements, so this gives away no secret.
    let Some(mv) = position.legal_moves().into_iter().min_by_key(|mv| (mv.promotes(), *mv)) else {
        return String::new();
    };
    if !position.in_setup() {
        format!("Type a move as in {mv}. Add + to promote. Drop a held piece as in P*5e.")
    } else if position.rules().chooses_royal() {
        format!("Type the square of the piece that you choose, as in {}, or type 'finish'.", mv.to())
    } else {
        format!("Place a piece by its letter and square, as in {mv}, or type 'finish'.")
    }
}
