use std::io::{self, Write};
use std::time::Duration;

use clap::{Args, value_parser};

use crate::engine::Engine;
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::search::{Control, Limits};
use crate::types::Color;

/// Search fixed positions of every game, and print the node count and the speed
///
/// With one thread the node count is the same on every run and every machine.
#[derive(Args)]
#[command(after_help = "Example:\n  komagumi bench")]
pub(super) struct Bench {
    /// The depth of each search
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u32).range(1..=40))]
    depth: u32,
    /// The number of threads
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Besides these, each game's start is searched.
const POSITIONS: [(Variant, &str); 9] = [
    (Variant::Standard, "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1"),
    (Variant::Standard, "lr7/3skgg1+B/2n2s1pp/p1p1ppP2/3p1np2/1PPPP4/PS1G1P2P/2GS3R1/LNK4NL w Lb2p 58"),
    (Variant::Fuseki, "p1l1n1s1p/2nppkpgr/1p1lsp1p1/2L4g1/2B2n2s/1P4P2/P3PN1L1/3BSPRPG/GKP5P w 2P 58"),
    (Variant::FreeLayout, "n4n1k1/gsg1l2r1/2p1p1ppp/p2p5/Pp3P1B1/1g2Pl1PP/SPPP1SP1L/1L1R1K3/SBGN5 b Pn 79"),
    (Variant::FreeLayout6x6, "lnsgkr/pppppp/6/6/PPPPPP/BKGSNL b - 13"),
    (Variant::KnightChoice, "lhsgkgsml/1r5b1/pppppp1pp/6p2/9/2P6/PP1PPPPPP/1B5R1/LMSGKGSHL b - 7"),
    (Variant::Hidden, "g3l2gl/4skn1n/pr1pppppp/6B2/2p6/9/PGPPPPPPP/1K2BRLGS/LN4SN1 b 2Ps 39"),
    (Variant::MaskedKing, "ln1g3nl!/1r3s1b1/1p1sppgpp/6p2/p1p5P/5P3/PPPGP1PP!1/1BG4SR/LNS2K1NL b KPp 41"),
    (Variant::ReplacementKing, "lnsgg!ksnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5K1/LNSGR!GSNL b - 3"),
];

impl Bench {
    pub fn run(self) -> anyhow::Result<()> {
        let mut engine = Engine::new();
        engine.set_seed(1);
        engine.set_hash_size(16)?;
        engine.set_threads(self.threads.into())?;
        engine.prepare()?;
        let starts = Variant::built_in().map(|variant| Ok(Position::start(variant, Color::Black)));
        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for position in starts.chain(POSITIONS.map(|(variant, sfen)| Position::from_sfen(variant, sfen))) {
            let game = Game::new(position?);
            // A set-up's depth counts all the plies to its end, so a node limit evens the work out.
            let limits =
                Limits { nodes: game.position().in_setup().then_some(100_000), ..Limits::depth(self.depth) };
            engine.new_game();
            let line = engine.search(&game, &limits, &Control::new(), |_| {}).lines.swap_remove(0);
            writeln!(io::stderr(), "{:>9} {:?}", line.nodes, game.position())?;
            nodes += line.nodes;
            elapsed += line.elapsed;
        }
        let seconds = elapsed.as_secs_f64();
        let speed = (nodes as f64 / seconds) as u64;
        let text = if self.json {
            serde_json::json!({ "nodes": nodes, "seconds": seconds, "nodes_per_second": speed }).to_string()
        } else {
            format!("Nodes searched: {nodes}\nNodes a second: {speed}")
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}
