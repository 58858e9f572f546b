//! What the writers of KIF, CSA and JKF share: the entry that closes a line of moves, and asides.

use crate::record::terminal::Terminal;
use crate::record::tree::{Note, Place, Variation};
use crate::text::one_line;
use crate::types::Color;

pub(super) struct Closing {
    pub terminal: Terminal,
    /// The side whose entry it is.
    pub mover: Color,
    /// It ends with the true result, where the terminal can only tell the winner.
    pub note: Note,
}

impl Closing {
    /// `place` is the line's last. Some results have a word in KIF, but only a stand-in `in_csa_words`.
    pub fn of(line: &Variation, place: &Place, in_csa_words: bool) -> Option<Closing> {
        let (ending, mover) = (line.ending.as_ref(), place.position.side_to_move());
        let mut note = line.closing.clone().or(ending.map(|_| Note::default()))?;
        let terminal = Terminal::nearest(ending, mover);
        let as_read = if in_csa_words { Terminal::from_csa(&terminal.csa(mover)) } else { Some(terminal) };
        let remark =
            ending.filter(|&ending| as_read.and_then(|read| read.ending(mover)).as_ref() != Some(ending));
        let remark = remark
            .map(|ending| one_line(&ending.to_string()))
            .filter(|remark| !note.comments.contains(remark));
        note.comments.extend(remark);
        Some(Closing { terminal, mover, note })
    }
}

/// A note's aside as it follows `#` or `'`. A blank keeps it from passing for a line that means more.
pub(super) fn aside_text(aside: &str) -> String {
    let means_more =
        ["*", "$", "summary:", "KI", "CSA", "encoding="].iter().any(|word| aside.starts_with(word));
    format!("{}{}", if means_more { " " } else { "" }, one_line(aside))
}
