//! The search threads.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::eval::Blur;
use crate::eval::nnue::Network;
use crate::search::{Context, Line, Request, Role, Searcher, Worker, value};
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

    pub fn set_blur(&mut self, blur: Option<Blur>) {
        self.workers.iter_mut().for_each(|worker| worker.evaluator.blur = blur);
    }

    /// Lazy SMP: every thread searches the same position, and they help each other only through
    /// the table. The first one reports, and its result stands unless another has a better one.
    pub fn search_play(&mut self, context: Context, request: Request, on_line: OnLine) -> Vec<Line> {
        let (leader, helpers) = self.workers.split_first_mut().expect("there is a thread");
        // A weak level is to be as weak on any machine.
        let helpers = if leader.evaluator.blur.is_some() { &mut [] } else { helpers };
        let mut opinions = vec![Vec::new(); helpers.len()];
        let mut lines = self.pool.scope(|scope| {
            // They wait for its first line, or they could spend a small budget before anyone had a move.
            let mut waiting = helpers.iter_mut().zip(&mut opinions);
            let mut on_line = |rank, line: &Line| {
                for (worker, opinion) in &mut waiting {
                    scope.spawn(move |_| {
                        *opinion = Searcher::new(context, worker).deepen(request, Role::Helper)
                    });
                }
                on_line(rank, line);
            };
            let lines = Searcher::new(context, leader).deepen(request, Role::Leader(&mut on_line));
            context.budget.finish();
            lines
        });
        for opinion in opinions {
            if is_better_founded(&opinion, &lines) {
                lines = opinion;
            }
        }
        lines
    }

    pub fn search_setup(&mut self, context: Context, request: Request, on_line: OnLine) -> Vec<Line> {
        self.pool.install(|| setup::search(context, &mut self.workers, &mut self.plans, request, on_line))
    }
}

/// Whether a helper's lines should replace `lines`. A thread that got little of the CPU has shallow ones.
fn is_better_founded(opinion: &[Line], lines: &[Line]) -> bool {
    let depth = |lines: &[Line]| lines.iter().map(|line| line.depth).min().unwrap_or(0);
    let (theirs, ours) = (depth(opinion), depth(lines));
    let is_higher = || lines.len() == 1 && opinion[0].value > lines[0].value;
    theirs > 0 && (theirs >= ours && is_higher() || theirs > ours + 1 && !value::is_decisive(lines[0].value))
}
