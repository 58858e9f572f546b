//! An analysed game as one HTML page that needs no other file and no network.

use serde_json::{Map, Value, json};

use super::json;
use super::review::{Notation, Review};
use crate::notation::japanese::piece_glyph;
use crate::position::SetupStep;
use crate::record::Record;
use crate::types::{Color, Kind, Piece};

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// The record's text reaches the page only as JSON, and the script shows it only as text.
pub(crate) fn render(record: &Record, review: &Review, notation: Notation) -> String {
    let glyphs: Map<String, Value> = Kind::ALL
        .into_iter()
        .map(|kind| (Piece::new(Color::Black, kind).to_string(), json!(piece_glyph(kind))))
        .collect();
    let zone = |color: Color| {
        let placement = record.game.start().rules().placement().into_iter();
        placement
            .flat_map(|placement| placement.squares[color])
            .map(|square| square.to_string())
            .collect::<Vec<_>>()
    };
    let is_placing =
        review.assessments.iter().map(|each| each.position.setup_step() == Some(SetupStep::Place));
    let data = json!({
        "game": json::game(record, review),
        "notation": notation,
        "glyphs": glyphs,
        "placing": is_placing.collect::<Vec<_>>(),
        "zones": { "black": zone(Color::Black), "white": zone(Color::White) },
    });
    // Without a `<`, no text can close the element. The data goes in last, so it is never searched.
    let data = data.to_string().replace('<', "\\u003c");
    TEMPLATE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT).replace("/*DATA*/", &data)
}
