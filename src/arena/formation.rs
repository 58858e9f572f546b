//! Set-ups that no engine searches for: given ones and random ones.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Serialize, Serializer};

use super::list_file::checksum;
use super::{ListFile, Settings};
use crate::position::Position;
use crate::rules::{Royal, Variant};
use crate::types::{Color, Kind, Move, Origin, Square};

/// One side's set-up moves, as Black would make them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Formation(Vec<Move>);

impl Formation {
    /// The king goes last, so that it can step aside if the last placement must leave it unattacked.
    fn new(mut moves: Vec<Move>) -> Formation {
        moves.sort_by_key(|mv| mv.origin() == Origin::Hand(Kind::King));
        Formation(moves)
    }

    /// Reads `standard`, Black's ranks as in an SFEN, or Black's set-up moves.
    fn parse(text: &str, variant: Variant) -> Result<Formation> {
        let words = || text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let first = words().find(|&word| word != "sfen").unwrap_or_default();
        let moves = if text.eq_ignore_ascii_case("standard") {
            standard_moves(variant)?
        } else if first.contains('*') || first.parse::<Move>().is_ok() {
            words().map(str::parse).collect::<Result<_, _>>()?
        } else {
            moves_to_reach(&read_ranks(first, variant)?)?
        };
        let needed = variant.rules().setup_moves_per_side() as usize;
        ensure!(moves.len() == needed, "the formation has {} set-up moves, not {needed}", moves.len());
        let mut given = moves.iter();
        rehearse(variant, |position| {
            let mv = *given.next().expect("the moves were counted");
            position.check_move(mv).map(|()| mv)
        })
        .context("a formation is written as Black would make it")
    }

    pub fn random(variant: Variant, settings: &Settings, random: &mut impl Rng) -> Formation {
        rehearse(variant, |position| settings.allowed_moves(position).choose(random).copied().ok_or(()))
            .expect("a set-up can always be finished")
    }

    /// The formation's next move for the side to move. If the rules or earlier moves stand in its
    /// way, the piece goes to the nearest square that is `allowed`.
    pub fn next_move(&self, position: &Position, allowed: &[Move]) -> Option<Move> {
        let seen = |square| position.geometry().as_seen_by(position.side_to_move(), square);
        let misfit = |mv: Move| {
            let origin = match mv.origin() {
                Origin::Board(square) => Origin::Board(seen(square)),
                hand => hand,
            };
            let alike = self.0.iter().enumerate().filter(|(_, wanted)| wanted.origin() == origin);
            alike.map(|(order, wanted)| (wanted.to().distance(seen(mv.to())), order)).min()
        };
        allowed.iter().copied().min_by_key(|&mv| misfit(mv).unwrap_or((u8::MAX, 0)))
    }
}

/// Makes a whole set-up for Black, who moves first and so is not bound by the rule on the last placement.
fn rehearse<E>(
    variant: Variant,
    mut choose: impl FnMut(&Position) -> Result<Move, E>,
) -> Result<Formation, E> {
    let mut position = Position::start(variant, Color::Black);
    let mut moves = Vec::new();
    while position.setup_moves_left(Color::Black) > 0 {
        if position.side_to_move() == Color::Black {
            moves.push(choose(&position)?);
            position.apply(moves[moves.len() - 1]);
        } else {
            position.apply(position.move_list()[0]);
        }
    }
    Ok(Formation::new(moves))
}

fn standard_moves(variant: Variant) -> Result<Vec<Move>> {
    let rules = variant.rules();
    let ranks = match (rules.placement(), rules.royal) {
        (Some(_), _) if rules.geometry.size == 9 => "PPPPPPPPP/1B5R1/LNSGKGSNL",
        (None, Royal::Named) => "LNSGK!GSNL",
        _ => bail!("no set-up of this game gives the standard array"),
    };
    moves_to_reach(&read_ranks(ranks, variant)?)
}

/// The last rank given is Black's back rank.
fn read_ranks(ranks: &str, variant: Variant) -> Result<Position> {
    let size = usize::from(variant.rules().geometry.size);
    let empty_ranks = format!("{size}/").repeat(size.saturating_sub(ranks.split('/').count()));
    Ok(Position::from_sfen(variant, &format!("{empty_ranks}{ranks} b -"))?)
}

/// The set-up moves that put Black's pieces where `goal` has them, the front ranks first.
fn moves_to_reach(goal: &Position) -> Result<Vec<Move>> {
    let mut position = Position::start(goal.variant(), Color::Black);
    let mut squares: Vec<Square> = goal.by_color(Color::Black).into_iter().collect();
    squares.sort_by_key(|square| square.rank());
    let mut moves = Vec::new();
    if let Some(placement) = goal.rules().placement() {
        let placed = squares.extract_if(.., |square| placement.squares[Color::Black].has(*square));
        for (square, kind) in placed.map(|square| (square, goal.kind_at(square))) {
            ensure!(!kind.is_promoted(), "the piece on {square} is promoted");
            moves.push(Move::drop(kind, square));
        }
    } else {
        let royal = goal.royal(Color::Black).context("no piece is marked as royal with '!'")?;
        let fits = |mv: &Move| {
            let after = position.after(*mv);
            after.royal(Color::Black) == Some(royal)
                && squares.iter().all(|&square| after.piece_at(square) == goal.piece_at(square))
        };
        let fitting: Vec<Move> = position.legal_moves().into_iter().filter(fits).collect();
        ensure!(fitting.len() == 1, "{} set-up moves lead to these ranks, not one", fitting.len());
        position.apply(fitting[0]);
        moves = fitting;
    }
    if let Some(square) = squares.iter().find(|&&square| position.piece_at(square) != goal.piece_at(square)) {
        bail!("no set-up puts a {} on {square}", goal.kind_at(*square));
    }
    Ok(moves)
}

/// The formations to choose from, for each game of the match that has a set-up.
#[derive(Debug, PartialEq)]
pub(crate) struct Formations(BTreeMap<Variant, Vec<Formation>>);

impl Formations {
    pub fn new(list: &ListFile, variants: &[Variant]) -> Result<Formations> {
        let with_setup = variants.iter().filter(|variant| variant.rules().setup_moves_per_side() > 0);
        let read = |&variant| Ok((variant, list.entries(variant, |text| Formation::parse(text, variant))?));
        with_setup.map(read).collect::<Result<_>>().map(Formations)
    }

    pub(super) fn choose(&self, variant: Variant, random: &mut impl Rng) -> Option<Formation> {
        self.0.get(&variant)?.choose(random).cloned()
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.values().flatten().flat_map(|formation| formation.0.iter().copied())
    }
}

impl Serialize for Formations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&checksum(self.moves().map(|mv| mv.to_string())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The position once the two formations are made, Black's first.
    fn set_up(variant: Variant, formations: [&str; 2]) -> String {
        let formations = formations.map(|text| Formation::parse(text, variant).unwrap());
        let mut position = Position::start(variant, Color::Black);
        while position.in_setup() {
            let formation = &formations[position.side_to_move()];
            position.apply(formation.next_move(&position, &position.legal_moves()).unwrap());
        }
        position.to_string()
    }

    #[test]
    fn the_standard_array_is_reached_in_every_game_that_allows_it() {
        for variant in [Variant::Fuseki, Variant::FreeLayout, Variant::Hidden, Variant::KnightChoice] {
            let sfen = set_up(variant, ["standard"; 2]);
            assert!(
                sfen.starts_with("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - "),
                "{sfen}"
            );
        }
        assert!(set_up(Variant::MaskedKing, ["standard"; 2]).starts_with("lnsgk!gsnl/"));
    }

    #[test]
    fn white_gets_the_formation_turned_round() {
        assert_eq!(set_up(Variant::FreeLayout6x6, ["KGSNLR"; 2]), "rlnsgk/pppppp/6/6/PPPPPP/KGSNLR b - 13");
        assert_eq!(
            set_up(Variant::ReplacementKing, ["LNSKG!GSNL", "5i6i"]),
            "lnsgg!ksnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSKG!GSNL b - 3"
        );
    }

    #[test]
    fn the_king_steps_aside_on_move_40() {
        // White's king belongs on 5d, where Black's rook on 5f would take it.
        let sfen = set_up(Variant::Fuseki, ["4R4/PPPPPPPPP/1B7/LNSGKGSNL", "4K4/PPPPPPPPP/1B5R1/LNSG1GSNL"]);
        let fourth_rank = sfen.split('/').nth(3).unwrap();
        assert!(["3k5", "5k3"].contains(&fourth_rank), "{sfen}");
    }

    #[test]
    fn impossible_formations_are_refused_with_the_cause() {
        for (variant, text, cause) in [
            (Variant::FreeLayout, "LNSGKGSNL", "9 set-up moves, not 11"),
            (Variant::FreeLayout, "4R4/1B7/LNSGKGSNL", "no set-up puts a rook on 5g"),
            (Variant::FreeLayout6x6, "standard", "standard array"),
            (Variant::KnightChoice, "H*2a,H*8a", "as Black would"),
            (Variant::MaskedKing, "LNSGKGSNL", "marked as royal"),
        ] {
            let error = format!("{:#}", Formation::parse(text, variant).unwrap_err());
            assert!(error.contains(cause), "{error}");
        }
    }
}
