//! The grammar of KIF and KI2: what one line says. The two differ only in their moves.

use winnow::combinator::{alt, delimited, eof, not, opt, preceded, repeat, separated, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, rest, take_till, take_while};

use crate::notation::tokens::{
    Parsed, blanks, leading, number, numeral, piece, side_mark, sign, square, whole, word,
};
use crate::notation::written::{WrittenMove, written_move};
use crate::record::terminal::Terminal;
use crate::types::{Color, Kind, Piece};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Entry<'a> {
    /// `#KIF version=2.0 encoding=UTF-8`, which begins a file.
    Declaration,
    Comment(&'a str),
    Aside(&'a str),
    Bookmark(&'a str),
    /// A rule, a diagram's frame, or a word on how to show it.
    Decoration,
    /// The numbers above a diagram.
    Files(Vec<u32>),
    /// A diagram's squares from the left, and the rank that it says they are.
    Row(Vec<Option<Piece>>, Option<u8>),
    Turn(Color),
    /// How many moves led to the diagram, and who made the last.
    MovesBefore(u32, Option<Color>),
    /// `手数----指手---------消費時間--`.
    Heading,
    Field(Key<'a>, &'a str),
    /// A line of KIF's list, with its time.
    Numbered(u32, Listed<'a>, Option<u64>),
    /// A line of KI2, and any closing words that follow its moves.
    Moves(Vec<WrittenMove>, Option<&'a str>),
    /// `まで64手で後手の勝ち`.
    Summary(&'a str),
    /// `変化：12手`.
    Variation(Option<u32>),
    /// It begins as such a line does, and should have been this.
    Damaged(&'static str),
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Listed<'a> {
    Move(WrittenMove),
    /// No move, whole or damaged.
    Words(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key<'a> {
    Handicap,
    /// With whether the side is named as in a handicap game.
    Name(Color, bool),
    Hand(Color, bool),
    Other(&'a str),
}

/// What a hand's line lists.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Held {
    Pieces(Vec<(Kind, u32)>),
    /// Every piece not shown.
    Rest,
}

pub(super) fn entry(line: &str) -> Entry<'_> {
    (whole(marked, line).or_else(|| whole(numbered, line)))
        .or_else(|| whole(moves, line))
        .or_else(|| whole(diagram_part, line))
        .or_else(|| whole(structure, line))
        .or_else(|| leading(damaged, line).map(|(what, _)| Entry::Damaged(what)))
        .or_else(|| whole(field, line))
        .or_else(|| whole(numbered_words, line))
        .unwrap_or(Entry::Text)
}

/// Whether only KIF or KI2 has such a line.
pub(super) fn is_typical(line: &str) -> bool {
    !line.is_ascii()
        && matches!(
            entry(line),
            Entry::Heading | Entry::Row(..) | Entry::Moves(..) | Entry::Numbered(_, Listed::Move(_), _)
        )
}

/// Whether a line suggests KIF or KI2, in a text with nothing typical of any format.
pub(super) fn is_header(line: &str) -> bool {
    match entry(line) {
        Entry::Field(key, _) => key.opens_game(),
        Entry::Text | Entry::Damaged(_) => !line.is_ascii() && first_move(line).is_some(),
        entry => entry == Entry::Declaration,
    }
}

impl Entry<'_> {
    /// Whether such a line shows that the header is over.
    pub fn begins_body(&self) -> bool {
        matches!(
            self,
            Entry::Heading | Entry::Numbered(_, Listed::Move(_), _) | Entry::Moves(..) | Entry::Summary(_)
        )
    }
}

impl Key<'_> {
    /// Whether such a field stands above a game's moves, and never among them.
    pub fn opens_game(self) -> bool {
        match self {
            Key::Other(key) => {
                ["開始日時", "対局日", "棋戦", "表題", "作品名", "作品番号", "作者"].contains(&key)
            }
            _ => true,
        }
    }

    /// Whether programs add such a field when the game is over.
    pub fn closes_game(self) -> bool {
        matches!(self, Key::Other("終了日時" | "消費時間" | "結果" | "結末" | "勝者"))
    }
}

/// The lines that their first character tells.
fn marked<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    alt((
        (alt(("#KIF", "#KI2")), blanks, "version", rest).value(Entry::Declaration),
        preceded(one_of(['*', '＊', '\'']), rest).map(Entry::Comment),
        preceded('#', rest).map(Entry::Aside),
        preceded('&', rest).map(Entry::Bookmark),
    ))
    .parse_next(input)
}

/// `  12 同　銀(31)   ( 0:03/00:01:06)+`
fn numbered<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    // Without a blank after it, only the width of the digits tells the number from the square.
    let joined = take_while(1..=9, '0'..='9').parse_to();
    let (number, written) = alt(((move_number, written_move), (joined, written_move))).parse_next(input)?;
    Ok(Entry::Numbered(number, Listed::Move(written), line_end(input)?))
}

/// `  13 投了   ( 0:03/00:01:09)`, or a title that begins with a number.
fn numbered_words<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    let (number, _, words) = (move_number, opt(side_mark), rest).parse_next(input)?;
    let timed = words.rfind(['(', '（']).and_then(|index| Some((index, whole(line_end, &words[index..])?)));
    let (end, time_ms) = timed.unwrap_or((words.len(), None));
    Ok(Entry::Numbered(number, Listed::Words(words[..end].trim_end_matches('+').trim()), time_ms))
}

fn move_number(input: &mut &str) -> Parsed<u32> {
    let end = alt((sign(".:").void(), word(&["手目"]).void(), one_of(char::is_whitespace).void()));
    terminated(number, end).parse_next(input)
}

/// The time that an entry took, and the sign that it has a variation.
fn line_end(input: &mut &str) -> Parsed<Option<u64>> {
    let clock = || {
        let parts = separated(2..=3, number, sign(":"));
        let seconds = parts
            .map(|parts: Vec<u32>| parts.into_iter().fold(0, |total, part| total * 60 + u64::from(part)));
        let fraction = preceded('.', take_while(1..=3, '0'..='9'))
            .verify_map(|digits| format!("{digits:0<3}").parse().ok());
        (seconds, opt(fraction)).map(|(seconds, ms): (u64, Option<u64>)| seconds * 1000 + ms.unwrap_or(0))
    };
    let total = (sign("/"), take_while(0.., |c: char| c.is_numeric() || " :：.".contains(c)));
    terminated(opt(delimited(sign("("), clock(), (opt(total), sign(")")))), opt(sign("+"))).parse_next(input)
}

/// `▲７六歩 △３四歩`
fn moves<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    let moves = repeat(1.., terminated(written_move, opt(sign(",、→"))));
    let closing = alt((preceded(blanks, ("まで", rest).take()), preceded(side_mark, alt(("投了", "中断")))));
    (moves, opt(closing)).map(|(moves, closing)| Entry::Moves(moves, closing)).parse_next(input)
}

fn diagram_part<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    let owner = opt(sign("vV^"))
        .map(|mark| if matches!(mark, Some('v' | 'V')) { Color::White } else { Color::Black });
    let cell =
        alt((sign("・･·.").value(None), (owner, piece).map(|(color, kind)| Some(Piece::new(color, kind)))));
    let row = (delimited(sign("|"), repeat(5..=9, cell), sign("|")), opt(numeral));
    let file = sign("123456789").verify_map(|digit| digit.to_digit(10));
    let is_run = |files: &Vec<u32>| files.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
    let before = preceded(("手数", sign("=")), (number, opt(side_mark), rest));
    alt((
        row.map(|(cells, rank)| Entry::Row(cells, rank)),
        terminated(repeat(5..=9, file).verify(is_run), eof).map(Entry::Files),
        terminated(turn, eof).map(Entry::Turn),
        before.map(|(count, last, _)| Entry::MovesBefore(count, last)),
    ))
    .parse_next(input)
}

/// Such as `後手番`, `（上手の番）` or `手番：後手`.
fn turn(input: &mut &str) -> Parsed<Color> {
    let noun = || (opt(sign("の")), opt(sign("手")), sign("番"));
    let field = preceded(("手番", opt(sign(":は"))), terminated(side, opt(noun())));
    let phrase = terminated(side, (alt((noun().void(), word(&["から", "先"]).void())), opt(word(&["です"]))));
    let close = alt((sign(")]】:。").void(), gloss));
    let turn = delimited(opt(word(&["次は", "(", "（", "[", "【"])), alt((field, phrase)), opt(close));
    turn.map(|(color, _)| color).parse_next(input)
}

/// Words in brackets that add nothing to the line.
fn gloss(input: &mut &str) -> Parsed<()> {
    (sign("("), take_till(0.., [')', '）']), sign(")")).void().parse_next(input)
}

/// A side, and whether it is named as in a handicap game.
fn side(input: &mut &str) -> Parsed<(Color, bool)> {
    let named = || {
        word(&["先手", "後手", "下手", "上手"]).map(|name| {
            let color = if matches!(name, "先手" | "下手") { Color::Black } else { Color::White };
            (color, matches!(name, "下手" | "上手"))
        })
    };
    alt((preceded(opt(side_mark), named()), side_mark.map(|color| (color, false)))).parse_next(input)
}

fn structure<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    let branch =
        (opt(sign(":")), number, opt(word(&["手目", "手"])), eof).map(|(_, number, _, _)| Some(number));
    let is_summary = |text: &str| {
        stated_count(text).is_some()
            || text.contains(['勝', '負'])
            || Terminal::from_summary(text, &[None, None]).is_some()
    };
    let heading = ("手数", sign("-‐−－―ー─指"), rest);
    alt((
        preceded("変化", alt((branch, (sign(":"), rest).value(None)))).map(Entry::Variation),
        ("まで", rest).take().verify(is_summary).map(Entry::Summary),
        heading.value(Entry::Heading),
        (alt(("盤面回転", "盤面反転", take_while(1.., |c: char| "+-=_~`─━＋－＝".contains(c)))), eof)
            .value(Entry::Decoration),
    ))
    .parse_next(input)
}

/// `先手：名前`. The colon may be left out after the keys that describe the start.
fn field<'a>(input: &mut &'a str) -> Parsed<Entry<'a>> {
    let name = take_till(1.., [':', '：'])
        .verify(|name: &str| !name.starts_with(char::is_numeric) && first_move(name).is_none());
    // An address is no field.
    let keyed = (name.map(key), sign(":"), not("//"), rest).map(|(key, _, _, value)| (key, value));
    let bare = (start_key, alt((one_of(char::is_whitespace).void(), sign("=").void())), rest);
    let joined = preceded("手合割", rest).map(|name| (Key::Handicap, name));
    alt((keyed, bare.map(|(key, _, value)| (key, value)), joined))
        .map(|(key, value): (_, &str)| Entry::Field(key, value.trim()))
        .parse_next(input)
}

pub(super) fn key(text: &str) -> Key<'_> {
    let name = side.map(|(color, is_handicap)| Key::Name(color, is_handicap));
    whole(start_key, text).or_else(|| whole(name, text)).unwrap_or(Key::Other(text.trim()))
}

fn start_key<'a>(input: &mut &'a str) -> Parsed<Key<'a>> {
    // A mate problem's attacker is Black.
    let role = alt((
        word(&["攻方", "攻め方", "詰方"]).value(Color::Black),
        word(&["玉方", "受方", "受け方"]).value(Color::White),
    ));
    let holder = opt(terminated(alt((side, role.map(|color| (color, false)))), opt(sign("の"))));
    let hand = terminated(holder, word(&["持駒", "持ち駒", "手駒"]))
        .map(|holder| holder.unwrap_or((Color::Black, false)));
    alt((
        word(&["手合割", "手合い割", "手合い", "手合"]).value(Key::Handicap),
        hand.map(|(color, is_handicap)| Key::Hand(color, is_handicap)),
    ))
    .parse_next(input)
}

/// Reads the value of a hand's line, such as `飛　金二　歩十七`.
pub(super) fn held(text: &str) -> Option<Held> {
    let tens = (sign("十"), opt(numeral)).map(|(_, units)| 10 + u32::from(units.unwrap_or(0)));
    let count = delimited(opt(sign("x×")), alt((tens, numeral.map(u32::from), number)), opt(sign("枚")));
    let entry = terminated((piece, opt(count).map(|count| count.unwrap_or(1))), opt(sign("、,・")));
    let all = || word(&["全部", "全て", "すべて", "ぜんぶ"]);
    let left = (word(&["残り", "のこり", "残"]), opt(sign("の")), opt(sign("駒")), opt(all()));
    let rest = (alt((left.void(), all().void())), opt(gloss));
    let list = (repeat(0.., entry), opt(rest))
        .map(|(pieces, rest)| rest.map_or(Held::Pieces(pieces), |_| Held::Rest));
    let held = alt((word(&["なし", "無し", "ナシ", "無", "-"]).value(Held::Pieces(Vec::new())), list));
    whole(held, text)
}

fn damaged(input: &mut &str) -> Parsed<&'static str> {
    let start_of_move = || {
        let same = (sign("同仝"), alt((piece.void(), eof.void())));
        let bare =
            (sign("123456789"), alt((numeral.void(), eof.void(), (opt(sign("123456789")), piece).void())));
        alt((same.void(), bare.void()))
    };
    let has_source = rest.verify(|text: &str| {
        let mut sources = text.match_indices(['(', '（']).map(|(index, _)| &text[index..]);
        text.ends_with('打')
            || sources.any(|source| leading((sign("("), square, sign(")")), source).is_some())
    });
    let listed = (move_number, opt(side_mark), alt((start_of_move(), has_source.void(), eof.void())));
    alt((
        sign("|").value("a rank of the board"),
        listed.value("a whole move"),
        (number, eof).value("a whole move"),
        (sign("123456789"), numeral, alt((piece.void(), side_mark.void(), eof.void()))).value("a whole move"),
        (side_mark, alt((start_of_move(), eof.void()))).value("a whole move"),
    ))
    .parse_next(input)
}

/// The first move in a line of other words, and where it stands.
pub(super) fn first_move(text: &str) -> Option<(usize, WrittenMove)> {
    text.char_indices().filter(|(_, c)| !c.is_whitespace()).find_map(|(index, _)| {
        let (before, here) = text.split_at(index);
        let (written, after) = leading(written_move, here)?;
        // Without a mark or the usual ７六, only standing alone tells a move from words such as 12と.
        let is_usual = leading(alt((side_mark.void(), (sign("123456789"), numeral).void())), here).is_some();
        let is_alone = !before.ends_with(char::is_numeric) && !after.starts_with(char::is_alphanumeric);
        (is_usual || (written.to.is_some() && is_alone)).then_some((index, written))
    })
}

/// The count of moves that a summary states.
pub(super) fn stated_count(summary: &str) -> Option<u32> {
    leading(delimited(("まで", opt(sign("、,"))), number, sign("手")), summary).map(|(count, _)| count)
}
