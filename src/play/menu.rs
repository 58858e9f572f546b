//! The questions with which a new game begins.

use std::fmt::Display;

use anyhow::Context;

use super::Console;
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

impl Choices {
    /// Asks for the game, and for all else that is still open.
    pub fn ask(mut self, console: &Console) -> anyhow::Result<Choices> {
        let games: Vec<_> = Variant::all().map(|game| (game.name(), &*game.in_english().summary)).collect();
        let variant: Variant = pick(console, "Which game?", &games, |name| name.parse().ok())?;
        self.variant = Some(variant);
        if self.seating.is_none() {
            let [first, second] = if variant.rules().has_placer() {
                [("placer", "you place both kings, and the engine picks a side"), ("chooser", "the reverse")]
            } else {
                [("black", "against the engine"), ("white", "against the engine")]
            };
            let seats =
                [first, second, ("both", "two people at this keyboard"), ("none", "watch the engine")];
            self.seating = Some(pick(console, "Which side do you play?", &seats, |name| name.parse().ok())?);
        }
        if self.first_mover.is_none() {
            let sides = [("black", "as usual"), ("white", "")];
            self.first_mover = Some(pick(console, "Who moves first?", &sides, Color::from_name)?);
        }
        if self.level.is_none() && self.seating != Some(Seating::Both) {
            let prompt = format!("Level, from 1 (beginner) to {} (full strength)", Level::FULL);
            self.level = Some(answer(console, &prompt, Level::DEFAULT, str::parse)?);
        }
        Ok(self)
    }
}

/// Offers names with their descriptions, to be chosen by number or by any name that `read` knows.
fn pick<T>(
    console: &Console,
    question: &str,
    options: &[(&str, &str)],
    read: impl Fn(&str) -> Option<T>,
) -> anyhow::Result<T> {
    console.say(question)?;
    let width = options.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    for (number, (name, description)) in (1..).zip(options) {
        console.say(format!("{number:3}  {name:width$}  {}", one_line(description)).trim_end())?;
    }
    answer(console, "Number or name", 1, |text| {
        let numbered = text.parse::<usize>().ok().and_then(|number| options.get(number.checked_sub(1)?));
        read(numbered.map_or(text, |&(name, _)| name))
            .ok_or_else(|| format!("choose from 1 to {}", options.len()))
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
        let line = line.context("the input ended before a game was chosen; name one with --variant")?;
        match read(&if line.is_empty() { default.to_string() } else { crate::notation::typed::narrow(&line) })
        {
            Ok(value) => return Ok(console.say("").map(|()| value)?),
            Err(advice) => console.say(format_args!("Please {advice}, or press Ctrl-C to leave."))?,
        }
    }
}
