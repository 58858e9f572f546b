use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};

use super::args::{
    HandicapArg, parse_color, parse_declaration_rule, parse_positive_time, parse_time, warn_if_unlearned,
};
use super::interrupt;
use super::source::{configured_start, text_or_file, warn};
use crate::config::Config;
use crate::language::Language;
use crate::play::{Choices, Console, Session};
use crate::position::Position;
use crate::record::{self, Hints};
use crate::rules::{DeclarationRule, Variant};
use crate::table::{Level, Seating, Store, Table, Terms, Thinker, TimeControl};
use crate::types::Color;

/// The exit status that shells give a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Play in the terminal, against the engine or another person
///
/// With neither --variant nor --resume, it asks what to play. In the game, 'help' lists the commands.
#[derive(Args)]
#[command(after_help = "Examples:
  komagumi play
  komagumi play --variant hidden --side white --level 1 --kanji
  komagumi play --variant standard --skill 7 --handicap two-piece --clock 10m --byoyomi 30s
  komagumi play --resume komagumi-1.jsonl")]
pub(super) struct Play {
    /// The game
    #[arg(long, value_name = "GAME")]
    variant: Option<Variant>,
    /// The side that moves first: black or white [default: as configured]
    #[arg(long, value_name = "SIDE", value_parser = parse_color)]
    first_mover: Option<Color>,
    #[command(flatten)]
    handicap: HandicapArg,
    /// The side that you play: black, white, both (two people) or none (the engine against itself); where
    /// the sides are chosen later, placer or chooser [default: black]
    #[arg(long)]
    side: Option<Seating>,
    /// The engine's level, from 1 (beginner) to 8 (full) [default: 3]
    #[arg(long)]
    level: Option<Level>,
    /// The same in finer steps, from 1 to 20, as the option SkillLevel
    #[arg(long, value_name = "N", conflicts_with = "level", value_parser = parse_skill)]
    skill: Option<Level>,
    /// Go on from a saved game, another record file, an SFEN or a USI position line
    #[arg(long, value_name = "FILE", conflicts_with = "handicap")]
    resume: Option<String>,
    /// Draw the pieces in kanji, not letters, as they are in Japanese
    #[arg(long)]
    kanji: bool,
    /// The language of the messages: en or ja [default: the locale's on a terminal, and otherwise en]
    #[arg(long, alias = "lang")]
    language: Option<Language>,
    /// The most that the engine thinks about a move or a hint, in milliseconds or as in 1.5s
    #[arg(long, default_value_t = 3000, value_name = "MS", value_parser = parse_positive_time)]
    time: u64,
    /// Each side's main time for the play, as in 10m [default: no clock]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    clock: Option<u64>,
    /// Time added for each move
    #[arg(long, value_name = "TIME", value_parser = parse_time, conflicts_with = "byoyomi")]
    increment: Option<u64>,
    /// Time for each move once the main time is spent
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    byoyomi: Option<u64>,
    /// The declaration rule [default: as configured]
    #[arg(long, value_name = "RULE", value_parser = parse_declaration_rule)]
    entering_king_rule: Option<DeclarationRule>,
    /// The number of threads [default: as configured]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Fixes the engine's random choices
    #[arg(long)]
    seed: Option<u64>,
}

impl Play {
    pub fn run(self, config: &Config) -> Result<()> {
        let terms = Terms {
            seating: self.side,
            level: self.level.or(self.skill),
            clock: self.time_control()?,
            declaration: self.entering_king_rule,
            usual_declaration: config.settings().declaration_rule,
        };
        // Before the console, since the record may come from standard input.
        let resumed =
            self.resume.as_ref().map(|input| self.resumed_table(input, terms, config)).transpose()?;
        let interrupted = interrupt::watch()?;
        let result = self.converse(Console::new(interrupted, self.language)?, resumed, terms, config);
        if interrupted.load(Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        result
    }

    /// Takes the console, so that the terminal is left in order however the process then ends.
    fn converse(
        &self,
        console: Console,
        resumed: Option<Table>,
        terms: Terms,
        config: &Config,
    ) -> Result<()> {
        let table = resumed.map_or_else(|| self.new_table(&console, terms, config), Ok)?;
        let store = Store::new(&table, self.resume.as_ref().map(PathBuf::from));
        let mut session = Session::new(table, store, console, self.kanji);
        let played = session.run();
        if let Some(advice) = session.rescue()? {
            // With standard error closed there is nobody to tell.
            let _ = writeln!(io::stderr(), "{advice}");
        }
        played
    }

    fn time_control(&self) -> Result<Option<TimeControl>> {
        let parts = [self.clock, self.increment, self.byoyomi];
        let Some(longest) = parts.into_iter().flatten().max() else { return Ok(None) };
        ensure!(longest > 0, "the clock leaves no time for a move");
        let [main, increment, byoyomi] = parts.map(|time| u32::try_from(time.unwrap_or(0)));
        Ok(Some(TimeControl { main_ms: main?, increment_ms: increment?, byoyomi_ms: byoyomi? }))
    }

    fn thinker(&self, variant: Variant, config: &Config) -> Result<Thinker> {
        let mut engine = config.opponent()?;
        self.threads.into_iter().try_for_each(|count| engine.set_threads(count.into()))?;
        warn_if_unlearned(&engine, variant);
        let seed = self.seed.or(Some(config.settings().seed).filter(|&seed| seed != 0));
        Thinker::new(engine, Duration::from_millis(self.time), seed)
    }

    fn new_table(&self, console: &Console, terms: Terms, config: &Config) -> Result<Table> {
        let first_mover = self.first_mover.or(self.handicap.first_mover());
        let given =
            Choices { variant: self.variant, first_mover, seating: terms.seating, level: terms.level };
        let Choices { variant, first_mover, seating, level } =
            if self.variant.is_some() { given } else { given.ask(console)? };
        let variant = variant.unwrap_or_default();
        let even_start = || Position::start(variant, first_mover.unwrap_or(config.settings().first_mover));
        let start = self.handicap.start(variant)?.unwrap_or_else(even_start);
        Table::new(start, Terms { seating, level, ..terms }, self.thinker(variant, config)?)
    }

    fn resumed_table(&self, input: &str, terms: Terms, config: &Config) -> Result<Table> {
        let (text, name) = text_or_file(input)?;
        let (hints, likely) =
            (Hints { variant: self.variant, first_mover: self.first_mover }, [configured_start(config)]);
        let mut records = record::records_among(&text, hints, &likely);
        let record = records.next().context("there is no game")?.with_context(|| name.clone())?;
        ensure!(
            records.next().is_none(),
            "{name} has several games; take one out with 'komagumi convert --game'"
        );
        record.warnings.iter().for_each(|warning| warn(&format!("{name}: {warning}")));
        let thinker = self.thinker(record.game.start().variant(), config)?;
        Table::resume(record, &text, terms, thinker).context(name)
    }
}

fn parse_skill(text: &str) -> Result<Level, String> {
    format!("skill {text}").parse()
}
