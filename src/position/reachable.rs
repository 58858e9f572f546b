//! Whether legal set-up moves lead to a diagram. White may lack officers, as in a handicap game.

use super::{Diagram, Position};
use crate::rules::{Placement, Royal};
use crate::types::{Bitboard, Color, Gait, Kind, Kinds, Piece, Square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unreachable {
    #[error("square {0} cannot be as shown")]
    Square(Square),
    #[error("{0}'s pieces placed and in hand are not the ones it starts with")]
    Kit(Color),
    #[error("{0} has placed more than it may of the pieces that it chooses among")]
    Choice(Color),
    #[error("{0} has placed a {1} before its {2}")]
    Order(Color, Kind, Kind),
    #[error("{0} has two pawns on file {1}")]
    TwoPawns(Color, u8),
    #[error("{0} has two pieces on file {1} that may not share one")]
    SharedFile(Color, u8),
    #[error("{0} has filled file {1} without a pawn")]
    NoRoomForPawn(Color, u8),
    #[error("the {0} itself cannot be chosen")]
    NotEligible(Kind),
    #[error("{0} may be left with no piece that it can choose as royal")]
    NoRoyal(Color),
    #[error("a royal piece is chosen only when all pieces are placed")]
    ChosenEarly,
    #[error("it is finished, so the 'setup' field must go")]
    Finished,
    #[error("it cannot be {0}'s turn")]
    Turn(Color),
}

fn require(condition: bool, otherwise: Unreachable) -> Result<(), Unreachable> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// `position` is in the set-up of a game that has one.
pub(super) fn check(position: &Position) -> Result<(), Unreachable> {
    let placed = before_royal_choices(position)?;
    check_board(&placed)?;
    for color in Color::ALL {
        if let Some(placement) = position.rules.placement() {
            check_kit(&placed, placement, color)?;
            check_files(&placed, placement, color)?;
        }
        require(placed.placements_left(color) == position.placements_left(color), Unreachable::ChosenEarly)?;
        let on_board = placed.by_color(color).into_iter().map(|square| placed.kind_at(square)).collect();
        let has_royal =
            position.rules.assures_royal(on_board, placed.hand(color), placed.choices_left(color));
        require(has_royal || !position.rules.chooses_royal(), Unreachable::NoRoyal(color))?;
    }
    check_turn(position)
}

/// The position with any choice of a royal piece undone.
fn before_royal_choices(position: &Position) -> Result<Position, Unreachable> {
    let (rules, chosen) = (position.rules, position.diagram());
    let mut diagram = Diagram { marks: Bitboard::EMPTY, ..chosen };
    for royal in chosen.marks {
        let piece = position.board[royal].expect("a mark follows a piece");
        require(rules.royal_kinds.has(piece.kind().unpromoted()), Unreachable::NotEligible(piece.kind()))?;
        if rules.royal == Royal::Swapped {
            let king = (position.by_gait(Gait::King) & position.by_color(piece.color())).first();
            diagram.board.swap(king.ok_or(Unreachable::Square(royal))?.index(), royal.index());
        }
    }
    Ok(Position::from_valid_diagram(&diagram))
}

fn may_be_given_away(piece: Piece) -> bool {
    piece.color() == Color::White && !matches!(piece.kind(), Kind::King | Kind::Pawn)
}

/// But for the placements, the board must be the one that the game starts with.
fn check_board(position: &Position) -> Result<(), Unreachable> {
    let placed = position.placed(Color::Black) | position.placed(Color::White);
    position.geometry().squares.into_iter().try_for_each(|square| {
        let is_right = match (position.board[square], position.rules.start_board[square]) {
            (Some(piece), _) if placed.has(square) => !piece.kind().is_promoted(),
            (None, Some(piece)) => may_be_given_away(piece),
            (found, expected) => found == expected,
        };
        require(is_right, Unreachable::Square(square))
    })
}

fn check_kit(position: &Position, placement: &Placement, color: Color) -> Result<(), Unreachable> {
    let placed = || position.placed(color).into_iter().map(|square| position.kind_at(square));
    let mut kit = position.hand(color);
    placed().for_each(|kind| kit.add(kind));
    let mut lacking = kit.kinds_differing_from(placement.kit).map(|kind| Piece::new(color, kind));
    require(placement.kit.covers(kit) && lacking.all(may_be_given_away), Unreachable::Kit(color))?;

    let chosen = placed().filter(|&kind| placement.is_optional(kind)).count() as u32;
    require(placement.choice.is_none_or(|choice| chosen <= choice.count), Unreachable::Choice(color))?;
    for due in position.kinds_to_place(color).iter() {
        for kind in placed() {
            require(placement.tier(kind) <= placement.tier(due), Unreachable::Order(color, kind, due))?;
        }
    }
    Ok(())
}

fn check_files(position: &Position, placement: &Placement, color: Color) -> Result<(), Unreachable> {
    let shared_file = |kinds: Kinds| {
        let pieces = position.of_kinds(color, kinds);
        let mut files = (pieces & position.placed(color)).into_iter().map(Square::file);
        files.find(|&file| (pieces & Bitboard::file(file)).has_several())
    };
    if let Some(file) = shared_file(Kinds::from_iter([Kind::Pawn])) {
        return Err(Unreachable::TwoPawns(color, file + 1));
    } else if let Some(file) = shared_file(placement.one_per_file) {
        return Err(Unreachable::SharedFile(color, file + 1));
    }
    let pawnless = placement.squares[color] & !position.pawn_files(color);
    let open = pawnless & position.vacant();
    match (pawnless & !open.whole_files()).first() {
        Some(filled) if open.file_count() < position.hand(color).count(Kind::Pawn).into() => {
            Err(Unreachable::NoRoomForPawn(color, filled.file() + 1))
        }
        _ => Ok(()),
    }
}

fn check_turn(position: &Position) -> Result<(), Unreachable> {
    let (us, first) = (position.side_to_move, position.first_mover());
    let placed = |color| position.placed(color).len();
    let first_has_placed_all = position.placements_left(first) == 0;
    let (is_possible, due) = match position.rules.placement() {
        // The second side may be told of a secret set-up as if the first had not begun.
        Some(placement) if placement.consecutive => {
            let is_untold = placement.secret && placed(first) == 0;
            (
                first_has_placed_all || placed(!first) == 0 || is_untold && us != first,
                if is_untold { us } else { first },
            )
        }
        _ => match placed(first).checked_sub(placed(!first)) {
            Some(0) => (true, first),
            Some(1) => (true, !first),
            Some(_) => (false, first),
            None => (first_has_placed_all, !first),
        },
    };
    let next = position.next_to_set_up(due, first).ok_or(Unreachable::Finished)?;
    let chose_in_order = position.setup_moves_left(!first) > 0 || position.setup_moves_left(first) == 0;
    require(is_possible && chose_in_order && next == us, Unreachable::Turn(us))
}
