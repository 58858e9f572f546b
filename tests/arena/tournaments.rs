//! Round robins and gauntlets.

use serde_json::{Value, json};

use crate::support::Hall;

const MOVES: [&str; 6] = ["7g7f", "3c3d", "2g2f", "8c8d", "2f2e", "8d8e"];

/// A mock engine that knows so many `moves` and then resigns. So it beats one that knows fewer.
fn player(name: &str, moves: usize) -> String {
    format!("--player name={name} 'engine=sh engine.sh plain {name} {}'", MOVES[..moves].join(" "))
}

fn round_robin() -> String {
    format!("tournament --nodes 1 {} {} {}", player("B", 2), player("A", 4), player("C", 0))
}

fn column(results: &Value, key: &str) -> Value {
    results["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

#[test]
fn a_round_robin_ranks_its_players_in_a_cross_table() {
    let hall = Hall::new();
    let results = hall.json(&format!("{} --games 4 -j 2 --out games.jsonl", round_robin()));
    assert_eq!(column(&results, "name"), json!(["A", "B", "C"]));
    assert_eq!(column(&results, "wins"), json!([8, 4, 0]));
    let elo = |rank: usize| results["players"][rank]["elo"]["estimate"].as_f64().unwrap();
    assert!(elo(0) > 200.0 && elo(1).abs() < 0.01 && elo(2) < -200.0);
    assert_eq!(results["pairings"][1]["players"], json!(["B", "A"]));
    assert_eq!(results["pairings"][1]["losses"], 4);
    assert_eq!(hall.json("summary games.jsonl"), results);

    let table = hall.text("summary games.jsonl");
    let row = table.lines().find(|line| line.starts_with("2  B")).unwrap();
    assert_eq!(row.split_whitespace().skip(4).collect::<Vec<_>>(), ["8", "50.0%", "0-0-4", ".", "4-0-0"]);
    hall.assert_refuses("summary games.jsonl --sprt 0,10", "is for a match");
}

#[test]
fn a_gauntlet_resumes_and_grows_into_a_round_robin_with_more_players() {
    let hall = Hall::new();
    let line = format!("{} -j 1 --out games.jsonl", round_robin());
    assert_eq!(column(&hall.json(&format!("{line} --games 2 --gauntlet")), "games"), json!([2, 4, 2]));
    let gauntlet = hall.read("games.jsonl");
    hall.write("games.jsonl", &gauntlet[..gauntlet.len() - 50]);
    let kept: String = gauntlet.split_inclusive('\n').take(3).collect();

    let results = hall.json(&format!("{line} --games 4 {}", player("D", 6)));
    assert_eq!(column(&results, "wins"), json!([12, 8, 4, 0]));
    assert!(hall.read("games.jsonl").starts_with(&kept));
    assert_eq!(hall.games("games.jsonl").len(), 24);

    hall.assert_refuses(&line, "no pairing of B with D");
    hall.assert_refuses(&format!("{line} --seed 2"), "seed is 1, not 2");
    hall.assert_refuses("match --out games.jsonl", "of a tournament, not of a match");
}

#[test]
fn shards_merge_but_other_conditions_do_not() {
    let hall = Hall::new();
    let line = format!("{} --games 2 --random-moves 2", round_robin());
    let whole = hall.json(&line);
    for shard in 1..=3 {
        hall.text(&format!("{line} --shard {shard}/3 --out part{shard}"));
    }
    assert_eq!(hall.json("summary part3 part1 part2"), whole);
    for (change, cause) in [("--seed 2", "seed is 2, not 1"), ("--depth 3", "B.limit.depth is 3")] {
        hall.text(&format!("{line} --shard 2/3 --out other --overwrite {change}"));
        hall.assert_refuses("summary part1 other", cause);
    }
}

#[test]
fn namesakes_are_numbered_and_each_engine_is_tried_once() {
    let hall = Hall::new();
    let line = format!("tournament --nodes 1 --games 1 -j 1 {0} {0} {1}", player("A", 0), player("B", 0));
    let mut names = column(&hall.json(&line), "name");
    names.as_array_mut().unwrap().sort_by_key(Value::to_string);
    assert_eq!(names, json!(["A (1)", "A (2)", "B"]));
    assert_eq!(hall.read("B").matches("pid").count(), 1 + 2);

    hall.assert_refuses(&format!("{line} --player engine=./missing"), "player 4: `./missing`");
    hall.assert_refuses("tournament --player engine=self", "two players or more");
}
