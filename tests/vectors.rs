//! The rules against the specification's vectors, which two other implementations agree on.

use komagumi::{Color, Game, Position, Variant};

/// The rows of a tab-separated table, without its header.
fn rows<const N: usize>(table: &str) -> Vec<[&str; N]> {
    let rows: Vec<_> =
        table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

fn position(variant: &str, sfen: &str) -> Position {
    let position =
        Position::from_sfen(variant.parse().unwrap(), sfen).unwrap_or_else(|error| panic!("{sfen}: {error}"));
    assert_eq!(position.to_string(), sfen);
    position
}

fn check_perft(wanted: impl Fn(u64) -> bool) {
    for [variant, sfen, counts] in rows(include_str!("vectors/perft.tsv")) {
        let position = position(variant, sfen);
        for (count, depth) in counts.split(' ').map(|count| count.parse().unwrap()).zip(1..) {
            if wanted(count) {
                assert_eq!(position.perft(depth), count, "{variant} {sfen} at depth {depth}");
            }
        }
    }
}

#[test]
fn tenbin_has_its_published_counts() {
    let mut game = Game::new(Position::start(Variant::Tenbin, Color::Black));
    assert_eq!([1, 2, 3].map(|depth| game.position().perft(depth)), [36, 1296, 317_520]);
    ["K*5i", "K*5a"].iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    assert_eq!([1, 2].map(|depth| game.position().perft(depth)), [245, 60_025]);
}

const DEEP_COUNT: u64 = 5_000_000;

#[test]
fn perft_counts() {
    check_perft(|count| count < DEEP_COUNT);
}

#[test]
#[ignore = "slow: CI runs it"]
fn deep_perft_counts() {
    check_perft(|count| count >= DEEP_COUNT);
}

#[test]
fn legal_moves() {
    let tables = [include_str!("vectors/moves.tsv"), include_str!("vectors/tenbin.tsv")];
    for [variant, shows, sfen, moves] in tables.into_iter().flat_map(rows) {
        let mut expected: Vec<&str> = moves.split_whitespace().collect();
        let mut found: Vec<String> =
            position(variant, sfen).legal_moves().iter().map(ToString::to_string).collect();
        expected.sort_unstable();
        found.sort_unstable();
        assert_eq!(found, expected, "{variant}, {shows}: {sfen}");
    }
}

#[test]
fn whole_games() {
    for [variant, start, moves, end, winner, reason] in rows(include_str!("vectors/games.tsv")) {
        let mut game = Game::new(position(variant, start));
        for mv in moves.split_whitespace() {
            assert_eq!(game.outcome(), None, "{end}: over before {mv}");
            game.play(mv.parse().unwrap()).unwrap();
        }
        assert_eq!(game.position().to_string(), end);
        let found = game.outcome().map_or(("*", "unfinished".to_owned()), |outcome| {
            let side = |color| if color == Color::Black { "b" } else { "w" };
            (outcome.winner.map_or("-", side), outcome.reason.to_string())
        });
        assert_eq!(found, (winner, reason.to_owned()), "{end}");
    }
}
