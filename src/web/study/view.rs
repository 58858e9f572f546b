//! A study as the page shows it.

use serde_json::{Value, json};

use super::Findings;
use super::tree::Tree;
use crate::record::{Ending, Record};
use crate::table::{Player, saved_players};
use crate::types::Color;
use crate::web::shown::{self, Frame, Step};

pub(in crate::web) fn view(record: &Record, findings: &Findings) -> Value {
    let start = record.game.start();
    let was_white = matches!(saved_players(record), Some([Player::Engine(_), Player::Person]));
    json!({
        "bottom": if was_white { Color::White } else { Color::Black },
        "about": shown::about(start.variant()),
        "handicap": shown::handicap(start),
        "names": shown::player_names(record),
        "tags": record.tags,
        "choice": record.choice,
        "start": Frame::of(start),
        "nodes": nodes(record),
        "findings": findings.view(start),
        "summary": findings.summary,
    })
}

/// Each after its parent, and siblings in their order.
fn nodes(record: &Record) -> Vec<Value> {
    let (tree, mut views) = (Tree::of(record), Vec::new());
    let mut waiting = vec![(0, None, None, record.game.truncated(0))];
    while let Some((index, parent, step, game)) = waiting.pop() {
        let node = &tree.nodes[index];
        let end = node.ends.first().filter(|_| node.closed);
        let by_rule = || game.outcome().map(Ending::from).filter(|_| node.children.is_empty());
        let ending = end.and_then(|end| end.ending.clone()).or_else(by_rule);
        let comments = node.note.comments.iter().chain(end.iter().flat_map(|end| &end.note.comments));
        views.push(json!({
            "parent": parent,
            "step": step,
            "comments": Vec::from_iter(comments),
            "ending": ending.map(|ending| shown::ending(&ending, game.position())),
            "closed": node.closed,
        }));
        for (&(mv, child), mut game) in node.children.iter().rev().zip(vec![game; node.children.len()]) {
            let step = Step::of(game.position(), mv, game.moves().last().copied());
            game.play_legal(mv);
            waiting.push((child, Some(views.len() - 1), Some(step), game));
        }
    }
    views
}
