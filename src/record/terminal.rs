//! The words with which KIF, KI2, CSA and JKF close a line of moves.

use super::ending::{Ending, reason};
use super::words::{csa_sign, kif_sides};
use crate::types::Color;

/// Who wins. KIF and CSA mostly tell it from the side that is to move at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Victor {
    Mover,
    Waiter,
    Nobody,
    Side(Color),
}

/// The entry that closes a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Terminal {
    reason: &'static str,
    victor: Victor,
    pub kif: &'static str,
    csa: &'static str,
}

const fn row(reason: &'static str, victor: Victor, kif: &'static str, csa: &'static str) -> Terminal {
    Terminal { reason, victor, kif, csa }
}

/// Stands for CSA's two words that name the offender.
const OFFENCE: &str = "ILLEGAL_ACTION";

const INTERRUPTION: Terminal = row(reason::UNFINISHED, Victor::Nobody, "中断", "CHUDAN");
const RESIGNATION: Terminal = row(reason::RESIGNATION, Victor::Waiter, "投了", "TORYO");
const FOUL_WIN: Terminal = row(reason::ILLEGAL_MOVE, Victor::Mover, "反則勝ち", OFFENCE);
const FOUL_LOSS: Terminal = row(reason::ILLEGAL_MOVE, Victor::Waiter, "反則負け", "ILLEGAL_MOVE");
const DRAW: Terminal = row("impasse", Victor::Nobody, "持将棋", "JISHOGI");

/// The first row that fits is the one written; later ones are other programs' spellings.
const TERMINALS: [Terminal; 24] = [
    INTERRUPTION,
    RESIGNATION,
    FOUL_WIN,
    FOUL_LOSS,
    DRAW,
    row("no legal move", Victor::Waiter, "詰み", "TSUMI"),
    row("no mate", Victor::Nobody, "不詰", "FUZUMI"),
    row("repetition", Victor::Nobody, "千日手", "SENNICHITE"),
    row("move limit", Victor::Nobody, "最大手数", "MAX_MOVES"),
    row(reason::ADJUDICATION, Victor::Nobody, "引き分け", "HIKIWAKE"),
    row(reason::TIME, Victor::Waiter, "切れ負け", "TIME_UP"),
    row(reason::DECLARATION, Victor::Mover, "入玉勝ち", "KACHI"),
    row("default", Victor::Mover, "不戦勝", OFFENCE),
    row("default", Victor::Waiter, "不戦敗", OFFENCE),
    row(reason::ADJUDICATION, Victor::Nobody, "裁定引分", "HIKIWAKE"),
    row(reason::TIME, Victor::Waiter, "時間切れ", "TIME_UP"),
    row(reason::TIME, Victor::Waiter, "Time-up", "TIME_UP"),
    row(reason::DECLARATION, Victor::Mover, "入玉宣言", "KACHI"),
    row(reason::DECLARATION, Victor::Mover, "宣言勝ち", "KACHI"),
    row(reason::ADJUDICATION, Victor::Nobody, "引分", "HIKIWAKE"),
    row("try", Victor::Waiter, "トライ", "TORYO"),
    row(reason::UNFINISHED, Victor::Nobody, "封じ手", "ERROR"),
    row(reason::UNFINISHED, Victor::Nobody, "待った", "MATTA"),
    row("no legal move", Victor::Waiter, "詰", "TSUMI"),
];

impl Terminal {
    pub fn from_kif(word: &str) -> Option<Terminal> {
        TERMINALS.into_iter().find(|terminal| terminal.kif == word)
    }

    /// Reads the word after `%`.
    pub fn from_csa(word: &str) -> Option<Terminal> {
        match Color::ALL.into_iter().find(|&color| word.strip_prefix(csa_sign(color)) == Some(OFFENCE)) {
            Some(offender) => Some(Terminal { victor: Victor::Side(!offender), ..FOUL_WIN }),
            None => TERMINALS.into_iter().find(|terminal| terminal.csa == word && word != OFFENCE),
        }
    }

    /// Whether `word` is only the start of a word that CSA has after `%`.
    pub fn is_cut_csa(word: &str) -> bool {
        TERMINALS.iter().any(|terminal| terminal.csa.starts_with(word.trim_start_matches(['+', '-'])))
    }

    /// Reads a closing sentence such as 時間切れにより後手の勝ち, which may call the players by their `names`.
    pub fn from_summary(text: &str, names: &[Option<String>; 2]) -> Option<Terminal> {
        let verdict = ["勝", "負", "敗", "投了"].into_iter().filter_map(|word| text.rfind(word)).max();
        let (subject, predicate) = text.split_at(verdict.unwrap_or(text.len()));
        let foul = ["反則", "連続王手"].iter().any(|word| text.contains(word)).then_some(FOUL_LOSS);
        let stated = foul.filter(|_| !text.contains(FOUL_WIN.kif));
        let stated = stated.or(TERMINALS.into_iter().find(|terminal| text.contains(terminal.kif)));
        let decisive = stated.filter(|terminal| terminal.victor != Victor::Nobody);
        let winner = match last_side(subject, names) {
            Some(side) if predicate.starts_with('勝') => side,
            Some(side) if verdict.is_some() => !side,
            // "White, out of time" blames White, but "White's mate" could mean either.
            Some(side) if decisive.is_some_and(|terminal| terminal.is_fault()) => !side,
            _ => return stated,
        };
        Some(Terminal { victor: Victor::Side(winner), ..decisive.unwrap_or(RESIGNATION) })
    }

    /// The entry for `ending`: its own if there is one, or else one with the same winner.
    pub fn nearest(ending: Option<&Ending>, mover: Color) -> Terminal {
        let Some(ending) = ending else { return INTERRUPTION };
        let fits =
            |terminal: &Terminal| terminal.reason == ending.reason && terminal.winner(mover) == ending.winner;
        TERMINALS.into_iter().find(fits).unwrap_or(match ending.winner {
            None => DRAW,
            Some(winner) if winner == mover => FOUL_WIN,
            Some(_) if ending.reason == reason::ADJUDICATION => RESIGNATION,
            Some(_) => FOUL_LOSS,
        })
    }

    fn is_fault(self) -> bool {
        matches!(self.reason, reason::ILLEGAL_MOVE | reason::TIME)
    }

    fn winner(self, mover: Color) -> Option<Color> {
        match self.victor {
            Victor::Mover => Some(mover),
            Victor::Waiter => Some(!mover),
            Victor::Nobody => None,
            Victor::Side(winner) => Some(winner),
        }
    }

    /// What this entry means when `mover` is to move.
    pub fn ending(self, mover: Color) -> Option<Ending> {
        (self.reason != reason::UNFINISHED).then(|| Ending::new(self.winner(mover), self.reason))
    }

    /// The word after `%`.
    pub fn csa(self, mover: Color) -> String {
        match self.winner(mover) {
            Some(winner) if self.csa == OFFENCE => format!("{}{OFFENCE}", csa_sign(!winner)),
            _ => self.csa.to_owned(),
        }
    }

    /// The words that close KI2, after the count of moves. `sides` are the names of the two.
    pub fn summary(self, mover: Color, sides: [&str; 2]) -> String {
        match self.reason {
            reason::RESIGNATION => format!("{}の勝ち", sides[!mover]),
            reason::TIME => format!("時間切れにより{}の勝ち", sides[!mover]),
            reason::DECLARATION | reason::ILLEGAL_MOVE => format!("{}の{}", sides[mover], self.kif),
            _ => self.kif.to_owned(),
        }
    }
}

/// The side that `text` speaks of last.
fn last_side(text: &str, names: &[Option<String>; 2]) -> Option<Color> {
    let last = |words: &dyn Fn(Color) -> Vec<String>| {
        let end = |color| words(color).iter().filter_map(|word| Some(text.rfind(word)? + word.len())).max();
        let [black, white] = Color::ALL.map(end);
        (black != white).then_some(if black > white { Color::Black } else { Color::White })
    };
    let marks = |color| if color == Color::Black { ["▲", "☗"] } else { ["△", "☖"] };
    last(&|color| kif_sides(color).into_iter().chain(marks(color)).map(str::to_owned).collect())
        .or_else(|| last(&|color| Vec::from_iter(names[color].clone())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_keeps_its_winner_in_every_format() {
        let reasons = TERMINALS.map(|terminal| terminal.reason);
        for reason in reasons.into_iter().chain([reason::CRASH, "perpetual check"]) {
            for winner in [None, Some(Color::Black), Some(Color::White)] {
                for mover in Color::ALL {
                    let written = Terminal::nearest(Some(&Ending::new(winner, reason)), mover);
                    assert_eq!(Terminal::from_kif(written.kif).unwrap().winner(mover), winner);
                    assert_eq!(Terminal::from_csa(&written.csa(mover)).unwrap().winner(mover), winner);
                    let summary =
                        Terminal::from_summary(&written.summary(mover, ["先手", "後手"]), &[None, None]);
                    assert_eq!(summary.unwrap().ending(mover), written.ending(mover));
                }
            }
        }
    }

    #[test]
    fn summaries_name_the_winner_or_the_loser() {
        for (text, expected) in [
            ("まで64手で後手の勝ち", "White wins (resignation)"),
            ("まで64手で時間切れにより下手の勝ち", "Black wins (time)"),
            ("まで64手で先手の切れ負け", "White wins (time)"),
            ("まで2手で先手の反則負け", "White wins (illegal move)"),
            ("まで9手で先手の時間切れにより後手の勝ち", "White wins (time)"),
            ("まで9手で後手の反則により先手の勝ち", "Black wins (illegal move)"),
            ("まで9手で連続王手の千日手により△の勝ち", "White wins (illegal move)"),
            ("まで9手で後手投了", "Black wins (resignation)"),
            ("まで9手で後手時間切れ", "Black wins (time)"),
            ("まで9手で乙の勝ち", "White wins (resignation)"),
            ("まで7手詰", "White wins (no legal move)"),
            ("まで7手で不詰", "Draw (no mate)"),
            ("まで90手で千日手", "Draw (repetition)"),
        ] {
            assert_eq!(
                Terminal::from_summary(text, &[None, Some("乙".to_owned())])
                    .unwrap()
                    .ending(Color::Black)
                    .unwrap()
                    .to_string(),
                expected
            );
        }
    }
}
