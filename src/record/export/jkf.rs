//! Writing JKF.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::entries::Closing;
use super::kif_header::{Naming, fields};
use crate::notation::japanese::move_text;
use crate::position::Position;
use crate::record::model::Record;
use crate::record::tree::{Note, Place, Variation};
use crate::record::words::{JKF_RELATIVES, csa_code};
use crate::text::one_line;
use crate::types::{Color, Kind, Move, Origin, Square};

pub(super) fn document(record: &Record) -> Value {
    let start = record.game.start();
    let naming = Naming::of(start);
    let names = Color::ALL
        .into_iter()
        .filter_map(|color| Some((naming.sides[color], record.names[color].as_deref()?)));
    let named = names
        .chain(naming.start.map(|name| ("手合割", name)))
        .map(|(key, value)| (key.to_owned(), one_line(value)));
    let mut values: BTreeMap<String, Vec<String>> = BTreeMap::new();
    fields(record).chain(named).for_each(|(key, value)| values.entry(key).or_default().push(value));
    // An object has each key once.
    let header: Value = values.into_iter().map(|(key, values)| (key, values.join(" / "))).collect();
    let initial = match naming.preset {
        Some(preset) => json!({ "preset": preset }),
        None => json!({ "preset": "OTHER", "data": state(start) }),
    };
    let place = Place::start(start);
    let mut moves = vec![entry(json!({}), &record.notes[0], &place)];
    moves.extend(entries(&record.main_line(), &place));
    json!({ "header": header, "initial": initial, "moves": moves })
}

fn state(position: &Position) -> Value {
    let cell = |square| match position.piece_at(square) {
        Some(piece) => json!({ "color": piece.color().index(), "kind": csa_code(piece.kind()) }),
        None => json!({}),
    };
    let board: Vec<Value> =
        (0..9).map(|file| (0..9).map(|rank| cell(Square::new(file, rank))).collect()).collect();
    let kinds = Kind::HAND_ORDER.into_iter().filter(|&kind| kind != Kind::King && !csa_code(kind).is_empty());
    let hands = Color::ALL.map(|color| {
        Value::from_iter(kinds.clone().map(|kind| (csa_code(kind), position.hand(color).count(kind))))
    });
    json!({ "color": position.side_to_move().index(), "board": board, "hands": hands })
}

fn entries(line: &Variation, from: &Place) -> Vec<Value> {
    let places = line.places(from);
    let end = &places[line.steps.len()];
    let moves = line
        .steps
        .iter()
        .zip(&places)
        .map(|((mv, note), place)| entry(json!({ "move": step(*mv, place) }), note, place));
    let closing = Closing::of(line, end, true).map(|Closing { terminal, mover, note }| {
        entry(json!({ "special": terminal.csa(mover) }), &note, end)
    });
    moves.chain(closing).collect()
}

/// Adds a note to the `fields` of its entry.
fn entry(mut fields: Value, note: &Note, place: &Place) -> Value {
    if let Some(time_ms) = note.time_ms {
        let (now, total) = (time_ms / 1000, place.total_ms(note.time_ms) / 1000);
        fields["time"] = json!({
            "now": { "m": now / 60, "s": now % 60 },
            "total": { "h": total / 3600, "m": total / 60 % 60, "s": total % 60 },
        });
    }
    if !note.comments.is_empty() {
        fields["comments"] = json!(note.comments);
    }
    if !note.variations.is_empty() {
        fields["forks"] = note.variations.iter().map(|variation| entries(variation, place)).collect();
    }
    fields
}

/// With all that viewers need to show a move and take it back.
fn step(mv: Move, Place { position, previous, .. }: &Place) -> Value {
    let place = |square: Square| json!({ "x": square.file() + 1, "y": square.rank() + 1 });
    let text = move_text(position, mv, None);
    let relative =
        String::from_iter(JKF_RELATIVES.iter().filter(|pair| text.contains(pair.1)).map(|pair| pair.0));
    let from = if let Origin::Board(from) = mv.origin() { Some(from) } else { None };
    let fields = [
        ("color", Some(json!(position.side_to_move().index()))),
        ("piece", Some(json!(csa_code(position.moved_kind(mv))))),
        ("from", from.map(place)),
        ("to", Some(place(mv.to()))),
        ("same", previous.filter(|previous| previous.to() == mv.to()).map(|_| json!(true))),
        ("promote", text.ends_with('成').then(|| json!(mv.promotes()))),
        ("capture", position.piece_at(mv.to()).map(|piece| json!(csa_code(piece.kind())))),
        ("relative", (!relative.is_empty()).then(|| json!(relative))),
    ];
    fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}
