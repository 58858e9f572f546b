//! The spellings of one move and its time in KIF and KI2.

use super::claim::{Claim, Source, square, square_from_digits};
use crate::notation::japanese::{FILES, RANKS, piece_glyph, piece_name};
use crate::record::words::standard_kinds;
use crate::types::{Color, Kind, Square};

pub(super) const SIDE_MARKS: [char; 6] = ['▲', '△', '☗', '☖', '▼', '▽'];

/// The text without blanks, and with ASCII for the wide digits and signs.
pub(super) fn narrow(text: &str) -> String {
    let narrowed = |c| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    };
    text.chars().filter(|c| !c.is_whitespace()).map(narrowed).collect()
}

/// Takes the first character off `text` if it is one of `choices`.
fn take(text: &mut &str, choices: &[char]) -> Option<char> {
    let first = text.chars().next().filter(|first| choices.contains(first))?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

fn take_word(text: &mut &str, word: &str) -> bool {
    text.strip_prefix(word).map(|rest| *text = rest).is_some()
}

fn take_number(text: &mut &str) -> Option<u64> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let named = [FILES, RANKS].iter().find_map(|names| names.iter().position(|&name| name == first));
    let number = named.map(|index| index as u64 + 1).or(first.to_digit(10).map(u64::from))?;
    *text = chars.as_str();
    Some(number)
}

pub(super) fn take_piece(text: &mut &str) -> Option<Kind> {
    match take(text, &['王', '竜']) {
        Some('王') => Some(Kind::King),
        Some(_) => Some(Kind::ProRook),
        None => standard_kinds()
            .find(|&kind| take_word(text, piece_name(kind)) || take(text, &[piece_glyph(kind)]).is_some()),
    }
}

/// Reads a [narrowed](narrow) move. `previous` is where the move before it went.
pub(super) fn claim(mut text: &str, previous: Option<Square>) -> Option<Claim> {
    let text = &mut text;
    let side =
        take(text, &SIDE_MARKS).map(|mark| if "▲☗▼".contains(mark) { Color::Black } else { Color::White });
    let to = match take(text, &['同', '仝']) {
        Some(_) => previous?,
        None => square(take_number(text)?, take_number(text)?)?,
    };
    take(text, &['同']);
    let kind = take_piece(text)?;
    let described = Source::Described {
        side: take(text, &['左', '右', '直']),
        motion: take(text, &['上', '寄', '引', '行', '入'])
            .map(|word| if "行入".contains(word) { '上' } else { word }),
    };
    let promotes = !take_word(text, "不成") && take(text, &['成', '生']) == Some('成');
    let source = match *text {
        "" => described,
        "打" | "打(00)" | "(00)" if !promotes => Source::Hand,
        rest => Source::Board(square_from_digits(rest.strip_prefix('(')?.strip_suffix(')')?)?),
    };
    Some(Claim { side, source, to, kind, names_result: false, promotes })
}

/// Splits a [narrowed](narrow) KIF entry from its time, as in `7六歩(77)(0:02/00:00:02)+`.
/// `None` if the time is damaged.
pub(super) fn split_time(entry: &str) -> Option<(&str, Option<u64>)> {
    let entry = entry.trim_end_matches('+');
    let Some((entry, clocks)) = entry.rsplit_once('(').filter(|(_, clocks)| clocks.contains(':')) else {
        return Some((entry, None));
    };
    let mut parts = clocks.strip_suffix(')')?.split('/').next()?.split(':');
    let seconds =
        parts.try_fold(0u64, |total, part| total.checked_mul(60)?.checked_add(part.parse().ok()?))?;
    Some((entry, Some(seconds.checked_mul(1000)?)))
}
