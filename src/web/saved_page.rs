//! An analysed game as one HTML page that needs no other file and no network.

use serde_json::{Map, Value, json};

use super::assets::{Asset, VIEWER};
use super::shown::Line;
use super::study::{self, Findings};
use crate::analysis::{Assessment, Notation, Review};
use crate::record::Record;

const TEMPLATE: &str = include_str!("page/saved.html");

/// The record's text reaches the page only as JSON, and the scripts show it only as text.
pub(crate) fn saved_page(record: &Record, review: &Review, notation: Notation) -> String {
    let lines =
        |at: &Assessment| Vec::from_iter(at.lines.iter().map(|it| Line::of(it, &at.position, at.previous)));
    let data = json!({
        "study": study::view(record, &Findings::of(review, true)),
        "lines": Vec::from_iter(review.assessments.iter().map(lines)),
        "notation": notation,
    });
    let with_ending = |ending| VIEWER.iter().filter(move |asset| asset.path.ends_with(ending));
    let style: String = with_ending(".css").map(|asset| asset.text).collect();
    let modules: Map<String, Value> =
        with_ending(".js").map(|asset| (asset.path.to_owned(), data_address(asset).into())).collect();
    // The data goes in last, so it is never searched.
    TEMPLATE
        .replace("/*STYLE*/", &style)
        .replace("/*MODULES*/", &inert(&json!({ "imports": modules })))
        .replace("/*DATA*/", &inert(&data))
}

/// Without a `<`, no text can close the element that holds it.
fn inert(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// A module as an address. There it has no folder, so it names the others by their whole paths.
fn data_address(module: &Asset) -> String {
    let folder = module.path.split('/').next().unwrap_or_default();
    let text =
        module.text.replace("from \"./", &format!("from \"{folder}/")).replace("from \"../", "from \"");
    let escaped = text.replace('%', "%25").replace('#', "%23").replace('\n', "%0A");
    format!("data:text/javascript;charset=utf-8,{escaped}")
}
