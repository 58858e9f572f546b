//! Set-ups that no engine searches for: given ones and random ones.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde::{Serialize, Serializer};

use super::list_file::checksum;
use super::{ListFile, Settings};
use crate::position::{Position, SetupStep};
use crate::rules::{Royal, Variant};
use crate::types::{Color, Kind, Move, Origin, Piece, Square};

/// One side's set-up moves, as Black would make them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Formation {
    /// The king goes last, so that it can step aside if the last placement must leave it unattacked.
    placements: Vec<Move>,
    royal_choice: Option<Move>,
}

impl Formation {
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
        let mut given = moves;
        rehearse(variant, |position| {
            // The rules may call for the king before its place in the list.
            let king = given.iter().position(|mv| mv.origin() == Origin::Hand(Kind::King));
            let mv = given.remove(king.filter(|_| position.is_placers_turn()).unwrap_or(0));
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
        let wanted = if is_placing(position) { &self.placements } else { self.royal_choice.as_slice() };
        let misfit = |mv: Move| {
            let origin = match mv.origin() {
                Origin::Board(square) => Origin::Board(seen(square)),
                hand => hand,
            };
            let alike = wanted.iter().enumerate().filter(|(_, wanted)| wanted.origin() == origin);
            alike.map(|(order, wanted)| (wanted.to().distance(seen(mv.to())), order)).min()
        };
        allowed.iter().copied().min_by_key(|&mv| misfit(mv).unwrap_or((u8::MAX, 0)))
    }
}

fn is_placing(position: &Position) -> bool {
    position.setup_step() == Some(SetupStep::Place)
}

/// Makes a whole set-up for Black, who moves first and so is not bound by the rule on the last placement.
fn rehearse<E>(
    variant: Variant,
    mut choose: impl FnMut(&Position) -> Result<Move, E>,
) -> Result<Formation, E> {
    let mut position = Position::start(variant, Color::Black);
    let (mut placements, mut royal_choice) = (Vec::new(), None);
    while position.setup_moves_left(Color::Black) > 0 {
        let is_ours = position.side_to_move() == Color::Black;
        let mv = if is_ours { choose(&position)? } else { position.move_list()[0] };
        match is_ours {
            true if is_placing(&position) => placements.push(mv),
            true => royal_choice = Some(mv),
            false => {}
        }
        position.apply(mv);
    }
    placements.sort_by_key(|mv| mv.origin() == Origin::Hand(Kind::King));
    Ok(Formation { placements, royal_choice })
}

fn standard_moves(variant: Variant) -> Result<Vec<Move>> {
    let rules = variant.rules();
    let ranks = match rules.royal {
        Royal::King if rules.geometry.size == 9 => "PPPPPPPPP/1B5R1/LNSGKGSNL",
        Royal::Named if rules.geometry.size == 9 => "PPPPPPPPP/1B5R1/LNSGK!GSNL",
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
    let rules = goal.rules();
    let mut pieces: Vec<(Square, Kind)> =
        goal.by_color(Color::Black).into_iter().map(|square| (square, goal.kind_at(square))).collect();
    let royal = || goal.royal(Color::Black).context("no piece is marked as royal with '!'");
    let royal_choice = match rules.royal {
        Royal::King => None,
        Royal::Named => Some(royal().map(|square| Move::drop(goal.kind_at(square).unpromoted(), square))?),
        Royal::Swapped => {
            let (throne, heir) = (royal()?, heir_square(goal, royal()?)?);
            // Before the swap, the king stood where the royal piece does.
            pieces.retain(|&(square, _)| square != throne && square != heir);
            pieces.extend([(throne, Kind::King), (heir, goal.kind_at(throne))]);
            Some(Move::board(throne, heir, false))
        }
    };
    pieces.sort_by_key(|&(square, _)| (square.rank(), square));
    let mut moves = Vec::new();
    for (square, kind) in pieces {
        if rules.placement().is_some_and(|placement| placement.squares[Color::Black].has(square)) {
            ensure!(!kind.is_promoted(), "the piece on {square} is promoted");
            moves.push(Move::drop(kind, square));
        } else {
            let stands_there = rules.start_board[square] == Some(Piece::new(Color::Black, kind));
            ensure!(stands_there, "no set-up puts a {kind} on {square}");
        }
    }
    moves.extend(royal_choice);
    Ok(moves)
}

/// Where the royal piece on `throne` came from: the king's square, or if the ranks leave the king out,
/// the one start square of its kind that they leave empty.
fn heir_square(goal: &Position, throne: Square) -> Result<Square> {
    let king = goal
        .pieces()
        .find(|&(square, piece)| square != throne && piece == Piece::new(Color::Black, Kind::King));
    let is_vacated = |&square: &Square| goal.rules().start_board[square] == goal.piece_at(throne);
    let vacated: Vec<Square> = goal.vacant().into_iter().filter(is_vacated).collect();
    match (king, vacated.as_slice()) {
        (Some((square, _)), _) | (None, &[square]) => Ok(square),
        _ => bail!("{} set-up moves lead to these ranks, not one", vacated.len()),
    }
}

/// The formations to choose from, for each game of the match that has a set-up.
#[derive(Clone, Debug, PartialEq)]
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

    pub(super) fn place(&self, variant: Variant, kind: Kind) -> bool {
        let mut placements = self.0.get(&variant).into_iter().flatten().flat_map(|it| &it.placements);
        placements.any(|mv| mv.origin() == Origin::Hand(kind))
    }
}

impl Serialize for Formations {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.0.values().flatten().flat_map(|it| it.placements.iter().chain(&it.royal_choice));
        serializer.serialize_str(&checksum(moves.map(Move::to_string)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::read_games;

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
        for variant in
            [Variant::Fuseki, Variant::Tenbin, Variant::FreeLayout, Variant::Hidden, Variant::KnightChoice]
        {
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
    fn the_back_rank_is_enough_where_it_tells_the_swap() {
        let parse = |text| Formation::parse(text, Variant::ReplacementKing);
        assert_eq!(parse("LNSGR!GSNL").unwrap(), parse("5i2h").unwrap());
        assert!(parse("LNSGP!GSNL").unwrap_err().to_string().contains("9 set-up moves"));
    }

    #[test]
    fn a_formation_may_place_its_pieces_and_then_choose_one() {
        for (royal, ranks) in [("named", "1B5R1/LNSG!KGSNL"), ("swapped", "1B5K1/LNSGR!GSNL")] {
            let games =
                read_games(&format!("[games.both]\nlike = 'free-layout'\nroyal = '{royal}'")).unwrap();
            let sfen = set_up(games[0], [ranks; 2]);
            assert!(sfen.contains(&format!("/{ranks} b - 25")), "{sfen}");
        }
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
