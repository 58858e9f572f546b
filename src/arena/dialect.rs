//! How a game is put to an engine, which depends on what the engine knows of it.

use std::fmt::Write;

use anyhow::{Result, ensure};

use super::Settings;
use super::handshake::Handshake;
use crate::game::{Game, UNSEEN_MOVE};
use crate::position::Position;
use crate::rules::{Rules, Variant};
use crate::types::{Color, Gait, Kind};

pub(super) const FAIRY_VARIANTS: &str = include_str!("fairy-variants.ini");

/// What an engine needs to know of a game that is otherwise ordinary shogi.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    size: u32,
    promotion_ranks: u32,
}

const USUAL_SHAPE: Shape = Shape { size: 9, promotion_ranks: 3 };

/// The games of that file and Fairy-Stockfish's own: the shape, whether there are horses, and the name.
const FAIRY_GAMES: [(Shape, bool, &str); 3] = [
    (USUAL_SHAPE, false, "shogi"),
    (Shape { size: 6, promotion_ranks: 1 }, false, "komagumi6x6"),
    (USUAL_SHAPE, true, "komagumihorse"),
];

/// `None` if the play differs from shogi in more than its shape and its horses.
fn shape(rules: &Rules) -> Option<Shape> {
    let (geometry, size) = (&rules.geometry, u32::from(rules.geometry.size));
    let has_usual_knights = promotes_as_usual(rules, Kind::Knight)
        && geometry.dead_squares(Gait::Knight, Color::Black).len() == 2 * size;
    let is_ordinary = !rules.chooses_royal() && (has_usual_knights || rules.material.most(Kind::Knight) == 0);
    is_ordinary.then(|| Shape { size, promotion_ranks: geometry.promotion_zone[Color::Black].len() / size })
}

fn promotes_as_usual(rules: &Rules, kind: Kind) -> bool {
    rules.geometry.zone_of(kind, Color::Black) == rules.geometry.promotion_zone[Color::Black]
}

fn fairy_name(variant: Variant) -> Option<&'static str> {
    let rules = variant.rules();
    let has_horses = rules.material.most(Kind::Horse) > 0;
    let own = shape(rules).filter(|_| !has_horses || promotes_as_usual(rules, Kind::Horse))?;
    FAIRY_GAMES
        .into_iter()
        .find(|&(shape, horses, _)| (shape, horses) == (own, has_horses))
        .map(|game| game.2)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// The engine offers the game in its `Variant` option, and is told all of it.
    Native,
    /// The engine knows standard shogi, and is told the game from the end of the set-up.
    Plain,
    /// As `Plain`, but Fairy-Stockfish can be taught the 6x6 board and the horse.
    Fairy,
}

impl Dialect {
    pub fn of(engine: &Handshake, variant: Variant) -> Dialect {
        if engine.option("Variant").is_some_and(|option| option.check(variant.name()).is_ok()) {
            Dialect::Native
        } else if engine.option("UCI_Variant").is_some() && engine.option("VariantPath").is_some() {
            Dialect::Fairy
        } else {
            Dialect::Plain
        }
    }

    /// Whether such an engine can play every position that a match in `variant` may reach once it is set up.
    pub fn check_play(self, variant: Variant, settings: &Settings) -> Result<()> {
        let may_have = |kind| settings.may_have(variant, kind);
        let knows_rules = match self {
            Dialect::Native => return Ok(()),
            Dialect::Fairy => fairy_name(variant).is_some(),
            // Shogi with horses is ordinary shogi while none is placed.
            Dialect::Plain => shape(variant.rules()) == Some(USUAL_SHAPE) && !may_have(Kind::Horse),
        };
        ensure!(knows_rules, "cannot play {variant}, as it has no option Variant with that value");
        ensure!(
            !may_have(Kind::ReverseHorse),
            "knows no reverse horse: add --no-reverse-horses, and give no formation or position that has one"
        );
        Ok(())
    }

    /// The option that selects the game.
    pub fn variant_option(self, variant: Variant) -> (&'static str, &'static str) {
        match self {
            Dialect::Native => ("Variant", variant.name()),
            Dialect::Plain => ("Variant", Variant::default().name()),
            Dialect::Fairy => ("UCI_Variant", fairy_name(variant).expect("the engine was checked")),
        }
    }

    /// Translates a move in either direction: Fairy-Stockfish's horse is `M`.
    pub fn translate_move(self, text: &str) -> String {
        match (self, text.split_at_checked(2)) {
            (Dialect::Fairy, Some(("H*", square))) => format!("M*{square}"),
            (Dialect::Fairy, Some(("M*", square))) => format!("H*{square}"),
            _ => text.to_owned(),
        }
    }

    fn start_command(self, start: &Position) -> String {
        let command = Game::new(start.clone()).position_line();
        if self == Dialect::Fairy { command.replace('H', "M").replace('h', "m") } else { command }
    }
}

/// One engine's `position` command, which grows with the game.
#[derive(Clone)]
pub(super) struct PositionCommand {
    dialect: Dialect,
    text: String,
    /// How many of the game's moves come before the command's start position.
    skipped: usize,
    /// How many of the game's moves the command accounts for.
    told: usize,
}

impl PositionCommand {
    pub fn new(dialect: Dialect) -> PositionCommand {
        PositionCommand { dialect, text: String::new(), skipped: 0, told: 0 }
    }

    /// The command for the side to move in `game`, which must continue the game of the last call.
    pub fn update(&mut self, game: &Game) -> &str {
        if game.position().has_secrets() {
            self.tell_secretly(game, game.position().side_to_move());
            return &self.text;
        }
        if self.told == 0 {
            if self.dialect != Dialect::Native {
                self.skipped = game.steps().take_while(|(position, _)| position.in_setup()).count();
            }
            self.text = self.dialect.start_command(game.truncated(self.skipped).position());
            self.told = self.skipped;
        }
        for mv in &game.moves()[self.told..] {
            let keyword = if self.told == self.skipped { " moves" } else { "" };
            let mv = self.dialect.translate_move(&mv.to_string());
            write!(self.text, "{keyword} {mv}").expect("writing to a string cannot fail");
            self.told += 1;
        }
        &self.text
    }

    /// Leaves `told` at zero, so that the command is written anew once the placements are open.
    fn tell_secretly(&mut self, game: &Game, viewer: Color) {
        self.text = self.dialect.start_command(game.start());
        for (index, (position, mv)) in game.steps().enumerate() {
            self.text += if index == 0 { " moves " } else { " " };
            self.text +=
                &if position.side_to_move() == viewer { mv.to_string() } else { UNSEEN_MOVE.to_owned() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fairy_stockfish_is_taught_a_game_by_its_rules_whatever_its_name() {
        let name =
            |keys: &str| fairy_name(Variant::from_definition(&format!("[games.own]\n{keys}")).unwrap());
        assert_eq!(name("like = 'hidden'"), Some("shogi"));
        assert_eq!(name("like = 'knight-choice'"), Some("komagumihorse"));
        assert_eq!(name("like = 'free-layout-6x6'"), Some("komagumi6x6"));
        assert_eq!(name("like = 'free-layout-6x6'\ndead-knight = 'allowed'"), None);
        assert_eq!(name("like = 'free-layout-6x6'\npromotion-ranks = 2"), None);
        assert_eq!(name("like = 'masked-king'"), None);
    }

    #[test]
    fn fairy_stockfish_gets_the_finished_position_with_its_own_horse() {
        let line = "startpos moves H*2i H*8a N*8i N*2a";
        let mut game = Game::from_position_line(line, Variant::KnightChoice, Color::Black).unwrap();
        let mut command = PositionCommand::new(Dialect::Fairy);
        let start = "position sfen lmsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSML b - 5";
        assert_eq!(command.update(&game), start);
        game.play("2h7h".parse().unwrap()).unwrap();
        assert_eq!(command.update(&game), format!("{start} moves 2h7h"));
        game.play("3c3d".parse().unwrap()).unwrap();
        assert_eq!(command.update(&game), format!("{start} moves 2h7h 3c3d"));
        assert_eq!(["H*5h", "M*5h"].map(|mv| Dialect::Fairy.translate_move(mv)), ["M*5h", "H*5h"]);
    }
}
