//! The training data format, which `docs/training.md` describes: whole games, four bytes a position.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::rules::Variant;
use crate::types::{Color, Move};

const MAGIC: &[u8; 8] = b"KOMADATA";
const FORMAT_VERSION: u32 = 1;
const HEADER_BYTES: usize = 12;
/// A game's length and checksum.
const PREFIX_BYTES: usize = 6;

/// One game of self-play, from the start of its variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    /// The run's seed and the game's number in it, by which a run is resumed.
    pub seed: u64,
    pub number: u32,
    pub variant: Variant,
    pub first_mover: Color,
    pub winner: Option<Color>,
    /// The set-up and any random moves. They have no scores.
    pub opening: Vec<Move>,
    /// The searched moves, each with its mover's score.
    pub moves: Vec<(Move, i16)>,
}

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
    #[error("format version {0}, but this Komagumi reads only version {FORMAT_VERSION}")]
    Version(u32),
    #[error("the game at byte {0} is damaged")]
    Damaged(u64),
    #[error("another run is writing to it")]
    Busy,
}

impl PlayedGame {
    fn encode(&self) -> Vec<u8> {
        let mut body = Vec::from(self.seed.to_le_bytes());
        body.extend(self.number.to_le_bytes());
        body.extend([
            self.variant.built_in_index().expect("the game is built in"),
            self.first_mover as u8,
            self.winner.map_or(2, |color| color as u8),
        ]);
        body.push(u8::try_from(self.opening.len()).expect("an opening is short"));
        body.extend(self.opening.iter().flat_map(|mv| mv.bits().to_le_bytes()));
        body.extend(
            self.moves
                .iter()
                .flat_map(|&(mv, score)| [mv.bits().to_le_bytes(), score.to_le_bytes()])
                .flatten(),
        );
        let length = u16::try_from(body.len()).expect("self-play has a move limit");
        [&length.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    fn decode(body: &[u8]) -> Option<PlayedGame> {
        let (&seed, body) = body.split_first_chunk()?;
        let (&number, body) = body.split_first_chunk()?;
        let (&[variant, first_mover, winner, opening_length], body) = body.split_first_chunk()?;
        let (opening, moves) = body.split_at_checked(2 * usize::from(opening_length))?;
        let (moves, []) = moves.as_chunks::<4>() else { return None };
        let read_move = |bytes| Move::from_bits(u16::from_le_bytes(bytes));
        Some(PlayedGame {
            seed: u64::from_le_bytes(seed),
            number: u32::from_le_bytes(number),
            variant: Variant::all().nth(variant.into())?,
            first_mover: *Color::ALL.get(usize::from(first_mover))?,
            winner: *[Some(Color::Black), Some(Color::White), None].get(usize::from(winner))?,
            opening: opening.as_chunks().0.iter().map(|&bytes| read_move(bytes)).collect::<Option<_>>()?,
            moves: moves
                .iter()
                .map(|&[a, b, c, d]| Some((read_move([a, b])?, i16::from_le_bytes([c, d]))))
                .collect::<Option<_>>()?,
        })
    }
}

/// Reads games in order, or from remembered offsets.
pub(crate) struct Reader {
    path: PathBuf,
    file: BufReader<File>,
    offset: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Reader, DataError> {
        Reader::new(path, File::open(path).map_err(|error| failure(path, error))?)
    }

    fn new(path: &Path, file: File) -> Result<Reader, DataError> {
        let mut file = BufReader::with_capacity(1024, file);
        let mut header = [0; HEADER_BYTES];
        let is_whole = read_all(&mut file, &mut header).map_err(|error| failure(path, error))?;
        let [magic @ .., a, b, c, d] = header;
        match u32::from_le_bytes([a, b, c, d]) {
            _ if !is_whole || magic != *MAGIC => Err(failure(path, Fault::Foreign)),
            FORMAT_VERSION => Ok(Reader { path: path.into(), file, offset: HEADER_BYTES as u64 }),
            version => Err(failure(path, Fault::Version(version))),
        }
    }

    /// Where the next game starts.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The next game. One that the end of the file cuts off, as a kill may, counts as not there.
    pub fn next_game(&mut self) -> Result<Option<PlayedGame>, DataError> {
        self.read_game().map_err(|fault| failure(&self.path, fault))
    }

    pub fn game_at(&mut self, offset: u64) -> Result<PlayedGame, DataError> {
        self.offset = self.file.seek(SeekFrom::Start(offset)).map_err(|error| failure(&self.path, error))?;
        self.next_game()?.ok_or_else(|| self.damage_at(offset))
    }

    pub fn damage_at(&self, offset: u64) -> DataError {
        failure(&self.path, Fault::Damaged(offset))
    }

    fn read_game(&mut self) -> Result<Option<PlayedGame>, Fault> {
        let mut prefix = [0; PREFIX_BYTES];
        if !read_all(&mut self.file, &mut prefix)? {
            return Ok(None);
        }
        let [low, high, checksum @ ..] = prefix;
        let mut body = vec![0; u16::from_le_bytes([low, high]).into()];
        if !read_all(&mut self.file, &mut body)? {
            return Ok(None);
        }
        let game = PlayedGame::decode(&body).filter(|_| crc32fast::hash(&body).to_le_bytes() == checksum);
        let game = game.ok_or(Fault::Damaged(self.offset))?;
        self.offset += (PREFIX_BYTES + body.len()) as u64;
        Ok(Some(game))
    }
}

/// Appends games to a file, each in one write.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
}

impl Writer {
    /// Creates the file, or shows each game already in it to `on_game` and continues after the last.
    pub fn open(path: &Path, mut on_game: impl FnMut(&PlayedGame)) -> Result<Writer, DataError> {
        let mut reader = Reader::new(path, open_or_create(path).map_err(|fault| failure(path, fault))?)?;
        while let Some(game) = reader.next_game()? {
            on_game(&game);
        }
        let mut file = reader.file.into_inner();
        file.set_len(reader.offset)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .map_err(|error| failure(path, error))?;
        Ok(Writer { path: path.into(), file })
    }

    pub fn append(&mut self, game: &PlayedGame) -> Result<(), DataError> {
        self.file.write_all(&game.encode()).map_err(|error| failure(&self.path, error))
    }
}

fn open_or_create(path: &Path) -> Result<File, Fault> {
    let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // Some file systems have no locks; then nothing keeps two runs apart.
    if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
        return Err(Fault::Busy);
    }
    if file.metadata()?.len() == 0 {
        file.write_all(&[&MAGIC[..], &FORMAT_VERSION.to_le_bytes()].concat())?;
        file.rewind()?;
    }
    Ok(file)
}

/// Fills `buffer`, or returns false at the end of the file.
fn read_all(file: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match file.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        result => result.map(|()| true),
    }
}

fn failure(path: &Path, fault: impl Into<Fault>) -> DataError {
    DataError { path: path.into(), fault: fault.into() }
}
