//! A game or a study as a file for the user.

use clap::ValueEnum;
use serde_json::{Value, json};

use crate::record::{self, Format, Record};
use crate::web::phrase::{Answer, Phrase};

const OFFERED: [Format; 3] = [Format::Kif, Format::Csa, Format::Jsonl];

/// The formats that can hold a game. One that holds it only from its finished set-up on ends in `-play`.
pub(in crate::web) fn formats(record: &Record) -> Vec<String> {
    // The start alone decides.
    let (whole, play) =
        (record.game.truncated(0), record.clone().without_setup().map(|it| it.game.truncated(0)));
    let (whole, play) = (Record::new(whole), play.map(Record::new));
    let name = |format: Format| match record::write(&whole, format) {
        Ok(_) => Some(format.extension().to_owned()),
        Err(_) => record::write(play.as_ref()?, format).ok().map(|_| format!("{}-play", format.extension())),
    };
    OFFERED.into_iter().filter_map(name).collect()
}

pub(in crate::web) fn export(record: Record, id: &str, format: &str, skip_setup: bool) -> Answer<Value> {
    let unwritable =
        |cause: String| Phrase::failure("It cannot be saved so", "この形式では保存できません", cause);
    let (format, variant) =
        (Format::from_str(format, true).map_err(unwritable)?, record.game.start().variant());
    let record = if skip_setup { record.without_setup() } else { Some(record) };
    let record =
        record.ok_or_else(|| Phrase::new("The set-up is unfinished.", "駒組みが終わっていません。"))?;
    let text = record::write(&record, format).map_err(|error| unwritable(error.to_string()))?;
    // GUIs take a file that ends in .kif for Shift_JIS.
    let extension = if format == Format::Kif { "kifu" } else { format.extension() };
    Ok(json!({ "name": format!("{variant}-{id}.{extension}"), "text": text }))
}
