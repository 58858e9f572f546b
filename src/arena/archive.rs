//! A folder with each game in a file of its own, for a GUI to open.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Settings;
use super::summary::names_in;
use crate::file::{check_output, write_whole};
use crate::game::Game;
use crate::position::Position;
use crate::record::jsonl::GameLine;
use crate::record::{Record, Writer, evaluation};
use crate::rules::Variant;
use crate::types::Color;

/// The most characters of a player's name in that of a file.
const NAME_LENGTH: usize = 30;

pub(crate) struct Archive {
    pub folder: PathBuf,
    pub writer: Writer,
}

impl Archive {
    /// Refuses `matches` whose games could not be written, or only over one another.
    pub(super) fn prepare<'a>(&self, matches: impl Iterator<Item = &'a Settings>) -> Result<()> {
        let (format, mut taken) = (self.writer.format(), HashSet::new());
        for settings in matches {
            for variant in settings.variants.iter().filter(|_| !format.holds_every_game()) {
                ensure!(
                    variant.plays_as(Variant::default()),
                    "{format} cannot hold {variant}; give --to jsonl"
                );
            }
            let names = settings.players().map(|player| player.name.as_str());
            let mut sample = Record::new(Game::new(Position::start(Variant::default(), Color::Black)));
            sample.names = names.map(|name| Some(name.to_owned()));
            self.writer.bytes(&sample)?;
            let path = self.path(names, 1);
            let is_new = taken.insert(path.to_string_lossy().to_lowercase());
            ensure!(is_new, "two pairings would write {}; give the players shorter names", path.display());
        }
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot create {}", self.folder.display()))?;
        check_output(&self.path(["", ""], 0), &[])
    }

    /// The file of a game between player 1 and player 2.
    pub(super) fn path(&self, players: [&str; 2], game: u32) -> PathBuf {
        let [first, second] = players.map(|name| {
            let words =
                name.split(|c: char| !c.is_alphanumeric() && c != '.').filter(|word| !word.is_empty());
            let name: Vec<char> = Vec::from_iter(words).join("-").trim_start_matches('.').chars().collect();
            // Versions and the numbers of namesakes come last.
            let cut = name.len().saturating_sub(NAME_LENGTH);
            String::from_iter(
                name.iter().take(NAME_LENGTH / 2).chain(name.iter().skip(NAME_LENGTH / 2 + cut)),
            )
        });
        self.folder.join(format!("{first}_vs_{second}_{}", self.writer.file_name(game as usize)))
    }

    /// Writes a game with its players' scores. Where the format holds no set-up, it starts after that,
    /// and a game that ended sooner has no file.
    pub(super) fn save(&self, line: &GameLine, replaces: bool) -> Result<()> {
        let entry = line.match_entry.as_ref().context("the game was not played in a match")?;
        let (path, format) = (self.path(names_in(&entry.settings), entry.game), self.writer.format());
        if !replaces && path.exists() {
            return Ok(());
        }
        let mut record = Record::parse(&line.to_string())?.remove(0);
        let record = if format.holds_every_game() {
            Some(record)
        } else {
            evaluation::comment_scores(&mut record, format);
            record.without_setup()
        };
        record.iter().try_for_each(|record| write_whole(&path, &self.writer.bytes(record)?))
    }
}
