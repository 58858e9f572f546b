//! `komagumi convert`, as a user runs it.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const LINE: &str = "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e\n";

const KIF: &str = "棋戦：練習
手合割：平手
先手：甲
後手：乙
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:03/00:00:03)
*角道を開ける
   2 ３四歩(33)   ( 1:05/00:01:05)
   3 ２二角成(88) ( 0:01/00:00:04)
   4 同　銀(31)   ( 0:01/00:01:06)
   5 ４五角打     ( 0:01/00:00:05)
   6 投了
";
const KI2: &str = "先手：甲\n後手：乙\n▲７六歩 △３四歩 ▲２二角成\n△同　銀 ▲４五角\nまで5手で先手の勝ち\n";
const CSA: &str = "V2.2\nN+甲\nN-乙\nPI\n+\n+7776FU\nT3\n-3334FU,T65\n+8822UM\n-3122GI\n+0045KA\n%TORYO\n";
const JKF: &str = r#"{"header":{"先手":"甲","後手":"乙"},"moves":[{},
{"move":{"from":{"x":7,"y":7},"to":{"x":7,"y":6},"piece":"FU","color":0}},
{"move":{"from":{"x":3,"y":3},"to":{"x":3,"y":4},"piece":"FU"},"forks":[[{"special":"CHUDAN"}]]},
{"move":{"from":{"x":8,"y":8},"to":{"x":2,"y":2},"piece":"KA","promote":true}},
{"move":{"from":{"x":3,"y":1},"same":true,"piece":"GI"}},
{"move":{"to":{"x":4,"y":5},"piece":"KA"}},{"special":"TORYO"}]}"#;

const PROBLEM: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1 moves G*5b\n";
const SMALL_START: &str = "position sfen 6/pppppp/6/6/PPPPPP/6 b KRBGSNLkrbgsnl 1 setup moves K*1f\n";
const KNIGHTS: &str = "startpos moves N*2i N*2a N*8i N*8a 7g7f";

/// Converts the file `in` of a folder.
fn run_in(folder: &TempDir, flags: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
    command.current_dir(folder).args(["convert", "in"]).args(flags.split(' ')).output().unwrap()
}

fn folder_with(input: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in"), input).unwrap();
    folder
}

/// Standard output and standard error of a run that succeeds.
fn convert_noisily(input: impl AsRef<[u8]>, flags: &str) -> (String, String) {
    let output = run_in(&folder_with(input), flags);
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{errors}");
    (out, errors)
}

fn convert(input: impl AsRef<[u8]>, flags: &str) -> String {
    convert_noisily(input, flags).0
}

fn as_json(input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&convert(input, "--json")).unwrap()
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, flags: &str, cause: &str) {
    let output = run_in(&folder_with(input), flags);
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(errors.contains(cause), "{errors}");
    assert!(output.stdout.is_empty());
}

#[test]
fn every_format_reads_alike_in_every_encoding_and_line_end() {
    for text in [KIF, KI2, CSA, JKF] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let legacy = [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP]
            .map(|encoding| encoding.encode(text).0.into_owned());
        let respelled = ["\n", "\r\n", "\r", " \n\n"]
            .map(|end| format!("\u{feff}{}", text.replace('\n', end)).into_bytes());
        assert_eq!(convert(text, "--to usi"), LINE);
        for bytes in legacy.into_iter().chain(respelled).chain([utf16]) {
            let game = as_json(bytes);
            assert_eq!(game["moves"], json!(["7g7f", "3c3d", "8h2b+", "3a2b", "B*4e"]));
            assert_eq!([&game["black"], &game["white"], &game["winner"]], ["甲", "乙", "black"]);
        }
    }
}

#[test]
fn bookmarks_variations_and_other_spellings_leave_the_main_line_alone() {
    for (from, to) in [
        ("*角道", "&しおり\n#注\n*角道"),
        ("棋戦", "対局の記録\n手数：5\n棋戦"),
        ("角打", "角打(00)"),
        ("７六歩(77)", "▲76歩（７７）"),
        ("同　銀", "２二銀"),
        ("投了\n", "投了\nまで5手で先手の勝ち\n\n変化：2手\n   2 ８四歩(83)\n"),
    ] {
        assert_eq!(convert(KIF.replace(from, to), "--to usi"), LINE, "{to}");
    }
    assert!(convert_noisily(JKF, "--to usi").1.contains("USI holds no variations"));
}

#[test]
fn names_tags_times_and_comments_pass_between_kif_and_csa() {
    let kif = convert(convert(KIF, "--to csa"), "--to kif");
    for part in ["棋戦：練習", "先手：甲", "( 1:05/00:01:05)", "*角道を開ける", "6 投了"] {
        assert!(kif.contains(part), "{part} is missing from {kif}");
    }
}

#[test]
fn handicaps_and_diagrams_give_their_start() {
    let two_pieces = "position sfen lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1 moves 7a6b\n";
    assert_eq!(convert("手合割：二枚落ち\n1 ６二銀(71)\n", "--to usi"), two_pieces);
    assert_eq!(convert("PI82HI22KA\n-\n-7162GI\n", "--to usi"), two_pieces);
    assert!(convert(two_pieces, "--to kif").contains("手合割：二枚落ち"));
    assert_eq!(convert("P-51OU\nP+53FU00KI\nP-00AL\n+\n+0052KI\n", "--to usi"), PROBLEM);

    let white_first = convert("startpos moves 3c3d", "--first-mover white --to kif");
    assert!(convert(white_first.replace("後手番", "上手番"), "--to usi").ends_with(" w - 1 moves 3c3d\n"));
}

#[test]
fn an_illegal_move_is_named_with_its_place() {
    for (text, cause) in [
        (
            KIF.replace("３四歩", "３五歩"),
            "line 8: move 2 (３五歩(33)): illegal move 3c3e: the pawn cannot reach 3e",
        ),
        (
            KIF.replace("３四歩", "３四金"),
            "line 8: move 2 (３四金(33)): illegal move 3c3d: the piece there is a pawn",
        ),
        (
            KI2.replace("４五角", "４五飛打"),
            "line 4: move 5 (▲４五飛打): illegal move R*4e: the side to move holds no rook",
        ),
        (KI2.replace("４五角", "５八金"), "line 4: move 5 (▲５八金): it does not tell which gold goes to 5h"),
        (KI2.replace("△３四歩", "▲２六歩"), "line 3: move 2 (▲２六歩): illegal move: it is White's turn"),
        (CSA.replace("0045KA", "0045FU"), "line 11: move 5 (+0045FU): illegal move P*4e"),
        (JKF.replace(r#""x":3,"y":4"#, r#""x":3,"y":5"#), "move 2 (３五歩(33)): illegal move 3c3e"),
        (format!("{LINE}startpos moves 7g7e"), "game 2: line 2: move 1: illegal move 7g7e"),
    ] {
        assert_refused(text, "--to usi", cause);
    }
}

#[test]
fn a_game_lost_by_an_illegal_move_is_read_up_to_it() {
    let text = KIF.replace("角打", "歩打").replace("投了", "反則勝ち");
    let (line, warning) = convert_noisily(&text, "--to usi");
    assert_eq!(line, LINE.replace(" B*4e", ""));
    assert!(warning.contains("line 11: move 5"), "{warning}");
    assert_eq!(as_json(&text)["winner"], "white");
}

#[test]
fn a_cut_off_file_is_named_with_its_place() {
    let before = |text: &str, mark: &str| text[..text.find(mark).unwrap()].to_owned();
    let diagram = convert(PROBLEM, "--to kif");
    for (text, cause) in [
        (before(KIF, "成(88)"), "line 9: '3 ２二角' is not a whole move"),
        (before(KIF, "01:05)"), "line 8: "),
        (before(&diagram, "| ・ ・ ・ ・ 歩"), "line 6: the record is cut off inside the board diagram"),
        (before(CSA, "22UM"), "line 9: '+88' is not a whole move"),
        (before(CSA, "RYO"), "line 12: '%TO' is not a result"),
        (before(JKF, "promote"), "line 4: the record is cut off"),
        (before(&convert(KIF, "--json"), "winner"), "line 1: the record is cut off"),
    ] {
        assert_refused(text, "--to usi", cause);
    }
    assert_refused(
        &KIF.as_bytes()[..KIF.len() - 2],
        "--to usi",
        "line 12: the record is cut off inside a character",
    );
    assert!(convert_noisily(before(KIF, "   4"), "--to usi").1.contains("line 9: no result follows move 3"));
}

#[test]
fn what_would_be_dropped_or_guessed_is_refused() {
    for (text, cause) in [
        (convert(PROBLEM, "--to kif").replace("持駒：金", "持駒：玉　金"), "line 15: a king is in hand"),
        (convert(PROBLEM, "--to kif").replace("後手の", "後の"), "line 2: '後の持駒' is not a hand"),
        (r#"{"initial":{"data":{"board":[[{"color":0}]]}},"moves":[]}"#.to_owned(), "is not nine files"),
        ("P-51OU\nP+00OU\n+\n".to_owned(), "line 2: a king is in hand"),
        (convert(PROBLEM, "--to jkf").replace(r#""KI":1"#, r#""OU":1"#), "a king is in hand"),
        (convert(PROBLEM, "--to jkf").replace(r#""color":1,"#, ""), "the piece on 5a lacks its color"),
        (KIF.replace("平手", "歩三兵"), "line 2: the handicap '歩三兵' is unknown"),
        (KIF.replace("   3 ２", "   5 ２"), "line 9: expected move 3, but found move 5"),
        (KI2.replace("△同　銀 ▲４五角\n", ""), "the summary counts 5 moves, but the record has 3"),
        (format!("{CSA}-8384FU\n"), "line 13: a move follows the end"),
        ("Dear diary".to_owned(), "this is not KIF"),
        (" \n".to_owned(), "there is no game"),
    ] {
        assert_refused(text, "--to usi", cause);
    }
}

#[test]
fn deeply_nested_variations_do_not_overflow_the_stack() {
    let nested = format!("{}{}", r#"[[{"forks":"#.repeat(100_000), "[]".to_owned() + &"}]]".repeat(100_000));
    assert_eq!(convert(JKF.replace(r#"[[{"special":"CHUDAN"}]]"#, &nested), "--to usi"), LINE);
}

#[test]
fn input_past_a_limit_is_refused() {
    let shuffle = "+5958OU\n-5152OU\n+5859OU\n-5251OU\n".repeat(2500);
    assert_eq!(as_json(format!("PI\n+\n{shuffle}"))["moves"].as_array().unwrap().len(), 10_000);
    assert_refused(format!("PI\n+\n{shuffle}+7776FU\n"), "--to usi", "limit of 10000 moves");
    assert_refused(format!("{KIF}*{}", "x".repeat(16 << 20)), "--to usi", "limit of 16 MB");

    let folder = folder_with("");
    fs::File::create(folder.path().join("in")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(String::from_utf8_lossy(&run_in(&folder, "--to usi").stderr).contains("limit of 1024 MB"));
}

#[test]
fn the_formats_of_standard_shogi_refuse_what_they_cannot_hold() {
    for format in ["kif", "ki2", "csa", "jkf"] {
        assert_refused(
            SMALL_START,
            &format!("--to {format}"),
            "small board of free-layout-6x6; the formats jsonl and usi can",
        );
        assert_refused("startpos", &format!("--to {format} --variant masked-king"), "chosen royal pieces");
        let flags = format!("--to {format} --variant knight-choice");
        assert_refused(KNIGHTS, &flags, "give --skip-setup");
        assert_refused(KNIGHTS.replace("N*2a", "H*2a"), &format!("{flags} --skip-setup"), "the horses");
        let played = convert(KNIGHTS, &format!("{flags} --skip-setup"));
        assert_eq!(convert(played, "--to usi"), "position startpos moves 7g7f\n");
    }
}

#[test]
fn usi_text_is_of_the_game_that_it_implies() {
    assert_eq!(as_json(SMALL_START)["variant"], "free-layout-6x6");
    assert_refused(SMALL_START.replace("K*1f", "K*1a"), "--json", "not one of the mover's set-up squares");
    assert_refused(KNIGHTS, "--json", "legal with --variant knight-choice");
    let open = convert("startpos", "--to usi --variant hidden");
    assert_refused(open, "--json", "free-layout or hidden; choose with --variant");
    assert_eq!(as_json("startpos\nmoves 7g7f\n3c3d resign")["winner"], "white");
}

#[test]
fn a_name_cannot_add_lines_to_a_record() {
    let mut game = as_json(KIF);
    game["black"] = json!("x\n手合割：香落ち\r%TORYO");
    for format in ["--to kif", "--to ki2", "--to csa", "--to jkf"] {
        let read = as_json(convert(game.to_string(), format));
        assert_eq!(read["black"], "x 手合割：香落ち %TORYO");
        assert_eq!((&read["start"], &read["moves"]), (&game["start"], &game["moves"]));
    }
}

#[test]
fn a_file_may_hold_many_games() {
    for text in [format!("{KIF}{KI2}\u{feff}{KIF}"), format!("{CSA}/\n{CSA}{CSA}/\n'end\n"), LINE.repeat(3)] {
        assert_eq!(convert(&text, "--to usi"), LINE.repeat(3));
        assert_eq!(convert(convert(&text, "--to csa"), "--to usi"), LINE.repeat(3));
        assert_refused(&text, "--to kif", "holds one game, not 3");
        assert_refused(&text, "--to usi --game 4", "no game 4");
    }
    let folder = folder_with(format!("{LINE}{PROBLEM}"));
    assert_eq!(run_in(&folder, "--to usi --game 2").stdout, PROBLEM.as_bytes());
    assert!(run_in(&folder, "--to kif --output-dir out").status.success());
    assert_eq!(convert(fs::read(folder.path().join("out/00002.kifu")).unwrap(), "--to usi"), PROBLEM);
}

#[test]
fn a_file_is_replaced_only_when_asked() {
    let folder = folder_with(KIF);
    let path = folder.path().join("out.usi");
    fs::write(&path, "precious").unwrap();
    assert!(String::from_utf8_lossy(&run_in(&folder, "-o out.usi").stderr).contains("--force"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    assert!(run_in(&folder, "-o out.usi --force").status.success());
    assert_eq!(fs::read_to_string(&path).unwrap(), LINE);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn shift_jis_is_written_whole_or_not_at_all() {
    let bytes = run_in(&folder_with(KIF), "--to kif --encoding shift-jis").stdout;
    assert!(bytes.starts_with(b"#KIF version=2.0 encoding=Shift_JIS\n") && str::from_utf8(&bytes).is_err());
    assert_eq!(as_json(bytes), as_json(KIF));
    assert_refused(KIF.replace('甲', "🐉"), "--to kif --encoding shift-jis", "Shift_JIS has no '🐉'");
}

#[test]
fn the_input_is_never_replaced() {
    let folder = folder_with(KIF);
    fs::create_dir(folder.path().join("out")).unwrap();
    fs::hard_link(folder.path().join("in"), folder.path().join("out/00001.usi")).unwrap();
    for flags in
        ["--to usi -o in --force", "--to usi -o ./out/../in --force", "--to usi --output-dir out --force"]
    {
        assert!(String::from_utf8_lossy(&run_in(&folder, flags).stderr).contains("also an input"), "{flags}");
        assert_eq!(fs::read_to_string(folder.path().join("in")).unwrap(), KIF);
    }
    assert_refused("not read yet", "-o nowhere/out.usi", "there is no folder nowhere");
}

#[test]
fn a_declared_encoding_counts_unless_the_bytes_belie_it() {
    let declaring = |label: &str, name: &str| {
        format!("'CSA encoding={label}\n{}", CSA.replace('甲', name).replace('乙', "b"))
    };
    // In Shift_JIS, these names are valid UTF-8 and valid EUC-JP.
    for name in ["ﾅｶﾞｲ", "ﾄｷﾀｹ"] {
        let bytes = encoding_rs::SHIFT_JIS.encode(&declaring("SHIFT_JIS", name)).0.into_owned();
        assert_eq!(as_json(bytes)["black"], name);
    }
    let saved_again = encoding_rs::SHIFT_JIS.encode(&declaring("UTF-8", "将棋")).0.into_owned();
    let (game, warning) = convert_noisily(saved_again, "--json");
    assert!(
        game.contains("将棋") && warning.contains("line 3: ") && warning.contains("read as Shift_JIS"),
        "{warning}"
    );
    let mut damaged = format!("#KIF version=2.0 encoding=UTF-8\n{KIF}").into_bytes();

    damaged.insert(60, 0xff);
    assert_refused(damaged, "--json", "line 3: the text is not valid UTF-8");
}

#[test]
fn variations_comments_and_times_pass_through_every_format_that_holds_them() {
    let original = format!(
        "{KIF}*感想\n\n変化：4手\n   4 同　飛(82)   ( 0:09/00:01:14)\n*別案\n   5 ６五角打\n\n変化：5手\n   5 ４五角打\n"
    );
    let direct = convert(&original, "--to kif");
    for part in ["*感想", "変化：4手", "同　飛(82)   ( 0:09/00:01:14)\n*別案", "変化：5手", "00:01:06)+"]
    {
        assert!(direct.contains(part), "{part} is missing from {direct}");
    }
    for format in ["--to kif", "--to jkf", "--to jsonl"] {
        assert_eq!(convert(convert(&original, format), "--to kif"), direct, "{format}");
    }
    let (ki2, warning) = convert_noisily(&original, "--to ki2");
    assert!(
        ki2.contains("変化：4手\n△同　飛\n*別案\n▲６五角\n") && warning.contains("KI2 holds no times"),
        "{ki2}"
    );
    assert!(convert_noisily(&original, "--to csa").1.contains("CSA holds no variations"));
}

#[test]
fn bookmarks_and_asides_stay_what_they_are() {
    let kif =
        convert(convert(KIF.replace("*角道", "&しおり\n#注\n#summary:toryo\n*角道"), "--json"), "--to kif");
    assert!(kif.contains("*角道を開ける\n&しおり\n#注\n"), "{kif}");
    let (csa, warnings) = convert_noisily(convert(kif, "--to csa"), "--to csa");
    assert!(csa.contains("\n'注\n' summary:toryo\n") && warnings.is_empty(), "{csa}");
}

#[test]
fn csa_has_the_version_and_the_dates_that_its_items_need() {
    for (text, version, line) in [
        (format!("開始日時：2031/1/4(土) 9:05\n{KIF}"), "V2.2", "$START_TIME:2031/01/04 09:05:00"),
        (
            format!("終了日時：2031年10月4日 土曜日 14時05分09秒\n{KIF}"),
            "V2.2",
            "$END_TIME:2031/10/04 14:05:09",
        ),
        (format!("開始日時：2031/10/4・5\n{KIF}"), "V2.2", "'*開始日時：2031/10/4・5"),
        (format!("備考：雨\n{KIF}"), "V3.0", "$NOTE:雨"),
        (CSA.replace("TORYO", "MAX_MOVES"), "V3.0", "%MAX_MOVES"),
        (CSA.replace("T3", "T3.25"), "V3.0", "T3.250"),
    ] {
        let csa = convert(text, "--to csa");
        assert!([version, line].iter().all(|wanted| csa.lines().any(|line| line == *wanted)), "{csa}");
    }
}

#[test]
fn the_choice_of_sides_tells_tenbin_from_fuseki() {
    let line = "position fuseki moves K*2h K*8b choose:gote P*7f";
    let game = as_json(line);
    assert_eq!([&game["variant"], &game["choice"]], ["tenbin", "white"]);
    let text = convert(game.to_string(), "--to usi");
    assert!(text.ends_with(" setup moves K*2h K*8b choose:gote P*7f\n"), "{text}");
    assert_eq!(as_json(&text), game);
    assert_eq!(as_json(text.replace(" choose:gote", ""))["variant"], "fuseki");
    assert_eq!(as_json("手合割：天秤将棋\n1 ２八玉打\n2 ８二玉打\n*choose:gote\n3 ７六歩打"), game);
}

#[test]
fn a_tenbin_set_up_is_read_from_the_tags_above_its_diagram() {
    let black = "K*5i G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i R*2h B*8h".split(' ').map(str::to_owned);
    let black = black.chain((1..=9).map(|file| format!("P*{file}g")));
    let turned = |word: &str| {
        let [kind, _, file, rank] = word.as_bytes().try_into().unwrap();
        String::from_utf8(vec![kind, b'*', b'1' + b'9' - file, b'a' + b'i' - rank]).unwrap()
    };
    let placements = Vec::from_iter(black.map(|word| format!("{word} {}", turned(&word)))).join(" ");
    let game = as_json(format!("天秤布石：{placements}\n天秤選択：sente\n{KIF}"));
    assert_eq!([&game["variant"], &game["choice"], &game["moves"][40]], ["tenbin", "black", "7g7f"]);
    assert!(
        convert_noisily(format!("天秤布石：K*5i\n{KIF}"), "--json").1.contains("do not lead to the start")
    );
}

#[test]
fn a_record_of_a_user_s_game_opens_without_the_configuration() {
    let folder = folder_with("startpos moves 1e1b 2a1b");
    let definition =
        "[games.mini]\nlike = 'standard'\nstart = 'rbsgk/4p/5/P4/KGSBR b -'\npromotion-ranks = 1\n";
    fs::write(folder.path().join("club.toml"), format!("Variant = 'mini'\n{definition}")).unwrap();
    let line = String::from_utf8(run_in(&folder, "--json --config club.toml").stdout).unwrap();
    assert_eq!(convert(&line, "--json"), line);
    assert_eq!(convert(&line, "--to usi"), "position sfen rbsgk/4p/5/P4/KGSBR b - 1 moves 1e1b 2a1b\n");
    assert_refused(line.replacen("mini", "standard", 1), "--json", "is of 'standard', but it defines mini");
    assert!(as_json(LINE).get("definition").is_none());
}
