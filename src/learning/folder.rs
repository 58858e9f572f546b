//! The learner's folder: what lies where, what comes in, and what is deleted for room.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::training::data::Contents;

pub(super) struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Folder {
        Folder(path.into())
    }

    pub fn create(&self) -> anyhow::Result<()> {
        for path in [self.games(), self.inbox()] {
            fs::create_dir_all(&path).with_context(|| format!("cannot make {}", path.display()))?;
        }
        Ok(())
    }

    pub fn ledger(&self) -> PathBuf {
        self.0.join("ledger.json")
    }

    pub fn best(&self) -> PathBuf {
        self.0.join("best.nnue")
    }

    /// The candidate before its far-sighted training.
    pub fn draft(&self) -> PathBuf {
        self.0.join("draft.nnue")
    }

    pub fn candidate(&self) -> PathBuf {
        self.0.join("candidate.nnue")
    }

    fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    fn inbox(&self) -> PathBuf {
        self.0.join("inbox")
    }

    /// A file of the games that are new in `round`.
    pub fn data(&self, round: u32, name: &str) -> PathBuf {
        self.games().join(format!("{round:05}-{name}.kgd"))
    }

    /// Every such file with its round, the oldest first.
    pub fn all_data(&self) -> anyhow::Result<Vec<(u32, PathBuf)>> {
        let round =
            |path: &Path| path.file_name()?.to_str()?.strip_suffix(".kgd")?.split_once('-')?.0.parse().ok();
        let mut files: Vec<_> =
            list(&self.games())?.into_iter().filter_map(|path| Some((round(&path)?, path))).collect();
        files.sort();
        Ok(files)
    }

    /// Moves the games in the inbox to `round`. Says what became of each file.
    pub fn take_shards(&self, round: u32) -> anyhow::Result<Vec<String>> {
        let mut notes = Vec::new();
        for path in
            list(&self.inbox())?.into_iter().filter(|path| path.extension().is_some_and(|it| it == "kgd"))
        {
            notes.push(match self.take_shard(&path, round) {
                Ok(note) => format!("{}: {note}", path.display()),
                Err(error) => format!("{error:#}; it stays in the inbox"),
            });
        }
        Ok(notes)
    }

    fn take_shard(&self, path: &Path, round: u32) -> anyhow::Result<String> {
        let games = Contents::read_finished(path)?.games.len();
        // Named by its content, so that a shard that is sent twice counts once.
        let name = format!("shard-{:08x}", crc32fast::hash(&fs::read(path)?));
        let is_same = |(_, known): &(u32, PathBuf)| known.to_string_lossy().ends_with(&format!("{name}.kgd"));
        if self.all_data()?.iter().any(is_same) {
            fs::remove_file(path)?;
            return Ok("these games were taken in before".into());
        }
        fs::rename(path, self.data(round, &name))?;
        Ok(format!("took in {games} games"))
    }

    /// Deletes the oldest games, up to those of `round`, until all the folder's games fit in `bytes`.
    pub fn make_room(&self, round: u32, bytes: u64) -> anyhow::Result<()> {
        let mut used = 0;
        for (its_round, path) in self.all_data()?.into_iter().rev() {
            used += path.metadata()?.len();
            if used > bytes && its_round < round {
                fs::remove_file(&path).with_context(|| format!("cannot delete {}", path.display()))?;
            }
        }
        Ok(())
    }
}

fn list(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    paths.with_context(|| format!("cannot read {}", folder.display()))
}
