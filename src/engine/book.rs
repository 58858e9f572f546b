//! Opening books of standard shogi, in YaneuraOu's text format.
//!
//! A line `sfen POSITION` is followed by a line for each of its moves: `MOVE REPLY SCORE DEPTH COUNT`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use rand::prelude::*;

use crate::eval::MAX_EVALUATION;
use crate::game::Game;
use crate::position::{Diagram, Position, SfenError};
use crate::rules::Variant;
use crate::search::Line;
use crate::search::value::Value;
use crate::setup::Random;
use crate::text;
use crate::types::{Color, Move, Piece, excerpt};

const MAX_FILE_BYTES: u64 = 2 << 30;
/// What stands for a field that is not known.
const NONE: &str = "none";

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub(super) struct BookError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("the book is larger than the limit of {} GB", MAX_FILE_BYTES >> 30)]
    TooLarge,
    #[error("the book holds no move")]
    Empty,
    #[error("line {0}: {1}")]
    Line(usize, LineFault),
}

#[derive(Debug, thiserror::Error)]
enum LineFault {
    #[error(transparent)]
    Position(#[from] SfenError),
    #[error("a book in YaneuraOu's .db format has an 'sfen' line here, not '{0}'")]
    NoPosition(String),
    #[error("'{0}' is not a {1}")]
    Field(String, &'static str),
}

struct Entry {
    /// Of the position.
    key: u64,
    mv: Move,
    reply: Option<Move>,
    value: Value,
    depth: u32,
    /// How often it has been played.
    count: u64,
}

/// Sorted by key.
pub(super) struct Book(Vec<Entry>);

impl Book {
    pub fn load(path: &Path) -> Result<Book, BookError> {
        let read = || {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            if file.metadata()?.len() > MAX_FILE_BYTES {
                return Err(Fault::TooLarge);
            }
            file.read_to_end(&mut bytes)?;
            Book::parse(&text::decode(&bytes, None).text)
        };
        read().map_err(|fault| BookError { path: path.to_owned(), fault })
    }

    fn parse(text: &str) -> Result<Book, Fault> {
        let (mut entries, mut key) = (Vec::new(), None);
        // A carriage return alone ends a line too.
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            let mut read = || {
                let line = line.split('#').next().and_then(|it| it.split("//").next()).unwrap_or("").trim();
                if let Some(sfen) = line.strip_prefix("sfen") {
                    key = Some(Position::from_sfen(Variant::Standard, sfen)?.key());
                } else if !line.is_empty() {
                    entries.extend(Entry::parse(
                        key.ok_or_else(|| LineFault::NoPosition(excerpt(line)))?,
                        line,
                    )?);
                }
                Ok(())
            };
            read().map_err(|fault| Fault::Line(number, fault))?;
        }
        if entries.is_empty() {
            return Err(Fault::Empty);
        }
        entries.sort_by_key(|entry| entry.key);
        Ok(Book(entries))
    }

    /// One of the `allowed` moves that are at most `variety` worse than the book's best, drawn by how
    /// often each has been played.
    pub fn line(&self, game: &Game, allowed: &[Move], variety: Value, random: &mut Random) -> Option<Line> {
        let position = game.position();
        let (now, earlier) = game.footprints().split_last()?;
        // A book may lead round in a circle, and knows nothing of repetition.
        if !position.variant().plays_as(Variant::Standard) || earlier.contains(now) {
            return None;
        }
        // Large books leave out each position that they hold with the sides exchanged.
        let (entries, turn): (_, fn(Move) -> Move) = match self.entries(position) {
            [] => (self.entries(&turned_position(position)), turned_move),
            entries => (entries, |mv| mv),
        };
        let mut entries = Vec::from_iter(entries.iter().filter(|entry| allowed.contains(&turn(entry.mv))));
        let best = entries.iter().map(|entry| entry.value).max()?;
        entries.retain(|entry| entry.value >= best - variety);
        let entry = entries.choose_weighted(random, |entry| entry.count.max(1) as f64).ok()?;
        let mv = turn(entry.mv);
        let reply = entry.reply.map(turn).filter(|&reply| position.after(mv).is_legal(reply));
        Some(Line::exact(entry.depth.max(1), entry.value, [mv].into_iter().chain(reply).collect()))
    }

    fn entries(&self, position: &Position) -> &[Entry] {
        let rest = &self.0[self.0.partition_point(|entry| entry.key < position.key())..];
        &rest[..rest.partition_point(|entry| entry.key == position.key())]
    }
}

impl Entry {
    /// `None` if the line advises no move.
    fn parse(key: u64, line: &str) -> Result<Option<Entry>, LineFault> {
        let mut words = line.split_whitespace();
        let mut next_move = || field(words.next().filter(|&word| !matches!(word, "resign" | "win")), "move");
        let (mv, reply) = (next_move()?, next_move()?);
        let value = field(words.next(), "score")?.unwrap_or(0).clamp(-MAX_EVALUATION, MAX_EVALUATION);
        let (depth, count) = (field(words.next(), "depth")?, field(words.next(), "count")?);
        Ok(mv.map(|mv| Entry { key, mv, reply, value, depth: depth.unwrap_or(0), count: count.unwrap_or(1) }))
    }
}

fn field<T: FromStr>(word: Option<&str>, name: &'static str) -> Result<Option<T>, LineFault> {
    let word = word.filter(|word| !word.eq_ignore_ascii_case(NONE));
    word.map(|word| word.parse().map_err(|_| LineFault::Field(excerpt(word), name))).transpose()
}

/// As the other side sees it.
fn turned_position(position: &Position) -> Position {
    let Diagram { mut board, hands: [black, white], side_to_move, .. } = position.diagram();
    board.reverse();
    Position::from_valid_diagram(&Diagram {
        board: board.map(|piece| piece.map(|piece| Piece::new(!piece.color(), piece.kind()))),
        hands: [white, black],
        side_to_move: !side_to_move,
        ..position.diagram()
    })
}

fn turned_move(mv: Move) -> Move {
    Variant::Standard.rules().geometry.move_as_seen_by(Color::White, mv)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    const BOOK: &str = "#YANEURAOU-DB2016 1.00
sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
7g7f 3c3d 50 32 9
2g2f none 30 32 1 // 居飛車
5e5d 3c3d 900 32 9
1g1f 1g1f -200
sfen lnsgkgsnl/1r5b1/pppppp1pp/6p2/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 0
2g2f 8c8d none none
resign none -99999 0 0
";

    /// The lines that the book gives after some moves, in many draws.
    fn lines(moves: &str, variety: Value) -> Vec<String> {
        let (book, mut game) =
            (Book::parse(BOOK).unwrap(), Game::new(Position::start(Variant::Standard, Color::Black)));
        moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        let (allowed, random) = (game.position().legal_moves(), &mut Random::seed_from_u64(1));
        let drawn = (0..200).filter_map(|_| book.line(&game, &allowed, variety, random));
        let text = |line: Line| Vec::from_iter(line.moves.iter().map(Move::to_string)).join(" ");
        drawn.map(text).collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn legal_moves_within_the_variety_are_played() {
        assert_eq!(lines("", 0), ["7g7f 3c3d"]);
        assert_eq!(lines("", 20), ["2g2f", "7g7f 3c3d"]);
        assert_eq!(lines("", 250), ["1g1f", "2g2f", "7g7f 3c3d"]);
        assert_eq!(lines("2g2f", 0), [""; 0]);
    }

    #[test]
    fn a_position_is_also_found_with_the_sides_exchanged() {
        assert_eq!(lines("7g7f", 0), ["8c8d 2g2f"]);
    }

    #[test]
    fn a_repeated_position_is_left_to_the_search() {
        assert_eq!(lines("5i5h 5a5b 5h5i 5b5a", 0), [""; 0]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let fault = |text: &str| Book::parse(text).err().unwrap().to_string();
        assert_eq!(fault(&BOOK.replace("30 32", "3o 32")), "line 4: '3o' is not a score");
        assert!(fault(&BOOK.replace("b - 0", "x - 0")).starts_with("line 7: bad SFEN"));
        assert!(fault("\n7g7f 3c3d 0 0 1").starts_with("line 2: a book in YaneuraOu's"));
        assert_eq!(fault(""), "the book holds no move");
    }
}
