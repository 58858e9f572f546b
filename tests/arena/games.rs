//! Games beyond the usual: a choice of sides, handicaps, declaration rules and users' own games.

use serde_json::json;

use crate::support::{Hall, mock, mocks, moves};

const OWN_GAMES: &str = "\
[games.masked-layout]
like = 'free-layout'
royal = 'named'

[games.minishogi]
like = 'standard'
start = 'rbsgk/4p/5/P4/KGSBR b -'
promotion-ranks = 1
";

#[test]
fn one_player_places_both_kings_and_the_other_takes_the_side_that_it_prefers() {
    for (score, choice, black, player1) in
        [(30, "black", "Chooser", "white"), (-30, "white", "Placer", "black")]
    {
        let hall = Hall::new();
        let placer = mock(1, "native", "K*5i K*5a P*1g P*1c");
        let chooser = mock(2, "native", &format!("- - P*9g@{score} P*9c"));
        let flags =
            format!("--games 1 --nodes 1 --variant tenbin {placer} name=Placer {chooser} name=Chooser");
        let game = &hall.play(&flags)[0];
        assert_eq!(
            json!([game["choice"], game["black"], game["match"]["player1"]]),
            json!([choice, black, player1])
        );
        let placements = if choice == "black" { ["P*9g", "P*1c"] } else { ["P*1g", "P*9c"] };
        assert_eq!(moves(game), [["K*5i", "K*5a"], placements].concat());
        // Black has the turn, and resigns.
        assert_eq!(hall.json("summary games.jsonl")["wins"], i32::from(player1 == "white"));
    }
}

#[test]
fn the_placer_answers_for_both_kings() {
    let players = [mock(1, "native", "K*5i K*5e"), mock(2, "native", "")].join(" ");
    let game = &Hall::new().play(&format!("--games 1 --nodes 1 --variant tenbin {players}"))[0];
    assert_eq!(json!([game["winner"], game["reason"]]), json!(["white", "illegal move"]));
}

#[test]
fn the_players_give_a_handicap_in_turn() {
    let hall = Hall::new();
    let games = hall.play(&format!("--games 2 --nodes 1 --handicap 二枚落ち {}", mocks("5a5b")));
    for game in &games {
        assert_eq!(game["start"], "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1");
        assert_eq!(game["match"]["settings"]["declaration"], "CSARule27H");
    }
    assert_eq!(hall.json("summary games.jsonl")["pentanomial"], json!([0, 0, 1, 0, 0]));

    let flags = "--games 1 --nodes 1 --handicap two-piece --variant free-layout --setup standard";
    assert_eq!(moves(&hall.play(&format!("{flags} {}", mocks("")))[0]).len(), 20);
}

#[test]
fn the_engines_of_a_match_know_the_users_games() {
    let hall = Hall::new();
    hall.write("games.toml", OWN_GAMES);
    let flags = "--config games.toml --variant minishogi,masked-layout --games 4 --nodes 30 --max-moves 30 \
                 --option USI_Hash=1 --both dir=/";
    let games = hall.play(flags);
    assert!(games.iter().all(|game| game["detail"].is_null()), "{games:?}");
    // The records carry the games.
    assert_eq!(hall.json("summary games.jsonl")["by_variant"]["masked-layout"]["games"], 2);

    let resume = format!("match --out games.jsonl {flags}");
    hall.write("games.toml", &OWN_GAMES.replace("ranks = 1", "ranks = 2"));
    hall.assert_refuses(&resume, "other settings: definitions");
    hall.write("games.toml", &format!("Evaluation = 'handwritten'\n{OWN_GAMES}"));
    hall.assert_refuses(&resume, "other settings: configured.Evaluation");
}

#[test]
fn the_configured_game_is_not_the_default_of_commands_that_measure_and_they_say_so() {
    let hall = Hall::new();
    hall.write("club.toml", "Variant = 'fuseki'");
    let output = |line: &str| hall.command(&format!("{line} --config club.toml --json")).output().unwrap();
    let played = format!("match --games 1 --nodes 1 {}", mocks(""));
    for (line, sign) in [("perft 1", r#""nodes":30"#), (&played, r#""by_variant":{"standard""#)] {
        let (unnamed, named) = (output(line), output(&format!("{line} --variant standard")));
        assert!(String::from_utf8_lossy(&unnamed.stdout).contains(sign));
        assert!(String::from_utf8_lossy(&unnamed.stderr).contains("not the configured fuseki"));
        assert!(named.stderr.is_empty());
    }
}

#[test]
fn an_ordinary_engine_plays_wherever_no_horse_can_occur() {
    let hall = Hall::new();
    let players = [mock(1, "plain", ""), mock(2, "plain", "")].join(" ");
    let flags = format!("--games 1 --nodes 1 --variant knight-choice {players}");
    assert_eq!(moves(&hall.play(&format!("{flags} --setup standard"))[0]).len(), 4);
    hall.assert_refuses(
        &format!("match {flags} --setup random --no-reverse-horses"),
        "cannot play knight-choice",
    );
}

#[test]
fn reverse_horses_need_ruling_out_only_where_one_can_occur() {
    let hall = Hall::new();
    let players = [mock(1, "fairy", ""), mock(2, "fairy", "")].join(" ");
    let flags = format!("--games 1 --nodes 1 --variant knight-choice {players}");
    hall.write("horses.txt", "startpos moves H*2i H*8a N*8i N*2a");
    hall.write("reverse.txt", "startpos moves H*2i M*8a N*8i N*2a");
    for start in ["--setup standard", "--both formation=H*2i,H*8i", "--positions horses.txt"] {
        assert_eq!(moves(&hall.play(&format!("{flags} {start}"))[0]).len(), 4);
    }
    for start in ["--setup random", "--both formation=H*2i,M*8i", "--positions reverse.txt"] {
        hall.assert_refuses(&format!("match {flags} {start}"), "knows no reverse horse");
    }
}
