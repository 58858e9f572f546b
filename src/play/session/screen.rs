//! A view of the table in words, and what the person has been shown already.

use super::wording;
use crate::language::Language;
use crate::notation::board::{self, Style};
use crate::play::{guide, lists};
use crate::position::Position;
use crate::record::Ending;
use crate::table::{Deed, Player, Task, View};
use crate::types::Color;

pub(super) struct Screen {
    language: Language,
    pub kanji: bool,
    /// Whether the person has asked to see the board from the other side.
    pub turned: bool,
    /// The state of the game when the board was last drawn.
    drawn: Option<(Position, Task, Option<Ending>)>,
    /// The kind of move on which advice was last given.
    advised: Option<guide::Entry>,
}

impl Screen {
    pub fn new(language: Language, kanji: bool) -> Screen {
        Screen {
            language,
            kanji: kanji || language == Language::Japanese,
            turned: false,
            drawn: None,
            advised: None,
        }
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
        let (language, mut lines) = (self.language, vec![self.board(view)]);
        lines.extend(view.clocks.map(|clocks| wording::clocks(language, clocks)));
        if let Some(ending) = &view.ending {
            lines.push(wording::result(language, view, ending));
        } else if view.players[view.turn] == Player::Person {
            let entry = Some(guide::Entry::of(view));
            if std::mem::replace(&mut self.advised, entry) != entry {
                lines.push(guide::how_to_move(language, view));
            }
            let side = language.side(view.turn);
            let check =
                language.pick(format!("{side} is in check."), format!("{side}に王手がかかっています。"));
            lines.extend(view.position.in_check().then_some(check));
            let advice = language.pick(
                "Your king has entered with enough pieces: type 'declare' to win.",
                "入玉の条件を満たしています。declare と入力すると勝ちです。",
            );
            lines.extend(view.can_declare.then(|| advice.to_owned()));
        }
        Some(lines.join("\n"))
    }

    pub fn board(&self, view: &View) -> String {
        let is_alone = view.players[!view.side] != Player::Person;
        let sits_at_top = is_alone && view.side == Color::White && wording::has_sides(view);
        let style = Style {
            kanji: self.kanji,
            japanese_labels: self.language == Language::Japanese,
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
        let (language, side) = (self.language, self.language.side(mover));
        let describe =
            |mv| lists::describe(position, mv, before.last_move(), language.pick(self.kanji, true));
        let mut lines = Vec::new();
        if after.moves.len() > before.moves.len() {
            match after.last_move().filter(|_| mover == before.side || !position.has_secrets()) {
                Some(mv) => lines.push(format!("{}. {side}: {}", position.move_number(), describe(mv))),
                None if after.position.has_secrets() && after.turn == mover => {}
                None => lines.push(language.pick(
                    format!("{side} has made its set-up in secret."),
                    format!("{side}は、見せずに配置を終えました。"),
                )),
            }
            if position.in_setup() && !after.position.in_setup() {
                let news = language
                    .pick("The set-up is complete, and play begins.", "配置が終わりました。対局開始です。");
                lines.push(news.to_owned());
            }
        }
        if let (None, Some(chosen)) = (before.choice, after.choice) {
            let (chosen, pairing) = (language.side(chosen), wording::pairing(language, after));
            lines.push(language.pick(
                format!("The chooser takes {chosen}: {pairing}."),
                format!("選ぶ側は{chosen}を選びました: {pairing}"),
            ));
        }
        let hint = after.hint.filter(|_| before.hint.is_none()).map(|hint| match hint {
            Deed::Play(mv) => describe(mv),
            Deed::Choose(side) => language.pick(side.name(), language.side(side)).to_owned(),
            Deed::Declare => language.pick("declare", "宣言").to_owned(),
            Deed::Resign => language.pick("resign", "投了").to_owned(),
        });
        lines.extend(hint.map(|hint| format!("{}: {hint}", language.pick("Hint", "ヒント"))));
        lines
    }
}
