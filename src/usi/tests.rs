//! The parsers. The conversation as a whole is tested through the binary, in `tests/usi`.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::command::Command;
use super::go::{Go, Task};
use super::input::read_lines;
use super::line_error::{LineError, MAX_LINE_BYTES};
use super::output::ascii_word;
use crate::config::{Setting, UsiOption};
use crate::game::Game;
use crate::rules::Variant;
use crate::search::{Clock, Limits};
use crate::types::Color::{Black, White};

fn commands(input: &[u8]) -> Vec<Command> {
    let mut commands = Vec::new();
    read_lines(input, |_, command| commands.extend(command)).unwrap();
    commands
}

fn set_option(name: &str, value: &str) -> Command {
    Command::SetOption { name: name.to_owned(), value: value.to_owned() }
}

fn clock(remaining_ms: i64, increment_ms: i64, byoyomi_ms: i64) -> Option<Clock> {
    Some(Clock { remaining_ms, increment_ms, byoyomi_ms })
}

#[test]
fn lines_are_read_in_any_ending_and_encoding() {
    let input = b"\xef\xbb\xbfusi\r\n\n \tisready \rbogus\n\xff\xfe\xfd\nsetoption name EvalFile value \x8f\xab  \x8a\xfb\nquit";
    assert_eq!(
        commands(input),
        [Command::Usi, Command::IsReady, set_option("EvalFile", "将  棋"), Command::Quit]
    );
}

#[test]
fn a_line_past_the_limit_is_refused_whole() {
    let line = |length: usize| format!("position{}stop\nquit\n", " ".repeat(length - "positionstop".len()));
    assert_eq!(
        commands(line(MAX_LINE_BYTES).as_bytes()),
        [Command::Position(Ok("stop".into())), Command::Quit]
    );
    for length in [MAX_LINE_BYTES + 1, MAX_LINE_BYTES + 5] {
        assert_eq!(
            commands(line(length).as_bytes()),
            [Command::Position(Err(LineError::TooLong)), Command::Quit]
        );
    }
}

#[test]
fn an_empty_string_comes_in_three_forms() {
    for line in
        ["setoption name LogFile", "setoption name LogFile value ", "setoption name LogFile value <empty>"]
    {
        let Some(Command::SetOption { name, value }) = Command::parse(line) else { panic!("{line}") };
        assert_eq!(UsiOption::find(&name).unwrap().parse(&value), Ok(Setting::LogFile(None)));
    }
}

#[test]
fn each_side_gets_its_own_clock() {
    let go = Go::parse("btime -20 wtime 3000 binc 100 winc 200");
    assert_eq!([go.clock(Black), go.clock(White)], [clock(-20, 100, 0), clock(3000, 200, 0)]);
    assert_eq!(Go::parse("byoyomi 100").clock(White), clock(0, 0, 100));
    assert_eq!(Go::parse("btime 100").clock(White), None);
}

#[test]
fn only_infinite_searches_without_a_limit() {
    let limits = |text, nodes| Go::parse(text).limits(Black, nodes);
    assert_eq!(limits("infinite byoyomi 5", None), Limits::default());
    assert_eq!(limits("infinite depth 3", None), Limits::depth(3));
    assert_eq!(limits("", Some(7)), Limits::nodes(7));
    assert_eq!(limits("nodes 9", Some(7)), Limits::nodes(9));
    for text in ["", "ponder", "searchmoves 7g7f", "depth deep"] {
        assert_eq!(limits(text, None).clock, clock(0, 0, 1000), "{text}");
    }
}

#[test]
fn a_fault_in_go_spoils_nothing_else() {
    let go = Go::parse("depth searchmoves 7g7f P*5e nodes 10");
    assert_eq!(go.fault, Some(LineError::Number("depth", "searchmoves".into())));
    assert_eq!((go.search_moves.len(), go.nodes), (2, Some(10)));
}

#[test]
fn mate_takes_a_time() {
    let task = |text| Go::parse(text).task;
    assert_eq!(task("mate 3"), Task::Mate(Some(Duration::from_millis(3))));
    assert_eq!([task("mate infinite"), task("mate")], [Task::Mate(None); 2]);
    assert_eq!(task("mate soon"), Task::Mate(Some(Duration::ZERO)));
}

/// Words of the protocol and near misses, in any order.
fn word_soup() -> impl Strategy<Value = String> {
    let known = "go ponder ponderhit infinite btime wtime binc winc byoyomi movetime depth nodes mate perft \
        searchmoves setoption name value position startpos fuseki sfen moves ? K*5i K*5a 7g7f 3c3d 5i6i G*6i \
        4k4/9/9/9/9/9/9/9/4K4 b w - setup 0 1 -1 1e30 nan 99999999999999999999";
    let word =
        prop_oneof![9 => select(Vec::from_iter(known.split(' '))).prop_map(String::from), 1 => ".{0,5}"];
    prop::collection::vec(word, 0..10).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_bytes_spoil_the_next_line(junk in prop::collection::vec(any::<u8>(), 0..60)) {
        prop_assert_eq!(commands(&[&junk[..], b"\nisready\n"].concat()).pop(), Some(Command::IsReady));
    }

    #[test]
    fn every_go_is_one_command_with_an_end(text in word_soup()) {
        let Some(Command::Go(go)) = Command::parse(&format!("go {text}")) else { panic!("no go") };
        let limits = Limits { search_moves: Vec::new(), ..go.limits(White, None) };
        prop_assert!(go.infinite || limits != Limits::default());
    }

    #[test]
    fn limits_read_the_same_in_any_order_and_spacing(
        parts in Just(vec!["ponder", "btime 1", "wtime -2", "binc 3", "winc 4", "depth 5", "searchmoves 7g7f"]).prop_shuffle(),
        blank in "[ \t]{1,3}",
    ) {
        let expected = Go::parse("ponder btime 1 wtime -2 binc 3 winc 4 depth 5 searchmoves 7g7f");
        prop_assert_eq!(&expected.fault, &None);
        prop_assert_eq!(Go::parse(&parts.join(" ").replace(' ', &blank)), expected);
    }

    #[test]
    fn a_value_is_the_rest_of_its_line(value in r"\S([^\n]{0,20}\S)?") {
        prop_assert_eq!(Command::parse(&format!("setoption  name X\tvalue {value} ")), Some(set_option("X", &value)));
    }

    #[test]
    fn an_accepted_position_line_can_be_written_again(
        start in select(vec!["", "startpos moves", "fuseki moves", "sfen 4k4/9/9/9/9/9/9/9/4K4"]),
        rest in word_soup(),
        variant in select(Variant::all().collect::<Vec<_>>()),
    ) {
        if let Ok(game) = Game::from_position_line(&format!("{start} {rest}"), variant, Black) {
            let again = Game::from_position_line(&game.position_line(), game.start().variant(), Black).unwrap();
            prop_assert_eq!(again.position(), game.position());
        }
    }

    #[test]
    fn any_text_can_be_quoted_in_ascii(text in "(?s).{0,20}") {
        prop_assert!(ascii_word(&text).bytes().all(|byte| byte.is_ascii_graphic()));
    }
}
