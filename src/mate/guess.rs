//! First guesses at the numbers of a position that has not been searched.

use super::value::{Numbers, Plies, Value};
use super::{hands, node};
use crate::movegen::declines_free_promotion;
use crate::position::Position;
use crate::types::Move;

/// The work that one unexplored move stands for.
const MOVE: u32 = 2;
const SACRIFICE: u32 = 2 * MOVE;
const DECLINED_PROMOTION: u32 = 16 * MOVE;

pub(super) const AFTER_DEFENCE: Value = Value::Open(Numbers { proof: MOVE, disproof: MOVE });

/// A check is the more promising the fewer defences it leaves. With none, or with no plies left
/// for the attacker, there is nothing to guess.
pub(super) fn after_check(before: &Position, mv: Move, after: &Position, limit: Plies) -> Value {
    match node::count_defences(after) {
        0 => Value::Mate { hand: hands::kept_from_defender(after), plies: 0 },
        _ if limit == 0 => Value::Escape { hand: after.hand(before.side_to_move()), plies: 0 },
        defences => {
            let proof = MOVE * defences
                + SACRIFICE * u32::from(hangs(after, mv))
                + DECLINED_PROMOTION * u32::from(declines_free_promotion(before, mv));
            Value::Open(Numbers { proof, disproof: 2 * MOVE })
        }
    }
}

/// Whether the piece just moved is attacked and not defended.
fn hangs(after: &Position, mv: Move) -> bool {
    let is_attacked_by = |color| after.attackers(mv.to(), color, after.occupied()).any();
    !is_attacked_by(!after.side_to_move()) && is_attacked_by(after.side_to_move())
}
