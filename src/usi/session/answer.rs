//! The three kinds of `go`, each from its start to its one answer.

use std::time::Duration;

use anyhow::Context;

use super::Session;
use crate::config::NEVER_RESIGN;
use crate::engine::{Engine, EngineError};
use crate::game::{Game, HostedGame};
use crate::mate::{self, Goal, Request, Verdict};
use crate::movegen::MAX_PERFT_DEPTH;
use crate::position::Position;
use crate::rules::Variant;
use crate::search::{Action, Decision, Report, Score};
use crate::types::Move;
use crate::usi::go::{Go, Task};
use crate::usi::info::{Info, MateInfo};
use crate::usi::job::{Job, Length};
use crate::usi::perft;

const RESIGN: &str = "bestmove resign";
/// The only answer to `go mate` that claims nothing.
const MATE_UNKNOWN: &str = "checkmate timeout";

impl Session {
    pub(super) fn go(&mut self, go: &Go) {
        if let Some(fault) = &go.fault {
            self.output.note(format_args!("go: {fault}"));
        }
        match (go.task, self.game()) {
            (Task::Search, Some(hosted)) => self.search(&hosted, go),
            (Task::Mate(time), Some(hosted)) => self.solve_mate(&hosted.game, time),
            (Task::Perft(depth), Some(hosted)) => self.perft(hosted.game.position(), depth),
            (Task::Mate(_), None) => self.output.send(MATE_UNKNOWN),
            (Task::Search | Task::Perft(_), None) => self.refuse(go),
        }
    }

    fn job(&self, length: Length, position: &Position) -> Job {
        Job::new(length, position.side_to_move(), self.settings.pv_interval)
    }

    /// Resigns for want of a position, but no sooner than any other `bestmove` may come.
    fn refuse(&mut self, go: &Go) {
        let job =
            Job::new(Length::Timed, self.settings.first_mover, Duration::ZERO).held(go.infinite, go.ponder);
        job.run(&mut self.inbox, &mut self.output, |_, _| Ok(()));
        self.output.send(RESIGN);
    }

    fn search(&mut self, hosted: &HostedGame, go: &Go) {
        let game = &hosted.game;
        let mut limits = go.limits(game.position().side_to_move(), self.settings.nodes_limit);
        limits.search_moves = hosted.search_moves(&limits.search_moves);
        let length =
            if limits.depth.is_some() || limits.nodes.is_some() { Length::Counted } else { Length::Timed };
        // The job starts the clock, so that what `isready` was not asked to do counts against it.
        let job = self.job(length, game.position()).held(go.infinite, go.ponder);
        self.prepare();
        self.game_over = false;
        self.warn_if_unlearned(game.position().variant());
        // GUIs clear their messages when a search begins.
        hosted.remark.iter().for_each(|remark| self.output.note(remark));
        let with_winrate = self.position.is_from_fuseki_gui();
        let decision = job.run(&mut self.inbox, &mut self.output, |control, reporter| {
            prepare_with_less(&mut self.engine)?;
            let on_report = |report: &Report| {
                reporter.report(report.rank, Info { report: &for_host(report, hosted), with_winrate });
            };
            let decision = self.engine.search(game, &limits, control, on_report);
            let lines = Vec::from_iter(decision.lines.iter().map(|report| for_host(report, hosted)));
            let ponder = decision.ponder.filter(|_| lines[0].moves.len() > 1);
            Ok(Decision { lines, ponder, ..decision })
        });
        match decision {
            Some(decision) => self.announce(decision, go),
            None => self.output.send(RESIGN),
        }
    }

    fn warn_if_unlearned(&mut self, variant: Variant) {
        let unlearned = (!self.engine.knows(variant)).then_some(variant);
        if unlearned.is_some() && unlearned != self.unlearned {
            let advice = "'komagumi learn' teaches it";
            self.output.note(format_args!(
                "the network has not learned {variant}, so it plays it less well; {advice}"
            ));
        }
        self.unlearned = unlearned;
    }

    fn announce(&mut self, mut decision: Decision, go: &Go) {
        // An analysis is no game to give up.
        if !go.infinite && is_hopeless(decision.lines[0].score, self.settings.resign_value) {
            decision.action = Action::Resign;
        }
        let with_winrate = self.position.is_from_fuseki_gui();
        if decision.lines.len() > 1 {
            decision.lines.iter().for_each(|report| self.output.send(Info { report, with_winrate }));
        }
        // Hosts take the last line before `bestmove` for that move's.
        let best = decision.lines.swap_remove(0);
        let moves = if decision.action == Action::Resign { Vec::new() } else { best.moves };
        self.output.send(Info { report: &Report { moves, ..best }, with_winrate });

        match (decision.action, decision.ponder.filter(|_| self.settings.ponder)) {
            (Action::Play(mv), Some(reply)) => self.output.send(format_args!("bestmove {mv} ponder {reply}")),
            (Action::Play(mv), None) => self.output.send(format_args!("bestmove {mv}")),
            (Action::Declare, _) => self.output.send("bestmove win"),
            (Action::Resign, _) => self.output.send(RESIGN),
        }
    }

    fn solve_mate(&mut self, game: &Game, time: Option<Duration>) {
        let job = self.job(Length::Counted, game.position());
        self.apply_postponed();
        // The solver's table takes the place of the search's.
        self.engine.release_table();
        let goal = if self.settings.mate_convention { Goal::ConventionallyShortest } else { Goal::AnyMate };
        let request = Request { goal, hash_megabytes: self.settings.hash_megabytes, time };
        let solution = job.run(&mut self.inbox, &mut self.output, |control, reporter| {
            Ok(mate::solve(game, request, control, |progress| reporter.report(1, MateInfo(progress)))?)
        });
        if let Some(solution) = &solution {
            self.output.send(MateInfo(&solution.progress));
        }
        match solution.map(|solution| solution.verdict) {
            Some(Verdict::Mate(moves)) => {
                let moves: Vec<String> = moves.iter().map(Move::to_string).collect();
                self.output.send(format_args!("checkmate {}", moves.join(" ")));
            }
            Some(Verdict::NoMate) => self.output.send("checkmate nomate"),
            Some(Verdict::Unknown) | None => self.output.send(MATE_UNKNOWN),
        }
    }

    fn perft(&mut self, position: &Position, depth: u32) {
        if !(1..=MAX_PERFT_DEPTH).contains(&depth) {
            return self.output.note(format_args!("perft needs a depth from 1 to {MAX_PERFT_DEPTH}"));
        }
        let length = if perft::is_quick(position, depth) { Length::Brief } else { Length::Endless };
        let threads = self.settings.threads;
        let counts = self.job(length, position).run(&mut self.inbox, &mut self.output, |control, _| {
            perft::by_move(position, depth, threads, control)?.context("perft was stopped")
        });
        if let Some(counts) = counts {
            counts.iter().for_each(|(mv, count)| self.output.send(format_args!("{mv}: {count}")));
            let total: u64 = counts.iter().map(|&(_, count)| count).sum();
            self.output.send(format_args!("Nodes searched: {total}"));
        }
    }
}

/// A report whose line ends where the host could not replay it.
fn for_host(report: &Report, hosted: &HostedGame) -> Report {
    Report { moves: report.moves[..hosted.replayable(&report.moves)].to_vec(), ..*report }
}

/// Makes do with one thread, and then with the smallest table, if the machine refuses more.
fn prepare_with_less(engine: &mut Engine) -> Result<(), EngineError> {
    engine
        .prepare()
        .or_else(|_| engine.set_threads(1).and_then(|()| engine.prepare()))
        .or_else(|_| engine.set_hash_size(1).and_then(|()| engine.prepare()))
}

fn is_hopeless(score: Score, resign_value: u64) -> bool {
    match score {
        Score::Centipawns(value) => value < 0 && u64::from(value.unsigned_abs()) > resign_value,
        Score::Loss(_) => resign_value < NEVER_RESIGN,
        Score::Win(_) => false,
    }
}
