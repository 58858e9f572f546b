//! Telling a text's format from its content.

use super::lines::Lines;
use super::{csa_grammar, kif_grammar, usi};

/// No title or header is longer.
const LINES_TRIED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    /// KIF or KI2, which differ only in their moves.
    Kif,
    Csa,
    /// JKF or JSON lines.
    Json,
    Usi,
}

impl Syntax {
    /// The format of the first line that settles it, or else of the first that suggests one.
    pub fn of_text(lines: Lines<'_>) -> Option<Syntax> {
        let mut lines = lines.take(LINES_TRIED).map(|line| line.text);
        let suggested = |line| {
            let usi = usi::is_position_line(line).then_some(Syntax::Usi);
            usi.or(csa_grammar::is_header(line).then_some(Syntax::Csa))
        };
        (lines.clone().find_map(Syntax::of_line))
            .or_else(|| lines.clone().find_map(suggested))
            .or_else(|| lines.any(kif_grammar::is_header).then_some(Syntax::Kif))
    }

    /// The format of a line that no title or remark would look like.
    pub fn of_line(line: &str) -> Option<Syntax> {
        if line.strip_prefix('{').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"')) {
            Some(Syntax::Json)
        } else if csa_grammar::is_typical(line) {
            Some(Syntax::Csa)
        } else {
            kif_grammar::is_typical(line).then_some(Syntax::Kif)
        }
    }
}
