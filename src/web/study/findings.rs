//! What a review has found, in the form in which a study keeps it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::analysis::{self, Assessment, Judgement, Review, Verdict};
use crate::position::Position;
use crate::search::Score;
use crate::types::Move;
use crate::web::shown::{Line, Step, Worth};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::web) struct Findings {
    /// From the start, along what was the main line.
    moves: Vec<Finding>,
    /// As in the JSON of `analyse`. `None` unless the review was finished.
    pub summary: Option<Value>,
}

/// Its scores are the mover's.
#[derive(Clone, Serialize, Deserialize)]
struct Finding {
    #[serde(rename = "move")]
    mv: Move,
    score: Score,
    best: Score,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fault: Option<Fault>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Fault {
    judgement: Option<Judgement>,
    missed_mate: bool,
    depth: u32,
    better: Vec<Move>,
}

impl Findings {
    pub fn of(review: &Review, is_finished: bool) -> Findings {
        let moves = review.steps().map(|(before, verdict)| Finding::of(before, verdict)).collect();
        Findings { moves, summary: is_finished.then(|| analysis::json::summary(review)) }
    }

    pub(super) fn view(&self, start: &Position) -> Vec<Value> {
        let next = |(position, previous): &mut (Position, Option<Move>), finding: &Finding| {
            let view = position
                .is_legal(finding.mv)
                .then(|| finding.view(position, previous.replace(finding.mv)))?;
            position.apply(finding.mv);
            Some(view)
        };
        self.moves.iter().scan((start.clone(), None), next).collect()
    }
}

impl Finding {
    fn of(before: &Assessment, verdict: &Verdict) -> Finding {
        let (judgement, missed_mate) = (verdict.judgement(), verdict.misses_mate());
        let better = verdict.better.as_ref().filter(|_| judgement.is_some() || missed_mate);
        Finding {
            mv: verdict.mv,
            score: verdict.score,
            best: better.or(before.lines.first()).map_or(verdict.score, |line| line.score),
            fault: better.map(|line| Fault {
                judgement,
                missed_mate,
                depth: line.depth,
                better: line.moves.clone(),
            }),
        }
    }

    fn view(&self, before: &Position, previous: Option<Move>) -> Value {
        let (mover, fault) = (before.side_to_move(), self.fault.as_ref());
        let best = || Worth::of(self.best, mover);
        let better = |fault: &Fault| Line {
            worth: best(),
            depth: fault.depth,
            steps: Step::along(before, previous, &fault.better),
        };
        let missed_mate = match (self.best, fault) {
            (Score::Win(plies), Some(Fault { missed_mate: true, .. })) => Some(plies),
            _ => None,
        };
        json!({
            "move": self.mv,
            "before": best(),
            "worth": Worth::of(self.score, mover).after_move(),
            "loss": fault.map_or(0.0, |_| self.best.winning_chance() - self.score.winning_chance()),
            "judgement": fault.and_then(|fault| fault.judgement),
            "missedMate": missed_mate,
            "better": fault.map(better),
        })
    }
}
