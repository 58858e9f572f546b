//! How a recorded game ended, and the words that KIF and CSA have for that.

use std::fmt;

use super::jsonl::reason;
use super::words::{csa_sign, strip_kif_side};
use crate::game::Outcome;
use crate::types::Color;

/// The result of a finished game. It prints as a sentence without the full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// As in JSON lines: see [`reason`].
    pub reason: String,
    /// What happened, when a player lost by a fault.
    pub detail: Option<String>,
}

impl Ending {
    pub fn new(winner: Option<Color>, reason: &str) -> Ending {
        Ending { winner, reason: reason.to_owned(), detail: None }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        Ending::new(outcome.winner, &outcome.reason.to_string())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins ({})", self.reason)?,
            None => write!(f, "Draw ({})", self.reason)?,
        }
        self.detail.iter().try_for_each(|detail| write!(f, ": {detail}"))
    }
}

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
const TERMINALS: [Terminal; 22] = [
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

    /// Reads a closing sentence such as まで64手で時間切れにより後手の勝ち.
    pub fn from_summary(text: &str) -> Option<Terminal> {
        let named = text.char_indices().find_map(|(index, _)| strip_kif_side(&text[index..]));
        let winner = named.and_then(|(side, rest)| {
            let lost = rest.contains(['負', '敗']);
            (lost || rest.contains('勝')).then_some(if lost { !side } else { side })
        });
        let stated = TERMINALS.into_iter().find(|terminal| text.contains(terminal.kif));
        match winner {
            Some(winner) => {
                let decisive = stated.filter(|terminal| terminal.victor != Victor::Nobody);
                Some(Terminal { victor: Victor::Side(winner), ..decisive.unwrap_or(RESIGNATION) })
            }
            None => stated,
        }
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

    pub fn is_foul(self) -> bool {
        self.reason == reason::ILLEGAL_MOVE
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_keeps_its_winner_in_both_formats() {
        let reasons = TERMINALS.map(|terminal| terminal.reason);
        for reason in reasons.into_iter().chain([reason::CRASH, "perpetual check"]) {
            for winner in [None, Some(Color::Black), Some(Color::White)] {
                for mover in Color::ALL {
                    let written = Terminal::nearest(Some(&Ending::new(winner, reason)), mover);
                    assert_eq!(Terminal::from_kif(written.kif).unwrap().winner(mover), winner);
                    assert_eq!(Terminal::from_csa(&written.csa(mover)).unwrap().winner(mover), winner);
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
            ("まで7手詰", "White wins (no legal move)"),
            ("まで7手で不詰", "Draw (no mate)"),
            ("まで90手で千日手", "Draw (repetition)"),
        ] {
            assert_eq!(
                Terminal::from_summary(text).unwrap().ending(Color::Black).unwrap().to_string(),
                expected
            );
        }
    }
}
