//! The questions with which a new game begins.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::Context;

use super::{Console, Level, Table, entry, guide};
use crate::game::Game;
use crate::position::Position;
use crate::rules::Variant;
use crate::types::Color;

/// The sides that people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    One(Color),
    Both,
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Seat, String> {
        let both = text.eq_ignore_ascii_case("both").then_some(Seat::Both);
        Color::from_name(text).map(Seat::One).or(both).ok_or_else(|| "choose black, white or both".to_owned())
    }
}

/// What the command line has settled.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub variant: Option<Variant>,
    pub first_mover: Option<Color>,
    pub seat: Option<Seat>,
    pub level: Option<Level>,
}

impl Choices {
    /// A new game. If the command line names none, this asks for all that it leaves open.
    pub fn new_table(self, console: &Console) -> anyhow::Result<Table> {
        let choices = if self.variant.is_some() { self } else { self.ask(console)? };
        let start =
            Position::start(choices.variant.unwrap_or_default(), choices.first_mover.unwrap_or(Color::Black));
        let seat = choices.seat.unwrap_or(Seat::One(Color::Black));
        Ok(Table::new(Game::new(start), seat, choices.level.unwrap_or(Level::DEFAULT)))
    }

    fn ask(mut self, console: &Console) -> anyhow::Result<Choices> {
        let games: Vec<_> = Variant::all().map(|game| (game, game.name(), guide::headline(game))).collect();
        self.variant = Some(pick(console, "Which game?", &games)?);
        if self.seat.is_none() {
            let seats = [
                (Seat::One(Color::Black), "black", "against the engine"),
                (Seat::One(Color::White), "white", "against the engine"),
                (Seat::Both, "both", "two people at this keyboard"),
            ];
            self.seat = Some(pick(console, "Which side do you play?", &seats)?);
        }
        if self.first_mover.is_none() {
            let sides = [(Color::Black, "black", "as usual"), (Color::White, "white", "")];
            self.first_mover = Some(pick(console, "Who moves first?", &sides)?);
        }
        if self.level.is_none() && self.seat != Some(Seat::Both) {
            let prompt = format!("Level, from 1 (beginner) to {} (full strength)", Level::FULL);
            self.level = Some(answer(console, &prompt, Level::DEFAULT, str::parse)?);
        }
        Ok(self)
    }
}

/// Offers values with their names and descriptions, to be chosen by number or by name.
fn pick<T: Copy>(console: &Console, question: &str, options: &[(T, &str, &str)]) -> anyhow::Result<T> {
    console.say(question)?;
    let width = options.iter().map(|(_, name, _)| name.len()).max().unwrap_or_default();
    for (number, (_, name, description)) in (1..).zip(options) {
        console.say(format!("  {number}  {name:width$}  {description}").trim_end())?;
    }
    answer(console, "Number or name", 1, |text| {
        let is_meant =
            |number: usize, name: &str| text.parse() == Ok(number) || name.eq_ignore_ascii_case(text);
        let chosen = (1..).zip(options).find(|&(number, &(_, name, _))| is_meant(number, name));
        chosen.map(|(_, option)| option.0).ok_or_else(|| format!("choose from 1 to {}", options.len()))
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
        match read(&if line.is_empty() { default.to_string() } else { entry::narrow(&line) }) {
            Ok(value) => return Ok(console.say("").map(|()| value)?),
            Err(advice) => console.say(format_args!("Please {advice}, or press Ctrl-C to leave."))?,
        }
    }
}
