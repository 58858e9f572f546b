//! The questions with which a new game begins.

use std::fmt::Display;

use anyhow::Context;
use unicode_width::UnicodeWidthStr;

use super::Console;
use super::entry::{read_level, read_side};
use crate::language::Language;
use crate::notation::typed;
use crate::rules::Variant;
use crate::table::{Level, Seating};
use crate::text::one_line;
use crate::types::Color;

/// What has been settled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub variant: Option<Variant>,
    pub first_mover: Option<Color>,
    pub seating: Option<Seating>,
    pub level: Option<Level>,
}

/// A value, with the name that it is offered by and its description.
type Offer<'a, T> = (T, &'a str, &'a str);

impl Choices {
    /// Asks for the game, and for all else that is still open.
    pub fn ask(mut self, console: &Console) -> anyhow::Result<Choices> {
        let language = console.language;
        let games = Variant::all().map(|game| (game, language.game_name(game), language.game_summary(game)));
        let question = language.pick("Which game?", "どのゲームにしますか？");
        let variant = pick(console, question, &Vec::from_iter(games), |name| name.parse().ok())?;
        self.variant = Some(variant);
        if self.seating.is_none() {
            let question = language.pick("Which side do you play?", "どちらを持ちますか？");
            let read = |name: &str| name.parse().ok().or(read_side(name).map(Seating::Side));
            self.seating = Some(pick(console, question, &seats(language, variant), read)?);
        }
        if self.first_mover.is_none() {
            let usual = language.pick("as usual", "ふつうの順番");
            let sides = [(Color::Black, usual), (Color::White, "")];
            let sides =
                sides.map(|(side, note)| (side, language.pick(side.name(), language.side(side)), note));
            let question = language.pick("Who moves first?", "どちらから始めますか？");
            self.first_mover = Some(pick(console, question, &sides, read_side)?);
        }
        if self.level.is_none() && self.seating != Some(Seating::Both) {
            let (level, skill) = (Level::FULL, Level::FULL.skill());
            let prompt = language.pick(
                format!("Level, from 1 (beginner) to {level} (full strength), or skill 1 to skill {skill}"),
                format!("レベルを 1（初心者）〜{level}（最強）、または skill 1〜skill {skill} で"),
            );
            self.level = Some(answer(console, &prompt, Level::DEFAULT, |text| read_level(language, text))?);
        }
        Ok(self)
    }
}

fn seats(language: Language, variant: Variant) -> [Offer<'static, Seating>; 4] {
    let offer = |seating, english, japanese| {
        let (name, description) = language.pick(english, japanese);
        (seating, name, description)
    };
    let [first, second] = if variant.rules().has_placer() {
        [
            offer(
                Seating::Placer,
                ("placer", "you place both kings, and the engine picks a side"),
                ("置く側", "あなたが両方の玉を置き、エンジンが先後を選ぶ"),
            ),
            offer(Seating::Chooser, ("chooser", "the reverse"), ("選ぶ側", "その逆")),
        ]
    } else {
        Color::ALL.map(|side| {
            let japanese = (Language::Japanese.side(side), "エンジンと対局する");
            offer(Seating::Side(side), (side.name(), "against the engine"), japanese)
        })
    };
    [
        first,
        second,
        offer(Seating::Both, ("both", "two people at this keyboard"), ("両方", "このキーボードで二人で指す")),
        offer(Seating::Neither, ("none", "watch the engine"), ("観戦", "エンジンどうしの対局を見る")),
    ]
}

/// Has one of `offers` chosen by its number, by its name or by any other that `read` knows.
fn pick<T: Copy>(
    console: &Console,
    question: &str,
    offers: &[Offer<T>],
    read: impl Fn(&str) -> Option<T>,
) -> anyhow::Result<T> {
    console.say(question)?;
    let width = offers.iter().map(|(_, name, _)| name.width()).max().unwrap_or_default();
    for (number, (_, name, description)) in (1..).zip(offers) {
        let gap = " ".repeat(width - name.width());
        console.say(format!("{number:3}  {name}{gap}  {}", one_line(description)).trim_end())?;
    }
    let (language, count) = (console.language, offers.len());
    answer(console, language.pick("Number or name", "番号か名前"), 1, |text| {
        let numbered = text.parse::<usize>().ok().and_then(|number| offers.get(number.checked_sub(1)?));
        let offered = numbered.or_else(|| offers.iter().find(|&&(_, name, _)| name == text));
        offered.map(|&(value, ..)| value).or_else(|| read(text)).ok_or_else(|| {
            language.pick(format!("choose from 1 to {count}"), format!("1〜{count} から選んでください"))
        })
    })
}

/// Asks until `read` accepts the answer. An empty one stands for `default`.
fn answer<T>(
    console: &Console,
    prompt: &str,
    default: impl Display,
    read: impl Fn(&str) -> Result<T, String>,
) -> anyhow::Result<T> {
    loop {
        let line = console.ask(format_args!("{prompt} [{default}]:"))?;
        let line = line.context(console.language.pick(
            "the input ended before a game was chosen; name one with --variant",
            "ゲームを選ぶ前に入力が終わりました。--variant で指定できます",
        ))?;
        match read(&if line.is_empty() { default.to_string() } else { typed::narrow(&line) }) {
            Ok(value) => return Ok(console.say("").map(|()| value)?),
            Err(advice) => console.tell(
                format_args!("Please {advice}, or press Ctrl-C to leave."),
                format_args!("{advice}。Ctrl-C で終了します。"),
            )?,
        }
    }
}
