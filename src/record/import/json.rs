//! Reading JSON: our own lines, and telling them from JKF.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::draft::Draft;
use super::error::{At, Fault, ReadError};
use super::jkf;
use super::lines::{Allowance, Lines};
use super::start::Hints;
use crate::record::annotations::{Annotations, StoredVariation};
use crate::record::ending::{Ending, reason};
use crate::record::jsonl::GameLine;
use crate::record::model::Record;
use crate::record::tree::Note;

/// How every line that we write begins.
const OWN_START: &str = "{\"format\":";

/// The keys that tell the two formats apart. Both have `moves`.
#[derive(Deserialize)]
struct Keys {
    format: Option<IgnoredAny>,
    start: Option<IgnoredAny>,
    header: Option<IgnoredAny>,
    initial: Option<IgnoredAny>,
}

pub(super) fn next_game(lines: &mut Lines<'_>, hints: Hints) -> Result<Option<Record>, ReadError> {
    while lines.next_if(|line| line.text.starts_with('#')).is_some() {}
    let Some(first) = lines.clone().next() else { return Ok(None) };
    if !first.text.starts_with('{') {
        return Err(Fault::malformed(first.text, "the start of a JSON object").at(first.number));
    }
    // One of our lines that is cut off must not run on into the next.
    let text = if first.text.starts_with(OWN_START) { first.text } else { lines.rest() };
    let object = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().next();
    let object = object.transpose().map_err(|error| match error.is_eof() {
        true => Fault::CutOff("inside the JSON").at(first.number + error.line().saturating_sub(1)),
        false => Fault::Unreadable(format!("as JSON, {}", cause(&error)))
            .at(first.number + error.line().saturating_sub(1)),
    })?;
    let object = object.map_or("", RawValue::get);
    Allowance::default().spend(object).map_err(|fault| fault.at(first.number))?;
    for (own, line) in Lines::new(object).zip(lines.by_ref()) {
        if own.text != line.text {
            return Err(Fault::malformed(line.text.trim_start_matches(own.text), "the end of the line")
                .at(line.number));
        }
    }
    let is_ours =
        |keys: Keys| keys.start.is_some() || keys.format.is_some() && keys.header.or(keys.initial).is_none();
    if serde_json::from_str(object).is_ok_and(is_ours) {
        read_line(object, first.number, hints).map(Some)
    } else {
        jkf::read(object, hints).map(Some)
    }
}

/// Without serde's line, which is counted from the object's start.
fn cause(error: &serde_json::Error) -> String {
    error.to_string().replace(&format!(" at line {} column ", error.line()), " at column ")
}

fn read_line(text: &str, number: usize, hints: Hints) -> Result<Record, ReadError> {
    let at = Some(number);
    let line = GameLine::parse(text).map_err(|error| Fault::from(error).at(at))?;
    if let Some(asked) = hints.variant.filter(|&asked| asked != line.variant) {
        return Err(Fault::OtherVariant { found: line.variant, asked }.at(at));
    }
    let mut draft = Draft::of(&line.to_game().map_err(|error| Fault::from(error).at(at))?);
    let GameLine { winner, reason, detail, black, white, match_entry, .. } = line;
    draft.close(at, (reason != reason::UNFINISHED).then_some(Ending { winner, reason, detail }));
    draft.choose(at, line.choice);
    let Annotations { tags, notes, variations } = line.annotations.unwrap_or_default();
    variations.into_iter().try_for_each(|variation| add_variation(&mut draft, variation, at))?;

    let mut record = Record { names: [black, white], tags, match_entry, ..draft.finish()? };
    let mut entries: Vec<&mut Note> = record.notes.iter_mut().chain([&mut record.closing]).collect();
    for (number, note) in notes {
        let stray = || Fault::Unreadable(format!("it has a note on move {number}, but no such move")).at(at);
        let entry = entries.get_mut(number).ok_or_else(stray)?;
        **entry = Note { variations: std::mem::take(&mut entry.variations), ..note };
    }
    for (index, note) in record.notes[1..].iter_mut().enumerate() {
        note.score = line.scores.get(index).copied().flatten();
        note.time_ms = line.times_ms.get(index).copied().flatten();
    }
    Ok(record)
}

fn add_variation(draft: &mut Draft, mut stored: StoredVariation, at: At) -> Result<(), ReadError> {
    draft.branch(at, Some(stored.after))?;
    for mv in stored.moves {
        draft.play(at, mv, |position, _| position.check_move(mv).map(|()| mv))?;
        if !draft.is_broken() {
            *draft.note() = stored.notes.remove(&draft.length()).unwrap_or_default();
        }
    }
    let closing = stored.notes.remove(&draft.length().saturating_add(1));
    if closing.is_some() || stored.ending.is_some() {
        draft.close(at, stored.ending);
        *draft.note() = closing.unwrap_or_default();
    }
    Ok(())
}
