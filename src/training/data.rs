//! The training data format, which `docs/training.md` describes: whole games, four bytes a position.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::played::PlayedGame;
use crate::file::is_held_elsewhere;

const MAGIC: &[u8; 8] = b"KOMADATA";
/// Every game of an earlier version is also one of this.
const FORMAT_VERSION: u32 = 3;
const HEADER_BYTES: usize = 12;
/// A game's length and checksum.
const PREFIX_BYTES: usize = 6;

#[derive(Debug, thiserror::Error)]
#[error("{path}: {fault}")]
pub(crate) struct DataError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not Komagumi training data")]
    Foreign,
    #[error("format version {0}, but this Komagumi reads only versions up to {FORMAT_VERSION}")]
    Version(u32),
    #[error("another run is writing to it")]
    Busy,
}

/// All that can be read of a file.
#[derive(Default)]
pub(crate) struct Contents {
    pub games: Vec<PlayedGame>,
    /// One for each stretch of bytes that is no game.
    pub warnings: Vec<String>,
    /// Where the last game starts, if the end of the file cuts it off, as a kill may.
    cut: Option<usize>,
}

impl Contents {
    pub fn read(path: &Path) -> Result<Contents, DataError> {
        let read = fs::read(path).map_err(Fault::Io).and_then(|bytes| Contents::parse(&bytes, path));
        read.map_err(|fault| DataError { path: path.into(), fault })
    }

    /// The same, unless a run is still adding to the file.
    pub fn read_finished(path: &Path) -> Result<Contents, DataError> {
        if File::open(path).is_ok_and(|file| is_held_elsewhere(&file)) {
            return Err(DataError { path: path.into(), fault: Fault::Busy });
        }
        Contents::read(path)
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<Contents, Fault> {
        let (&[ref magic @ .., a, b, c, d], _) =
            bytes.split_first_chunk::<HEADER_BYTES>().ok_or(Fault::Foreign)?;
        let mut contents = Contents::default();
        let mut warn = |text: String| contents.warnings.push(format!("{}: {text}", path.display()));
        match u32::from_le_bytes([a, b, c, d]) {
            1..=FORMAT_VERSION if magic == MAGIC => {}
            // No version is this large.
            version @ 1..256 if magic == MAGIC => return Err(Fault::Version(version)),
            _ if game_at(bytes, HEADER_BYTES).is_some() => warn("the header is damaged".into()),
            _ => return Err(Fault::Foreign),
        }
        let mut offset = HEADER_BYTES;
        while offset < bytes.len() {
            // A damaged length says nothing of where the next game starts, so every byte is tried.
            let next = (offset..bytes.len()).find_map(|start| Some((start, game_at(bytes, start)?)));
            let start = next.as_ref().map_or(bytes.len(), |&(start, _)| start);
            if next.is_none() && body_at(bytes, offset).is_none() {
                warn(format!("the last game, at byte {offset}, is cut off and left out"));
                contents.cut = Some(offset);
            } else if start > offset {
                warn(format!("bytes {offset} to {} are damaged, and their games are left out", start - 1));
            }
            let Some((_, (game, end))) = next else { break };
            contents.games.push(game);
            offset = end;
        }
        Ok(contents)
    }

    /// Those that have a score.
    pub fn positions(&self) -> u64 {
        self.games.iter().map(|game| (game.moves.len() + game.detours.len()) as u64).sum()
    }
}

/// The checksum and the body that a game starting at `offset` would have.
fn body_at(bytes: &[u8], offset: usize) -> Option<([u8; 4], &[u8])> {
    let (&[low, high, checksum @ ..], rest) = bytes[offset..].split_first_chunk::<PREFIX_BYTES>()?;
    Some((checksum, rest.get(..u16::from_le_bytes([low, high]).into())?))
}

/// The game that starts at `offset`, and where it ends.
fn game_at(bytes: &[u8], offset: usize) -> Option<(PlayedGame, usize)> {
    let (checksum, body) = body_at(bytes, offset)?;
    let is_whole = PlayedGame::may_start(body) && crc32fast::hash(body).to_le_bytes() == checksum;
    Some((is_whole.then(|| PlayedGame::decode(body))??, offset + PREFIX_BYTES + body.len()))
}

/// Appends games to a file, each in one write.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Creates the file, or continues after the games that it holds. Damage stays as it is.
    pub fn open(path: &Path) -> Result<(Writer, Contents), DataError> {
        let open = || {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if is_held_elsewhere(&file) {
                return Err(Fault::Busy);
            }
            let mut bytes = Vec::new();
            (&file).take(file.metadata()?.len()).read_to_end(&mut bytes)?;
            let contents =
                if bytes.is_empty() { Contents::default() } else { Contents::parse(&bytes, path)? };
            if let Some(cut) = contents.cut {
                file.set_len(cut as u64)?;
            }
            file.rewind()?;
            file.write_all(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())?;
            file.seek(SeekFrom::End(0))?;
            Ok((Writer { path: path.into(), file }, contents))
        };
        open().map_err(|fault| DataError { path: path.into(), fault })
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<(), DataError> {
        let body = game.encode();
        let length = u16::try_from(body.len()).expect("self-play has a move limit");
        let bytes = [&length.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat();
        self.file
            .write_all(&bytes)
            .map_err(|error| DataError { path: self.path.clone(), fault: error.into() })
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // Only a power cut needs this, and some files cannot be synced.
        let _ = self.file.sync_data();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &[u8] = include_bytes!("../../tests/stored/version-1.kgd");

    #[test]
    fn any_damaged_byte_costs_at_most_its_game_and_is_reported() {
        let whole = Contents::parse(STORED, Path::new("data")).unwrap();
        assert!(whole.games.len() > 2 && whole.warnings.is_empty());
        for index in 0..STORED.len() {
            let mut bytes = STORED.to_vec();
            bytes[index] ^= 0x41;
            match Contents::parse(&bytes, Path::new("data")) {
                // The version's first byte cannot be told from a newer one.
                Err(fault) => assert!(index == MAGIC.len() && matches!(fault, Fault::Version(_))),
                Ok(read) => {
                    assert_eq!(read.warnings.len(), 1, "byte {index}");
                    assert_eq!(read.games.len(), whole.games.len() - usize::from(index >= HEADER_BYTES));
                    assert!(read.games.iter().all(|game| whole.games.contains(game)));
                }
            }
        }
    }
}
