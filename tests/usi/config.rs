//! `engine.toml`, named by `--config` or beside the executable.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::START_SFEN;
use crate::host::{Host, field, komagumi, starting_with};

fn with_config(folder: &Path, contents: impl AsRef<[u8]>) -> Command {
    let path = folder.join("mine.toml");
    fs::write(&path, contents).unwrap();
    let mut command = komagumi();
    command.arg("--config").arg(path);
    command
}

fn declared_default(host: &mut Host, name: &str) -> String {
    let lines = host.ask("usi", "usiok");
    field(starting_with(&format!("option name {name} "), &lines)[0], "default").unwrap().to_owned()
}

#[test]
fn a_file_overrides_the_defaults_and_setoption_overrides_it() {
    let folder = tempfile::tempdir().unwrap();
    let text = "\u{feff}# 布石\r\nVariant = \"FUSEKI\"\r\nUSI_Ponder = True\r\n";
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let shift_jis = encoding_rs::SHIFT_JIS.encode(text.trim_start_matches('\u{feff}')).0;
    for bytes in [text.as_bytes(), &utf16, &shift_jis] {
        let mut host = Host::launch(&mut with_config(folder.path(), bytes));
        let defaults = ["Variant", "USI_Ponder", "USI_Hash"].map(|name| declared_default(&mut host, name));
        assert_eq!(defaults, ["fuseki", "true", "64"]);
        assert!(host.answer("d", "Sfen: ").starts_with("9/9/9/"));
        assert_eq!(host.answer("setoption name Variant value standard\nd", "Sfen: "), START_SFEN);
    }
}

#[test]
fn a_file_beside_the_executable_is_found_unless_another_is_named() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let binary = Path::new(env!("CARGO_BIN_EXE_komagumi"));
    let linked = folder.path().join(binary.file_name().unwrap());
    fs::hard_link(binary, &linked).unwrap();
    fs::write(folder.path().join("engine.toml"), "MultiPV = 3").unwrap();
    assert_eq!(declared_default(&mut Host::launch(&mut Command::new(&linked)), "MultiPV"), "3");

    let named = with_config(folder.path(), "");
    assert_eq!(
        declared_default(&mut Host::launch(Command::new(&linked).args(named.get_args())), "MultiPV"),
        "1"
    );
}

#[test]
fn a_bad_file_stops_the_engine_and_is_named_to_host_and_user() {
    let folder = tempfile::tempdir().unwrap();
    let mut missing = komagumi();
    missing.args(["--config", "missing.toml"]);
    for (mut command, cause) in [
        (
            with_config(folder.path(), "Threads = 2\nTreads = 2"),
            "mine.toml: line 2: 'Treads' is not an option",
        ),
        (missing, "missing.toml: "),
    ] {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!output.status.success());
        assert!(stdout.starts_with("info string ") && stdout.contains(cause), "{stdout}");
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_path_starts_at_the_files_folder_and_survives_a_host_sending_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Host::launch(&mut with_config(folder.path(), "LogFile = '対局 1.log'"));
    let declared = declared_default(&mut host, "LogFile");
    host.send(&format!("setoption name LogFile value {declared}\nd"));
    host.finish();
    assert!(fs::read_to_string(folder.path().join("対局 1.log")).unwrap().contains("< Sfen: "));
}

#[test]
fn a_network_that_cannot_be_loaded_is_named_at_isready_unless_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = with_config(folder.path(), "EvalFile = 'missing.nnue'\nUSI_Hash = 1");
    assert!(Host::launch(&mut command).sync()[0].contains("missing.nnue"));

    let mut host = Host::launch(&mut command);
    host.send("setoption name EvalFile value <empty>");
    assert_eq!(host.sync(), [""; 0]);
}

const MINISHOGI: &str =
    "[games.minishogi]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1\n";

#[test]
fn a_game_of_the_file_is_a_value_of_variant() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!(
        "Variant = 'minishogi'\n{MINISHOGI}[games.masked-layout]\nlike = 'free-layout'\nroyal = 'named'"
    );
    let mut host = Host::launch(&mut with_config(folder.path(), text));
    let lines = host.ask("usi", "usiok");
    let variant = starting_with("option name Variant type combo default minishogi var standard ", &lines)[0];
    assert!(variant.ends_with(" var minishogi var masked-layout"), "{variant}");
    assert_eq!(host.answer("go perft 2", "Nodes searched: "), "181");
    host.send("setoption name Variant value masked-layout");
    assert!(host.best_move("go nodes 600").contains('*'));
    host.send_bytes(&encoding_rs::SHIFT_JIS.encode("setoption name Variant value 覆面王\n").0);
    assert_eq!(host.answer("d", "Sfen: "), format!("{START_SFEN} setup"));
}

#[test]
fn a_game_that_the_network_has_not_learned_is_named_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Host::launch(&mut with_config(folder.path(), MINISHOGI));
    let notes = ["standard", "minishogi", "minishogi"].map(|game| {
        let lines = host.ask(&format!("setoption name Variant value {game}\ngo nodes 100"), "bestmove");
        starting_with("info string the network has not learned ", &lines).len()
    });
    assert_eq!(notes, [0, 1, 0]);
}

#[test]
fn a_fault_in_a_game_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for (text, cause) in [
        ("Seed = 1\r\n[games.mine]\r\nlike = 'chess'".to_owned(), "line 3: game 'mine': "),
        (format!("{MINISHOGI}Threads = 2"), "line 5: Threads is an option, so it must come before"),
    ] {
        let stdout = String::from_utf8(with_config(folder.path(), text).output().unwrap().stdout).unwrap();
        assert!(stdout.starts_with("info string ") && stdout.contains(cause), "{stdout}");
    }
}

#[test]
fn the_file_of_release_d0f46c7_is_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    let text = include_str!("engine-d0f46c7.toml").replace("Seed = 0", "Seed = 9223372036854775807");
    let mut host = Host::launch(&mut with_config(folder.path(), &text));
    for (name, value) in text.lines().filter_map(|line| line.split_once(" = ")).skip(1) {
        let expected = match (name, value.trim_matches(['"', '\''])) {
            ("Seed", _) => "9007199254740991",
            (_, "") => "<empty>",
            (_, value) => value,
        };
        assert_eq!(declared_default(&mut host, name), expected);
    }
    assert_eq!(host.sync(), [""; 0]);
}
