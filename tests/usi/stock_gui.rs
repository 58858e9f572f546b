//! Set-ups in a host that knows only standard shogi.

use komagumi::{Game, Position, Variant};

use crate::host::{Host, starting_with};

const LAYOUT: &str = "4k4/9/ppppppppp/9/9/9/PPPPPPPPP/9/4K4 b RB2G2S2N2Lrb2g2s2n2l 1";
const CORNERS: &str = "8k/9/9/9/9/9/9/9/K8 w RB2G2S2N2L9Prb2g2s2n2l9p 1";

#[test]
fn the_engine_keeps_to_both_sets_of_rules_and_then_plays() {
    for (variant, start) in
        [(Variant::FreeLayout, LAYOUT), (Variant::Fuseki, CORNERS), (Variant::Tenbin, CORNERS)]
    {
        let mut host =
            Host::with(&[&format!("Variant value {variant}"), "Seed value 1", "USI_Ponder value true"]);
        let mut own = Game::new(Position::from_sfen(variant, &format!("{start} setup")).unwrap());
        let mut stock = Game::new(Position::from_sfen(Variant::Standard, start).unwrap());
        let mut line = format!("position sfen {start} moves");
        let mut moves_of_play = 0;
        while moves_of_play < 2 {
            moves_of_play += u32::from(!own.position().in_setup());
            let lines = host.ask(&format!("{line}\ngo nodes 400"), "bestmove");
            assert_eq!(starting_with("info string", &lines), [""; 0], "{line}");
            let answer = lines[lines.len() - 1]["bestmove ".len()..].replace(" ponder", "");
            for moves in lines.iter().filter_map(|info| Some(info.split_once(" pv ")?.1)).chain([&*answer]) {
                let mut replay = stock.clone();
                moves.split(' ').for_each(|mv| replay.play(mv.parse().unwrap()).expect(&line));
            }
            let mv = answer.split(' ').next().unwrap().parse().unwrap();
            own.play(mv).and(stock.play(mv)).expect(&line);
            line += &format!(" {mv}");
        }
    }
}

#[test]
fn a_broken_rule_is_named_until_the_move_is_taken_back() {
    let mut host = Host::with(&["Variant value free-layout"]);
    let lines = host.ask(&format!("position sfen {LAYOUT} moves G*5e\ngo nodes 100"), "bestmove ");
    let note = "info string move 1 (G*5e) breaks a set-up rule of free-layout: 5e is not one of the mover's";
    assert_eq!(starting_with(note, &lines).len(), 2, "{lines:?}");
    assert_ne!(lines[lines.len() - 1], "bestmove resign");

    let lines = host.ask(&format!("position sfen {LAYOUT} moves G*5h\ngo nodes 100"), "bestmove ");
    assert_eq!(starting_with("info string", &lines), [""; 0]);
    assert!(lines[lines.len() - 1].ends_with(['a', 'b']), "{lines:?}");
}
