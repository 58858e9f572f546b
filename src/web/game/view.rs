//! A game as the page shows it. It is made from what the table lets the side at the screen see.

use serde_json::{Value, json};

use super::OpenGame;
use crate::position::Position;
use crate::record::Record;
use crate::record::jsonl::reason::TIME;
use crate::table::{Deed, Player, Task, View};
use crate::types::Color;
use crate::web::shown::{self, Frame, Step};
use crate::web::store::{Formations, formats};

impl OpenGame {
    pub fn view(&self, formations: &Formations) -> Value {
        let (table, side) = (&self.table, self.table.side_at_screen());
        let (view, position, open) = (table.view(side), table.drafted_position(side), table.open_game());
        let (is_drafting, frame) = (table.is_drafting(side), Frame::seen_by(side, &position));
        let choices = table.awaits(side).then(|| match is_drafting {
            true => json!({ "legal": table.draft_moves(side), "manner": "arrange" }),
            false => shown::choices(&position),
        });
        let task = match view.task {
            Task::PlaceKings => "kings",
            Task::ChooseSide => "choose",
            Task::SetUp => "setup",
            Task::Play => "play",
        };
        self.kept.sign(json!({
            "about": shown::about(position.variant()),
            "handicap": open.and_then(|game| shown::handicap(game.start())),
            "levels": shown::by_side(view.players.map(|player| Player::level(player).map(|level| level.skill()))),
            "side": side,
            "turn": view.turn,
            "task": task,
            "choice": view.choice,
            "secret": open.is_none(),
            "start": open.map_or_else(|| frame.clone(), |game| Frame::of(game.start())),
            "steps": open.map(|game| Step::along(game.start(), None, game.moves())).unwrap_or_default(),
            "frame": frame,
            "played": view.moves.len(),
            "left": position.placements_left(side),
            "drafted": table.draft(side).len(),
            "formations": if is_drafting { formations.names(position.variant()) } else { Vec::new() },
            "choices": choices,
            "ending": view.ending.as_ref().map(|ending| shown::ending(ending, &position)),
            "clocks": clocks(&view),
            "hint": view.hint.map(|deed| hint(deed, &view, &position)),
            "thinking": table.is_thinking(),
            "filling": table.is_filling(),
            "paused": self.is_paused,
            "canUndo": table.can_take_back(),
            "hasDeclaration": view.has_declaration,
            "canDeclare": view.can_declare,
            "formats": open.map(|game| formats(&Record::new(game.clone()))).unwrap_or_default(),
        }))
    }
}

/// The increment shows on a clock once it may be spent.
fn clocks(view: &View) -> Option<Value> {
    let clocks = view.clocks?;
    Some(shown::by_side(Color::ALL.map(|side| {
        let is_running = side == view.turn && view.task == Task::Play && view.ending.is_none();
        let increment_ms = if is_running { clocks[side].increment_ms } else { 0 };
        let has_run_out =
            view.ending.as_ref().is_some_and(|it| it.reason == TIME && it.winner == Some(!side));
        let [main, byoyomi] = [clocks[side].remaining_ms + increment_ms, clocks[side].byoyomi_ms];
        if has_run_out {
            json!({ "main": 0, "byoyomi": 0 })
        } else {
            json!({ "main": main, "byoyomi": byoyomi })
        }
    })))
}

fn hint(deed: Deed, view: &View, position: &Position) -> Value {
    match deed {
        Deed::Play(mv) => json!({ "move": mv, "text": shown::spelled(position, mv, view.last_move()) }),
        Deed::Choose(side) => json!({ "choose": side }),
        Deed::Declare => json!({ "deed": "declare" }),
        Deed::Resign => json!({ "deed": "resign" }),
    }
}
