//! The rules, as a newcomer needs them.

use crate::position::Position;
use crate::rules::Variant;

pub(super) fn headline(variant: Variant) -> &'static str {
    match variant {
        Variant::Standard => "ordinary shogi",
        Variant::Fuseki => "place all 20 pieces on an empty board, then play",
        Variant::FreeLayout => "place your 11 pieces behind the pawns, then play",
        Variant::FreeLayout6x6 => "fill the back rank of a 6x6 board, then play",
        Variant::KnightChoice => "choose knights, horses or reverse horses",
        Variant::Hidden => "as free-layout, but unseen by the opponent",
        Variant::MaskedKing => "name the piece that must be mated",
        Variant::ReplacementKing => "swap your king with the piece that must be mated",
    }
}

/// What sets a game apart.
pub(super) fn rules(variant: Variant) -> &'static str {
    match variant {
        Variant::Standard => {
            "Mate the opponent's king. A piece that you capture joins your hand, and a later
move may drop it on an empty square. Most pieces may promote on the far three
ranks."
        }
        Variant::Fuseki => {
            "The board starts empty. Take turns to place your 20 pieces on your first four
ranks, with one pawn on each file. Then play shogi and mate the king. Beware: if
the second player's king is attacked when the set-up ends, that player loses."
        }
        Variant::FreeLayout => {
            "Take turns to place your 11 pieces on the two ranks behind your pawns. Then play
shogi and mate the king."
        }
        Variant::FreeLayout6x6 => {
            "Take turns to fill your back rank with king, gold, silver, knight, lance, and
either rook or bishop; the other leaves the game. Then play shogi and mate the
king. Pieces promote only on the far rank."
        }
        Variant::KnightChoice => {
            "Put a knight (N), horse (H) or reverse horse (M) on each knight square. Then
play shogi and mate the king. Both horses reach a chess knight's eight squares:
H goes one step straight, then one diagonally; M diagonally, then straight. A
piece on the first step blocks them. Both may promote, and then move as a gold."
        }
        Variant::Hidden => {
            "Place your 11 pieces on the two ranks behind your pawns, all in one go and
unseen by the opponent. When both sides have finished, all is revealed. Then
play shogi and mate the king."
        }
        Variant::MaskedKing => {
            "Each side openly names any one of its pieces as royal (!). Then play shogi, but
mate the royal piece. It moves and promotes as usual. A king that is not royal
is an ordinary piece: it can be captured and dropped."
        }
        Variant::ReplacementKing => {
            "Each side swaps its king with another of its pieces, which becomes royal (!).
Then play shogi, but mate the royal piece. It moves and promotes as usual. The
king is now an ordinary piece: it can be captured and dropped."
        }
    }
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
