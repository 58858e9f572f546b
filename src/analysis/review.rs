//! What an analysis finds: best lines, and a verdict on each move.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::notation::japanese;
use crate::position::Position;
use crate::record::evaluation::seen_by;
use crate::search::{Report, Score};
use crate::types::{Color, Move};

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Notation {
    /// 7g7f
    #[default]
    Usi,
    /// ▲７六歩
    #[value(alias = "ja")]
    Japanese,
}

/// A position and what the engine found in it.
#[derive(Clone, Debug)]
pub(crate) struct Assessment {
    pub position: Position,
    /// The move that led to it.
    pub previous: Option<Move>,
    /// The best first. None if the game is over.
    pub lines: Vec<Report>,
}

/// What a move was worth, beside the best one in the same position.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub mv: Move,
    /// For the mover.
    pub score: Score,
    /// The engine's line, if it begins otherwise and scores higher.
    pub better: Option<Report>,
    /// Whether it was the engine's first choice. `None` for a move that is not judged.
    agrees: Option<bool>,
    /// Whether it comes from the second, deeper search. No other names a mistake.
    is_confirmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// A whole game, judged.
#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// One for the start, then one after each move.
    pub assessments: Vec<Assessment>,
    pub verdicts: Vec<Verdict>,
}

impl Assessment {
    /// The best line's score, as `side` sees it.
    pub fn score_for(&self, side: Color) -> Option<Score> {
        self.lines.first().map(|line| seen_by(side, line.score, self.position.side_to_move()))
    }

    /// The text of each of `moves`, which are played one after the other from here.
    pub fn spell(&self, moves: &[Move], notation: Notation) -> Vec<String> {
        let (mut position, mut previous) = (self.position.clone(), self.previous);
        let mut text = |mv: Move| {
            // A line through a secret set-up may guess at placements that were made otherwise.
            if notation == Notation::Usi || !position.is_legal(mv) {
                return mv.to_string();
            }
            let text = japanese::move_text(&position, mv, previous.replace(mv));
            position.apply(mv);
            text
        };
        moves.iter().map(|&mv| text(mv)).collect()
    }
}

impl Verdict {
    pub(super) fn new(mv: Move, score: Score, best: Option<&Report>) -> Verdict {
        let better = best.filter(|best| best.moves.first() != Some(&mv) && merit(best.score) > merit(score));
        let agrees = best.map(|best| best.moves.first() == Some(&mv));
        Verdict { mv, score, better: better.cloned(), agrees, is_confirmed: false }
    }

    pub(super) fn confirmed(self) -> Verdict {
        Verdict { is_confirmed: true, ..self }
    }

    pub(super) fn is_judged(&self) -> bool {
        self.agrees.is_some()
    }

    pub fn is_first_choice(&self) -> bool {
        self.agrees == Some(true)
    }

    /// The winning chance that the move gave away, from 0 to 1.
    pub fn loss(&self) -> f64 {
        self.better.as_ref().map_or(0.0, |best| best.score.winning_chance() - self.score.winning_chance())
    }

    pub fn judgement(&self) -> Option<Judgement> {
        Judgement::ALL
            .into_iter()
            .rfind(|judgement| self.is_confirmed && self.loss() >= judgement.least_loss())
    }

    /// Whether the mover had a forced mate, and has none after this move. A slower mate is no miss.
    pub fn misses_mate(&self) -> bool {
        self.is_confirmed && self.lets_mate_slip()
    }

    pub(super) fn lets_mate_slip(&self) -> bool {
        let is_win = |score| matches!(score, Score::Win(_));
        // A win without a move is a declaration.
        self.better.as_ref().is_some_and(|best| is_win(best.score) && !best.moves.is_empty())
            && !is_win(self.score)
    }
}

/// Orders scores: a quicker win and a slower loss are better.
fn merit(score: Score) -> (i8, i64) {
    match score {
        Score::Win(plies) => (1, -i64::from(plies)),
        Score::Centipawns(value) => (0, value.into()),
        Score::Loss(plies) => (-1, plies.into()),
    }
}

impl Judgement {
    const ALL: [Judgement; 3] = [Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder];

    fn least_loss(self) -> f64 {
        match self {
            Judgement::Inaccuracy => 0.05,
            Judgement::Mistake => 0.10,
            Judgement::Blunder => 0.20,
        }
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Judgement::Inaccuracy => "?! inaccuracy",
            Judgement::Mistake => "?  mistake",
            Judgement::Blunder => "?? blunder",
        })
    }
}

impl Review {
    /// Each move's verdict, with the position in which the move was made.
    pub fn steps(&self) -> impl Iterator<Item = (&Assessment, &Verdict)> {
        self.assessments.iter().zip(&self.verdicts)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::search::Bound;

    fn verdict(best: Score, played: Score) -> Verdict {
        let line = Report {
            depth: 1,
            selective_depth: 1,
            rank: 1,
            score: best,
            bound: Bound::Exact,
            nodes: 1,
            elapsed: Duration::ZERO,
            hash_permille: 0,
            moves: vec!["2g2f".parse().unwrap()],
        };
        Verdict::new("7g7f".parse().unwrap(), played, Some(&line)).confirmed()
    }

    #[test]
    fn a_move_is_judged_by_the_winning_chance_that_it_loses() {
        let judge = |best, played| verdict(Score::Centipawns(best), Score::Centipawns(played)).judgement();
        assert_eq!(judge(0, -100), None);
        assert_eq!(judge(0, -130), Some(Judgement::Inaccuracy));
        assert_eq!(judge(0, -250), Some(Judgement::Mistake));
        assert_eq!(judge(0, -520), Some(Judgement::Blunder));
        assert_eq!(judge(4000, 3000), None, "a won game stays won");
    }

    #[test]
    fn a_mate_is_missed_even_if_the_game_stays_won_but_not_if_it_only_takes_longer() {
        let slip = verdict(Score::Win(3), Score::Centipawns(5000));
        assert!(slip.misses_mate() && slip.judgement().is_none());
        assert!(!verdict(Score::Win(3), Score::Win(9)).misses_mate());
    }

    #[test]
    fn only_a_higher_score_is_better() {
        assert!(verdict(Score::Centipawns(10), Score::Centipawns(30)).better.is_none());
        assert!(verdict(Score::Win(3), Score::Win(3)).better.is_none());
        assert!(verdict(Score::Win(3), Score::Win(7)).better.is_some());
        assert!(verdict(Score::Loss(8), Score::Loss(2)).better.is_some());
    }
}
