//! Sorting the lines of KIF and KI2.

use rsshogi::board::InitialPosition;

use super::Draft;
use super::claim::{Claim, Source};
use super::guard::{self, Dialect};
use super::kif_move::{SIDE_MARKS, claim, narrow, split_time, take_piece};
use crate::notation::japanese::{RANKS, count_name, piece_name};
use crate::position::Position;
use crate::record::ending::Terminal;
use crate::record::error::{Fault, ReadError};
use crate::record::input::{Allowance, Line, Lines};
use crate::record::words::{kif_sides, strip_kif_side};
use crate::record::{Hints, Record};
use crate::types::{Color, Kind};

/// What a line is.
#[derive(Clone, Copy)]
enum Entry<'a> {
    Ignored,
    Comment(&'a str),
    Field(&'a str, &'a str),
    Row(&'a str),
    Turn(Color),
    /// The heading of the list of moves.
    Heading,
    Numbered(u64, &'a str),
    Marked(&'a str),
    Summary(&'a str),
    Variation,
    Other(&'a str),
}

fn entry(text: &str) -> Entry<'_> {
    let (digits, after_digits) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    if let Some(comment) = text.strip_prefix(['*', '\'']) {
        Entry::Comment(comment)
    } else if text.starts_with(['#', '&', '+'])
        || text.starts_with("手数＝")
        || text == "盤面回転"
        || text == "盤面反転"
    {
        Entry::Ignored
    } else if text.starts_with('|') {
        Entry::Row(text)
    } else if text.starts_with(['９', '9']) && narrow(text) == "987654321" {
        Entry::Ignored
    } else if let Ok(number) = digits.parse() {
        Entry::Numbered(number, after_digits.trim_start())
    } else if text.starts_with(SIDE_MARKS) {
        Entry::Marked(text)
    } else if text.starts_with("まで") {
        Entry::Summary(text)
    } else if text.starts_with("変化") {
        Entry::Variation
    } else if let Some((key, value)) = text.split_once(['：', ':']) {
        Entry::Field(key.trim(), value.trim())
    } else if text.starts_with("手数") {
        Entry::Heading
    } else if let Some((color, "番")) = strip_kif_side(text) {
        Entry::Turn(color)
    } else {
        Entry::Other(text)
    }
}

/// Whether only KIF or KI2 has such a line.
pub(in crate::record) fn is_typical(line: &str) -> bool {
    match entry(line) {
        Entry::Field(key, _) => !key.is_ascii(),
        Entry::Numbered(_, rest) => !rest.is_ascii(),
        Entry::Heading | Entry::Marked(_) => true,
        _ => false,
    }
}

pub(in crate::record) fn next_game(lines: &mut Lines<'_>, hints: Hints) -> Result<Option<Record>, ReadError> {
    let Some(first) = lines.peek().map(|line| line.number) else { return Ok(None) };
    let (mut sheet, mut allowance, mut last) = (Sheet::new(), Allowance::default(), first);
    while let Some(line) = lines.next_if(|line| !sheet.is_followed_by(entry(line.text))) {
        last = line.number;
        allowance.spend(line.text).and_then(|()| sheet.add(line)).map_err(|fault| fault.at(last))?;
    }
    sheet.check_complete().map_err(|fault| fault.at(last))?;
    let start = sheet.start(hints).map_err(|fault| fault.at(sheet.start_line.unwrap_or(first)))?;
    let described =
        sheet.draft.moves.iter().any(|written| matches!(written.claim.source, Source::Described { .. }));
    sheet.draft.finish(start, if described { Dialect::Ki2 } else { Dialect::Kif }).map(Some)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Header,
    MainLine,
    Variations,
}

/// One game's lines so far.
struct Sheet<'a> {
    draft: Draft,
    part: Part,
    handicap: Option<&'a str>,
    rows: Vec<&'a str>,
    hands: [Option<String>; 2],
    turn: Option<Color>,
    /// Where the start position is described.
    start_line: Option<usize>,
    last_number: Option<u64>,
}

impl<'a> Sheet<'a> {
    fn new() -> Sheet<'a> {
        Sheet {
            draft: Draft::new(),
            part: Part::Header,
            handicap: None,
            rows: Vec::new(),
            hands: [None, None],
            turn: None,
            start_line: None,
            last_number: None,
        }
    }

    /// Whether `entry` belongs to the next game, in files that were joined end to end.
    fn is_followed_by(&self, entry: Entry<'_>) -> bool {
        match entry {
            Entry::Field("消費時間", _) => false,
            Entry::Field(..) | Entry::Row(_) => self.part != Part::Header,
            Entry::Heading => self.part == Part::MainLine,
            _ => false,
        }
    }

    fn add(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let entry = entry(line.text);
        if self.part == Part::Header
            && matches!(entry, Entry::Heading | Entry::Numbered(..) | Entry::Marked(_))
        {
            self.part = Part::MainLine;
        }
        match entry {
            _ if self.part == Part::Variations => {}
            Entry::Ignored | Entry::Heading => {}
            Entry::Comment(text) => self.draft.note().comments.push(text.to_owned()),
            Entry::Field(key, value) => self.add_field(line.number, key, value)?,
            Entry::Row(row) => self.add_row(line.number, row)?,
            Entry::Turn(color) => self.turn = Some(color),
            Entry::Numbered(number, text) => self.add_numbered(line.number, number, text)?,
            Entry::Marked(text) => self.add_marked(line.number, text)?,
            Entry::Summary(text) => self.add_summary(text)?,
            Entry::Variation => (self.part, self.draft.has_variations) = (Part::Variations, true),
            Entry::Other(text) if garbles_start(text) => return Err(Fault::malformed(text, START_PART)),
            // A title above the record or a remark below it. Among the moves it could be a lost move.
            Entry::Other(text) if self.part == Part::Header || self.draft.terminal.is_some() => {
                self.draft.note().comments.push(text.to_owned());
            }
            Entry::Other(text) => return Err(Fault::malformed(text, "a move")),
        }
        Ok(())
    }

    fn add_field(&mut self, line: usize, key: &str, value: &'a str) -> Result<(), Fault> {
        match (key, strip_kif_side(key)) {
            ("手合割", _) => (self.handicap, self.start_line) = (Some(value), Some(line)),
            (_, Some((color, ""))) => self.draft.set_name(color, value),
            (_, Some((color, "の持駒" | "の持ち駒"))) => self.hands[color] = Some(clean_hand(value)?),
            _ if garbles_start(key) => return Err(Fault::malformed(key, START_PART)),
            _ => self.draft.add_tag(key, value),
        }
        Ok(())
    }

    fn add_row(&mut self, line: usize, row: &'a str) -> Result<(), Fault> {
        let label =
            RANKS.get(self.rows.len()).ok_or(Fault::malformed(row, "one of the board's nine ranks"))?;
        match row[1..].split_once('|') {
            Some((cells, after))
                if cells.chars().count() == 18 && (after.is_empty() || after.starts_with(*label)) => {}
            _ => return Err(Fault::malformed(row, "the board's next rank")),
        }
        if self.rows.is_empty() {
            self.start_line = Some(line);
        }
        self.rows.push(row);
        Ok(())
    }

    fn claim(&self, text: &str) -> Option<Claim> {
        claim(text, self.draft.moves.last().map(|written| written.claim.to))
    }

    fn add_numbered(&mut self, line: usize, found: u64, text: &str) -> Result<(), Fault> {
        let damaged = || Fault::malformed(&format!("{found} {text}"), "a whole move or result");
        let narrowed = narrow(text);
        let (body, time_ms) = split_time(&narrowed).ok_or_else(damaged)?;
        let terminal = Terminal::from_kif(body.trim_start_matches(SIDE_MARKS));
        // Without its source, a move may also have lost its 成.
        let claim = self.claim(body).filter(|claim| !matches!(claim.source, Source::Described { .. }));
        if terminal.is_none() && claim.is_none() {
            return Err(damaged());
        }
        // A diagram may show the middle of a game, whose numbers then go on.
        let first = if self.rows.is_empty() { 1 } else { found };
        let expected = self.last_number.replace(found).map_or(first, |last| last.saturating_add(1));
        if found != expected {
            return Err(Fault::Numbering { expected, found });
        }
        match claim {
            Some(claim) => {
                self.draft.add_move(Some(line), &claim.japanese(), claim)?;
                self.draft.note().time_ms = time_ms;
            }
            None => self.draft.terminal = self.draft.terminal.or(terminal),
        }
        Ok(())
    }

    fn add_marked(&mut self, line: usize, mut text: &str) -> Result<(), Fault> {
        while !text.is_empty() {
            let mut starts = text.match_indices(SIDE_MARKS).map(|(index, _)| index);
            let (written, rest) = text.split_at(starts.nth(1).unwrap_or(text.len()));
            let (written, narrowed) = (written.trim_end(), narrow(written));
            match (self.claim(&narrowed), Terminal::from_kif(narrowed.trim_start_matches(SIDE_MARKS))) {
                (Some(claim), _) => self.draft.add_move(Some(line), written, claim)?,
                (None, Some(terminal)) => self.draft.terminal = Some(terminal),
                (None, None) => return Err(Fault::malformed(written, "a whole move")),
            }
            text = rest;
        }
        Ok(())
    }

    fn add_summary(&mut self, text: &str) -> Result<(), Fault> {
        let terminal = self.draft.terminal.or(Terminal::from_summary(text));
        let terminal = terminal.ok_or(Fault::malformed(text, "a result"))?;
        let narrowed = narrow(text);
        let count = narrowed.trim_start_matches(['ま', 'で', '、']).split_once('手');
        let stated = count.and_then(|(digits, _)| digits.parse::<usize>().ok());
        // Moves without numbers have only this count to show that a line is missing.
        let checkable = self.draft.terminal.is_none() && self.rows.is_empty() && !terminal.is_foul();
        let found = self.draft.moves.len();
        match stated {
            Some(stated) if checkable && stated > found => return Err(Fault::MoveCount { stated, found }),
            _ => self.draft.terminal = Some(terminal),
        }
        Ok(())
    }

    fn check_complete(&self) -> Result<(), Fault> {
        let holds_pieces = self.hands.iter().flatten().any(|hand| !hand.is_empty());
        let only_header = self.part == Part::Header;
        match self.rows.len() {
            1..9 => Err(Fault::CutOff("inside the board diagram")),
            0 if holds_pieces => Err(Fault::CutOff("before the board diagram")),
            0 if only_header => Err(Fault::CutOff("before its moves")),
            9 if only_header && self.hands[Color::White].is_some() && self.hands[Color::Black].is_none() => {
                Err(Fault::CutOff("before Black's hand"))
            }
            _ => Ok(()),
        }
    }

    fn start(&self, hints: Hints) -> Result<Position, Fault> {
        let name = self.handicap.filter(|name| !name.is_empty()).unwrap_or("平手");
        let known = InitialPosition::from_handicap_name_ja(name);
        let header = if self.rows.is_empty() {
            known.ok_or(Fault::Handicap(name.to_owned()))?;
            format!("手合割：{name}")
        } else {
            let hand = |color| {
                format!("{}の持駒：{}", kif_sides(color)[0], self.hands[color].as_deref().unwrap_or_default())
            };
            format!("{}\n{}\n９ １\n{}", hand(Color::Black), hand(Color::White), self.rows.join("\n"))
        };
        let handicap_giver = known.filter(|&start| start != InitialPosition::Standard).map(|_| Color::White);
        guard::adopt(&guard::start(&header, Dialect::Kif)?, self.turn.or(handicap_giver), hints)
    }
}

const START_PART: &str = "a hand, a handicap or the side to move";

/// Whether text that was not understood looks like a part of the start position, which must not be lost.
fn garbles_start(text: &str) -> bool {
    let is_short = text.chars().count() < 16;
    let mentions_start = ["持駒", "持ち駒", "手合割", "手番"].iter().any(|word| text.contains(word));
    (is_short && mentions_start) || strip_kif_side(text).is_some_and(|(_, rest)| rest.is_empty())
}

/// A list of held pieces, respelled. `rsshogi` would skip whatever it does not know in it.
fn clean_hand(list: &str) -> Result<String, Fault> {
    let narrowed = narrow(list).replace(['、', ','], "");
    let (mut rest, mut clean) = (narrowed.strip_prefix("なし").unwrap_or(&narrowed), String::new());
    let damaged = || Fault::malformed(list, "a list of held pieces");
    while !rest.is_empty() {
        let kind = take_piece(&mut rest).filter(|kind| !kind.is_promoted()).ok_or_else(damaged)?;
        if kind == Kind::King {
            return Err(Fault::KingInHand);
        }
        let end = rest.find(|c: char| !(c.is_ascii_digit() || c == '十' || RANKS.contains(&c)));
        let (written, after) = rest.split_at(end.unwrap_or(rest.len()));
        let spells = |&count: &u8| {
            written == count_name(count) || written == count.to_string() || (written, count) == ("一", 1)
        };
        clean.extend([piece_name(kind), &count_name((1..=18).find(spells).ok_or_else(damaged)?)]);
        rest = after;
    }
    Ok(clean)
}
