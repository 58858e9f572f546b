//! A view of the table in words, and what the person has been shown already.

use crate::notation::board::{self, Style};
use crate::play::{guide, lists};
use crate::position::Position;
use crate::record::Ending;
use crate::search::Clock;
use crate::table::{Deed, Player, Task, View};
use crate::text::one_line;
use crate::types::Color;

pub(super) struct Screen {
    pub kanji: bool,
    /// Whether the person has asked to see the board from the other side.
    pub turned: bool,
    /// The state of the game when the board was last drawn.
    drawn: Option<(Position, Task, Option<Ending>)>,
    /// The kind of move on which advice was last given.
    advised: Option<guide::Entry>,
}

impl Screen {
    pub fn new(kanji: bool) -> Screen {
        Screen { kanji, turned: false, drawn: None, advised: None }
    }

    /// Has the board drawn again even if nothing has changed.
    pub fn invalidate(&mut self) {
        self.drawn = None;
    }

    /// Another person has come to the keyboard.
    pub fn greet_newcomer(&mut self) {
        (self.drawn, self.advised) = (None, None);
    }

    /// The board and how the game stands, unless they have been shown.
    pub fn refresh(&mut self, view: &View) -> Option<String> {
        let state = Some((view.position.clone(), view.task, view.ending.clone()));
        if self.drawn == state {
            return None;
        }
        self.drawn = state;
        let mut lines = vec![self.board(view)];
        lines.extend(view.clocks.map(|[black, white]| {
            format!("Clocks: Black {}, White {}", clock_text(black), clock_text(white))
        }));
        let position = &view.position;
        if let Some(ending) = &view.ending {
            let mate = if position.in_check() && !position.has_legal_move() { "Checkmate. " } else { "" };
            lines.push(format!("{mate}{}. You can undo, save or quit.", one_line(&ending.to_string())));
        } else if view.players[view.turn] == Player::Person {
            let entry = Some(guide::Entry::of(view));
            lines.extend(
                (std::mem::replace(&mut self.advised, entry) != entry).then(|| guide::how_to_move(view)),
            );
            lines.extend(position.in_check().then(|| format!("{} is in check.", view.turn)));
            let advice = "Your king has entered with enough pieces: type 'declare' to win.";
            lines.extend(view.can_declare.then(|| advice.to_owned()));
        }
        Some(lines.join("\n"))
    }

    pub fn board(&self, view: &View) -> String {
        let is_alone = view.players[!view.side] != Player::Person;
        let sits_at_top = is_alone && view.side == Color::White && has_sides(view);
        let style = Style {
            kanji: self.kanji,
            viewer: Some(view.side),
            colour: true,
            last_move: view.last_move(),
            flipped: sits_at_top != self.turned,
        };
        format!("\n{}", board::draw(&view.position, &style).trim_end())
    }

    /// What has happened between two views of one side, which are one command or one deed apart.
    pub fn changes(&self, before: &View, after: &View) -> Vec<String> {
        let (position, mover) = (&before.position, before.position.side_to_move());
        let describe = |mv| lists::describe(position, mv, before.last_move(), self.kanji);
        let mut lines = Vec::new();
        if after.moves.len() > before.moves.len() {
            match after.last_move().filter(|_| mover == before.side || !position.has_secrets()) {
                Some(mv) => lines.push(format!("{}. {mover}: {}", position.move_number(), describe(mv))),
                None if after.position.has_secrets() && after.turn == mover => {}
                None => lines.push(format!("{mover} has made its set-up in secret.")),
            }
            if position.in_setup() && !after.position.in_setup() {
                lines.push("The set-up is complete, and play begins.".to_owned());
            }
        }
        if let (None, Some(side)) = (before.choice, after.choice) {
            lines.push(format!("The chooser takes {side}: {}.", pairing(after)));
        }
        lines.extend(after.hint.filter(|_| before.hint.is_none()).map(|hint| match hint {
            Deed::Play(mv) => format!("Hint: {}", describe(mv)),
            Deed::Choose(side) => format!("Hint: {}", side.name()),
            Deed::Declare => "Hint: declare".to_owned(),
            Deed::Resign => "Hint: resign".to_owned(),
        }));
        lines
    }
}

pub(super) fn introduction(view: &View) -> String {
    let variant = view.position.variant();
    format!(
        "{variant}: {}\n{}\n\
         Black's pieces are in capitals. In kanji, White's have a 'v'.\n\
         'rules' tells how the pieces move; 'help' lists hint, undo, save and the rest.",
        pairing(view),
        lists::paragraph(&variant.in_english().explanation)
    )
}

pub(super) fn prompt(view: &View) -> String {
    match view.task {
        _ if view.ending.is_some() => "Game over>".to_owned(),
        Task::PlaceKings => "Placer>".to_owned(),
        Task::ChooseSide => "Chooser>".to_owned(),
        Task::SetUp | Task::Play => format!("{}>", view.turn),
    }
}

fn has_sides(view: &View) -> bool {
    matches!(view.task, Task::SetUp | Task::Play)
}

fn pairing(view: &View) -> String {
    if has_sides(view) {
        let [black, white] = view.players;
        return format!("{black} (Black) against {white} (White)");
    }
    let placer = if view.task == Task::PlaceKings { view.turn } else { !view.turn };
    format!("{} (placer) against {} (chooser)", view.players[placer], view.players[!placer])
}

/// Such as `9:58`, or `0:00 + 30s` with the time that each move brings.
fn clock_text(clock: Clock) -> String {
    let seconds = |milliseconds: i64| (milliseconds + 500) / 1000;
    let main = seconds(clock.remaining_ms);
    let extra = Some(clock.increment_ms + clock.byoyomi_ms).filter(|&extra| extra > 0);
    let extra = extra.map(|extra| format!(" + {}s", seconds(extra))).unwrap_or_default();
    format!("{}:{:02}{extra}", main / 60, main % 60)
}
