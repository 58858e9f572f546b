//! A search with its own tables, as self-play uses it.

use std::collections::TryReserveError;
use std::sync::Arc;
use std::time::Duration;

use crate::eval::nnue::Network;
use crate::game::Game;
use crate::search::{Budget, Context, Control, Limits, Searcher, Table, Tuning, Worker};

/// One thread's means of playing.
pub(crate) struct Player {
    worker: Worker,
    table: Table,
}

impl Player {
    /// For searches of about `nodes` nodes.
    pub fn new(network: Option<Arc<Network>>, nodes: u64) -> Result<Player, TryReserveError> {
        // Small enough to stay in the CPU's cache at low node counts.
        let megabytes = (nodes / 4000).clamp(1, 256) as usize;
        Ok(Player { worker: Worker::new(network), table: Table::new(megabytes)? })
    }

    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.worker.tuning = tuning;
    }

    pub(super) fn forget(&mut self) {
        self.worker.forget();
        self.table.clear();
    }

    pub(super) fn with_context<T>(
        &mut self,
        game: &Game,
        nodes: Option<u64>,
        work: impl FnOnce(Context, &mut Worker) -> T,
    ) -> T {
        self.table.begin_search();
        let budget =
            Budget::new(game, &Limits { nodes, ..Limits::default() }, &Control::new(), Duration::ZERO);
        work(Context { game, table: &self.table, budget: &budget }, &mut self.worker)
    }

    pub fn with_searcher<T>(
        &mut self,
        game: &Game,
        nodes: Option<u64>,
        work: impl FnOnce(&mut Searcher) -> T,
    ) -> T {
        self.with_context(game, nodes, |context, worker| work(&mut Searcher::new(context, worker)))
    }
}
