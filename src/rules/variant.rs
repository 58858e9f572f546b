use std::fmt;
use std::str::FromStr;

use super::{GAMES, Rules};
use crate::types::excerpt;

/// One of the games. It prints and parses as its name in the `Variant` option.
// Training data stores the discriminant: new games go at the end.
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
}

impl Variant {
    /// Every game, standard shogi first.
    pub fn all() -> impl Iterator<Item = Variant> + Clone {
        GAMES.iter().map(|rules| rules.variant)
    }

    /// The name in options, flags and records.
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    pub(crate) fn rules(self) -> &'static Rules {
        &GAMES[self as usize]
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

/// Accepts any letter case, and `shogi` for `standard`.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Variant, ParseVariantError> {
        let name = if text.eq_ignore_ascii_case("shogi") { "standard" } else { text };
        Variant::all()
            .find(|variant| variant.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ParseVariantError(excerpt(text)))
    }
}
