use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};
use rayon::ThreadPoolBuilder;

use super::args::progress_bar;
use crate::eval::nnue::Network;
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::search::Worker;
use crate::setup::repertoire::Solver;
use crate::training::player::Player;
use crate::types::Color;

/// Work out the formations with which the engine plays hidden
///
/// It prints a new src/setup/repertoire/formations.txt, which takes effect when the engine is rebuilt.
#[derive(Args)]
#[command(after_help = "Example:\n  komagumi repertoire --eval-file best.nnue > formations.txt")]
pub(super) struct Repertoire {
    /// How many counters each side seeks
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    rounds: u64,
    /// The network that judges the formations [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    eval_file: Option<PathBuf>,
    /// Decides where the search for each counter begins
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Repertoire {
    pub fn run(self) -> anyhow::Result<()> {
        let network = self.eval_file.as_deref().map_or_else(|| Ok(Network::built_in()), Network::load)?;
        let game = Game::new(Position::start(Variant::Hidden, Color::Black));
        let (mut player, mut solver) = (Player::new(Some(network), 0)?, Solver::new(self.seed));
        let bar = progress_bar(self.rounds);
        ThreadPoolBuilder::new().num_threads(1).stack_size(Worker::STACK_BYTES).build()?.install(|| {
            for _ in bar.wrap_iter(0..self.rounds) {
                player.with_searcher(&game, None, |searcher| solver.run_round(searcher));
            }
        });
        bar.finish_and_clear();
        solver.entries().iter().try_for_each(|entry| writeln!(io::stdout(), "{entry}"))?;
        Ok(writeln!(io::stderr(), "The best counters found gain {:.0} centipawns.", solver.exploitability())?)
    }
}
