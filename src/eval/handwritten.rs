//! Material, hands, placement and the royal piece's safety. It played the first round of
//! self-play, and remains the yardstick for networks in games that no other engine plays.

use super::piece_value;
use crate::attacks;
use crate::position::Position;
use crate::types::{Bitboard, Color, Gait, Kind, Square};

const TEMPO: i32 = 25;
/// For a general at each distance from its own royal piece, and from the opponent's.
const GUARD_BONUS: [i32; 9] = [0, 70, 50, 20, 0, -10, -20, -30, -40];
const SIEGE_BONUS: [i32; 9] = [0, 90, 90, 50, 20, 5, 0, 0, 0];
/// For a royal piece on each rank, counted from its own side.
const ROYAL_ADVANCE: [i32; 9] = [0, -5, -60, -130, -170, -170, -120, -80, -80];

/// One side's terms, and what the other side's safety depends on.
#[derive(Default)]
struct Survey {
    score: i32,
    /// The squares that its pieces attack, the royal piece aside.
    attacked: Bitboard,
    /// How many of those attacks land on or beside the opposing royal piece.
    attacks_near_royal: i32,
}

pub(super) fn evaluate(position: &Position) -> i32 {
    let surveys = Color::ALL.map(|color| survey(position, color));
    let total = |color: Color| {
        let safety = position.royal(color).map_or(0, |royal| royal_safety(position, color, royal, &surveys));
        surveys[color].score + hand_value(position, color) + safety
    };
    let us = position.side_to_move();
    total(us) - total(!us) + TEMPO
}

fn survey(position: &Position, color: Color) -> Survey {
    let (our_royal, their_royal) = (position.royal(color), position.royal(!color));
    let near_their_royal = their_royal.map_or(Bitboard::EMPTY, attacks::ring);
    let by_distance = |table: &[i32; 9], royal: Option<Square>, square: Square| {
        royal.map_or(0, |royal| table[usize::from(royal.distance(square))])
    };
    let mut survey = Survey::default();
    for square in position.by_color(color).into_iter().filter(|&square| Some(square) != our_royal) {
        let kind = position.kind_at(square);
        let attacked = position.attacks_from(square, position.occupied());
        let mobility = || (attacked & position.geometry().squares & !position.by_color(color)).len() as i32;
        survey.score += piece_value(kind)
            + match kind.gait() {
                Gait::Silver | Gait::Gold | Gait::King => {
                    by_distance(&GUARD_BONUS, our_royal, square)
                        + by_distance(&SIEGE_BONUS, their_royal, square)
                }
                Gait::Pawn => 4 * (ranks_advanced(position, color, square) as i32 - 2),
                Gait::Lance | Gait::Knight => 3 * mobility(),
                _ => 7 * (mobility() - 4),
            };
        survey.attacked |= attacked;
        survey.attacks_near_royal += (attacked & near_their_royal).into_iter().count() as i32;
    }
    survey
}

/// A piece in hand can go anywhere, but each further one of a kind adds less.
fn hand_value(position: &Position, color: Color) -> i32 {
    let hand = position.hand(color);
    hand.kinds()
        .map(|kind| piece_value(kind) * i32::from(hand.count(kind)) + 25 + piece_value(kind) / 10)
        .sum()
}

fn royal_safety(position: &Position, color: Color, royal: Square, surveys: &[Survey; 2]) -> i32 {
    let (ours, theirs) = (&surveys[color], &surveys[!color]);
    let board = position.geometry().squares;
    let moves = position.attacks_from(royal, position.occupied()) & board;
    let flights = (moves & !position.by_color(color) & !theirs.attacked).len().min(3) as i32;
    let holes = attacks::ring(royal) & board & !ours.attacked;
    let their_hand = position.hand(!color);
    let reserves = (their_hand.len() - u32::from(their_hand.count(Kind::Pawn))).min(5) as i32;

    let pressure =
        2 * theirs.attacks_near_royal + 3 * (holes & theirs.attacked).len() as i32 + holes.len() as i32;
    let danger = pressure * (5 + 3 * reserves) * (7 - flights) / 5;
    // A royal piece with few ways to move is easily trapped, whatever surrounds it now.
    let agility = 40 * moves.len().min(5) as i32;
    agility + ROYAL_ADVANCE[ranks_advanced(position, color, royal)] - danger
}

fn ranks_advanced(position: &Position, color: Color, square: Square) -> usize {
    usize::from(position.geometry().as_seen_by(!color, square).rank())
}
