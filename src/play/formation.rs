//! Several placements in one line: as a list, or as the player's own ranks.

use super::entry::EntryError;
use crate::notation::tokens::leading;
use crate::notation::typed;
use crate::notation::written::{Misfit, written_move};
use crate::position::{Diagram, Position, SetupStep};
use crate::setup::lateness;
use crate::text::one_line;
use crate::types::{BoardField, Color, Kind, Move, Square};

const STANDARD_RANKS: &str = "PPPPPPPPP/1B5R1/LNSGKGSNL";

/// The mover's placements in the order in which to make them, or `None` if the text is no formation.
/// Each is legal in its turn, unless the last one of a set-up has to shield the king.
pub(super) fn read(text: &str, position: &Position) -> Option<Result<Vec<Move>, EntryError>> {
    if position.setup_step() != Some(SetupStep::Place) {
        return None;
    }
    let placements = listed(text).or_else(|| drawn(text, position))?;
    Some(placements.and_then(|moves| rehearse(&moves, position).map(|()| moves)))
}

/// Such as `K*5i g6i, ２八飛８八角`.
fn listed(text: &str) -> Option<Result<Vec<Move>, EntryError>> {
    let mut moves = Vec::new();
    for mut word in typed::words(text) {
        if let Some(mv) = typed::coordinates(word) {
            moves.push(mv);
            continue;
        }
        while !word.is_empty() {
            let (written, rest) = leading(written_move, word)?;
            let Some(to) = written.to else { return Some(Err(EntryError::Unfit(Misfit::NoPrevious))) };
            moves.push(Move::drop(Some(written.kind).filter(|kind| !kind.is_promoted())?, to));
            word = rest;
        }
    }
    (!moves.is_empty()).then_some(Ok(moves))
}

/// Ranks as in an SFEN, seen from the mover's seat, with its back rank last. Pieces that already stand
/// there are left as they are.
fn drawn(text: &str, position: &Position) -> Option<Result<Vec<Move>, EntryError>> {
    let (us, geometry) = (position.side_to_move(), position.geometry());
    let text = typed::narrow(text).to_uppercase().replace(char::is_whitespace, "");
    let ranks = if matches!(&*text, "STANDARD" | "平手") { STANDARD_RANKS } else { &text };
    let missing = usize::from(geometry.size).checked_sub(BoardField::rank_count(ranks))?;
    let field = match BoardField::read(&(format!("{}/", geometry.size).repeat(missing) + ranks)) {
        Ok(field) => field,
        Err(fault) => {
            return ranks.contains('/').then(|| Err(EntryError::Ranks(one_line(&fault.to_string()))));
        }
    };
    let mut pieces: Vec<(Kind, Square)> = Vec::new();
    for square in geometry.squares {
        pieces.extend(field.board[square].map(|piece| (piece.kind(), geometry.as_seen_by(us, square))));
    }
    if field.marks.any() || pieces.iter().any(|(kind, _)| kind.is_promoted()) {
        return Some(Err(EntryError::Ranks("a piece is placed without '+' or '!'".to_owned())));
    }
    pieces.retain(|&(kind, to)| position.piece_at(to).is_none_or(|piece| piece.kind() != kind));
    let placement = position.rules().placement()?;
    pieces.sort_by_key(|&(kind, _)| (placement.tier(kind), lateness(kind)));
    (!pieces.is_empty()).then(|| Ok(pieces.into_iter().map(|(kind, to)| Move::drop(kind, to)).collect()))
}

/// Makes the placements as if the opponent made none, whose own cannot stand in their way.
fn rehearse(moves: &[Move], start: &Position) -> Result<(), EntryError> {
    let most = match start.is_placers_turn() {
        true => Color::ALL.into_iter().filter(|&color| start.placed(color).is_empty()).count(),
        false => start.placements_left(start.side_to_move()) as usize,
    };
    if moves.len() > most {
        return Err(EntryError::TooMany { found: moves.len(), most });
    }
    let mut position = start.clone();
    for &mv in moves {
        position.check_move(mv).map_err(EntryError::InFormation)?;
        position.apply(mv);
        if !start.is_placers_turn() {
            let again = Diagram { side_to_move: start.side_to_move(), ..position.diagram() };
            position = Position::from_valid_diagram(&again);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::language::Language;
    use crate::rules::Variant;

    fn typed(variant: Variant, moves: &str, text: &str) -> String {
        let game =
            Game::from_position_line(&format!("startpos moves {moves}"), variant, Color::Black).unwrap();
        match read(text, game.position()) {
            Some(Ok(moves)) => Vec::from_iter(moves.iter().map(Move::to_string)).join(" "),
            Some(Err(error)) => error.told_in(Language::English),
            None => "other text".to_owned(),
        }
    }

    #[test]
    fn a_list_is_read_in_each_way_of_typing_it() {
        for text in ["K*5i G*6i R*2h", "k59, g69,r28", "５九玉　６九金打、２八飛", "▲５九玉▲６九金28飛"]
        {
            assert_eq!(typed(Variant::Fuseki, "", text), "K*5i G*6i R*2h", "{text}");
        }
        assert_eq!(typed(Variant::Tenbin, "", "K*5i K*1a"), "K*5i K*1a");
        for text in ["K*5i hello", "hint please", "５九と ６九金"] {
            assert_eq!(typed(Variant::Fuseki, "", text), "other text");
        }
    }

    #[test]
    fn ranks_are_seen_from_the_movers_seat_and_the_king_comes_as_late_as_it_may() {
        assert_eq!(typed(Variant::FreeLayout, "G*6i", "7r1/k8"), "R*8b K*1a");
        assert_eq!(typed(Variant::FreeLayout6x6, "", "KRGSNL"), "L*1f N*2f S*3f G*4f R*5f K*6f");
        let rest = typed(Variant::FreeLayout, "K*5i K*5a", "standard");
        assert_eq!((rest.split(' ').count(), rest.ends_with("B*8h R*2h")), (10, true), "{rest}");
        assert_eq!(typed(Variant::Fuseki, "", "平手").split(' ').count(), 20);
    }

    #[test]
    fn one_bad_placement_refuses_the_line() {
        for (variant, moves, text, cause) in [
            (Variant::Fuseki, "", "K*5i G*5i", "G*5i: 5i is occupied"),
            (Variant::Fuseki, "", "R*2h R*8h", "holds no rook"),
            (Variant::Hidden, "", "K*5i G*5a", "5a is not one of the mover's set-up squares"),
            (Variant::Tenbin, "K*5i K*5a", "R*1h L*1i", "may not share"),
            (Variant::Tenbin, "", "K*5i K*5a G*6i", "3 placements, but only 2"),
            (Variant::FreeLayout, "", "1B5R/LNSGKGSNL", "rank h"),
            (Variant::FreeLayout, "", "1+B5R1/LNSGKGSNL", "without '+'"),
        ] {
            assert!(typed(variant, moves, text).contains(cause), "{}", typed(variant, moves, text));
        }
    }
}
