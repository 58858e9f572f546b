//! The engine as its users see it: settings in, a game in, reports and a decision out.

mod book;
mod manner;
mod skill;
#[cfg(test)]
mod tests;
mod threads;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;

use crate::eval::nnue::{LoadError, Network};
use crate::game::Game;
use crate::position::Phase;
use crate::rules::Variant;
use crate::search::value::{self, Value};
use crate::search::{Action, Budget, Context, Control, Decision, Limits, Line, Report, Table};
use crate::setup::Random;
use book::{Book, BookError};
use manner::Manner;
pub(crate) use skill::Skill;
use threads::Threads;

const DEFAULT_HASH_MEGABYTES: usize = 64;

/// Which evaluation function the engine uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Evaluation {
    #[default]
    Network,
    Handwritten,
}

/// A setting that could not be applied. It prints the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct EngineError(Failure);

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("cannot allocate a hash table of {0} MB")]
    Hash(usize),
    #[error("cannot start {0} threads: {1}")]
    Threads(usize, rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Network(LoadError),
    #[error(transparent)]
    Book(BookError),
}

/// Searches positions of every game, in the set-up and in play.
pub struct Engine {
    hash_megabytes: usize,
    thread_count: usize,
    line_count: usize,
    seed: u64,
    /// That of the game's first search, so that a weak level misjudges a position the same way throughout.
    game_seed: u64,
    move_overhead: Duration,
    manner: Manner,
    evaluation: Evaluation,
    /// `None` for the built-in one.
    network: Option<Arc<Network>>,
    /// These two are made when first needed, so that a new engine costs nothing.
    table: Option<Table>,
    threads: Option<Threads>,
    /// The game that the table and the threads have learned about, if any.
    searched: Option<Variant>,
}

impl Engine {
    /// An engine with one thread, a 64 MB hash table and the built-in network.
    pub fn new() -> Engine {
        Engine {
            hash_megabytes: DEFAULT_HASH_MEGABYTES,
            thread_count: 1,
            line_count: 1,
            seed: 0,
            game_seed: 0,
            move_overhead: Duration::ZERO,
            manner: Manner::EARNEST,
            evaluation: Evaluation::default(),
            network: None,
            table: None,
            threads: None,
            searched: None,
        }
    }

    /// Replaces the hash table if its size changes. After an error the old size stays.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<(), EngineError> {
        if megabytes != self.hash_megabytes {
            // Two large tables might not fit at once.
            self.table = None;
            self.table = Some(new_table(megabytes)?);
            self.hash_megabytes = megabytes;
        }
        Ok(())
    }

    /// Sets the number of search threads, at least one. After an error the old number stays.
    pub fn set_threads(&mut self, count: usize) -> Result<(), EngineError> {
        let count = count.max(1);
        if count != self.thread_count {
            self.threads = Some(self.new_threads(count)?);
            self.thread_count = count;
        }
        Ok(())
    }

    /// Sets how many of the best moves get a line of their own, at least one.
    pub fn set_multi_pv(&mut self, count: usize) {
        self.line_count = count.max(1);
    }

    /// With a seed other than 0, one thread and a node limit give the same moves every time.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets the time kept back from a clock for a move to reach its host.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.move_overhead = overhead;
    }

    /// Lets a set-up move be up to this much worse than the best.
    pub(crate) fn set_setup_variety(&mut self, centipawns: u32) {
        self.manner.setup_variety = variety(centipawns);
    }

    /// Lets a move of the opening, or of the book, be up to this much worse than the best.
    pub(crate) fn set_opening_variety(&mut self, centipawns: u32) {
        self.manner.opening_variety = variety(centipawns);
    }

    pub(crate) fn set_skill(&mut self, skill: Skill) {
        if skill != self.manner.skill {
            self.manner.skill = skill;
            // The table holds the other skill's judgements.
            self.new_game();
        }
    }

    /// Plays from the opening book in a file, or from none. After an error the old one stays.
    pub(crate) fn load_book(&mut self, path: Option<&Path>) -> Result<(), EngineError> {
        self.manner.book =
            path.map(Book::load).transpose().map_err(|error| EngineError(Failure::Book(error)))?;
        Ok(())
    }

    pub(crate) fn set_evaluation(&mut self, evaluation: Evaluation) {
        if evaluation != self.evaluation {
            self.evaluation = evaluation;
            self.discard_evaluators();
        }
    }

    /// Uses the network in a file, or with `None` the built-in one. After an error the old one stays.
    pub fn load_network(&mut self, path: Option<&Path>) -> Result<(), EngineError> {
        let network =
            path.map(Network::load).transpose().map_err(|error| EngineError(Failure::Network(error)))?;
        if network != self.network {
            self.network = network;
            self.discard_evaluators();
        }
        Ok(())
    }

    /// Whether the evaluation in use has learned this game. The hand-written one treats all alike.
    pub(crate) fn knows(&self, variant: Variant) -> bool {
        self.network_in_use().is_none_or(|network| network.knows(variant))
    }

    /// Allocates the table and starts the threads, which the first search would otherwise do.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        if self.threads.is_none() {
            self.threads = Some(self.new_threads(self.thread_count)?);
        }
        if self.table.is_none() {
            self.table = Some(new_table(self.hash_megabytes)?);
        }
        Ok(())
    }

    /// Forgets what earlier searches have learned.
    pub fn new_game(&mut self) {
        if self.searched.take().is_some() {
            self.table.iter_mut().for_each(Table::clear);
            self.threads.iter_mut().for_each(Threads::forget);
        }
    }

    /// Finds the best action in the game's current position, and shows its progress to `on_report`.
    ///
    /// In a secret set-up it does not look at the opponent's placements.
    ///
    /// # Panics
    /// If not even one thread and the smallest table can be had. [`Engine::prepare`] reports that
    /// as an error instead.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_report: impl FnMut(&Report) + Send,
    ) -> Decision {
        let position = game.position();
        let is_new_game = self.searched != Some(position.variant());
        if is_new_game {
            self.new_game();
            self.searched = Some(position.variant());
        }
        if self.prepare().is_err() {
            (self.hash_megabytes, self.thread_count, self.table, self.threads) = (1, 1, None, None);
            self.prepare().expect("one thread and one megabyte are available");
        }
        let (Some(table), Some(threads)) = (&mut self.table, &mut self.threads) else {
            unreachable!("just prepared")
        };
        table.begin_search();
        let seed = if self.seed == 0 { rand::random() } else { self.seed };
        let mut random = Random::seed_from_u64(seed ^ position.key());
        let request = self.manner.request(game, limits, control, self.line_count, seed);
        let from_book = self.manner.book_line(game, limits, control, self.line_count, seed, &mut random);
        let (rung, mut limits) = (self.manner.skill.rung(), limits.clone());
        if is_new_game {
            self.game_seed = seed;
        }
        threads.set_blur(rung.map(|rung| rung.blur(self.game_seed)));
        rung.inspect(|rung| rung.restrain(&mut limits, game, &mut random));
        let mut budget = Budget::new(game, &limits, control, self.move_overhead);
        if let Some(rung) = rung.filter(|_| !position.in_setup()) {
            budget.enough_nodes = rung.nodes;
        }
        let context = Context { game, table, budget: &budget };
        let mut on_line = |rank: usize, line: &Line| on_report(&context.report(rank, line));

        let (action, lines) = if let Some((action, value)) = action_without_search(game) {
            (action, vec![Line::exact(1, value, Vec::new())])
        } else {
            let lines = match from_book {
                Some(line) => vec![line],
                None if position.in_setup() => threads.search_setup(context, request, &mut on_line),
                None => threads.search_play(context, request, &mut on_line),
            };
            (Action::Play(lines[0].moves[0]), lines)
        };
        let is_secret = position.has_secrets();
        Decision {
            action,
            ponder: lines[0].moves.get(1).copied().filter(|_| !is_secret),
            lines: lines.iter().zip(1..).map(|(line, rank)| context.report(rank, line)).collect(),
        }
    }

    /// Gives back the hash table's memory until the next search needs it.
    pub(crate) fn release_table(&mut self) {
        self.table = None;
    }

    fn network_in_use(&self) -> Option<Arc<Network>> {
        (self.evaluation == Evaluation::Network)
            .then(|| self.network.clone().unwrap_or_else(Network::built_in))
    }

    fn new_threads(&self, count: usize) -> Result<Threads, EngineError> {
        Threads::new(count, self.network_in_use())
            .map_err(|error| EngineError(Failure::Threads(count, error)))
    }

    /// Also empties the table, which holds their evaluations.
    fn discard_evaluators(&mut self) {
        self.threads = None;
        self.new_game();
    }
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

fn variety(centipawns: u32) -> Value {
    centipawns.min(value::WINNING as u32 / 4) as Value
}

fn new_table(megabytes: usize) -> Result<Table, EngineError> {
    Table::new(megabytes).map_err(|_| EngineError(Failure::Hash(megabytes)))
}

fn action_without_search(game: &Game) -> Option<(Action, Value)> {
    if game.position().phase() == Phase::Exposed || game.can_declare() {
        Some((Action::Declare, value::win_in(1)))
    } else {
        let position = game.position();
        let is_lost = !position.has_legal_move() || position.is_lost_by_try(game.declaration_rule());
        is_lost.then_some((Action::Resign, value::loss_in(0)))
    }
}
