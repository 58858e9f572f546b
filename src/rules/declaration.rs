use crate::types::{Color, Kind};

/// How a side whose king has entered the far zone may win without a mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclarationRule {
    /// It may not.
    Off,
    /// By declaring with 31 points.
    Points24,
    /// By declaring with 28 points for Black and 27 for White.
    #[default]
    Points27,
    /// As `Points24`, and the pieces that a handicap took away count for White.
    Points24Handicap,
    /// As `Points27`, and the pieces that a handicap took away count for White.
    Points27Handicap,
    /// By moving its king onto the square on which the other king starts.
    Try,
}

impl DeclarationRule {
    pub(crate) const ALL: [DeclarationRule; 6] = {
        use DeclarationRule::*;
        [Off, Points24, Points24Handicap, Points27, Points27Handicap, Try]
    };

    /// How many pieces must stand in the zone beside the king.
    pub(crate) const PIECES_NEEDED: u32 = 10;

    /// The value of the `EnteringKingRule` option.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            DeclarationRule::Off => "NoEnteringKing",
            DeclarationRule::Points24 => "CSARule24",
            DeclarationRule::Points27 => "CSARule27",
            DeclarationRule::Points24Handicap => "CSARule24H",
            DeclarationRule::Points27Handicap => "CSARule27H",
            DeclarationRule::Try => "TryRule",
        }
    }

    /// Reads [`DeclarationRule::name`] in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<DeclarationRule> {
        DeclarationRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    /// Before any handicap is counted. `None` if nobody declares under this rule.
    pub(crate) const fn points_needed(self, color: Color) -> Option<u32> {
        use DeclarationRule::*;
        match (self, color) {
            (Off | Try, _) => None,
            (Points24 | Points24Handicap, _) => Some(31),
            (Points27 | Points27Handicap, Color::Black) => Some(28),
            (Points27 | Points27Handicap, Color::White) => Some(27),
        }
    }

    pub(crate) const fn counts_handicap(self) -> bool {
        matches!(self, DeclarationRule::Points24Handicap | DeclarationRule::Points27Handicap)
    }

    /// What a piece counts in a declaration.
    pub(crate) const fn points(kind: Kind) -> u32 {
        if matches!(kind.unpromoted(), Kind::Rook | Kind::Bishop) { 5 } else { 1 }
    }
}
