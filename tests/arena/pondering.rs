//! Engines that think on their opponent's time.

use crate::support::{Hall, mock, mocks, moves};

/// What a mock engine was told from its first move on, with each clock as `T`.
fn traffic(hall: &Hall, player: u8) -> Vec<String> {
    let lines = hall.logged(player, "").into_iter().skip_while(|line| !line.starts_with("position"));
    let masked = |line: String| {
        let words = line.split(' ').map(|word| if word.parse::<u32>().is_ok() { "T" } else { word });
        words.collect::<Vec<_>>().join(" ").replace("position startpos", "position")
    };
    lines.map(masked).collect()
}

#[test]
fn a_right_guess_gets_ponderhit_and_a_wrong_one_or_the_games_end_gets_stop() {
    let hall = Hall::new();
    let ponderer = mock(1, "plain", "7g7f~3c3d - 2g2f~4c4d - 2f2e~8d8e");
    let opponent = mock(2, "plain", "- 3c3d~2g2f - 8c8d");
    let game = &hall.play(&format!("--games 1 --time 1m {ponderer} ponder=true {opponent}"))[0];
    assert_eq!(moves(game), ["7g7f", "3c3d", "2g2f", "8c8d", "2f2e"]);
    assert_eq!(game["reason"], "resignation");
    let (go, ponder) = ("go btime T wtime T byoyomi T", "go ponder btime T wtime T byoyomi T");
    let expected = [
        ["position", go],
        ["position moves 7g7f 3c3d", ponder],
        ["ponderhit", "position moves 7g7f 3c3d 2g2f 4c4d"],
        [ponder, "stop"],
        ["position moves 7g7f 3c3d 2g2f 8c8d", go],
        ["position moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e", ponder],
        ["stop", "gameover win"],
    ];
    assert_eq!(traffic(&hall, 1), [expected.as_flattened(), &["quit"]].concat());
    assert_eq!(hall.logged(1, "setoption name USI_Ponder value ").last().unwrap(), "true");
    assert!(hall.logged(2, "go ponder").is_empty());
}

#[test]
fn only_the_time_after_ponderhit_is_charged() {
    let hall = Hall::new();
    hall.write("engine.sh", &hall.read("engine.sh").replace("sleep 0.4", "sleep 3"));
    let game = &hall.play(&format!("--games 1 --time 1m --ponder {}", mocks("7g7f~3c3d slow:3c3d 2g2f")))[0];
    let times = [1, 2].map(|index| game["times_ms"][index].as_u64().unwrap());
    assert!(hall.logged(1, "ponderhit").len() == 1 && times[1] < times[0], "{times:?}");
}

#[test]
fn nobody_ponders_on_an_illegal_move_or_in_a_set_up() {
    for (variant, answers) in [("standard", "7g7f~3c3e 3c3d~junk"), ("fuseki", "K*5i~K*5a K*5a~P*1g")] {
        let hall = Hall::new();
        let game =
            &hall.play(&format!("--games 1 --nodes 1 --ponder --variant {variant} {}", mocks(answers)))[0];
        assert_eq!(moves(game).len(), 2);
        assert!([1, 2].iter().all(|&player| hall.logged(player, "go ponder").is_empty()));
    }
}

#[test]
fn an_engine_that_will_not_stop_loses() {
    let hall = Hall::new();
    hall.write("engine.sh", &hall.read("engine.sh").replace(r#"echo "bestmove discarded""#, ":"));
    let game =
        &hall.play(&format!("--games 1 --nodes 1 --timeout 2s --ponder {}", mocks("7g7f~8c8d 3c3d")))[0];
    assert_eq!([&game["winner"], &game["reason"]], ["white", "hang"]);
    hall.assert_no_process_is_left();
}

#[test]
fn komagumi_ponders_without_a_fault() {
    let hall = Hall::new();
    let flags =
        "--games 2 --nodes 300 --max-moves 30 --ponder --option USI_Hash=1 --player1 option.LogFile=1";
    assert!(hall.play(flags).iter().all(|game| game["reason"] == "move limit"));
    assert!(hall.read("1").contains("ponderhit"));
}
