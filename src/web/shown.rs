//! Positions, moves and scores as the page takes them. `page/common/types.js` describes the same types.

use serde::Serialize;
use serde_json::{Value, json};

use super::phrase::Phrase;
use crate::game::Reason;
use crate::language::Language;
use crate::notation::japanese::{move_text, side_mark};
use crate::position::{Position, SetupStep};
use crate::record::{Ending, Record};
use crate::rules::Variant;
use crate::search::{Report, Score};
use crate::table::{Player, saved_players};
use crate::types::{Bitboard, Color, Move, Origin, Piece};

#[derive(Clone, Serialize)]
pub(super) struct Frame {
    sfen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zone: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blanks: Vec<String>,
}

impl Frame {
    pub fn of(position: &Position) -> Frame {
        let is_checked = |&side: &Color| !position.in_setup() && position.royal_is_attacked(side);
        let checked = Color::ALL.into_iter().find(is_checked).and_then(|side| position.royal(side));
        Frame {
            sfen: position.to_string(),
            check: checked.map(|square| square.to_string()),
            zone: names(zone(position, position.side_to_move()) & position.vacant()),
            blanks: Vec::new(),
        }
    }

    /// With blanks for a set-up that `side` may not see.
    pub fn seen_by(side: Color, position: &Position) -> Frame {
        let frame = Frame::of(&position.as_known_to(side));
        if !position.has_secrets() {
            return frame;
        }
        let own = zone(position, side) & !position.by_color(side);
        Frame { zone: names(own), blanks: names(zone(position, !side)), ..frame }
    }
}

fn zone(position: &Position, side: Color) -> Bitboard {
    let placement = position.rules().placement().filter(|_| position.setup_step() == Some(SetupStep::Place));
    placement.map_or(Bitboard::EMPTY, |placement| placement.squares[side])
}

fn names(squares: Bitboard) -> Vec<String> {
    squares.into_iter().map(|square| square.to_string()).collect()
}

#[derive(Serialize)]
pub(super) struct Step {
    #[serde(rename = "move")]
    mv: Move,
    text: Phrase,
    side: Color,
    number: u32,
    setup: bool,
    frame: Frame,
}

impl Step {
    /// The move must be legal.
    pub fn of(before: &Position, mv: Move, previous: Option<Move>) -> Step {
        Step {
            mv,
            text: spelled(before, mv, previous),
            side: before.side_to_move(),
            number: before.move_number(),
            setup: before.in_setup(),
            frame: Frame::of(&before.after(mv)),
        }
    }

    /// As many of `moves` as are legal: a line through a secret set-up may guess wrong.
    pub fn along(from: &Position, previous: Option<Move>, moves: &[Move]) -> Vec<Step> {
        let next = |(position, previous): &mut (Position, Option<Move>), &mv: &Move| {
            let step = position.is_legal(mv).then(|| Step::of(position, mv, previous.replace(mv)))?;
            position.apply(mv);
            Some(step)
        };
        moves.iter().scan((from.clone(), previous), next).collect()
    }
}

pub(super) fn spelled(position: &Position, mv: Move, previous: Option<Move>) -> Phrase {
    Phrase::new(western(position, mv), move_text(position, mv, previous))
}

/// As English books write a move: ▲P-7f, △G6a-5b, ▲Bx2b+, ▲S-3c=, △P*5e. A royal choice is ▲G6i!.
fn western(position: &Position, mv: Move) -> String {
    let (mark, to) = (side_mark(position.side_to_move()), mv.to());
    let letter = |kind| Piece::new(Color::Black, kind);
    let from = match (position.setup_step(), mv.origin()) {
        (Some(SetupStep::Name | SetupStep::Swap), _) => {
            return format!("{mark}{}{to}!", letter(position.kind_at(to)));
        }
        (_, Origin::Hand(_)) => return format!("{mark}{mv}"),
        (_, Origin::Board(from)) => from,
    };
    let kind = position.kind_at(from);
    let reaching = position.attackers(to, position.side_to_move(), position.occupied());
    let is_ambiguous = reaching.into_iter().any(|other| other != from && position.kind_at(other) == kind);
    let origin = if is_ambiguous { from.to_string() } else { String::new() };
    let action = if position.piece_at(to).is_some() { 'x' } else { '-' };
    let declines = !mv.promotes() && position.is_legal(Move::board(from, to, true));
    let promotion = if mv.promotes() {
        "+"
    } else if declines {
        "="
    } else {
        ""
    };
    format!("{mark}{}{origin}{action}{to}{promotion}", letter(kind))
}

/// A score from Black's side.
#[derive(Serialize)]
pub(super) struct Worth {
    chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    centipawns: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<u32>,
}

impl Worth {
    pub fn of(score: Score, mover: Color) -> Worth {
        let (own, is_black) = ((score.winning_chance() * 1e3).round(), mover == Color::Black);
        let (centipawns, mate) = match score {
            Score::Centipawns(value) => (Some(if is_black { value } else { -value }), None),
            Score::Win(plies) | Score::Loss(plies) => (None, Some(plies)),
        };
        Worth { chance: if is_black { own } else { 1e3 - own } / 1e3, centipawns, mate }
    }

    /// Once the move that has this score is made, a mate is a ply nearer.
    pub fn after_move(self) -> Worth {
        Worth { mate: self.mate.map(|plies| plies.saturating_sub(1)), ..self }
    }
}

#[derive(Serialize)]
pub(super) struct Line {
    pub worth: Worth,
    pub depth: u32,
    pub steps: Vec<Step>,
}

impl Line {
    pub fn of(report: &Report, from: &Position, previous: Option<Move>) -> Line {
        let worth = Worth::of(report.score, from.side_to_move());
        Line { worth, depth: report.depth, steps: Step::along(from, previous, &report.moves) }
    }
}

/// What the side to move may do, and with which gestures.
pub(super) fn choices(position: &Position) -> Value {
    let manner = match position.setup_step() {
        None => "move",
        Some(SetupStep::Place) => "place",
        Some(SetupStep::Name) => "name",
        Some(SetupStep::Swap) => "swap",
    };
    json!({ "legal": position.legal_moves(), "manner": manner })
}

/// The move to judge when a piece is put where it would have to promote. A refusal then names the real
/// obstacle, such as a pin.
pub(super) fn as_meant(position: &Position, mv: Move) -> Move {
    let mover = position.side_to_move();
    match mv.origin() {
        Origin::Board(from) if !position.in_setup() && position.by_color(mover).has(from) => {
            let dead = position.geometry().dead_squares(position.kind_at(from).gait(), mover);
            let must_promote = (dead & position.promotion_zone(from)).has(mv.to());
            Move::board(from, mv.to(), mv.promotes() || must_promote)
        }
        _ => mv,
    }
}

pub(super) fn title(variant: Variant) -> Phrase {
    Phrase::new(variant.name().replace(['-', '_'], " "), Language::Japanese.game_name(variant))
}

pub(super) fn about(variant: Variant) -> Value {
    json!({
        "name": variant.name(),
        "title": title(variant),
        "summary": Phrase::each(|language| language.game_summary(variant)),
        // The terminal's sign for a royal piece is a crown here.
        "rules": Phrase::each(|language| language.game_rules(variant).replace("(!)", "(crowned)").replace("（!）", "")),
    })
}

pub(super) fn handicap(start: &Position) -> Option<Phrase> {
    start.handicap().map(|handicap| Phrase::new(format!("{handicap} handicap"), handicap.japanese_name()))
}

/// `last` is the position in which the game ended.
pub(super) fn ending(ending: &Ending, last: &Position) -> Value {
    let is_mate = last.in_check() && ending.reason == Reason::NoLegalMove.to_string();
    let english = if is_mate { &Ending::new(ending.winner, "checkmate") } else { ending };
    let text = Phrase::new(Language::English.ending(english), Language::Japanese.ending(ending));
    json!({ "winner": ending.winner, "text": text })
}

pub(super) fn by_side<T: Serialize>([black, white]: [T; 2]) -> Value {
    json!({ "black": black, "white": white })
}

/// The players' names. Those that a table gave read as they did while the game was played.
pub(super) fn player_names(record: &Record) -> Value {
    let players = saved_players(record);
    by_side(Color::ALL.map(|side| match players.map(|players| players[side]) {
        Some(Player::Engine(level)) => Some(Phrase::each(|_| format!("Komagumi {}", level.skill()))),
        Some(Player::Person) => (players != Some([Player::Person; 2])).then(|| Phrase::new("You", "あなた")),
        None => record.player(side).map(|name| Phrase::new(name, name)),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;

    #[test]
    fn western_notation_names_an_origin_only_where_it_is_needed() {
        let spell = |variant, line: &str| {
            let game = Game::from_position_line(line, variant, Color::Black).unwrap();
            Vec::from_iter(game.steps().map(|(before, mv)| western(&before, mv))).join(" ")
        };
        let moves = spell(Variant::Standard, "startpos moves 7g7f 3c3d 8h2b 6a5b 2b1a+ 4a4b B*5e");
        assert_eq!(moves, "▲P-7f △P-3d ▲Bx2b= △G6a-5b ▲Bx1a+ △G4a-4b ▲B*5e");
        assert_eq!(spell(Variant::ReplacementKing, "startpos moves 5i6i 5a8b"), "▲G6i! △R8b!");
    }

    #[test]
    fn a_pinned_pawn_on_its_way_to_the_last_rank_is_refused_for_the_pin() {
        let position = Position::from_sfen(Variant::Standard, "k8/r3P3K/9/9/9/9/9/9/9 b -").unwrap();
        let refusal = position.check_move(as_meant(&position, "5b5a".parse().unwrap())).unwrap_err();
        assert!(refusal.to_string().contains("attacked"), "{refusal}");
    }
}
