//! A player, from the keys and values that describe it.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::formation::Formations;
use super::limit::{Limit, parse_time};
use super::{EngineSpec, ListFile, Player, SetupSource};
use crate::rules::Variant;
use crate::text::split_words;
use crate::types::excerpt;

const DEFAULT_LIMIT: Limit =
    Limit { movetime: Some(100), nodes: None, depth: None, time: None, increment: None, byoyomi: None };

/// A key and its value.
pub(crate) type Setting = (String, String);

/// The players of games of `variants`. Each one's `own` settings override the `shared` ones.
pub(crate) fn players(shared: &[Setting], own: &[&[Setting]], variants: &[Variant]) -> Result<Vec<Player>> {
    let shared = Draft::default().with(shared)?;
    let build = |(settings, number): (&&[Setting], usize)| {
        let player = shared.clone().with(settings).and_then(|draft| draft.finish(number, variants));
        player.with_context(|| format!("player {number}"))
    };
    own.iter().zip(1..).map(build).collect()
}

/// A key with two values is a slip, such as `--player2` typed for both players.
fn check_repeats(settings: &[Setting]) -> Result<()> {
    let mut values = HashMap::new();
    for (key, value) in settings {
        if let Some(earlier) = values.insert(key.to_lowercase(), value).filter(|&earlier| earlier != value) {
            bail!("{} is given twice, as '{}' and as '{}'", excerpt(key), excerpt(earlier), excerpt(value));
        }
    }
    Ok(())
}

/// A player as far as it has been described.
#[derive(Clone, Default)]
struct Draft {
    name: String,
    ponder: bool,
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
        check_repeats(settings)?;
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
                None if key == "ponder" => {
                    value.parse().map(|ponder| self.ponder = ponder).ok().context("expected true or false")
                }
                None => self.play.set(key, value),
            }
            .with_context(|| format!("{}={}", excerpt(key), excerpt(value)))?;
        }
        self.play.limit = self.play.limit.or(inherited.0);
        self.setup.limit = self.setup.limit.or(inherited.1);
        Ok(self)
    }

    fn finish(self, number: usize, variants: &[Variant]) -> Result<Player> {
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
            number,
            ponder: self.ponder,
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
    let words = if Path::new(text).is_file() { vec![text.to_owned()] } else { split_words(text)? };
    ensure!(!words.is_empty(), "the command is empty");
    Ok(words)
}

fn parse_count(text: &str) -> Result<u64> {
    const HIGHEST: u64 = 1_000_000_000_000;
    let count = text.parse().ok().filter(|count| (1..=HIGHEST).contains(count));
    count.with_context(|| format!("expected a whole number from 1 to {HIGHEST}"))
}
