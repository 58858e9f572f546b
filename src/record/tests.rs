//! The readers and writers together, on random games and on damaged text.

use rand::prelude::*;

use super::ending::reason;
use super::import::records;
use super::tree::{Note, Variation};
use super::*;
use crate::game::Game;
use crate::position::Position;
use crate::rules::{Handicap, Variant};
use crate::types::Color;

const ANNOTATED: [Format; 5] = [Format::Kif, Format::Ki2, Format::Csa, Format::Jkf, Format::Jsonl];

/// Each could be taken for a part of some format.
const AWKWARD: [&str; 9] = [
    "a, b：c",
    "羽生 *",
    "▲７六歩",
    "%TORYO",
    "まで1手で中断",
    "変化：1手",
    "\"}]",
    "手合割：香落ち",
    "  2 投了",
];

fn random_game(start: Position, length: usize, rng: &mut StdRng) -> Game {
    let mut game = Game::new(start);
    while game.moves().len() < length && game.outcome().is_none() {
        game.play_legal(*game.position().legal_moves().choose(rng).unwrap());
    }
    game
}

/// A game of standard shogi from the middle of another, with pieces in hand and either side to move.
fn random_middle_game(rng: &mut StdRng) -> Game {
    let opening =
        random_game(Position::start(Variant::Standard, Color::Black), rng.random_range(0..200), rng);
    let mut diagram = opening.position().diagram();
    diagram.move_number = 1;
    random_game(diagram.validate().unwrap(), 100, rng)
}

fn random_note(rng: &mut StdRng) -> Note {
    let count = rng.random_range(0..8usize).saturating_sub(5);
    let comments = AWKWARD.sample(rng, count).map(|&text| text.to_owned()).collect();
    Note { comments, time_ms: Some(1000 * rng.random_range(0..9000)), ..Note::default() }
}

/// The moves of `game` with notes, and with variations down to `depth`.
fn random_line(game: &Game, depth: u32, is_main: bool, rng: &mut StdRng) -> Variation {
    let mut note_at = |position: &Position, may_branch: bool| {
        let mut note = random_note(rng);
        while may_branch && depth > 0 && position.has_legal_move() && rng.random_bool(0.15) {
            let other = random_game(position.clone(), rng.random_range(1..6), rng);
            note.variations.push(random_line(&other, depth - 1, false, rng));
        }
        note
    };
    // What replaces a variation's first move is that variation's sibling.
    let steps =
        game.steps().enumerate().map(|(index, (at, mv))| (mv, note_at(&at, is_main || index > 0))).collect();
    let resigned = Ending::new(Some(!game.position().side_to_move()), reason::RESIGNATION);
    let ending =
        game.outcome().map(Ending::from).or(game.moves().len().is_multiple_of(3).then_some(resigned));
    let is_closed = is_main || ending.is_some();
    Variation { steps, closing: is_closed.then(|| note_at(game.position(), true)), ending }
}

fn random_record(length: usize, rng: &mut StdRng) -> Record {
    let game = random_middle_game(rng).truncated(length);
    let Variation { steps, closing, ending } = random_line(&game, 3, true, rng);
    let lead = Note { time_ms: None, ..random_note(rng) };
    Record {
        names: [0; 2].map(|_| Some(AWKWARD.choose(rng).unwrap().trim().to_owned())),
        tags: vec![("棋戦".to_owned(), AWKWARD.choose(rng).unwrap().trim().to_owned())],
        notes: [lead].into_iter().chain(steps.into_iter().map(|(_, note)| note)).collect(),
        closing: closing.unwrap(),
        ending,
        ..Record::new(game)
    }
}

/// Removes from a note what `format` cannot hold.
fn keep_what_fits(note: &mut Note, format: Format) {
    note.time_ms.take_if(|_| format == Format::Ki2);
    note.variations.retain(|_| format != Format::Csa);
    for line in &mut note.variations {
        let notes = line.steps.iter_mut().map(|(_, note)| note).chain(&mut line.closing);
        notes.for_each(|note| keep_what_fits(note, format));
    }
}

fn read_one(text: &str, hints: Hints) -> Record {
    let mut all =
        records(text, hints).collect::<Result<Vec<_>, _>>().unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

#[test]
fn annotated_games_survive_every_format() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..40 {
        let record = random_record(60, &mut rng);
        for format in ANNOTATED {
            let (text, mut kept) = (write(&record, format).unwrap(), record.clone());
            kept.notes.iter_mut().chain([&mut kept.closing]).for_each(|note| keep_what_fits(note, format));
            let read = read_one(&text, Hints::default());
            assert_eq!(read.game.position_line(), record.game.position_line(), "{text}");
            assert_eq!((&read.names, &read.tags, &read.notes[0]), (&kept.names, &kept.tags, &kept.notes[0]));
            assert!(read.main_line() == kept.main_line(), "{text}");
            assert_eq!(read.warnings, [""; 0], "{text}");
        }
    }
}

#[test]
fn every_handicap_survives_every_format() {
    for handicap in Handicap::all() {
        let record = Record::new(Game::new(Position::with_handicap(Variant::Standard, handicap).unwrap()));
        for format in ANNOTATED {
            let text = write(&record, format).unwrap();
            assert_eq!(read_one(&text, Hints::default()).game.start().handicap(), Some(handicap), "{text}");
            let name = if format == Format::Jsonl { handicap.name() } else { handicap.japanese_name() };
            assert!(format == Format::Csa || text.contains(name), "{text}");
        }
    }
}

#[test]
fn every_form_of_every_game_survives_usi_text_and_json_lines() {
    let mut rng = StdRng::seed_from_u64(3);
    for variant in Variant::built_in() {
        for (first_mover, length) in [(Color::Black, 1), (Color::Black, 80), (Color::White, 80)] {
            let game = random_game(Position::start(variant, first_mover), length, &mut rng);
            let choice = (variant.rules().has_placer() && length > 1).then_some(first_mover);
            let record = Record { choice, ..Record::new(game) };
            let named = Hints { variant: Some(variant), first_mover: None };
            let usi_hints =
                if length == 1 || variant.rules().has_placer() { named } else { Hints::default() };
            for (format, hints) in
                [(Format::Usi, usi_hints), (Format::Usi, named), (Format::Jsonl, Hints::default())]
            {
                let read = read_one(&write(&record, format).unwrap(), hints);
                assert_eq!(
                    (read.game.start(), read.game.moves(), read.choice),
                    (record.game.start(), record.game.moves(), choice)
                );
            }
        }
    }
}

#[test]
fn a_cut_record_is_refused_or_doubted_and_never_misread() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut record = Record::new(random_middle_game(&mut rng).truncated(12));
    record.ending = Some(Ending::new(Some(!record.game.position().side_to_move()), reason::RESIGNATION));
    for format in ANNOTATED {
        let bytes = write(&record, format).unwrap().into_bytes();
        for length in 0..bytes.len() - 1 {
            let Ok(file) = import::decode(&bytes[..length]) else { continue };
            let Some(Ok(read)) = records(&file.text, Hints::default()).next() else { continue };
            let (moves, is_doubted) =
                (read.game.moves(), !read.warnings.is_empty() || file.warning.is_some());
            // KI2 cannot show that its last move has lost a 成.
            let sure = moves.len().saturating_sub((format == Format::Ki2).into());
            assert!(record.game.moves().starts_with(&moves[..sure]), "{}", file.text);
            let is_whole = moves == record.game.moves() && read.ending == record.ending;
            assert!(moves.is_empty() || is_doubted || is_whole, "{}", file.text);
        }
    }
}

/// Spoils a text by characters or by lines, with parts of `others`.
fn spoil(text: &str, others: &[String], rng: &mut StdRng) -> String {
    let by_lines = rng.random_bool(0.4);
    let split =
        |text: &str| Vec::from_iter(text.split_inclusive(|c| c == '\n' || !by_lines).map(str::to_owned));
    let (mut parts, spares) = (split(text), split(others.choose(rng).unwrap()));
    for _ in 0..rng.random_range(1..4) {
        let (index, other) = (rng.random_range(0..parts.len()), rng.random_range(0..parts.len()));
        match rng.random_range(0..6) {
            0 => parts[index].clear(),
            1 => parts.swap(index, other),
            2 => parts.insert(index, parts[other].clone()),
            3 => parts.insert(
                index,
                ["0", "99999999999999999999", "\r", "\u{feff}", "\n"].choose(rng).unwrap().to_string(),
            ),
            4 => parts.insert(index, spares.choose(rng).unwrap().clone()),
            _ => parts[index] = spares.choose(rng).unwrap().clone(),
        }
    }
    parts.concat()
}

/// No reader may panic, and what one accepts must be written and read again as the same game.
/// Returns how many texts were refused, and how many read.
fn fuzz(seed: u64) -> [u32; 2] {
    let mut rng = StdRng::seed_from_u64(seed);
    let record = random_record(8, &mut rng);
    let texts = Vec::from_iter(
        ANNOTATED.into_iter().chain([Format::Usi]).map(|format| write(&record, format).unwrap()),
    );
    let mut counts = [0; 2];
    for text in texts.iter().cycle().take(60 * texts.len()) {
        let spoilt = spoil(text, &texts, &mut rng);
        let read = Record::parse(&spoilt);
        counts[usize::from(read.is_ok())] += 1;
        for read in read.unwrap_or_default() {
            let format = *ANNOTATED.choose(&mut rng).unwrap();
            let Ok(written) = write(&read, format) else { continue };
            let again = read_one(&written, Hints::default());
            let essence = |record: &Record| {
                let winner = record.ending.as_ref().map(|ending| ending.winner);
                let branches = record.has_variations() && format != Format::Csa;
                (record.game.start().key(), record.game.moves().to_vec(), winner, branches)
            };
            assert!(essence(&again) == essence(&read), "seed {seed}\n{spoilt}\n{written}");
        }
    }
    counts
}

#[test]
fn spoilt_text_is_refused_or_read_soundly() {
    let [refused, read] =
        (0..20).map(fuzz).fold([0; 2], |sum, counts| [sum[0] + counts[0], sum[1] + counts[1]]);
    assert!(refused > 1000 && read > 1000, "both paths must be tried: {refused} refused, {read} read");
}

#[test]
#[ignore = "runs for a minute"]
fn spoilt_text_is_refused_or_read_soundly_at_length() {
    let start = std::time::Instant::now();
    let texts: u32 = (20..).take_while(|_| start.elapsed().as_secs() < 60).flat_map(fuzz).sum();
    println!("{texts} texts");
}
