//! Why a definition is refused.

use crate::rules::DeclarationRule;
use crate::types::{Color, FieldFault, Kind, Square, excerpt};

/// A definition of a game that cannot be read, or cannot work. It prints its line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct DefinitionError {
    line: usize,
    cause: String,
}

impl DefinitionError {
    pub(super) fn new(line: usize, game: Option<&str>, fault: Fault) -> DefinitionError {
        let cause = game.map_or(fault.to_string(), |game| format!("game '{}': {fault}", excerpt(game)));
        // The cause quotes a text that may have come with somebody else's record.
        DefinitionError { line, cause: cause.replace(char::is_control, " ") }
    }

    pub(in crate::rules) fn not_one_game(found: usize) -> DefinitionError {
        DefinitionError::new(1, None, Fault::NotOneGame(found))
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The message without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A fault, and the keys that could mend it, the likeliest first.
pub(super) struct Objection {
    pub fault: Fault,
    pub keys: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot read the games: {0}")]
    Syntax(String),
    #[error("there are more games than the limit of {0}")]
    TooManyGames(usize),
    #[error("expected one [games.NAME] table, but found {0}")]
    NotOneGame(usize),
    #[error("'{0}' is not a key; choose from like, start, {1}")]
    UnknownKey(String, String),
    #[error("`{0}` is set twice")]
    Repeated(String),
    #[error("`{0}`: {1}")]
    Value(String, String),
    #[error("`{0}` has no effect, since {1}")]
    Idle(&'static str, &'static str),
    #[error("it cannot be like '{0}', which is neither built in nor defined here")]
    UnknownParent(String),
    #[error("the games that it is like go round in a circle")]
    Circular,

    #[error(
        "a name is a letter or digit, then up to {0} letters, digits, '-' or '_', in ASCII; \
             give any other in `japanese` or `aliases`"
    )]
    Name(usize),
    #[error("the name 'all' stands for every game")]
    ReservedName,
    #[error("the name '{name}' belongs to the game {owner}")]
    NameTaken { name: String, owner: String },
    #[error("there are more aliases than the limit of {0}")]
    TooManyAliases(usize),
    #[error("`{0}` must be plain text of at most {1} characters")]
    Words(&'static str, usize),

    #[error(transparent)]
    Field(#[from] FieldFault),
    #[error("a board has 5 to 9 ranks, not {0}")]
    BoardSize(usize),
    #[error("no piece is marked '!' at the start: see `royal`")]
    MarkedStart,
    #[error("the side to move is written as b; the option FirstMover lets White begin")]
    StartSide,
    #[error("unexpected '{0}' at the end")]
    Trailing(String),
    #[error("write one side's pieces, in upper case; they hold for both")]
    LowerCase,
    #[error("write kinds of piece, such as \"RL\", without counts")]
    CountedKinds,
    #[error("choose from agreed, {}", DeclarationRule::ALL.map(DeclarationRule::name).join(", "))]
    UnknownDeclaration,

    #[error("it needs `like` or `start`")]
    NoStart,
    #[error("`promotion-ranks` is {found}, but a {size}x{size} board has room for 1 to {}", size / 2)]
    PromotionRanks { found: u8, size: u8 },
    #[error("a game with a set-up starts with no other pieces in hand than those of `place`")]
    HandsBeforeSetup,
    #[error("a king cannot start in hand, except as one of `place`")]
    KingInHand,
    #[error("the {0} on {1} could never move")]
    DeadPiece(Kind, Square),
    #[error("the piece on {0} is promoted, but its kind does not promote")]
    CannotBePromoted(Square),
    #[error("{0} starts with two pawns on file {1}")]
    TwoPawns(Color, u8),
    #[error("{0} has {1} kings on the board and to place, but needs one")]
    KingCount(Color, u32),
    #[error("{0}'s king is attacked at the start")]
    KingAttacked(Color),
    #[error("it has {found} of the {kind}, but the limit for both sides together is {limit}")]
    TooManyOf { kind: Kind, found: u32, limit: u32 },
    #[error("it has {0} pieces in play, but the limit is {1}")]
    TooManyPieces(u32, u32),
    #[error("{0} may be left with no piece that it can choose as royal")]
    NoRoyal(Color),
    #[error("nobody could ever declare under {0}: it takes more pieces, or a larger promotion zone")]
    NoDeclaration(&'static str),

    #[error("`zone` must be a list of squares, or 1 to {0} ranks")]
    ZoneRanks(u8),
    #[error("'{0}' in `zone` is not a square of Black's half of the board")]
    ZoneSquare(String),
    #[error("{color} has {pieces} pieces to place, but {squares} empty squares in its zone")]
    ZoneFull { color: Color, pieces: u32, squares: u32 },
    #[error("{color} has {pawns} pawns to place, but {files} files of its zone are open to one")]
    PawnFiles { color: Color, pawns: u32, files: u32 },
    #[error("`{0}` has the {1}, which is not among the pieces to place")]
    NotPlaced(&'static str, Kind),
    #[error("`{0}` cannot have the {1}")]
    KindNotAllowed(&'static str, Kind),
    #[error("`choose-count` must be from 1 to {0}, the number of pieces to choose among")]
    ChoiceCount(u32),
    #[error("the {0} cannot be placed both first and last")]
    FirstAndLast(Kind),
    #[error("`place-first` and `place-last` must have all the kinds of `choose-among`, or none")]
    SplitChoice,
    #[error("under `one-per-file`, {0} could be left with a piece and no square for it")]
    OnePerFile(Color),
    #[error(
        "a placer needs `place-first = \"K\"`, more to place than kings, and sides that alternate in the open"
    )]
    Placer,
}

impl Fault {
    pub fn at(self, keys: &[&str]) -> Objection {
        Objection { fault: self, keys: keys.iter().map(|&key| key.to_owned()).collect() }
    }

    /// Objects unless `holds`.
    pub fn unless(self, holds: bool, keys: &[&str]) -> Result<(), Objection> {
        if holds { Ok(()) } else { Err(self.at(keys)) }
    }
}
