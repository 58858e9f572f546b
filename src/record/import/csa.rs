//! Reading CSA.

use super::csa_grammar::{Placing, Statement, statements};
use super::draft::Draft;
use super::error::{Fault, ReadError};
use super::lines::{Allowance, Lines};
use super::start::{Hints, Layout, NamedStart};
use super::syntax::Syntax;
use crate::position::Position;
use crate::record::ending::{Ending, reason};
use crate::record::model::Record;
use crate::record::terminal::Terminal;
use crate::record::words::CSA_TAGS;
use crate::types::{Color, Kind, Piece, Square, excerpt};

/// How far below a name the position of its game may stand.
const HEADER_LINES: usize = 100;

struct Item<'a> {
    statement: Statement<'a>,
    text: &'a str,
    line: usize,
}

pub(super) fn next_game(lines: &mut Lines<'_>, hints: Hints) -> Result<Option<Record>, ReadError> {
    let items = take_game(lines)?;
    if !items.iter().any(|item| is_substance(&item.statement)) {
        return Ok(None);
    }
    let begun =
        items.iter().position(|item| matches!(item.statement, Statement::Turn(_) | Statement::Move(_)));
    let mut draft = Draft::new(start(&items, begun, hints)?);
    for (index, item) in items.iter().enumerate() {
        add(&mut draft, item, begun.is_some_and(|begun| index > begun))?;
    }
    draft.finish().map(Some)
}

/// Whether a statement shows that there is a game, where the others may follow the last one.
fn is_substance(statement: &Statement<'_>) -> bool {
    !matches!(statement, Statement::Aside(_) | Statement::Comment(_) | Statement::Text)
}

/// The statements up to the next game, which in files joined end to end has no separator.
fn take_game<'a>(lines: &mut Lines<'a>) -> Result<Vec<Item<'a>>, ReadError> {
    let (mut items, mut allowance) = (Vec::new(), Allowance::default());
    let (mut has_substance, mut has_begun) = (false, false);
    loop {
        let ahead = lines.clone();
        let Some(line) = lines.next_if(|_| !(has_begun && begins_game(ahead))) else { return Ok(items) };
        allowance.spend(line.text).map_err(|fault| fault.at(line.number))?;
        if Syntax::of_line(line.text).is_some_and(|syntax| syntax != Syntax::Csa) {
            return Err(Fault::OtherFormat(line.text.to_owned()).at(line.number));
        }
        for (statement, text) in statements(line.text) {
            match statement {
                Statement::Separator if has_substance => return Ok(items),
                Statement::Separator => continue,
                Statement::Turn(_) | Statement::Move(_) => has_begun = true,
                _ => {}
            }
            has_substance |= is_substance(&statement);
            items.push(Item { statement, text, line: line.number });
        }
    }
}

/// Whether the lines `ahead` are a header. A name with no position below it is the last game's.
fn begins_game(ahead: Lines<'_>) -> bool {
    use Statement::*;
    let firsts = ahead.take(HEADER_LINES).filter_map(|line| statements(line.text).next());
    let mut named = false;
    for (statement, _) in firsts {
        match statement {
            Encoding | Version => return !named,
            Even(_) | Rank(..) | Pieces(..) => return true,
            Turn(_) => return named,
            Name(..) => named = true,
            Tag(..) | Aside(_) | Comment(_) if named => {}
            _ => break,
        }
    }
    false
}

/// The position that the statements before `begun` describe. With no pieces given it is the even start.
fn start(items: &[Item<'_>], begun: Option<usize>, hints: Hints) -> Result<Position, ReadError> {
    let header = &items[..begun.unwrap_or(items.len())];
    let (mut layout, mut ranks) = (None, 0);
    for item in header {
        lay_out(item, &mut layout, &mut ranks).map_err(|fault| fault.at(item.line))?;
    }
    let last = items.get(header.len()).or(header.last()).map(|item| item.line);
    let mover = match items.get(header.len()).map(|item| &item.statement) {
        _ if (1..9).contains(&ranks) => Err(Fault::CutOff("inside the board")),
        Some(Statement::Turn(color)) => Ok(*color),
        Some(Statement::Move(written)) => Ok(written.side.unwrap_or(Color::Black)),
        _ => Err(Fault::CutOff("before the side to move")),
    };
    let mover = mover.map_err(|fault| fault.at(last))?;
    match layout {
        Some((layout, line)) => {
            let variant = NamedStart::Even.variant(hints);
            variant.and_then(|variant| layout.position(variant, mover)).map_err(|fault| fault.at(line))
        }
        None => NamedStart::Even.position(mover, hints).map_err(|fault| fault.at(last)),
    }
}

/// `layout` comes with the line at which it begins.
fn lay_out(item: &Item<'_>, layout: &mut Option<(Layout, usize)>, ranks: &mut u8) -> Result<(), Fault> {
    let empty = || (Layout::empty(9), item.line);
    match &item.statement {
        Statement::Even(_) if layout.is_some() => Err(Fault::Twice("the start position")),
        Statement::Even(missing) => {
            let even = Layout::of(&NamedStart::Even.position(Color::Black, Hints::default())?);
            let (layout, _) = layout.insert((even, item.line));
            missing.iter().try_for_each(|&(square, kind)| layout.take_away(square, kind))
        }
        Statement::Rank(number, cells) if *number == u32::from(*ranks) + 1 && *number <= 9 => {
            let (layout, _) = layout.get_or_insert_with(empty);
            let squares = (0..9).rev().map(|file| Square::new(file, *ranks));
            squares
                .zip(cells)
                .try_for_each(|(square, cell)| cell.map_or(Ok(()), |piece| layout.put(square, piece)))?;
            *ranks += 1;
            Ok(())
        }
        Statement::Rank(..) => Err(Fault::malformed(item.text, "the board's next rank")),
        &Statement::Pieces(color, ref placings) => placings.iter().try_for_each(|&placing| {
            let (layout, _) = layout.get_or_insert_with(empty);
            match placing {
                Placing::Board(square, kind) => layout.put(square, Piece::new(color, kind)),
                Placing::Hand(Kind::King) => Err(Fault::KingInHand),
                Placing::Hand(kind) => layout.hold(color, kind, 1),
                Placing::Rest => layout.give_rest(color),
            }
        }),
        Statement::Damaged(what) => Err(Fault::malformed(item.text, what)),
        // A title stands above the position. Within it, such a line could be a lost part.
        Statement::Text if layout.is_some() => Err(Fault::malformed(item.text, "a line of CSA")),
        Statement::Closing(_) | Statement::TimeMs(_) => Err(Fault::CutOff("before the side to move")),
        _ => Ok(()),
    }
}

fn add(
    draft: &mut Draft,
    &Item { ref statement, text, line }: &Item<'_>,
    has_begun: bool,
) -> Result<(), ReadError> {
    let at = Some(line);
    match *statement {
        Statement::Name(color, name) => draft.set_name(at, color, name),
        Statement::Tag(key, value) => {
            draft.add_tag(CSA_TAGS.iter().find(|&&(csa, _)| csa == key).map_or(key, |&(_, kif)| kif), value);
        }
        Statement::Comment(comment) => draft.note().comments.push(comment.to_owned()),
        Statement::Aside(aside) => draft.note().asides.push(aside.to_owned()),
        Statement::Move(written) => {
            draft.play(at, text, |position, previous| written.resolve(position, previous))?
        }
        Statement::TimeMs(time_ms) => draft.set_time(Some(time_ms)),
        Statement::Closing(word) => match Terminal::from_csa(word) {
            Some(terminal) => draft.close(at, terminal.ending(draft.position().side_to_move())),
            None if Terminal::is_cut_csa(word) => draft.fail(Fault::malformed(text, "a result").at(at))?,
            None => draft.close_unknown(at, text),
        },
        Statement::Summary(summary) => match server_verdict(summary, draft.names()) {
            Some(ending) if has_begun => draft.close(at, ending),
            _ => draft.warn(at, format!("'{}' tells no known result", excerpt(summary))),
        },
        Statement::Damaged(what) => draft.fail(Fault::malformed(text, what).at(at))?,
        // Among the moves it could be a lost move.
        Statement::Text if has_begun && !draft.is_closed() => {
            draft.fail(Fault::malformed(text, "a line of CSA").at(at))?;
        }
        Statement::Text => draft.note().comments.push(text.to_owned()),
        Statement::Turn(_) | Statement::Even(_) | Statement::Rank(..) | Statement::Pieces(..)
            if has_begun =>
        {
            draft.fail(Fault::LateStart(text.to_owned()).at(at))?;
        }
        _ => {}
    }
    Ok(())
}

/// Reads `REASON:PLAYER OUTCOME:PLAYER OUTCOME`, where Black is first unless the `names` say otherwise.
fn server_verdict(summary: &str, names: &[Option<String>; 2]) -> Option<Option<Ending>> {
    let (cause, players) = summary.split_once(':')?;
    let (players, outcome) = players.rsplit_once(' ')?;
    let is_last =
        |color: Color| names[color].as_ref().is_some_and(|name| players.ends_with(&format!(":{name}")));
    let last = if is_last(Color::Black) && !is_last(Color::White) { Color::Black } else { Color::White };
    let winner = match outcome {
        "win" => Some(last),
        "lose" => Some(!last),
        "draw" => None,
        _ => return None,
    };
    let reason = match (cause, winner) {
        ("toryo", _) => reason::RESIGNATION,
        ("time up" | "time_up", _) => reason::TIME,
        ("kachi", _) => reason::DECLARATION,
        ("illegal kachi", _) => reason::FALSE_DECLARATION,
        ("illegal move" | "uchifuzume" | "oute_kaihimore" | "oute_sennichite", _) => reason::ILLEGAL_MOVE,
        ("sennichite", _) => "repetition",
        ("max_moves" | "max moves", _) => "move limit",
        (_, None) => return Some(None),
        (_, Some(_)) => {
            return Some(Some(Ending {
                detail: Some(cause.to_owned()),
                ..Ending::new(winner, reason::ADJUDICATION)
            }));
        }
    };
    Some(Some(Ending::new(winner, reason)))
}
