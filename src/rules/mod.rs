//! Games as values. A definition in TOML is validated into [`Rules`], and the rest of the program
//! asks those what it needs to know.

mod catalogue;
mod declaration;
mod definition;
mod geometry;
mod handicap;
mod material;
mod placement;
mod variant;
mod words;

#[cfg(test)]
pub(crate) use catalogue::read_games;
pub use declaration::DeclarationRule;
pub use definition::DefinitionError;
pub(crate) use geometry::Geometry;
pub use handicap::{Handicap, ParseHandicapError};
pub(crate) use placement::{Choice, Placement};
use serde::{Deserialize, Serialize};
pub use variant::{ParseVariantError, Variant};
pub(crate) use words::Account;

use crate::types::{Hand, Kind, Kinds, Piece, Square};
use material::Material;
use words::Words;

/// All that sets one game apart from the others. Whatever legal moves are made under them, the
/// set-up can be finished.
#[derive(Debug)]
pub(crate) struct Rules {
    pub geometry: Geometry,
    pub start_board: [Option<Piece>; Square::COUNT],
    /// What the sides hold at the start: for the set-up if they place pieces, or else for play.
    pub start_hands: [Hand; 2],
    placement: Option<Placement>,
    pub royal: Royal,
    /// The kinds that a side may choose as royal.
    pub royal_kinds: Kinds,
    pub royal_powers: RoyalPowers,
    /// Whether the last set-up move must leave the mover's royal piece unattacked, if any does.
    pub shields_royal: bool,
    /// `None` if the players agree on one.
    declaration: Option<DeclarationRule>,
    /// Where each side's royal piece wins under the try rule.
    pub try_squares: [Square; 2],
    pub material: Material,
    words: Words,
    built_in: Option<Variant>,
    /// The self-contained definition, and the same without its words, by which games are compared.
    definition: String,
    identity: String,
    /// The keys that a game which is `like` this one starts from.
    inheritance: toml::Table,
}

/// Which piece a side must keep from being mated. A choice comes after all placements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Royal {
    King,
    /// Each side names one of its pieces.
    Named,
    /// Each side swaps its king with another piece, which becomes royal.
    Swapped,
}

/// What a royal piece that is not a king keeps of its kind's ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RoyalPowers {
    pub promotes: bool,
    /// Whether it may slide across attacked squares.
    pub passes_attacks: bool,
    /// Whether, as an unpromoted pawn, it bars pawn drops on its file.
    pub bars_pawn_drops: bool,
}

impl Rules {
    /// Whether the sides choose their royal piece. If not, it is the king.
    #[inline]
    pub fn chooses_royal(&self) -> bool {
        self.royal != Royal::King
    }

    pub fn placement(&self) -> Option<&Placement> {
        self.placement.as_ref()
    }

    pub fn has_secret_setup(&self) -> bool {
        self.placement().is_some_and(|placement| placement.secret)
    }

    /// Whether one player places both kings, and the other then chooses a side.
    pub fn has_placer(&self) -> bool {
        self.placement().is_some_and(|placement| placement.has_placer)
    }

    pub fn places_kings(&self) -> bool {
        self.placement().is_some_and(|placement| placement.kit.has(Kind::King))
    }

    /// Without a handicap.
    pub fn setup_moves_per_side(&self) -> u32 {
        self.placement().map_or(0, Placement::count) + u32::from(self.chooses_royal())
    }

    pub fn has_declaration(&self) -> bool {
        self.declaration != Some(DeclarationRule::Off)
    }

    /// The rule in force when the players have agreed on `agreed`.
    #[inline]
    pub fn declaration_rule(&self, agreed: DeclarationRule) -> DeclarationRule {
        self.declaration.unwrap_or(agreed)
    }

    /// Whether a side will have a piece to choose as royal however it places `hand`, of which
    /// `choices_left` are to be chosen among the rest.
    pub fn assures_royal(&self, on_board: Kinds, hand: Hand, choices_left: u32) -> bool {
        let eligible = |kind| self.royal_kinds.has(kind);
        let among = self.placement().and_then(|placement| placement.choice).map_or(Kinds::NONE, |c| c.kinds);
        let (optional, certain): (Vec<Kind>, Vec<Kind>) = hand.kinds().partition(|&kind| among.has(kind));
        on_board.iter().chain(certain).any(eligible)
            || choices_left > 0 && !optional.is_empty() && optional.into_iter().all(eligible)
    }

    /// Whether every position of play is one of `other` too, with the same moves.
    pub fn plays_as(&self, other: &Rules) -> bool {
        let moves_alike =
            |kind| self.material.most(kind) == 0 || self.geometry.treats_alike(&other.geometry, kind);
        self.geometry.size == other.geometry.size
            && Kind::HAND_ORDER.into_iter().all(moves_alike)
            && (self.chooses_royal(), self.royal_powers) == (other.chooses_royal(), other.royal_powers)
            && self.material.fits_in(&other.material)
    }
}
