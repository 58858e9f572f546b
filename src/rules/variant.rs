use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::{Account, DefinitionError, Rules, catalogue};
use crate::types::excerpt;

/// One of the games: built in, or [defined](Variant::define) by a user. It prints and parses as its
/// name in the `Variant` option.
///
/// Two games are equal if they have the same name and the same rules.
// Training data stores a built-in game's place in this list: new ones go after the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// `standard`: ordinary shogi.
    #[default]
    Standard,
    /// `fuseki`: the sides place all 20 pieces on their first four ranks.
    Fuseki,
    /// `free-layout`: the sides place their 11 officers behind the pawns.
    FreeLayout,
    /// `free-layout-6x6`: the sides fill the back rank of a 6x6 board.
    FreeLayout6x6,
    /// `knight-choice`: a knight, horse or reverse horse goes on each knight square.
    KnightChoice,
    /// `hidden`: as `free-layout`, unseen by the opponent.
    Hidden,
    /// `masked-king`: each side names its royal piece.
    MaskedKing,
    /// `replacement-king`: each side's king swaps places with the piece that becomes royal.
    ReplacementKing,
    /// `tenbin`: as `fuseki`, but one player places both kings and the other picks a side.
    Tenbin,
    #[doc(hidden)]
    Defined(Defined),
}

pub(super) const BUILT_IN: [Variant; 9] = {
    use Variant::*;
    [Standard, Fuseki, FreeLayout, FreeLayout6x6, KnightChoice, Hidden, MaskedKing, ReplacementKing, Tenbin]
};

impl Variant {
    /// Every game that can be asked for by name: standard shogi, the other built-in ones, and then
    /// those given to [`Variant::define`].
    pub fn all() -> impl Iterator<Item = Variant> + Clone {
        Variant::built_in().chain(catalogue::registered())
    }

    pub(crate) fn built_in() -> impl Iterator<Item = Variant> + Clone {
        BUILT_IN.into_iter()
    }

    /// Reads the `[games.NAME]` tables of a TOML document, such as `engine.toml`, and returns their
    /// games. From then on the whole process knows them by name, in place of any defined earlier
    /// under the same name. After an error nothing has changed.
    ///
    /// ```
    /// # use komagumi::Variant;
    /// let games = Variant::define(r#"
    ///     [games.minishogi]
    ///     like = "standard"
    ///     start = "rbsgk/4p/5/P4/KGSBR b -"
    ///     promotion-ranks = 1
    /// "#)?;
    /// assert_eq!("minishogi".parse(), Ok(games[0]));
    /// # Ok::<(), komagumi::DefinitionError>(())
    /// ```
    pub fn define(toml: &str) -> Result<Vec<Variant>, DefinitionError> {
        catalogue::read_games(toml).inspect(|games| catalogue::register(games))
    }

    /// The game's whole definition in TOML. It refers to no other game.
    pub fn definition(self) -> &'static str {
        &self.rules().definition
    }

    /// The game of a [`definition`](Variant::definition). It does not become known by name.
    pub fn from_definition(toml: &str) -> Result<Variant, DefinitionError> {
        catalogue::read_game(toml)
    }

    /// The name in options, flags and records. It is ASCII, without blanks.
    pub fn name(self) -> &'static str {
        &self.rules().words.name
    }

    /// The Japanese name, if the game has one.
    pub fn japanese_name(self) -> Option<&'static str> {
        self.rules().words.japanese.as_deref()
    }

    /// The number of files, and of ranks.
    pub fn board_size(self) -> u8 {
        self.rules().geometry.size
    }

    pub(crate) fn in_english(self) -> &'static Account {
        &self.rules().words.in_english
    }

    pub(crate) fn in_japanese(self) -> &'static Account {
        &self.rules().words.in_japanese
    }

    /// The place among [`Variant::built_in`].
    pub(crate) fn built_in_index(self) -> Option<u8> {
        BUILT_IN.iter().position(|&variant| variant == self).map(|index| index as u8)
    }

    /// Whether, once set up, every position of this game is one of `other`, with the same moves.
    pub(crate) fn plays_as(self, other: Variant) -> bool {
        self.rules().plays_as(other.rules())
    }

    /// The game that the fuseki GUI means by `position fuseki`, when this one has been selected.
    pub(crate) fn or_fuseki(self) -> Variant {
        if self == Variant::Tenbin { self } else { Variant::Fuseki }
    }

    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Variant::Defined(Defined(rules)) => rules,
            _ => &catalogue::built_in()[usize::from(self.built_in_index().expect("it is built in"))],
        }
    }
}

impl Rules {
    pub fn variant(&'static self) -> Variant {
        self.built_in.unwrap_or(Variant::Defined(Defined(self)))
    }
}

/// The rules of a game that is not built in. They last as long as the process.
#[derive(Clone, Copy)]
pub struct Defined(&'static Rules);

impl PartialEq for Defined {
    fn eq(&self, other: &Defined) -> bool {
        self.0.identity == other.0.identity
    }
}

impl Eq for Defined {}

impl Ord for Defined {
    fn cmp(&self, other: &Defined) -> Ordering {
        self.0.identity.cmp(&other.0.identity)
    }
}

impl PartialOrd for Defined {
    fn partial_cmp(&self, other: &Defined) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Defined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.identity.hash(state);
    }
}

impl fmt::Debug for Defined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.words.name.fmt(f)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{}' is not a game; choose from {}", .0, Variant::all().map(Variant::name).collect::<Vec<_>>().join(", "))]
pub struct ParseVariantError(String);

/// Accepts a game's name, its Japanese name or an alias (`shogi` for `standard`), in any letter case.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Variant, ParseVariantError> {
        // Readers of records ask for every game by its exact name, which is quicker to compare.
        Variant::all()
            .find(|variant| variant.name() == text)
            .or_else(|| Variant::all().find(|variant| variant.rules().words.answers_to(text)))
            .ok_or_else(|| ParseVariantError(excerpt(text)))
    }
}
