//! English words for a game whose definition gives none.

use super::{Ruling, limited_royal_kinds};
use crate::rules::{Placement, Royal, Rules};
use crate::types::Kinds;

pub(super) fn summary(rules: &Rules) -> String {
    let placing = rules.placement().map(|placement| {
        format!("place {}{}", pieces(placement.count()), if placement.secret { " in secret" } else { "" })
    });
    let choosing = rules.chooses_royal().then(|| "choose the piece that must be mated".to_owned());
    let playing = format!("play shogi on a {0}x{0} board", rules.geometry.size);
    Vec::from_iter(placing.into_iter().chain(choosing).chain([playing])).join(", then ")
}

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
    if let Some(kinds) = limited_royal_kinds(rules) {
        sentences.push(format!("Only a {} may be royal.", listed(kinds, "or")));
    }
    sentences.extend(Ruling::all_of(rules).map(|ruling| ruling_text(ruling).to_owned()));
    if let Some(rule) = rules.declaration.filter(|_| rules.has_declaration()) {
        sentences.push(format!("The rule for an entering king is {}.", rule.name()));
    }
    sentences.join(" ")
}

fn ruling_text(ruling: Ruling) -> &'static str {
    match ruling {
        Ruling::KnightPromotesEarly => "A knight promotes on the far two ranks.",
        Ruling::KnightMayBeStuck => "A knight may stand on the second-last rank.",
        Ruling::HorsesNeverPromote => "Horses do not promote.",
        Ruling::RoyalNeverPromotes => "A royal piece does not promote.",
        Ruling::RoyalCannotPassAttacks => "A royal piece may not pass an attacked square.",
        Ruling::RoyalPawnBarsNoDrop => "A pawn may be dropped on the file of a royal pawn.",
    }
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
