//! A game's names, and the words that explain it.

use unicode_normalization::UnicodeNormalization;

use super::{Placement, Royal, Rules};
use crate::types::{Color, Kind, Kinds};

#[derive(Debug, Default)]
pub(super) struct Words {
    pub name: String,
    pub japanese: Option<String>,
    pub aliases: Vec<String>,
    pub summary: String,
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

/// A line on a game whose definition gives none.
pub(super) fn summary(rules: &Rules) -> String {
    let placing = rules.placement().map(|placement| {
        format!("place {}{}", pieces(placement.count()), if placement.secret { " in secret" } else { "" })
    });
    let choosing = rules.chooses_royal().then(|| "choose the piece that must be mated".to_owned());
    let playing = format!("play shogi on a {0}x{0} board", rules.geometry.size);
    Vec::from_iter(placing.into_iter().chain(choosing).chain([playing])).join(", then ")
}

/// A paragraph on a game whose definition gives none.
pub(super) fn explanation(rules: &Rules) -> String {
    let geometry = &rules.geometry;
    let mut sentences = vec![format!("The board is {0}x{0}.", geometry.size)];
    if let Some(placement) = rules.placement() {
        explain_placement(placement, &mut sentences);
    }
    let ranks = match geometry.promotion_ranks {
        1 => "rank".to_owned(),
        count => format!("{count} ranks"),
    };
    let goal = match rules.royal {
        Royal::King => "Play shogi and mate the king.",
        Royal::Named => {
            "Each side openly names one of its pieces as royal (!). Play shogi and mate that piece."
        }
        Royal::Swapped => {
            "Each side swaps its king with a piece that becomes royal (!). Play shogi and mate that piece."
        }
    };
    sentences.push(format!("{goal} Pieces promote on the far {ranks}."));

    let (knight, powers) = (Kind::Knight, rules.royal_powers);
    let knight_zone = geometry.zone_of(knight, Color::Black);
    let closed_to = |kind: Kind| geometry.dead_squares(kind.gait(), Color::Black);
    let rulings = [
        (knight_zone != geometry.promotion_zone[Color::Black], "A knight promotes on the far two ranks."),
        (closed_to(knight) == closed_to(Kind::Pawn), "A knight may stand on the second-last rank."),
        (geometry.zone_of(Kind::Horse, Color::Black).is_empty(), "Horses do not promote."),
        (!powers.promotes, "A royal piece does not promote."),
        (!powers.passes_attacks, "A royal piece may not pass an attacked square."),
        (!powers.bars_pawn_drops, "A pawn may be dropped on the file of a royal pawn."),
    ];
    sentences.extend(rulings.into_iter().filter(|&(applies, _)| applies).map(|(_, text)| text.to_owned()));
    if let Some(rule) = rules.declaration.filter(|_| rules.has_declaration()) {
        sentences.push(format!("The rule for an entering king is {}.", rule.name()));
    }
    sentences.join(" ")
}

fn explain_placement(placement: &Placement, sentences: &mut Vec<String>) {
    let how = match (placement.secret, placement.consecutive) {
        (true, _) => "unseen by the opponent",
        (false, true) => "one side after the other",
        (false, false) => "taking turns",
    };
    sentences.push(format!("Each side places {} in its zone, {how}.", pieces(placement.count())));
    if let Some(choice) = placement.choice {
        let kinds = listed(choice.kinds, "and");
        sentences
            .push(format!("It chooses {} among {kinds}; the rest leave the game.", pieces(choice.count)));
    }
    if placement.has_placer {
        sentences.push("One player places both kings, and the other then chooses a side.".to_owned());
    }
    for (kinds, when) in [(placement.first, "First"), (placement.last, "Last")] {
        sentences
            .extend((!kinds.is_empty()).then(|| format!("{when} to be placed: {}.", listed(kinds, "and"))));
    }
    if !placement.one_per_file.is_empty() {
        sentences.push(format!("A file takes only one {} of a side.", listed(placement.one_per_file, "or")));
    }
}

fn pieces(count: u32) -> String {
    format!("{count} piece{}", if count == 1 { "" } else { "s" })
}

fn listed(kinds: Kinds, conjunction: &str) -> String {
    Vec::from_iter(kinds.iter().map(|kind| kind.to_string())).join(&format!(" {conjunction} "))
}
