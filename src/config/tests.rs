use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::options::OPTIONS;
use super::*;
use crate::rules::Variant;

fn settings(text: &str) -> Vec<Setting> {
    file::parse(text).unwrap().into_iter().map(|(_, setting)| setting).collect()
}

#[test]
fn the_manual_gives_every_option_with_its_default() {
    let manual = include_str!("../../docs/usi.md");
    for (option, default) in Config::default().entries() {
        assert!(manual.contains(&format!("| `{}` | `{}` |", option.name, default)), "{}", option.name);
    }
}

#[test]
fn a_file_may_be_loosely_typed() {
    let text = "usi_ponder = TRUE # yes\r\nVariant\u{3000}= 'Shogi'\r\nThreads = \"2\"\r\nSeed = 1_000\r\n";
    let expected = [
        Setting::Ponder(true),
        Setting::Variant(Variant::Standard),
        Setting::Threads(2),
        Setting::Seed(1000),
    ];
    assert_eq!(settings(text), expected);
}

#[test]
fn a_fault_in_a_file_is_named_with_its_line() {
    for (text, expected) in [
        ("Threads = 2\n\nHash = 3", "line 3: 'Hash' is not an option"),
        ("# c\r\nThreads = 0", "line 2: Threads must be a whole number from 1 to 256, not '0'"),
        ("Threads = 1.5", "line 1: Threads must be"),
        ("Threads = [1]", "line 1: Threads cannot be a TOML array"),
        ("\n[options]\nThreads = 1", "line 2: 'options' is not an option"),
        ("MultiPV = 2\nUSI_MultiPV = 3", "line 2: MultiPV is set twice"),
        ("Seed = 1\nVariant = fuseki", "line 2: cannot read 'Variant = fuseki'"),
        (r#"EvalFile = "C:\nets""#, "line 1: EvalFile must be a path with no control characters"),
        ("Novelty = 1\nformat = 2", "line 2: the format is 2"),
    ] {
        let error = file::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn the_mate_solver_can_tell_a_chosen_hash_size_from_the_default() {
    let chosen = |text| Config::with(file::parse(text).unwrap()).chosen_hash_megabytes();
    assert_eq!([chosen("USI_Hash = 64"), chosen("Threads = 2")], [Some(64), None]);
}

/// A line of a file that is right, or nearly.
fn toml_line() -> impl Strategy<Value = String> {
    let key =
        select(Vec::from_iter(OPTIONS.iter().map(|option| option.name).chain(["format", "x", "[t]", "#"])));
    (key, r#"[0-9]{1,3}|True|"(white|hidden|\\n|王)"|'.{0,4}'|.{0,4}"#)
        .prop_map(|(key, value)| format!("{key} = {value}"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_file_is_read_or_refused_at_one_of_its_lines(lines in prop::collection::vec(toml_line(), 1..4)) {
        match file::parse(&lines.join("\n")) {
            Ok(entries) => {
                prop_assert_eq!(settings(&(lines.join("\r\n") + "\r\n")).len(), entries.len());
                for (option, setting) in entries {
                    let word = setting.to_string();
                    prop_assert_eq!(option.parse(&word).map(|again| again.to_string()), Ok(word));
                }
            }
            Err(Fault::Line(line, _)) => prop_assert!((1..=lines.join("\n").split(['\n', '\r']).count()).contains(&line)),
            Err(other) => prop_assert!(false, "{other}"),
        }
    }
}
