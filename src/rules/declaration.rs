use crate::types::Color;

/// When a side whose king has entered the far zone may declare a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclarationRule {
    /// Never.
    Off,
    /// With 31 points.
    Points24,
    /// With 28 points for Black and 27 for White.
    #[default]
    Points27,
}

impl DeclarationRule {
    pub(crate) const ALL: [DeclarationRule; 3] =
        [DeclarationRule::Off, DeclarationRule::Points24, DeclarationRule::Points27];

    /// The value of the `EnteringKingRule` option.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            DeclarationRule::Off => "NoEnteringKing",
            DeclarationRule::Points24 => "CSARule24",
            DeclarationRule::Points27 => "CSARule27",
        }
    }

    /// Reads [`DeclarationRule::name`] in any letter case.
    pub(crate) fn from_name(name: &str) -> Option<DeclarationRule> {
        DeclarationRule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    pub(crate) const fn points_needed(self, color: Color) -> Option<u32> {
        match (self, color) {
            (DeclarationRule::Off, _) => None,
            (DeclarationRule::Points24, _) => Some(31),
            (DeclarationRule::Points27, Color::Black) => Some(28),
            (DeclarationRule::Points27, Color::White) => Some(27),
        }
    }
}
