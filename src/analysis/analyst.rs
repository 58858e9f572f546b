//! Searching a position, or every position of a game.

use std::path::PathBuf;
use std::time::Duration;

use super::review::{Assessment, Review, Verdict};
use crate::config::{Config, Settings};
use crate::engine::Engine;
use crate::game::{Game, Reason};
use crate::search::{Control, Limits, Report};
use crate::types::Move;

/// How to search. What is left open comes from the configuration, or from the [`Subject`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Effort {
    pub time: Option<Duration>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub lines: Option<usize>,
    pub threads: Option<usize>,
    pub hash_megabytes: Option<usize>,
    pub eval_file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    Position,
    Game,
}

impl Subject {
    /// The time of a search that has no other limit, and the number of lines.
    fn defaults(self) -> (Duration, usize) {
        match self {
            Subject::Position => (Duration::from_secs(3), 3),
            Subject::Game => (Duration::from_millis(300), 1),
        }
    }
}

/// An engine, and how long it searches.
pub(crate) struct Analyst {
    engine: Engine,
    limits: Limits,
    settings: Settings,
}

impl Analyst {
    pub fn new(config: &Config, effort: &Effort, subject: Subject) -> anyhow::Result<Analyst> {
        let (mut engine, settings, (time, lines)) = (config.engine()?, config.settings(), subject.defaults());
        effort.eval_file.iter().try_for_each(|path| engine.load_network(Some(path)))?;
        effort.threads.iter().try_for_each(|&count| engine.set_threads(count))?;
        effort.hash_megabytes.iter().try_for_each(|&size| engine.set_hash_size(size))?;
        engine.set_multi_pv(effort.lines.unwrap_or(lines));
        // One thread and a depth or node limit then give the same analysis every time.
        engine.set_seed(settings.seed.max(1));
        engine.set_setup_variety(0);
        engine.prepare()?;
        let Effort { depth, nodes, .. } = *effort;
        let move_time = effort.time.or((depth.is_none() && nodes.is_none()).then_some(time));
        Ok(Analyst { engine, limits: Limits { move_time, depth, nodes, ..Limits::default() }, settings })
    }

    /// The game under the configured move limit and declaration rule, unless it went on past an end
    /// that they would have made.
    pub fn governed(&self, game: &Game) -> Game {
        let mut governed = game.truncated(0);
        self.settings.govern(&mut governed);
        for &mv in game.moves() {
            if governed
                .outcome()
                .is_some_and(|outcome| matches!(outcome.reason, Reason::MoveLimit | Reason::Try))
            {
                return game.clone();
            }
            governed.play_legal(mv);
        }
        governed
    }

    /// Searches the position that `game` has reached.
    pub fn assess(&mut self, game: &Game, on_report: impl FnMut(&Report) + Send) -> Assessment {
        let lines = match game.outcome() {
            Some(_) => Vec::new(),
            None => self.engine.search(game, &self.limits, &Control::new(), on_report).lines,
        };
        Assessment { position: game.position().clone(), previous: game.moves().last().copied(), lines }
    }

    /// Judges every move, and calls `on_move` after each.
    pub fn review(&mut self, game: &Game, mut on_move: impl FnMut()) -> Review {
        let (mut assessments, mut verdicts) = (Vec::new(), Vec::new());
        let mut so_far = game.truncated(0);
        for &mv in game.moves() {
            let assessment = self.assess(&so_far, |_| {});
            verdicts.push(self.judge(&so_far, &assessment.lines, mv));
            assessments.push(assessment);
            so_far.play_legal(mv);
            on_move();
        }
        assessments.push(self.assess(game, |_| {}));
        Review { assessments, verdicts }
    }

    /// A move outside the best lines gets a search of its own from the same position. The next
    /// position's score would not do: in a secret set-up, its mover knows other things.
    fn judge(&mut self, game: &Game, lines: &[Report], mv: Move) -> Verdict {
        let score = lines.iter().find(|line| line.moves.first() == Some(&mv)).map(|line| line.score);
        let score = score.unwrap_or_else(|| {
            let limits = Limits { search_moves: vec![mv], ..self.limits.clone() };
            self.engine.search(game, &limits, &Control::new(), |_| {}).lines[0].score
        });
        // A player who places both kings seeks no advantage, so no higher score is better.
        Verdict::new(mv, score, lines.first().filter(|_| !game.position().is_placers_turn()))
    }
}
