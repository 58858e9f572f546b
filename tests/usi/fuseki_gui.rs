//! The dialect of the fuseki GUI: `position fuseki`, `Fuseki_Mode`, `choose:` and `winrate`.

use crate::START_SFEN;
use crate::host::{Host, field};

/// Its last placement puts a lance on the file of Black's rook, which only tenbin forbids.
const ROOK_AND_LANCE: &str = "position fuseki moves K*5i K*5a choose:gote R*2h P*9c L*2i";
/// Only a game with a set-up can hold a king in hand.
const KINGS_IN_HAND: &str = "position sfen 9/9/9/9/9/9/9/9/9 b KRB2G2S2N2L9Pkrb2g2s2n2l9p 1";

fn accepts(host: &mut Host, script: &str) -> bool {
    host.send(script);
    host.sync().is_empty()
}

#[test]
fn either_option_makes_it_tenbin() {
    assert!(accepts(&mut Host::with(&[]), ROOK_AND_LANCE));
    for option in ["Fuseki_Mode value tenbin", "Variant value tenbin", "Variant value 天秤将棋"] {
        assert!(!accepts(&mut Host::with(&[option]), ROOK_AND_LANCE), "{option}");
    }
}

#[test]
fn its_game_lasts_until_another_is_begun_or_chosen() {
    for end in [
        "usinewgame",
        "position startpos",
        "setoption name Variant value standard",
        "setoption name Variant value masked-king\nsetoption name Variant value standard",
    ] {
        let mut host = Host::with(&[]);
        assert!(accepts(&mut host, &format!("position fuseki\n{KINGS_IN_HAND}")));
        assert_eq!(host.answer(&format!("{end}\nd"), "Sfen: "), START_SFEN, "{end}");
        assert!(!accepts(&mut host, KINGS_IN_HAND), "{end}");
    }
}

#[test]
fn only_it_is_told_the_winning_chance() {
    let mut host = Host::with(&[]);
    let mut winrate = |position: &str| {
        let lines = host.ask(&format!("{position}\ngo nodes 600"), "bestmove");
        field(&lines[lines.len() - 2], "winrate").map(|word| word.parse::<f64>().unwrap())
    };
    assert_eq!(winrate(crate::MATE_IN_ONE), None);
    assert!(winrate("position fuseki moves K*5i K*5a").is_some_and(|chance| 0.0 < chance && chance < 1.0));
    assert_eq!(winrate(crate::MATE_IN_ONE), Some(1.0));
    assert_eq!(winrate("position startpos"), None);
}
