//! The readers and writers together, on random games and on damaged text.

use rand::prelude::*;

use super::*;
use crate::notation::japanese;
use crate::position::Position;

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

fn read_one(text: &str, hints: Hints) -> Record {
    let mut all =
        records(text, hints).collect::<Result<Vec<_>, _>>().unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0)
}

fn ki2(game: &Game) -> String {
    let previous = std::iter::once(None).chain(game.moves().iter().copied().map(Some));
    let moves = game
        .steps()
        .zip(previous)
        .map(|((position, mv), previous)| japanese::move_text(&position, mv, previous));
    format!("{}\n{}\n", export::kif::diagram(game.start()).join("\n"), moves.collect::<Vec<_>>().join(" "))
}

#[test]
fn standard_games_survive_every_format() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..40 {
        let mut record = Record::new(random_middle_game(&mut rng));
        record.names = [Some("a, b：c".to_owned()), Some("羽生 *".to_owned())];
        record.notes[1..].iter_mut().for_each(|note| note.time_ms = Some(1000 * rng.random_range(0..9000)));
        for format in [Format::Usi, Format::Kif, Format::Csa, Format::Jsonl] {
            let read = read_one(&write(&record, format).unwrap(), Hints::default());
            assert_eq!(read.game.position_line(), record.game.position_line(), "{format}");
            assert_eq!(read.ending, record.ending, "{format}");
            if format != Format::Usi {
                assert_eq!((&read.names, &read.notes), (&record.names, &record.notes), "{format}");
            }
        }
    }
}

#[test]
fn japanese_notation_reads_back_as_ki2() {
    let mut rng = StdRng::seed_from_u64(2);
    for _ in 0..60 {
        let game = random_middle_game(&mut rng);
        assert_eq!(read_one(&ki2(&game), Hints::default()).game.position_line(), game.position_line());
    }
}

#[test]
fn every_form_of_every_game_survives_usi_text_and_json_lines() {
    let mut rng = StdRng::seed_from_u64(3);
    for variant in Variant::all() {
        for (first_mover, length) in [(Color::Black, 1), (Color::Black, 80), (Color::White, 80)] {
            let record = Record::new(random_game(Position::start(variant, first_mover), length, &mut rng));
            let named = Hints { variant: Some(variant), first_mover: None };
            let usi_hints =
                if length == 1 || variant.rules().has_placer() { named } else { Hints::default() };
            for (format, hints) in
                [(Format::Usi, usi_hints), (Format::Usi, named), (Format::Jsonl, Hints::default())]
            {
                let read = read_one(&write(&record, format).unwrap(), hints);
                assert_eq!(
                    (read.game.start(), read.game.moves()),
                    (record.game.start(), record.game.moves())
                );
            }
        }
    }
}

#[test]
fn a_cut_record_is_refused_or_doubted_and_never_misread() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut record = Record::new(random_middle_game(&mut rng).truncated(12));
    record.ending =
        Some(Ending::new(Some(!record.game.position().side_to_move()), jsonl::reason::RESIGNATION));
    for format in [Format::Kif, Format::Csa, Format::Jsonl] {
        let bytes = write(&record, format).unwrap().into_bytes();
        for length in 0..bytes.len() - 1 {
            let Ok(text) = input::decode(bytes[..length].to_vec()) else { continue };
            let Some(Ok(read)) = records(&text, Hints::default()).next() else { continue };
            assert!(record.game.moves().starts_with(read.game.moves()), "{text}");
            assert!(read.game.moves().is_empty() || read.warnings.concat().contains("cut off"), "{text}");
        }
    }
}

#[test]
fn damaged_text_makes_no_reader_panic() {
    let mut rng = StdRng::seed_from_u64(5);
    let mut refused = 0;
    for _ in 0..20 {
        let record = Record::new(random_middle_game(&mut rng).truncated(10));
        let written = [Format::Kif, Format::Csa, Format::Usi, Format::Jsonl]
            .map(|format| write(&record, format).unwrap());
        for text in written.into_iter().chain([ki2(&record.game)]) {
            let original: Vec<char> = text.chars().collect();
            for _ in 0..40 {
                let (mut chars, index) = (original.clone(), rng.random_range(0..original.len()));
                match rng.random_range(0..3) {
                    0 => drop(chars.remove(index)),
                    1 => chars.insert(index, *original.choose(&mut rng).unwrap()),
                    _ => chars[index] = *original.choose(&mut rng).unwrap(),
                }
                for error in records(&String::from_iter(&chars), Hints::default()).filter_map(Result::err) {
                    assert!(
                        !error.to_string().contains("the reader failed"),
                        "{}",
                        String::from_iter(&chars)
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 1000, "most damage is noticed, but only {refused} texts were refused");
}
