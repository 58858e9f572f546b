//! The players, the clocks and the result of a view, in words.

use crate::language::Language;
use crate::play::lists::paragraph;
use crate::record::Ending;
use crate::search::Clock;
use crate::table::{Player, Task, View};
use crate::text::one_line;
use crate::types::Color;

pub(super) fn introduction(language: Language, view: &View) -> String {
    let variant = view.position.variant();
    let advice = language.pick(
        "Black's pieces are in capitals. In kanji, White's have a 'v'.\n\
         'rules' tells how the pieces move; 'help' lists hint, undo, save and the rest.",
        "後手の駒には v が付きます（英字では小文字）。\n\
         駒の動きは rules で、ヒント・待った・保存などのコマンドは help で表示します。",
    );
    let (name, rules) = (language.game_name(variant), paragraph(language.game_rules(variant)));
    format!("{name}: {}\n{rules}\n{advice}", pairing(language, view))
}

pub(super) fn prompt(language: Language, view: &View) -> String {
    let name = match view.task {
        _ if view.ending.is_some() => language.pick("Game over", "終局"),
        Task::PlaceKings => language.pick("Placer", "置く側"),
        Task::ChooseSide => language.pick("Chooser", "選ぶ側"),
        Task::SetUp | Task::Play => language.side(view.turn),
    };
    format!("{name}>")
}

pub(super) fn has_sides(view: &View) -> bool {
    matches!(view.task, Task::SetUp | Task::Play)
}

pub(super) fn pairing(language: Language, view: &View) -> String {
    let placer = if view.task == Task::PlaceKings { view.turn } else { !view.turn };
    let seats = match has_sides(view) {
        true => Color::ALL.map(|side| (side, language.side(side))),
        false => [(placer, language.pick("placer", "置く側")), (!placer, language.pick("chooser", "選ぶ側"))],
    };
    let seat = |(side, role): (Color, &str)| {
        let player = view.players[side];
        language.pick(format!("{player} ({role})"), format!("{}（{role}）", japanese_name(player)))
    };
    seats.map(seat).join(language.pick(" against ", "対 "))
}

fn japanese_name(player: Player) -> String {
    match player.level().map(|level| (level.number(), level.skill())) {
        None => "人".to_owned(),
        Some((Some(number), _)) => format!("Komagumi レベル{number}"),
        Some((None, skill)) => format!("Komagumi 棋力{skill}"),
    }
}

pub(super) fn result(language: Language, view: &View, ending: &Ending) -> String {
    let is_mate = view.position.in_check() && !view.position.has_legal_move();
    let mate = if is_mate { language.pick("Checkmate. ", "") } else { "" };
    format!("{mate}{}{}", language.sentence(one_line(&language.ending(ending))), what_is_left(language))
}

/// What can be done once a game is over, to follow a sentence.
pub(super) fn what_is_left(language: Language) -> &'static str {
    language.pick(" You can undo, save or quit.", "待った (undo)、保存 (save)、終了 (quit) ができます。")
}

pub(super) fn clocks(language: Language, clocks: [Clock; 2]) -> String {
    let [black, white] = clocks.map(|clock| clock_text(language, clock));
    language.pick(
        format!("Clocks: Black {black}, White {white}"),
        format!("残り時間: 先手 {black}、後手 {white}"),
    )
}

/// Such as `9:58`, or `0:00 + 30s` with the time that each move brings.
fn clock_text(language: Language, clock: Clock) -> String {
    let seconds = |milliseconds: i64| (milliseconds + 500) / 1000;
    let main = seconds(clock.remaining_ms);
    let extra = Some(clock.increment_ms + clock.byoyomi_ms).filter(|&extra| extra > 0);
    let extra = extra.map(|extra| format!(" + {}{}", seconds(extra), language.pick("s", "秒")));
    format!("{}:{:02}{}", main / 60, main % 60, extra.unwrap_or_default())
}
