//! Searching a position, or every position of a game.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::examiner::Examiner;
use super::review::{Assessment, Review};
use super::second_look;
use super::stop::Stop;
use crate::config::{Config, Settings};
use crate::engine::Engine;
use crate::game::{Game, Reason};
use crate::search::{Limits, Report};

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

/// How far the review of a game has come.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    pub done: usize,
    /// The game's moves. Once they are done, the suspected mistakes come on top.
    pub total: usize,
    /// The moves so far. A move has a judgement only once its second search is done.
    pub review: &'a Review,
}

/// Engines, and how long they search.
pub(crate) struct Analyst {
    first: Examiner,
    /// For suspected mistakes: one for each thread.
    second: Vec<Examiner>,
    settings: Settings,
}

impl Analyst {
    pub fn new(config: &Config, effort: &Effort, subject: Subject) -> anyhow::Result<Analyst> {
        let (settings, (time, lines)) = (config.settings(), subject.defaults());
        let engine = |threads, megabytes| -> anyhow::Result<Engine> {
            let mut engine = config.engine()?;
            effort.eval_file.iter().try_for_each(|path| engine.load_network(Some(path)))?;
            engine.set_threads(threads)?;
            engine.set_hash_size(megabytes)?;
            engine.set_multi_pv(effort.lines.unwrap_or(lines));
            // One thread and a depth or node limit then give the same analysis every time.
            engine.set_seed(settings.seed.max(1));
            engine.set_setup_variety(0);
            engine.prepare()?;
            Ok(engine)
        };
        let Effort { depth, nodes, .. } = *effort;
        let move_time = effort.time.or((depth.is_none() && nodes.is_none()).then_some(time));
        let limits = Limits { move_time, depth, nodes, ..Limits::default() };
        let threads = effort.threads.unwrap_or(settings.threads);
        // More engines than processors would only take memory.
        let second_count = match subject {
            Subject::Position => 0,
            Subject::Game => threads.min(thread::available_parallelism().map_or(1, usize::from)),
        };
        let second = (0..second_count).map(|_| {
            let engine = engine(1, second_look::HASH_MEGABYTES)?;
            Ok(Examiner { engine, limits: second_look::limits(&limits, second_count) })
        });
        let second = second.collect::<anyhow::Result<_>>()?;
        let engine = engine(threads, effort.hash_megabytes.unwrap_or(settings.hash_megabytes))?;
        Ok(Analyst { first: Examiner { engine, limits }, second, settings })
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
        self.assess_until(game, &Stop::default(), on_report)
    }

    /// As [`Analyst::assess`], with the lines so far if it is stopped.
    pub fn assess_until(
        &mut self,
        game: &Game,
        stop: &Stop,
        on_report: impl FnMut(&Report) + Send,
    ) -> Assessment {
        self.first.assess(game, stop, on_report)
    }

    /// Judges every move. Only an analyst for [`Subject::Game`] names mistakes.
    pub fn review(&mut self, game: &Game, on_progress: impl FnMut(Progress<'_>)) -> Review {
        self.review_until(game, &Stop::default(), on_progress).expect("nobody else can stop it")
    }

    /// As [`Analyst::review`], or `None` if it is stopped.
    pub fn review_until(
        &mut self,
        game: &Game,
        stop: &Stop,
        mut on_progress: impl FnMut(Progress<'_>),
    ) -> Option<Review> {
        // What one game of a folder leaves in the table must not colour the next.
        self.first.engine.new_game();
        let (mut so_far, mut done, mut total) = (game.truncated(0), 0, game.moves().len());
        let mut review =
            Review { assessments: vec![self.assess_until(&so_far, stop, |_| {})], verdicts: Vec::new() };
        for &mv in game.moves() {
            review.verdicts.push(self.first.judge(&so_far, &review.assessments[done].lines, mv, stop));
            so_far.play_legal(mv);
            review.assessments.push(self.assess_until(&so_far, stop, |_| {}));
            if stop.is_stopped() {
                return None;
            }
            done += 1;
            on_progress(Progress { done, total, review: &review });
        }
        let suspects = second_look::suspects(&review);
        total += suspects.len();
        second_look::examine(&mut self.second, game, &suspects, stop, |index, assessment, verdict| {
            (review.assessments[index], review.verdicts[index]) = (assessment, verdict);
            done += 1;
            on_progress(Progress { done, total, review: &review });
        });
        (!stop.is_stopped()).then_some(review)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Variant;
    use crate::types::Color;

    /// Black leaves the bishop to be taken for nothing.
    fn game() -> Game {
        let line = "startpos moves 7g7f 3c3d 7i6h 2b8h+ 2g2f";
        Game::from_position_line(line, Variant::Standard, Color::Black).unwrap()
    }

    fn analyst(effort: Effort) -> Analyst {
        Analyst::new(&Config::default(), &Effort { hash_megabytes: Some(1), ..effort }, Subject::Game)
            .unwrap()
    }

    #[test]
    fn a_mistake_is_named_only_by_a_deeper_search_that_repeats() {
        let review = |threads| {
            let effort = Effort { nodes: Some(2000), threads: Some(threads), ..Effort::default() };
            analyst(effort).review(&game(), |Progress { done, review, .. }| {
                assert!(done > 5 || review.verdicts.iter().all(|verdict| verdict.judgement().is_none()));
            })
        };
        let (one, two) = (review(1), review(2));
        assert!(one.verdicts[2].judgement().is_some());
        assert!(one.assessments[2].lines[0].nodes >= 8000);
        assert_eq!(one.verdicts[2].loss(), two.verdicts[2].loss());
    }

    #[test]
    fn a_stop_ends_a_search_that_would_take_days() {
        let (mut analyst, stop) = (analyst(Effort { depth: Some(90), ..Effort::default() }), Stop::default());
        assert!(!analyst.assess_until(&game(), &stop, |_| stop.stop()).lines.is_empty());
        assert!(analyst.review_until(&game(), &stop, |_| {}).is_none());
    }
}
