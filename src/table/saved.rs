//! A game as it is saved: a JSON-lines record, whose names tell the players and whose key `table`
//! holds any other terms.

use std::time::Duration;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::{Course, Level, Player, Seating, Terms, TimeControl};
use crate::game::{Game, MAX_GAME_MOVES};
use crate::position::Position;
use crate::record::jsonl::GameLine;
use crate::record::{Ending, Record};
use crate::rules::DeclarationRule;
use crate::types::Color;

/// The terms that a record has no field for. Each is left out while it has its default.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<TimeControl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    declaration: Option<String>,
}

pub(super) fn json_line(course: &Course) -> String {
    #[derive(Serialize)]
    struct Saved {
        #[serde(flatten)]
        line: GameLine,
        #[serde(skip_serializing_if = "Option::is_none")]
        table: Option<Extras>,
    }
    let mut line = GameLine::from_game(&course.game);
    [line.black, line.white] = course.players.map(|player| Some(player.to_string()));
    line.choice = course.choice;
    if let Some(ending) = course.ending.clone() {
        (line.winner, line.reason, line.detail) = (ending.winner, ending.reason, ending.detail);
    }
    if course.times.iter().any(Option::is_some) {
        line.times_ms = course.times.iter().map(|time| time.map(|time| time.as_millis() as u64)).collect();
    }
    let mut usual = Game::new(course.game.start().clone());
    usual.set_declaration_rule(adapted(DeclarationRule::default(), usual.start()));
    let rule = Some(course.game.declaration_rule()).filter(|&rule| rule != usual.declaration_rule());
    let extras = Extras { clock: course.time_control, declaration: rule.map(|rule| rule.name().to_owned()) };
    let table = Some(extras).filter(|extras| *extras != Extras::default());
    serde_json::to_string(&Saved { line, table }).expect("JSON lines hold every game") + "\n"
}

/// The players of a game that a table saved.
pub(crate) fn saved_players(record: &Record) -> Option<[Player; 2]> {
    let [black, white] = Color::ALL.map(|side| Player::from_name(record.player(side)?));
    Some([black?, white?])
}

/// The course of `record`, which was read from `text`, under these terms.
pub(super) fn restore(record: Record, text: &str, terms: Terms) -> anyhow::Result<Course> {
    let extras = read_extras(text).context("the key 'table' is damaged")?;
    let saved_players = saved_players(&record);

    let mut game = record.game;
    // A longer game could not be read again.
    game.set_move_limit(Some(game.start().move_number() - 1 + MAX_GAME_MOVES as u32));
    let read_rule = |name| DeclarationRule::from_name(name).context("the declaration rule is unknown");
    let saved_rule = extras.declaration.as_deref().map(read_rule).transpose()?;
    let usual_rule =
        if saved_players.is_some() { DeclarationRule::default() } else { terms.usual_declaration };
    game.set_declaration_rule(terms.declaration.or(saved_rule).unwrap_or(adapted(usual_rule, game.start())));

    // Another time control starts with full clocks.
    let time_control = terms.clock.or(extras.clock);
    let keeps_clock = time_control.is_some() && time_control == extras.clock;
    let times = record.notes[1..].iter().map(|note| note.time_ms.filter(|_| keeps_clock));
    let mut course = Course {
        players: [Player::Person; 2],
        delegated: [false; 2],
        choice: record.choice,
        ending: game.outcome().map(Ending::from).or(record.ending),
        time_control,
        times: times.map(|time| time.map(Duration::from_millis)).collect(),
        game,
    };
    course.players = seat(&course, saved_players, terms)?;
    Ok(course)
}

/// The form of `rule` that counts a handicap for its giver, if the game starts with one.
fn adapted(rule: DeclarationRule, start: &Position) -> DeclarationRule {
    match (rule, start.handicap()) {
        (DeclarationRule::Points24, Some(_)) => DeclarationRule::Points24Handicap,
        (DeclarationRule::Points27, Some(_)) => DeclarationRule::Points27Handicap,
        _ => rule,
    }
}

fn read_extras(text: &str) -> serde_json::Result<Extras> {
    // Other formats have none.
    let line: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    line.get("table").map_or(Ok(Extras::default()), Extras::deserialize)
}

fn seat(course: &Course, saved: Option<[Player; 2]>, terms: Terms) -> anyhow::Result<[Player; 2]> {
    let position = course.position();
    ensure!(
        position.rules().has_placer() || !matches!(terms.seating, Some(Seating::Placer | Seating::Chooser)),
        "{} has no placer and no chooser; take black or white",
        position.variant()
    );
    let is_person = |side: Color| match terms.seating {
        Some(Seating::Side(person)) => side == person,
        Some(Seating::Placer) => side == course.placer(),
        Some(Seating::Chooser) => side != course.placer(),
        Some(Seating::Both) => true,
        Some(Seating::Neither) => false,
        None => saved.map_or(side == course.turn(), |players| players[side] == Player::Person),
    };
    let saved_level = saved.into_iter().flatten().find_map(Player::level);
    let engine = Player::Engine(terms.level.or(saved_level).unwrap_or(Level::DEFAULT));
    Ok(Color::ALL.map(|side| if is_person(side) { Player::Person } else { engine }))
}
