//! How games end, and what the players are told.

use serde_json::{Value, json};

use crate::support::{Hall, mock, mocks, moves};

/// The winner, the reason and the length of one game from `position`.
fn verdict(position: &str, answers: &str, flags: &str) -> Value {
    let hall = Hall::new();
    hall.write("start.txt", position);
    let games = hall.play(&format!("--games 1 --nodes 1 --positions start.txt {flags} {}", mocks(answers)));
    json!([games[0]["winner"], games[0]["reason"], moves(&games[0]).len()])
}

#[test]
fn the_rules_end_games() {
    assert_eq!(verdict("4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "G*5b", ""), json!(["black", "no legal move", 1]));
    let shuffle = "5i5h 5a5b 5h5i 5b5a ".repeat(5);
    assert_eq!(verdict("startpos", &shuffle, ""), json!([null, "repetition", 12]));
    assert_eq!(verdict("startpos", &shuffle, "--max-moves 7"), json!([null, "move limit", 7]));
    let checks = "4i5i 5a4a 5i4i 4a5a ".repeat(5);
    assert_eq!(verdict("4k4/9/9/9/9/9/9/9/K4R3 b - 1", &checks, ""), json!(["white", "perpetual check", 12]));
}

#[test]
fn a_declaration_is_judged_by_the_rule_in_force() {
    let with_28_points = "RRBB1GGGG/SS2K4/9/9/9/9/9/9/4k4 b 2P 1";
    assert_eq!(verdict(with_28_points, "win", ""), json!(["black", "declaration", 0]));
    let stricter = verdict(with_28_points, "win", "--entering-king-rule CSARule24");
    assert_eq!(stricter, json!(["white", "false declaration", 0]));

    // White lacks a rook, which counts for the giver of a handicap only.
    let giver = "4K4/9/9/9/9/9/9/ss2k3p/1rbb1gggg w 2S4N4L16Pp 1";
    for (rule, winner) in [("CSARule27", "black"), ("CSARule27H", "white")] {
        assert_eq!(verdict(giver, "win", &format!("--entering-king-rule {rule}"))[0], winner, "{rule}");
    }
    let near_throne = "9/4K4/9/9/9/9/9/9/k8 b - 1";
    assert_eq!(verdict(near_throne, "5b5a", "--entering-king-rule TryRule"), json!(["black", "try", 1]));
}

#[test]
fn adjudication_is_asked_for_and_needs_both_players() {
    let agreed = "7g7f@-900 3c3d@900 2g2f@-900 8c8d@900 2f2e@-900";
    assert_eq!(verdict("startpos", agreed, "--adjudicate 900,2"), json!(["white", "adjudication", 4]));
    assert_eq!(verdict("startpos", agreed, ""), json!(["black", "resignation", 5]));
    let disputed = agreed.replace("8c8d@900", "8c8d@899");
    assert_eq!(verdict("startpos", &disputed, "--adjudicate 900,2"), json!(["black", "resignation", 5]));
}

#[test]
fn each_player_has_its_own_name_options_and_clock() {
    let hall = Hall::new();
    let players = mocks("slow:7g7f 3c3d@-40 2g2f");
    let game = &hall.play(&format!(
        "--games 1 {players} --player1 name=Slow time=1m increment=100 --player2 nodes=7 option.style=wild"
    ))[0];
    assert_eq!((&game["black"], &game["white"]), (&json!("Slow"), &json!("Mock")));
    assert_eq!(game["scores"], json!([null, -40, null]));
    assert_eq!(hall.logged(2, "go "), ["nodes 7", "nodes 7"]);
    assert_eq!([1, 2].map(|player| hall.logged(player, "setoption name Style value wild").len()), [0, 2]);
    assert_eq!([1, 2].map(|player| hall.logged(player, "gameover ")), [["win"], ["lose"]]);

    let (spent, commands) = (game["times_ms"][0].as_u64().unwrap(), hall.logged(1, "go "));
    assert_eq!(commands[0], "btime 60000 wtime 60000 binc 100 winc 100");
    let left: u64 = commands[1].split(' ').nth(1).unwrap().parse().unwrap();
    assert!(spent >= 400 && (left + spent).abs_diff(60_100) <= 1, "{spent} spent, {left} left");
}

#[test]
fn a_late_move_loses_on_time() {
    let games = Hall::new().play(&format!("--games 1 --movetime 350 --time-margin 0 {}", mocks("slow:7g7f")));
    assert_eq!((&games[0]["winner"], &games[0]["reason"]), (&json!("white"), &json!("time")));
}

#[test]
fn hidden_placements_stay_hidden_until_play() {
    let black = "K*5i R*2h B*8h G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i";
    let white = "K*5a R*8b B*2b G*4a G*6a S*3a S*7a N*2a N*8a L*1a L*9a";
    let hall = Hall::new();
    hall.play(&format!("--games 1 --nodes 1 --variant hidden {}", mocks(&format!("{black} {white} 7g7f"))));

    let told = hall
        .logged(2, "position sfen 9/9/ppppppppp/9/9/9/PPPPPPPPP/9/9 b KRB2G2S2N2Lkrb2g2s2n2l 1 setup moves ");
    assert_eq!(told.len(), 12);
    for (count, line) in told[..11].iter().enumerate() {
        let expected: Vec<&str> = ["?"; 11].into_iter().chain(white.split(' ').take(count)).collect();
        assert_eq!(*line, expected.join(" "));
    }
    assert_eq!(told[11], format!("{black} {white} 7g7f"));
}

#[test]
fn an_ordinary_engine_is_told_only_the_finished_position() {
    let hall = Hall::new();
    let players = [mock(1, "plain", "7g7f - 2g2f"), mock(2, "plain", "- 3c3d")].join(" ");
    let games = hall.play(&format!("--games 1 --nodes 1 --variant fuseki --setup standard {players}"));
    let start = "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 41";
    assert_eq!(hall.logged(1, "position "), [start.to_owned(), format!("{start} moves 7g7f 3c3d")]);
    assert_eq!(moves(&games[0]).len(), 43);
}
