//! The games on offer, users' own included.

use rand::prelude::*;
use serde_json::{Value, json};

use super::phrase::Phrase;
use super::shown::{self, Frame};
use crate::language::Language;
use crate::position::{Position, SetupStep};
use crate::rules::{Handicap, Variant};
use crate::table::Level;
use crate::types::{Color, Kind, Move, Piece};

/// A placement of more pieces than this is pictured half done.
const FEW_PLACEMENTS: u32 = 2;

pub(super) fn catalogue() -> Value {
    json!({
        "games": Vec::from_iter(Variant::all().map(offer)),
        "levels": Level::FULL.skill(),
        "level": Level::DEFAULT.skill(),
        "commonRules": Phrase::each(Language::common_rules),
    })
}

fn offer(variant: Variant) -> Value {
    let (rules, start) = (variant.rules(), Position::start(variant, Color::Black));
    let has = |kind: &Kind| {
        let promotes = rules.geometry.zone_of(kind.unpromoted(), Color::Black).any();
        rules.material.most(kind.unpromoted()) > 0 && (promotes || !kind.is_promoted())
    };
    let kinds = Kind::HAND_ORDER.into_iter().chain(Kind::ALL.into_iter().filter(|kind| kind.is_promoted()));
    let handicaps = Handicap::all().filter(|&handicap| Position::with_handicap(variant, handicap).is_ok()).map(
        |handicap| json!({ "name": handicap, "title": Phrase::each(|language| language.handicap(handicap)) }),
    );
    json!({
        "about": shown::about(variant),
        "picture": Frame::seen_by(Color::Black, &pictured(&start)),
        "start": start.to_string(),
        "played": in_play(&start).to_string(),
        "kinds": Vec::from_iter(kinds.filter(has).map(|kind| Piece::new(Color::Black, kind).to_string())),
        "hasPlacer": rules.has_placer(),
        "choosesRoyal": rules.chooses_royal(),
        "handicaps": Vec::from_iter(handicaps),
    })
}

/// The moment that shows best what a game's set-up is about.
fn pictured(start: &Position) -> Position {
    let count = start.placements_left(Color::Black);
    let is_telling = |position: &Position| {
        let is_half_done = |side| position.placements_left(side) <= count / 2;
        position.offers_side_choice()
            || position.has_secrets() && position.side_to_move() == Color::White
            || count > FEW_PLACEMENTS && Color::ALL.into_iter().all(is_half_done)
    };
    sample_setup(start, is_telling)
}

/// A position for the editor to begin with: the usual array, if the game can have it.
fn in_play(start: &Position) -> Position {
    let usual = Position::start(Variant::Standard, Color::Black).to_string();
    let may_be_usual = start.in_setup() && !start.rules().chooses_royal();
    let usual = Position::from_sfen(start.variant(), &usual).ok().filter(|_| may_be_usual);
    usual.unwrap_or_else(|| sample_setup(start, |_| false))
}

/// Makes set-up moves, the same ones every time, until the position `is_enough` or play begins.
fn sample_setup(start: &Position, is_enough: impl Fn(&Position) -> bool) -> Position {
    let (mut position, mut random) = (start.clone(), StdRng::seed_from_u64(1));
    while position.in_setup() && !is_enough(&position) {
        let mut moves = position.legal_moves();
        moves.shuffle(&mut random);
        let Some(mv) = moves.into_iter().min_by_key(|&mv| dullness(&position, mv)) else { break };
        position.apply(mv);
    }
    position
}

/// A picture is the better for a king at home, for kinds that it lacks, and for an unusual royal piece.
fn dullness(position: &Position, mv: Move) -> (bool, bool, usize) {
    let mover = position.side_to_move();
    if position.setup_step() != Some(SetupStep::Place) {
        let telling = if position.setup_step() == Some(SetupStep::Swap) { Kind::Rook } else { Kind::Gold };
        return (position.kind_at(mv.to()) != telling, false, 0);
    }
    let (kind, geometry) = (position.moved_kind(mv), position.geometry());
    let is_at_home = geometry.as_seen_by(mover, mv.to()).rank() + 2 >= geometry.size;
    let own = position.by_color(mover).into_iter().filter(|&square| position.kind_at(square) == kind).count();
    let is_unusual = matches!(kind, Kind::King | Kind::Horse | Kind::ReverseHorse) && own == 0;
    (
        !is_unusual,
        is_at_home == (kind == Kind::Pawn),
        own.saturating_sub(if kind == Kind::Pawn { 3 } else { 0 }),
    )
}
