//! The flags that describe the two players.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::arena::{EngineSpec, Formations, Limit, ListFile, Player, SetupSource};
use crate::cli::args::parse_time;
use crate::rules::Variant;
use crate::types::excerpt;

pub(super) const KEYS_HELP: &str = "\
Keys of --player1, --player2 and --both:
  engine=COMMAND      A USI engine with its arguments [default: self, this program]
  dir=DIR             The engine's working directory
  name=NAME           The name in records and results
  option.NAME=VALUE   A USI option
  nodes= depth= movetime= time= increment= byoyomi=
                      Limits, which replace all the shared ones
  setup=SOURCE        own, random or standard (the standard array)
  formation=TEXT      Black's ranks as in an SFEN, or its set-up moves
  formations=FILE     One formation a line, drawn at random
  setup.KEY=VALUE     Another engine, dir, option or limit for the set-up moves

A TIME is in milliseconds, or has a unit: 100ms, 1.5s, 10m.";

const DEFAULT_LIMIT: Limit =
    Limit { movetime: Some(100), nodes: None, depth: None, time: None, increment: None, byoyomi: None };

type Setting = (String, String);

#[derive(Args)]
#[command(next_help_heading = "Players")]
pub(super) struct PlayerArgs {
    /// The first player, whose results are shown (keys below)
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    player1: Vec<Setting>,
    /// The second player
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    player2: Vec<Setting>,
    /// Keys for both players
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    both: Vec<Setting>,
    /// A USI option for both players
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    option: Vec<Setting>,
    /// Who makes both set-ups: own, random or standard [default: own]
    #[arg(long, value_name = "SOURCE")]
    setup: Option<String>,
    /// Nodes a move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// Depth a move
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Time a move [default, with no other limit: 100]
    #[arg(long, value_name = "TIME")]
    movetime: Option<String>,
    /// Main time for a game
    #[arg(long, value_name = "TIME")]
    time: Option<String>,
    /// Time added for each move
    #[arg(long, value_name = "TIME")]
    increment: Option<String>,
    /// Time for each move once the main time is spent
    #[arg(long, value_name = "TIME")]
    byoyomi: Option<String>,
}

impl PlayerArgs {
    pub fn players(&self, variants: &[Variant]) -> Result<[Player; 2]> {
        let shared = Draft::default().with(&self.shared_settings())?;
        let build = |settings| shared.clone().with(settings)?.finish(variants);
        Ok([build(&self.player1).context("player 1")?, build(&self.player2).context("player 2")?])
    }

    /// The shared flags are short for keys of `--both`.
    fn shared_settings(&self) -> Vec<Setting> {
        let flags = [
            ("setup", &self.setup),
            ("nodes", &self.nodes),
            ("depth", &self.depth),
            ("movetime", &self.movetime),
            ("time", &self.time),
            ("increment", &self.increment),
            ("byoyomi", &self.byoyomi),
        ];
        let flags = flags.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value.clone()?)));
        let options = self.option.iter().map(|(name, value)| (format!("option.{name}"), value.clone()));
        flags.chain(options).chain(self.both.iter().cloned()).collect()
    }
}

fn parse_setting(text: &str) -> Result<Setting> {
    // A line break in an option would reach the engine as a command.
    ensure!(!text.contains(char::is_control), "control characters are not allowed");
    let (key, value) = text.split_once('=').context("there is no '='")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

/// A player as far as it has been described.
#[derive(Clone, Default)]
struct Draft {
    name: String,
    play: Search,
    setup: Search,
    /// The key and value that name a source other than an engine.
    source: Option<Setting>,
}

/// An engine and its limit.
#[derive(Clone, Default, PartialEq)]
struct Search {
    engine: EngineSpec,
    is_named: bool,
    limit: Option<Limit>,
}

impl Draft {
    /// Lays `settings` over the draft. Limits, and the source of the set-up, are replaced as a whole.
    fn with(mut self, settings: &[Setting]) -> Result<Draft> {
        let is_source = |key: &str| matches!(key, "setup" | "formation" | "formations");
        let sources: Vec<&Setting> = settings.iter().filter(|(key, _)| is_source(key)).collect();
        let has_setup_keys = settings.iter().any(|(key, _)| key.starts_with("setup."));
        let scripted = sources.first().copied().filter(|(key, value)| key != "setup" || value != "own");
        ensure!(
            sources.len() <= 1 && !(has_setup_keys && scripted.is_some()),
            "a set-up has one source: setup=, formation=, formations= or the setup.KEY= keys"
        );
        if !sources.is_empty() {
            self.setup = Search::default();
        }
        if !sources.is_empty() || has_setup_keys {
            self.source = scripted.cloned();
        }

        let inherited = (self.play.limit.take(), self.setup.limit.take());
        for (key, value) in settings.iter().filter(|(key, _)| !is_source(key)) {
            match key.strip_prefix("setup.") {
                Some(key) => self.setup.set(key, value),
                None if key == "name" => {
                    value.clone_into(&mut self.name);
                    Ok(())
                }
                None => self.play.set(key, value),
            }
            .with_context(|| format!("{}={}", excerpt(key), excerpt(value)))?;
        }
        self.play.limit = self.play.limit.or(inherited.0);
        self.setup.limit = self.setup.limit.or(inherited.1);
        Ok(self)
    }

    fn finish(self, variants: &[Variant]) -> Result<Player> {
        self.play.limit.iter().chain(&self.setup.limit).try_for_each(check_limit)?;
        let formations = |list| Formations::new(&list, variants).map(SetupSource::Formations);
        let setup = match self.source.as_ref().map(|(key, value)| (key.as_str(), value.as_str())) {
            None => SetupSource::Search { engine: self.setup_engine(), limit: self.setup.limit },
            Some(("setup", "random")) => SetupSource::Random,
            Some(("formations", path)) => formations(ListFile::read(Path::new(path))?)?,
            Some((key @ "formation", text) | (key, text @ "standard")) => {
                formations(ListFile::new(format!("{key}={}", excerpt(text)), text))?
            }
            Some((_, other)) => bail!("the set-up is own, random or standard, not '{}'", excerpt(other)),
        };
        Ok(Player {
            name: self.name,
            engine: self.play.engine,
            limit: self.play.limit.unwrap_or(DEFAULT_LIMIT),
            setup,
        })
    }

    /// Unless another is named, it is a second copy of the player's engine with the changes given.
    fn setup_engine(&self) -> Option<EngineSpec> {
        let changes = self.setup.engine.clone();
        if self.setup.is_named {
            return Some(changes);
        }
        (changes != EngineSpec::default()).then(|| {
            let mut engine = self.play.engine.clone();
            changes.options.iter().for_each(|(name, value)| set_option(&mut engine, name, value));
            EngineSpec { dir: changes.dir.or(engine.dir), ..engine }
        })
    }
}

impl Search {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "engine" => (self.engine.command, self.is_named) = (parse_command(value)?, true),
            "dir" => {
                ensure!(Path::new(value).is_dir(), "there is no such directory");
                self.engine.dir = Some(value.into());
            }
            "nodes" => self.limit.get_or_insert_default().nodes = Some(parse_count(value)?),
            "depth" => self.limit.get_or_insert_default().depth = Some(parse_count(value)?),
            "movetime" => self.limit.get_or_insert_default().movetime = Some(parse_time(value)?),
            "time" => self.limit.get_or_insert_default().time = Some(parse_time(value)?),
            "increment" => self.limit.get_or_insert_default().increment = Some(parse_time(value)?),
            "byoyomi" => self.limit.get_or_insert_default().byoyomi = Some(parse_time(value)?),
            _ => {
                let name = key.strip_prefix("option.");
                let name = name.context("unknown key (see --help); a USI option is option.NAME=VALUE")?;
                set_option(&mut self.engine, name, value);
            }
        }
        Ok(())
    }
}

fn set_option(engine: &mut EngineSpec, name: &str, value: &str) {
    engine.options.retain(|earlier, _| !earlier.eq_ignore_ascii_case(name));
    engine.options.insert(name.to_owned(), value.to_owned());
}

fn check_limit(limit: &Limit) -> Result<()> {
    ensure!(limit.increment.is_none() || limit.byoyomi.is_none(), "USI has increment or byoyomi, not both");
    let on_clock = [limit.time, limit.increment, limit.byoyomi].into_iter().flatten().max();
    ensure!(on_clock != Some(0) && limit.movetime != Some(0), "the limit leaves no time for a move");
    Ok(())
}

/// Splits words as a shell does, but runs none. The path of a file needs no quotes.
fn parse_command(text: &str) -> Result<Vec<String>> {
    if text == "self" {
        return Ok(Vec::new());
    }
    let words = if Path::new(text).is_file() { vec![text.to_owned()] } else { shell_words::split(text)? };
    ensure!(!words.is_empty(), "the command is empty");
    Ok(words)
}

fn parse_count(text: &str) -> Result<u64> {
    const HIGHEST: u64 = 1_000_000_000_000;
    let count = text.parse().ok().filter(|count| (1..=HIGHEST).contains(count));
    count.with_context(|| format!("expected a whole number from 1 to {HIGHEST}"))
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use serde_json::{Value, json};

    use super::*;

    fn players(line: &str) -> Result<Value> {
        #[derive(Parser)]
        struct Line {
            #[command(flatten)]
            players: PlayerArgs,
        }
        let line = Line::try_parse_from(shell_words::split(&format!("match {line}"))?)?;
        Ok(serde_json::to_value(line.players.players(&[Variant::Fuseki])?)?)
    }

    #[test]
    fn a_players_keys_replace_the_shared_ones() {
        let line = "--time 1m --increment 0.5s --setup random --option Threads=1 --option USI_Hash=4 \
                    --player2 nodes=10 option.threads=2 setup.movetime=100 setup.option.SetupVariety=50";
        let players = players(line).unwrap();
        assert_eq!(players[0]["limit"], json!({ "time": 60_000, "increment": 500 }));
        assert_eq!(players[0]["setup"], "random");
        assert_eq!(players[1]["limit"], json!({ "nodes": 10 }));
        let setup = &players[1]["setup"]["search"];
        assert_eq!(setup["limit"], json!({ "movetime": 100 }));
        assert_eq!(
            setup["engine"]["options"],
            json!({ "threads": "2", "USI_Hash": "4", "SetupVariety": "50" })
        );
    }

    #[test]
    fn mistakes_are_named() {
        for (line, cause) in [
            ("--player1 Threads=2", "option.NAME=VALUE"),
            ("--player2 setup=random setup.nodes=5", "one source"),
            ("--setup best", "not 'best'"),
            ("--movetime 0.5", "1.5s"),
            ("--nodes 0", "from 1"),
            ("--time 0", "no time"),
            ("--byoyomi 1s --increment 1s", "not both"),
            ("--option 'EvalFile=a\nquit'", "control characters"),
        ] {
            let error = format!("{:#}", players(line).unwrap_err());
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
