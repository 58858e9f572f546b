//! Sorting the lines of CSA.

use super::Draft;
use super::claim::{Claim, Source, square_from_digits};
use super::guard::{self, Dialect};
use crate::position::Position;
use crate::record::ending::Terminal;
use crate::record::error::{Fault, ReadError};
use crate::record::input::{Allowance, Line, Lines};
use crate::record::words::{CSA_TAGS, csa_sign, kind_of_csa_code};
use crate::record::{Hints, Record};
use crate::rules::Variant;
use crate::types::{Color, Kind};

const GAME_SEPARATOR: &str = "/";

/// Whether only CSA has such a line.
pub(in crate::record) fn is_typical(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [b'V', b'1'..=b'9', ..] | [b'N', b'+' | b'-', ..] | [b'P', b'I' | b'1' | b'+' | b'-', ..]
    ) || line.split(',').next().and_then(claim).is_some()
}

pub(in crate::record) fn next_game(lines: &mut Lines<'_>, hints: Hints) -> Result<Option<Record>, ReadError> {
    let (mut sheet, mut allowance, mut last) = (Sheet::new(), Allowance::default(), None);
    while let Some(line) = lines.next_if(|line| !sheet.is_followed_by(line.text)) {
        if line.text == GAME_SEPARATOR && last.is_some() {
            break;
        }
        if !line.text.starts_with(['\'', '#', '/']) {
            last = Some(line.number);
        }
        allowance.spend(line.text).and_then(|()| sheet.add(line)).map_err(|fault| fault.at(line.number))?;
    }
    let Some(last) = last else { return Ok(None) };
    let start = sheet.start(hints).map_err(|fault| match fault {
        Fault::CutOff(_) if sheet.turn.is_none() => fault.at(last),
        _ => fault.at(sheet.start_line.unwrap_or(last)),
    })?;
    sheet.draft.finish(start, Dialect::Csa).map(Some)
}

fn strip_sign(text: &str) -> Option<(Color, &str)> {
    Color::ALL.into_iter().find_map(|color| Some((color, text.strip_prefix(csa_sign(color))?)))
}

fn claim(text: &str) -> Option<Claim> {
    let (side, rest) = strip_sign(text)?;
    let source = match rest.get(..2)? {
        "00" => Source::Hand,
        digits => Source::Board(square_from_digits(digits)?),
    };
    let (to, kind) = (square_from_digits(rest.get(2..4)?)?, kind_of_csa_code(rest.get(4..)?)?);
    Some(Claim { side: Some(side), source, to, kind, names_result: true, promotes: false })
}

/// One game's lines so far.
struct Sheet {
    draft: Draft,
    /// The statements that place pieces, for `rsshogi`.
    placements: Vec<String>,
    ranks: u8,
    /// The side that holds all pieces not placed.
    takes_rest: Option<Color>,
    turn: Option<Color>,
    /// Where the start position is described.
    start_line: Option<usize>,
}

impl Sheet {
    fn new() -> Sheet {
        Sheet {
            draft: Draft::new(),
            placements: Vec::new(),
            ranks: 0,
            takes_rest: None,
            turn: None,
            start_line: None,
        }
    }

    /// Whether `line` belongs to the next game, in files that were joined without a separator.
    fn is_followed_by(&self, line: &str) -> bool {
        self.turn.is_some() && line.starts_with(['V', 'N', 'P']) && is_typical(line)
    }

    fn add(&mut self, line: Line<'_>) -> Result<(), Fault> {
        if let Some(comment) = line.text.strip_prefix("'*") {
            self.draft.note().comments.push(comment.to_owned());
        } else if let Some((color, name)) = line.text.strip_prefix('N').and_then(strip_sign) {
            self.draft.set_name(color, name);
        } else if let Some((key, value)) = line.text.strip_prefix('$').and_then(|tag| tag.split_once(':')) {
            self.draft
                .add_tag(CSA_TAGS.iter().find(|&&(csa, _)| csa == key).map_or(key, |&(_, kif)| kif), value);
        } else if !line.text.starts_with(['\'', '#']) && line.text != GAME_SEPARATOR {
            let statements = line.text.split(',').map(str::trim).filter(|statement| !statement.is_empty());
            statements
                .take_while(|statement| !statement.starts_with('\''))
                .try_for_each(|statement| self.add_statement(line.number, statement))?;
        }
        Ok(())
    }

    fn add_statement(&mut self, line: usize, text: &str) -> Result<(), Fault> {
        match text.as_bytes() {
            [b'V', b'1'..=b'9', ..] => {}
            [b'P', ..] if self.turn.is_none() => {
                self.start_line.get_or_insert(line);
                self.add_placement(text)?;
            }
            [b'+' | b'-'] if self.turn.is_none() => self.turn = strip_sign(text).map(|(color, _)| color),
            [b'+' | b'-', ..] => {
                let claim = claim(text).ok_or(Fault::malformed(text, "a whole move"))?;
                self.turn = self.turn.or(claim.side);
                self.draft.add_move(Some(line), text, claim)?;
            }
            [b'T', ..] => {
                let seconds = text[1..].parse::<f64>().ok().filter(|seconds| (0.0..1e9).contains(seconds));
                let seconds = seconds.ok_or(Fault::malformed(text, "a time"))?;
                if self.draft.terminal.is_none() {
                    self.draft.note().time_ms = Some((seconds * 1000.0).round() as u64);
                }
            }
            [b'%', ..] => {
                let terminal = Terminal::from_csa(&text[1..]).ok_or(Fault::malformed(text, "a result"))?;
                self.draft.terminal.get_or_insert(terminal);
            }
            _ => return Err(Fault::malformed(text, "a line of CSA")),
        }
        Ok(())
    }

    fn add_placement(&mut self, text: &str) -> Result<(), Fault> {
        let damaged = || Fault::malformed(text, "the next part of a position");
        let compact: String = text[1..].split_whitespace().collect();
        let (head, body) = compact.split_at_checked(1).filter(|_| compact.is_ascii()).ok_or_else(damaged)?;
        let holder = strip_sign(head).map(|(color, _)| color);
        if holder.is_none() && head != "I" {
            let in_order = head.parse() == Ok(self.ranks + 1);
            self.ranks += u8::from(in_order);
            self.placements.push(format!("P{compact}"));
            return if in_order && is_whole_rank(body) { Ok(()) } else { Err(damaged()) };
        }
        let mut kept = format!("P{head}");
        for index in (0..body.len()).step_by(4) {
            let entry = body.get(index..index + 4).ok_or_else(damaged)?;
            let (digits, code) = entry.split_at(2);
            match (digits, kind_of_csa_code(code)) {
                // `rsshogi` counts the rest for each side apart, which is wrong in most mate problems.
                ("00", None) if code == "AL" && holder.is_some() => self.takes_rest = holder,
                ("00", Some(Kind::King)) => return Err(Fault::KingInHand),
                ("00", Some(kind)) if holder.is_some() && !kind.is_promoted() => kept += entry,
                (_, Some(_)) if square_from_digits(digits).is_some() => kept += entry,
                _ => return Err(damaged()),
            }
        }
        self.placements.push(kept);
        Ok(())
    }

    fn start(&self, hints: Hints) -> Result<Position, Fault> {
        if (1..9).contains(&self.ranks) {
            return Err(Fault::CutOff("inside the board"));
        }
        let turn = self.turn.ok_or(Fault::CutOff("before the side to move"))?;
        let start = guard::start(&self.placements.join("\n"), Dialect::Csa)?;
        let start = match self.takes_rest {
            Some(holder) => with_rest_in_hand(&start, holder)?,
            None => start,
        };
        guard::adopt(&start, Some(turn), hints)
    }
}

/// Whether `cells`, which has no blanks, is nine squares.
fn is_whole_rank(mut cells: &str) -> bool {
    let mut take_cell = || {
        let piece =
            strip_sign(cells).and_then(|(_, rest)| kind_of_csa_code(rest.get(..2)?).map(|_| &rest[2..]));
        cells = piece.or(cells.strip_prefix('*'))?;
        Some(())
    };
    (0..9).all(|_| take_cell().is_some()) && cells.is_empty()
}

fn with_rest_in_hand(position: &Position, holder: Color) -> Result<Position, Fault> {
    let count = |position: &Position, kind: Kind| {
        let on_board = position.pieces().filter(|(_, piece)| piece.kind().unpromoted() == kind).count();
        on_board as u8 + position.hand(Color::Black).count(kind) + position.hand(Color::White).count(kind)
    };
    let (full_set, mut diagram) = (Position::start(Variant::Standard, holder), position.diagram());
    for kind in Kind::HAND_ORDER.into_iter().filter(|&kind| kind != Kind::King) {
        (count(position, kind)..count(&full_set, kind)).for_each(|_| diagram.hands[holder].add(kind));
    }
    Ok(diagram.validate()?)
}
