//! The search threads.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::eval::nnue::Network;
use crate::search::{Context, Line, Role, Searcher, Worker};
use crate::setup;

type OnLine<'a> = &'a mut (dyn FnMut(usize, &Line) + Send);

pub(super) struct Threads {
    pool: ThreadPool,
    workers: Vec<Worker>,
    plans: setup::Plans,
}

impl Threads {
    pub fn new(count: usize, network: Option<Arc<Network>>) -> Result<Threads, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(Worker::STACK_BYTES).build()?;
        Ok(Threads {
            pool,
            plans: setup::Plans::default(),
            workers: (0..count).map(|_| Worker::new(network.clone())).collect(),
        })
    }

    pub fn forget(&mut self) {
        self.workers.iter_mut().for_each(Worker::forget);
        self.plans = setup::Plans::default();
    }

    /// Lazy SMP: every thread searches the same position, and they help each other only through
    /// the table. The first one reports, and its result stands unless another has a better one.
    pub fn search_play(&mut self, context: Context, line_count: usize, on_line: OnLine) -> Vec<Line> {
        let (leader, helpers) = self.workers.split_first_mut().expect("there is a thread");
        let mut opinions = vec![Vec::new(); helpers.len()];
        let mut lines = self.pool.scope(|scope| {
            for (worker, opinion) in helpers.iter_mut().zip(&mut opinions) {
                scope.spawn(move |_| {
                    *opinion = Searcher::new(context, worker).deepen(line_count, Role::Helper)
                });
            }
            let lines = Searcher::new(context, leader).deepen(line_count, Role::Leader(on_line));
            context.budget.finish();
            lines
        });
        for opinion in opinions.into_iter().filter(|_| line_count == 1) {
            if opinion[0].depth >= lines[0].depth && opinion[0].value > lines[0].value {
                lines = opinion;
            }
        }
        lines
    }

    pub fn search_setup(&mut self, context: Context, request: setup::Request, on_line: OnLine) -> Vec<Line> {
        self.pool.install(|| setup::search(context, &mut self.workers, &mut self.plans, request, on_line))
    }
}
