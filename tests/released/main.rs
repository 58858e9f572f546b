//! What worked with release d0f46c7 still does. That release wrote every record and every output in
//! `d0f46c7/`, with the arguments that stand beside them. Never write them anew.

#[cfg_attr(not(unix), expect(dead_code, reason = "only the test that needs a Unix shell is refused"))]
#[path = "../command/mod.rs"]
mod command;

use std::fs;
use std::path::Path;

use command::{Run, run, run_in};
use serde_json::Value;
use tempfile::TempDir;

/// A folder with a copy of the release's files.
struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = TempDir::new().unwrap();
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
        let released =
            fs::read_dir(tests.join("released/d0f46c7")).unwrap().map(|entry| entry.unwrap().path());
        for path in released.chain([tests.join("arena/engine.sh")]) {
            fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
        }
        Folder(folder)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> Run {
        let words = shell_words::split(arguments).unwrap();
        run_in(self.0.path(), &Vec::from_iter(words.iter().map(String::as_str)), input)
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Every key of `old` is in `new`, with a value of the same type. Null is any type's absence.
fn assert_has_shape(new: &Value, old: &Value, path: &str) {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().for_each(|(key, old)| {
            let path = format!("{path}.{key}");
            assert_has_shape(new.get(key).unwrap_or_else(|| panic!("{path} is gone")), old, &path);
        }),
        (Value::Array(new), Value::Array(old)) => {
            assert!(old.is_empty() || !new.is_empty(), "{path} is empty");
            new.iter().zip(old).for_each(|(new, old)| assert_has_shape(new, old, &format!("{path}[]")));
        }
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{path}: {new}, {old}"),
    }
}

#[test]
fn every_flag_is_still_accepted() {
    // A flag that takes a value complains that it has none, and any other lets the help through.
    let is_known = |command: &str, flag| {
        let arguments: Vec<&str> = command.split_whitespace().chain([flag, "--help"]).collect();
        let result = run(&arguments, "");
        result.succeeded || result.stderr.contains("value") && !result.stderr.contains("unexpected argument")
    };
    assert!(!is_known("play", "--no-such-flag") && !is_known("no-such-command", "--json"));
    for line in include_str!("d0f46c7/flags.txt").lines() {
        let (command, flags) = line.split_once(':').unwrap();
        flags.split_whitespace().for_each(|flag| assert!(is_known(command, flag), "{command} {flag}"));
    }
}

#[test]
fn json_outputs_keep_their_keys_and_types() {
    let folder = Folder::new();
    for case in json_lines(&folder.read("outputs.jsonl")) {
        let arguments = case["arguments"].as_str().unwrap();
        assert_has_shape(&json_lines(&folder.run(arguments, "").output())[0], &case["output"], arguments);
    }
}

/// The last digits of a logarithm differ from system to system.
fn rounded(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => format!("{:.9}", number.as_f64().unwrap()).into(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), rounded(value))).collect(),
        _ => value.clone(),
    }
}

#[test]
fn match_records_sum_up_as_they_did_and_convert_unchanged() {
    let folder = Folder::new();
    let summary = json_lines(&folder.run("summary all.jsonl --json", "").output());
    for (key, value) in json_lines(&folder.read("all-summary.json"))[0].as_object().unwrap() {
        assert_eq!(rounded(&summary[0][key]), rounded(value), "{key}");
    }
    assert_eq!(folder.run("convert self.jsonl --json", "").output(), folder.read("self.jsonl"));
    let converted = json_lines(&folder.run("convert all.jsonl --json", "").output());
    let released = json_lines(&folder.read("all.jsonl"));
    for key in ["variant", "start", "moves", "winner", "reason", "match"] {
        assert!(converted.iter().map(|game| &game[key]).eq(released.iter().map(|game| &game[key])), "{key}");
    }
}

#[cfg(unix)]
#[test]
fn a_match_resumes_with_the_games_that_the_release_would_have_played() {
    let folder = Folder::new();
    for arguments in folder.read("matches.txt").lines() {
        let name = arguments.split(' ').find(|word| word.ends_with(".jsonl")).unwrap();
        // Another version of an engine rightly makes another match.
        let released =
            folder.read(name).replace("Komagumi 0.1.0", concat!("Komagumi ", env!("CARGO_PKG_VERSION")));
        let first_line = released.split_inclusive('\n').next().unwrap();
        fs::write(folder.0.path().join(name), first_line).unwrap();
        folder.run(&format!("{arguments} --seed 2"), "").assert_refused("seed is 1, not 2");
        folder.run(arguments, "").output();

        assert!(folder.read(name).starts_with(first_line));
        let (games, expected) = (json_lines(&folder.read(name)), json_lines(&released));
        assert_eq!(games.len(), expected.len());
        for (game, expected) in games.iter().zip(&expected) {
            // The mock engines resign at once, so all their games' moves are the referee's.
            let is_mock = arguments.contains("engine.sh");
            for key in
                ["variant", "start", "match", "black", "white"].into_iter().chain(is_mock.then_some("moves"))
            {
                assert_eq!(game[key], expected[key], "{name}: {key}");
            }
        }
    }
}

#[test]
fn saved_games_go_on_with_their_players_in_their_own_files() {
    let folder = Folder::new();
    let output = folder.run("play --resume masked-king.jsonl --time 20", "undo\nsave\n").output();
    assert!(output.contains("Komagumi level 2 (Black) against Human (White)"), "{output}");
    assert!(output.contains("Black wins (resignation)"), "{output}");
    assert_eq!(json_lines(&folder.read("masked-king.jsonl"))[0]["reason"], "unfinished");

    folder.run("play --resume hidden.jsonl", "\nB*8h\nsave\n").output();
    assert_eq!(
        json_lines(&folder.read("hidden.jsonl"))[0]["moves"],
        serde_json::json!(["K*5i", "R*2h", "B*8h"])
    );
}
