//! A game's names, and the words that explain it.

mod english;
mod japanese;

use unicode_normalization::UnicodeNormalization;

use super::{Royal, Rules};
use crate::types::{Color, Kind, Kinds};

#[derive(Debug, Default)]
pub(super) struct Words {
    pub name: String,
    pub japanese: Option<String>,
    pub aliases: Vec<String>,
    pub in_english: Account,
    pub in_japanese: Account,
}

/// A game told in one language.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    /// What the game is about, in one line.
    pub summary: String,
    /// What sets the game apart, in one paragraph without line breaks.
    pub explanation: String,
}

impl Words {
    /// Every name by which a user may ask for the game.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.japanese).chain(&self.aliases)
    }

    pub fn answers_to(&self, text: &str) -> bool {
        let wanted = folded(text);
        self.names().any(|name| folded(name) == wanted)
    }
}

/// The form in which names are compared: in lower case, and with full-width letters made plain.
pub(super) fn folded(name: &str) -> String {
    name.trim().nfkc().flat_map(char::to_lowercase).collect()
}

/// Writes from the rules whatever words the definition has left out.
pub(super) fn complete(rules: &mut Rules) {
    let written = [english::summary, english::explanation, japanese::summary, japanese::explanation];
    let written = written.map(|write| write(rules));
    let Words { in_english: en, in_japanese: ja, .. } = &mut rules.words;
    let given = [&mut en.summary, &mut en.explanation, &mut ja.summary, &mut ja.explanation];
    for (given, written) in given.into_iter().zip(written).filter(|(given, _)| given.is_empty()) {
        *given = written;
    }
}

/// A point on which a game departs from what the built-in ones have in common.
#[derive(Clone, Copy)]
enum Ruling {
    KnightPromotesEarly,
    KnightMayBeStuck,
    HorsesNeverPromote,
    RoyalNeverPromotes,
    RoyalCannotPassAttacks,
    RoyalPawnBarsNoDrop,
}

impl Ruling {
    fn all_of(rules: &Rules) -> impl Iterator<Item = Ruling> {
        let (geometry, powers) = (&rules.geometry, rules.royal_powers);
        let zone_of = |kind| geometry.zone_of(kind, Color::Black);
        let closed_to = |kind: Kind| geometry.dead_squares(kind.gait(), Color::Black);
        [
            (zone_of(Kind::Knight) != zone_of(Kind::Pawn), Ruling::KnightPromotesEarly),
            (closed_to(Kind::Knight) == closed_to(Kind::Pawn), Ruling::KnightMayBeStuck),
            (zone_of(Kind::Horse).is_empty(), Ruling::HorsesNeverPromote),
            (!powers.promotes, Ruling::RoyalNeverPromotes),
            (!powers.passes_attacks, Ruling::RoyalCannotPassAttacks),
            (!powers.bars_pawn_drops, Ruling::RoyalPawnBarsNoDrop),
        ]
        .into_iter()
        .filter_map(|(applies, ruling)| applies.then_some(ruling))
    }
}

/// The kinds that may be chosen as royal, if the game's definition leaves any out.
fn limited_royal_kinds(rules: &Rules) -> Option<Kinds> {
    let unlimited = if rules.royal == Royal::Swapped { Kinds::ALL.without(Kind::King) } else { Kinds::ALL };
    (rules.royal_kinds != unlimited).then_some(rules.royal_kinds)
}
