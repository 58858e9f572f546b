//! The formations that a user has saved for secret set-ups.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{FORMAT, read_versioned};
use crate::file::write_whole;
use crate::rules::Variant;
use crate::text::{decode, one_line};
use crate::types::{Color, Move, Origin};
use crate::web::phrase::{Answer, Phrase};

const MAX_NAME_CHARS: usize = 60;
const MAX_FORMATIONS: usize = 1000;

/// The file is read for each use, so one that cannot be read is never replaced.
pub(in crate::web) struct Formations {
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u64,
    formations: Vec<Formation>,
}

#[derive(Serialize, Deserialize)]
struct Formation {
    game: String,
    name: String,
    /// As Black would make them.
    placements: Vec<Move>,
}

impl Formation {
    fn is(&self, variant: Variant, name: &str) -> bool {
        self.game == variant.name() && self.name == name
    }
}

impl Formations {
    pub fn open(folder: &Path, warn: impl Fn(&str)) -> Formations {
        let formations = Formations { path: folder.join("formations.json") };
        formations.read().err().iter().for_each(|error| warn(&format!("{error:#}")));
        formations
    }

    pub fn names(&self, variant: Variant) -> Vec<String> {
        let all = self.read().unwrap_or_default();
        all.into_iter().filter(|it| it.game == variant.name()).map(|it| it.name).collect()
    }

    pub fn placements(&self, variant: Variant, name: &str, side: Color) -> Answer<Vec<Move>> {
        let found = self.read()?.into_iter().find(|it| it.is(variant, name));
        let found =
            found.ok_or_else(|| Phrase::new("There is no such formation.", "その陣形はありません。"))?;
        Ok(turned(&found.placements, variant, side))
    }

    /// Replaces any of the same name.
    pub fn save(&self, variant: Variant, name: &str, side: Color, placements: &[Move]) -> Answer<()> {
        let (name, mut all) = (one_line(name.trim()), self.read()?);
        all.retain(|it| !it.is(variant, &name));
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            let english = format!("A name has 1 to {MAX_NAME_CHARS} characters.");
            return Err(Phrase::new(english, format!("名前は1～{MAX_NAME_CHARS}文字にしてください。")));
        } else if all.len() >= MAX_FORMATIONS {
            let english = format!("No more than {MAX_FORMATIONS} formations are kept.");
            return Err(Phrase::new(english, format!("保存できる陣形は{MAX_FORMATIONS}個までです。")));
        }
        all.push(Formation {
            game: variant.name().to_owned(),
            name,
            placements: turned(placements, variant, side),
        });
        Ok(self.write(all)?)
    }

    pub fn remove(&self, variant: Variant, name: &str) -> Answer<()> {
        Ok(self.write(self.read()?.into_iter().filter(|it| !it.is(variant, name)).collect())?)
    }

    fn read(&self) -> Result<Vec<Formation>> {
        let read =
            || read_versioned::<Contents>(&serde_json::from_str(&decode(&fs::read(&self.path)?, None).text)?);
        let contents = self.path.exists().then(read).transpose();
        Ok(contents
            .with_context(|| self.path.display().to_string())?
            .map(|it| it.formations)
            .unwrap_or_default())
    }

    fn write(&self, formations: Vec<Formation>) -> Result<()> {
        let text = serde_json::to_string_pretty(&Contents { format: FORMAT, formations })? + "\n";
        write_whole(&self.path, text.as_bytes())
    }
}

/// Black's placements as `side` would make them, or the other way round. The rules judge what is no
/// placement on this board.
fn turned(placements: &[Move], variant: Variant, side: Color) -> Vec<Move> {
    let geometry = &variant.rules().geometry;
    let turn = |&mv: &Move| match mv.origin() {
        Origin::Hand(kind) if geometry.squares.has(mv.to()) => {
            Move::drop(kind, geometry.as_seen_by(side, mv.to()))
        }
        _ => mv,
    };
    placements.iter().map(turn).collect()
}
