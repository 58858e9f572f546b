use std::io::{self, Write};
use std::time::Instant;

use clap::{Args, value_parser};

use super::args::{parse_color, unconfigured_variant};
use crate::config::Config;
use crate::game::Game;
use crate::movegen::{MAX_PERFT_DEPTH, perft_by_move};
use crate::rules::Variant;
use crate::types::Color;

/// Count the legal move sequences from a position
#[derive(Args)]
#[command(after_help = "Example:\n  komagumi perft 3 --variant fuseki")]
pub(super) struct Perft {
    /// The length of the sequences
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MAX_PERFT_DEPTH)))]
    depth: u32,
    /// An SFEN or a USI position line
    #[arg(default_value = "startpos")]
    position: String,
    /// The game [default: standard]
    #[arg(long, value_name = "GAME")]
    variant: Option<Variant>,
    /// The side that moves first: black or white
    #[arg(long, default_value = "black", value_name = "SIDE", value_parser = parse_color)]
    first_mover: Color,
    /// The number of threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub fn run(self, config: &Config) -> anyhow::Result<()> {
        let variant = self.variant.unwrap_or_else(|| unconfigured_variant(config));
        let game = Game::from_position_line(&self.position, variant, self.first_mover)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.into()).build()?;
        let started = Instant::now();
        let counts = pool.install(|| perft_by_move(game.position(), self.depth));
        let seconds = started.elapsed().as_secs_f64();
        let nodes: u64 = counts.iter().map(|&(_, count)| count).sum();
        let speed = (nodes as f64 / seconds) as u64;

        let mut out = io::stdout().lock();
        if self.json {
            let moves: serde_json::Map<_, _> =
                counts.iter().map(|&(mv, count)| (mv.to_string(), count.into())).collect();
            let result = serde_json::json!({ "nodes": nodes, "seconds": seconds, "nodes_per_second": speed, "moves": moves });
            writeln!(out, "{result}")?;
        } else {
            for (mv, count) in counts {
                writeln!(out, "{mv}: {count}")?;
            }
            writeln!(out, "Nodes searched: {nodes}\nNodes a second: {speed}")?;
        }
        Ok(())
    }
}
