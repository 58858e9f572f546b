//! Sharing a list of jobs among the threads of a search.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::search::Searcher;

pub(super) struct Team<'a> {
    searchers: Vec<Searcher<'a>>,
}

impl<'a> Team<'a> {
    pub fn new(searchers: Vec<Searcher<'a>>) -> Team<'a> {
        Team { searchers }
    }

    pub fn size(&self) -> usize {
        self.searchers.len()
    }

    /// Does `work` on each job, starting them in order, and passes it the index of its thread.
    /// Returns whether all were done before the budget ran out.
    pub fn run<J>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut Searcher, usize, J) + Sync,
    ) -> bool {
        let jobs = Mutex::new(jobs);
        let next_job = || jobs.lock().expect("no thread panics").next();
        self.searchers.par_iter_mut().enumerate().for_each(|(thread, searcher)| {
            while !searcher.is_aborted()
                && let Some(job) = next_job()
            {
                work(searcher, thread, job);
            }
            searcher.book_nodes();
        });
        !self.searchers.iter().any(Searcher::is_aborted)
    }
}
