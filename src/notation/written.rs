//! Reading a move: what it says, and which move of a position that is.

use std::cmp::Ordering;
use std::fmt;

use winnow::combinator::{alt, delimited, opt, terminated};
use winnow::prelude::*;

use super::japanese::{self, motion, piece_name, reaching, setup_kind, square_digits, square_name};
use super::tokens::{Parsed, piece, side_mark, sign, square, whole, word};
use crate::movegen::IllegalMove;
use crate::position::{Position, SetupStep};
use crate::types::{Color, Kind, Move, Square};

/// What a written move says, before any position gives it a meaning. It prints in Japanese.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WrittenMove {
    pub side: Option<Color>,
    pub source: Source,
    /// `None` for 同: where the move before it went.
    pub to: Option<Square>,
    pub kind: Kind,
    pub promotion: Promotion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Hand,
    Board(Square),
    /// At most a flank (左, 右, 直) and a motion (上, 寄, 引) tell the piece.
    Described {
        flank: Option<char>,
        motion: Option<char>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Promotion {
    No,
    Yes,
    /// The kind is the piece after the move, as in CSA.
    AsNamed,
}

/// Why a written move is not one legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Misfit {
    #[error("illegal move: it is {0}'s turn")]
    Turn(Color),
    #[error("no move comes before it whose square it could mean")]
    NoPrevious,
    #[error("illegal move: no {kind} of {mover} can go to {to} that way")]
    NoPiece { kind: Kind, mover: Color, to: Square },
    #[error("illegal move: {mover} cannot choose a {kind} on {to}")]
    NoChoice { kind: Kind, mover: Color, to: Square },
    #[error("it does not tell which {0} goes to {1}")]
    Ambiguous(Kind, Square),
    #[error("illegal move {mv}: the piece there is a {found}, not a {named}")]
    OtherKind { mv: Move, found: Kind, named: Kind },
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// The move that Japanese `text` stands for, or `None` if it is other text.
pub(crate) fn read_move(
    text: &str,
    position: &Position,
    previous: Option<Move>,
) -> Option<Result<Move, Misfit>> {
    Some(whole(written_move, text)?.resolve(position, previous))
}

/// Such as ▲７六歩, 同　銀左, ２二角不成(88), ４五角打 or ６九金指名.
pub(crate) fn written_move(input: &mut &str) -> Parsed<WrittenMove> {
    let side = opt(side_mark).parse_next(input)?;
    let same = || sign("同仝");
    let to = alt((same().value(None), terminated(square, opt(same())).map(Some))).parse_next(input)?;
    let kind = piece(input)?;
    let flank = opt(sign("左右直")).parse_next(input)?;
    let motion = opt(alt((sign("上寄引"), sign("行入").value('上')))).parse_next(input)?;
    let promotes = opt(word(&["不成", "生", "成"])).parse_next(input)? == Some("成");
    let from_hand = || (sign("("), "00", sign(")"));
    let source = opt(alt((
        alt(((sign("打"), opt(from_hand())).void(), from_hand().void()))
            .verify(|()| !promotes)
            .value(Source::Hand),
        delimited(sign("("), square, sign(")")).map(Source::Board),
    )))
    .parse_next(input)?;
    opt(word(&["指名", "交代"])).parse_next(input)?;
    let source = source.unwrap_or(Source::Described { flank, motion });
    Ok(WrittenMove {
        side,
        source,
        to,
        kind,
        promotion: if promotes { Promotion::Yes } else { Promotion::No },
    })
}

impl WrittenMove {
    /// The one legal move that fits. `previous` led to `position`.
    pub fn resolve(self, position: &Position, previous: Option<Move>) -> Result<Move, Misfit> {
        let (mover, kind) = (position.side_to_move(), self.kind);
        if self.side.is_some_and(|side| side != mover) {
            return Err(Misfit::Turn(mover));
        }
        let to = self.to.or(previous.map(Move::to)).ok_or(Misfit::NoPrevious)?;
        if position.setup_step().is_some_and(|step| step != SetupStep::Place) {
            let fits = |&mv: &Move| mv.to() == to && setup_kind(position, mv) == kind;
            return position.legal_moves().into_iter().find(fits).ok_or(Misfit::NoChoice { kind, mover, to });
        }
        let readings = self.readings(position, to);
        let mut legal = readings.iter().filter(|&&mv| position.is_legal(mv));
        let &mv = legal.next().or(readings.first()).ok_or(Misfit::NoPiece { kind, mover, to })?;
        if legal.next().is_some() {
            return Err(Misfit::Ambiguous(kind, to));
        }
        position.check_move(mv)?;
        let found = match self.promotion {
            Promotion::AsNamed => position.landed_kind(mv),
            _ => position.moved_kind(mv),
        };
        if found == kind { Ok(mv) } else { Err(Misfit::OtherKind { mv, found, named: kind }) }
    }

    /// Every move, legal or not, that the words could stand for.
    fn readings(self, position: &Position, to: Square) -> Vec<Move> {
        let board_move = |from: Square| {
            let changes = position.piece_at(from).is_some_and(|piece| piece.kind() != self.kind);
            let promotes = match self.promotion {
                Promotion::AsNamed => changes && self.kind.is_promoted(),
                promotion => promotion == Promotion::Yes,
            };
            Move::board(from, to, promotes)
        };
        let can_drop = !self.kind.is_promoted() && self.promotion != Promotion::Yes;
        let drop = can_drop.then(|| Move::drop(self.kind, to));
        match self.source {
            Source::Hand => Vec::from_iter(drop),
            Source::Board(from) => Vec::from_iter((from != to).then(|| board_move(from))),
            Source::Described { .. } if position.in_setup() => Vec::from_iter(drop),
            Source::Described { flank, motion } => match reaching(position, self.kind, to) {
                sources if sources.is_empty() => {
                    let is_held = position.hand(position.side_to_move()).has(self.kind.unpromoted());
                    Vec::from_iter(drop.filter(|_| is_held && flank.or(motion).is_none()))
                }
                sources => {
                    described(position, &sources, to, flank, motion).into_iter().map(board_move).collect()
                }
            },
        }
    }
}

/// Those of `sources` that the words of place fit.
fn described(
    position: &Position,
    sources: &[Square],
    to: Square,
    flank: Option<char>,
    way: Option<char>,
) -> Vec<Square> {
    let file = |square| position.geometry().as_seen_by(position.side_to_move(), square).file();
    let mut fitting = sources.to_vec();
    fitting.retain(|&from| way.is_none_or(|way| way == motion(position, from, to)));
    let outward = if flank == Some('左') { Ordering::Greater } else { Ordering::Less };
    let lies_beyond = |square, other| file(square).cmp(&file(other)) == outward;
    let fits = |&from: &Square| match flank {
        None => true,
        Some('直') => from.file() == to.file() && motion(position, from, to) == '上',
        // Left means left of the others that can go there; for a piece alone, left of its goal.
        Some(_) => {
            !fitting.iter().any(|&other| lies_beyond(other, from))
                && (lies_beyond(from, to) || sources.iter().any(|&other| lies_beyond(from, other)))
        }
    };
    fitting.iter().copied().filter(fits).collect()
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = String::from_iter(self.side.map(japanese::side_mark));
        write!(f, "{mark}{}{}", self.to.map_or("同".to_owned(), square_name), piece_name(self.kind))?;
        let promotion = if self.promotion == Promotion::Yes { "成" } else { "" };
        match self.source {
            Source::Hand => write!(f, "打"),
            Source::Board(from) => write!(f, "{promotion}({})", square_digits(from)),
            Source::Described { flank, motion } => {
                write!(f, "{}{promotion}", String::from_iter(flank.into_iter().chain(motion)))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::rules::Variant;

    fn read(position: &Position, text: &str) -> String {
        match read_move(text, position, None) {
            Some(Ok(mv)) => mv.to_string(),
            Some(Err(misfit)) => misfit.to_string(),
            None => "other text".to_owned(),
        }
    }

    #[test]
    fn every_move_of_every_game_reads_back() {
        let mut rng = StdRng::seed_from_u64(1);
        for variant in Variant::built_in() {
            let (mut position, mut previous) = (Position::start(variant, Color::White), None);
            for _ in 0..250 {
                let moves = position.legal_moves();
                for &mv in &moves {
                    let text = japanese::move_text(&position, mv, previous);
                    assert_eq!(read_move(&text, &position, previous), Some(Ok(mv)), "{text} in {position}");
                }
                let Some(&mv) = moves.choose(&mut rng) else { break };
                position.apply(mv);
                previous = Some(mv);
            }
        }
    }

    #[test]
    fn a_set_up_move_needs_no_verb() {
        for (variant, text, expected) in [
            (Variant::Fuseki, "５九玉", "K*5i"),
            (Variant::FreeLayout, "59王打", "K*5i"),
            (Variant::MaskedKing, "６九金", "G*6i"),
            (Variant::ReplacementKing, "６九金", "5i6i"),
            (Variant::MaskedKing, "６九銀", "illegal move: Black cannot choose a silver on 6i"),
        ] {
            assert_eq!(read(&Position::start(variant, Color::Black), text), expected);
        }
    }

    #[test]
    fn words_of_place_must_fit_and_suffice() {
        let position = Position::from_sfen(Variant::Standard, "4k4/9/9/9/9/9/9/9/3GKG1S1 b G").unwrap();
        for (text, expected) in [
            ("５八金左上", "6i5h"),
            ("５八金打", "G*5h"),
            ("３八銀右", "2i3h"),
            ("５八金", "it does not tell which gold goes to 5h"),
            ("３八銀左", "illegal move: no silver of Black can go to 3h that way"),
            ("５八金直", "illegal move: no gold of Black can go to 5h that way"),
            ("５八金成打", "other text"),
        ] {
            assert_eq!(read(&position, text), expected, "{text}");
        }
    }
}
