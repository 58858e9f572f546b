//! The rules, as a newcomer needs them.

use super::lists::paragraph;
use crate::rules::Variant;
use crate::table::{Task, View};

/// What sets a game apart, and then what all have in common.
pub(super) fn rules(variant: Variant) -> String {
    format!("{}\n\n{SHOGI}", paragraph(&variant.in_english().explanation))
}

const SHOGI: &str = "\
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

/// What there is to type at some stage of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    King,
    Side,
    Placement,
    Royal,
    Move,
}

impl Entry {
    pub fn of(view: &View) -> Entry {
        match view.task {
            Task::PlaceKings => Entry::King,
            Task::ChooseSide => Entry::Side,
            Task::SetUp if super::entry::chooses_royal(&view.position) => Entry::Royal,
            Task::SetUp => Entry::Placement,
            Task::Play => Entry::Move,
        }
    }
}

/// How to type a move at this stage of the game, with a legal one as the example.
pub(super) fn how_to_move(view: &View) -> String {
    let Some(mv) = view.position.legal_moves().into_iter().min_by_key(|mv| (mv.promotes(), *mv)) else {
        return String::new();
    };
    let mover = view.position.side_to_move();
    paragraph(&match Entry::of(view) {
        Entry::King => format!(
            "Place {mover}'s king, as in {mv}, or type 'finish'. Once both kings stand, your opponent \
             picks a side, so leave the game even."
        ),
        Entry::Side => format!("Type the side that you take, black or white. {mover} places next."),
        Entry::Placement => format!("Place a piece by its letter and square, as in {mv}, or type 'finish'."),
        Entry::Royal => {
            format!("Type the square of the piece that you choose, as in {}, or type 'finish'.", mv.to())
        }
        Entry::Move => format!("Type a move as in {mv}. Add + to promote. Drop a held piece as in P*5e."),
    })
}
