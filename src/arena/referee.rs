//! Plays one game, and takes no engine's word for anything.

use std::str::FromStr;

use serde::Serialize;

use super::Settings;
use super::client::Choice;
use super::process::Failure;
use super::schedule::Fixture;
use super::seat::Seat;
use crate::game::Game;
use crate::record::jsonl::{GameLine, reason};
use crate::search::Score;
use crate::types::{Color, Move};

/// The reasons for which a player loses by misbehaving.
pub(super) const FAULTS: [&str; 6] = [
    reason::TIME,
    reason::ILLEGAL_MOVE,
    reason::FALSE_DECLARATION,
    reason::CRASH,
    reason::HANG,
    reason::FLOOD,
];

/// How a game ends before the rules end it.
enum Ending {
    Won { winner: Color, reason: &'static str },
    Fault { loser: Color, reason: &'static str, detail: String },
    Abandoned,
}

impl Ending {
    fn of_failure(loser: Color, failure: &Failure, was_timed: bool) -> Ending {
        let reason = match failure {
            Failure::Launch(_) | Failure::Ended { .. } => reason::CRASH,
            Failure::Late { .. } if was_timed => reason::TIME,
            Failure::Late { .. } => reason::HANG,
            Failure::Flood { .. } => reason::FLOOD,
            Failure::Stopped => return Ending::Abandoned,
        };
        Ending::Fault { loser, reason, detail: format!("the engine {failure}") }
    }
}

struct Referee<'a, 'b> {
    settings: &'a Settings,
    fixture: &'b mut Fixture,
    /// Black's, then White's.
    seats: [&'b mut Seat<'a>; 2],
    scores: Vec<Option<Score>>,
    times_ms: Vec<Option<u64>>,
}

/// The record of the game between `seats`, Black's first, or `None` if the match was stopped.
pub(super) fn play<'a>(
    settings: &'a Settings,
    fixture: &mut Fixture,
    seats: [&mut Seat<'a>; 2],
) -> Option<GameLine> {
    let mut referee = Referee { settings, fixture, seats, scores: Vec::new(), times_ms: Vec::new() };
    let ending = referee.play_to_the_end().err();
    referee.pad_notes();
    let Referee { fixture, mut seats, scores, times_ms, .. } = referee;

    let mut line = GameLine::from_game(&fixture.game);
    (line.scores, line.times_ms, line.choice) = (scores, times_ms, fixture.choice);
    match ending {
        None => {}
        Some(Ending::Won { winner, reason }) => {
            (line.winner, line.reason) = (Some(winner), reason.to_owned())
        }
        Some(Ending::Fault { loser, reason, detail }) => {
            (line.winner, line.reason, line.detail) = (Some(!loser), reason.to_owned(), Some(detail));
            seats[loser].dismiss();
        }
        Some(Ending::Abandoned) => return None,
    }
    for color in Color::ALL {
        seats[color]
            .end_game(line.winner.map_or("draw", |winner| if winner == color { "win" } else { "lose" }));
    }
    Some(line)
}

impl Referee<'_, '_> {
    /// `Ok` if the rules ended the game.
    fn play_to_the_end(&mut self) -> Result<(), Ending> {
        for color in Color::ALL {
            let ready = self.seats[color].begin_game(&self.fixture.game, self.fixture.engine_seeds[color]);
            ready.map_err(|failure| Ending::of_failure(color, &failure, false))?;
        }
        let mut agreement = Agreement::default();
        while self.fixture.game.outcome().is_none() {
            if let Some(winner) = self.settings.adjudication.and_then(|rule| agreement.winner(rule)) {
                return Err(Ending::Won { winner, reason: reason::ADJUDICATION });
            }
            if let Some(chooser) = self.fixture.chooser() {
                self.choose_side(chooser)?;
            }
            if self.fixture.play_formation_move(self.settings) {
                continue;
            }
            let (mover, in_play) = (self.fixture.turn(), !self.fixture.game.position().in_setup());
            let score = self.play_engine_move(mover)?;
            if let Some(rule) = self.settings.adjudication.filter(|_| in_play) {
                agreement.note(rule.favourite(mover, score));
            }
        }
        Ok(())
    }

    /// The chooser is asked for the next move, and takes that side unless its score is negative.
    /// A player that gives no score, or whose set-up no engine makes, stays where it sits.
    fn choose_side(&mut self, chooser: Color) -> Result<(), Ending> {
        let score =
            if self.fixture.formations[chooser].is_none() { self.ask(chooser)?.1.score } else { None };
        let mover = self.fixture.game.position().side_to_move();
        let side = score.map_or(chooser, |score| if score.winning_chance() >= 0.5 { mover } else { !mover });
        self.fixture.choice = Some(side);
        if side != chooser {
            self.fixture.swap_players();
            self.seats.reverse();
        }
        Ok(())
    }

    /// The legal move that the player at `side` would make.
    fn ask(&mut self, side: Color) -> Result<(Move, Choice), Ending> {
        let game = &self.fixture.game;
        let was_timed = self.seats[side].clock(game).allowance().is_some();
        let opponent_clock = self.seats[!side].clock(game);
        let choice = self.seats[side]
            .choose(game, &opponent_clock)
            .map_err(|failure| Ending::of_failure(side, &failure, was_timed))?;
        Ok((judge(self.settings, game, side, &choice.word)?, choice))
    }

    fn play_engine_move(&mut self, mover: Color) -> Result<Option<Score>, Ending> {
        let (mv, Choice { ponder, score, elapsed, .. }) = self.ask(mover)?;
        // A set-up may have its own engine, its secrets, or a side that moves twice.
        let reply = ponder.filter(|_| !self.fixture.game.position().in_setup());
        self.pad_notes();
        self.scores.push(score);
        self.times_ms.push(Some((elapsed.as_secs_f64() * 1000.0).round() as u64));
        self.fixture.game.play_legal(mv);
        if let Some(reply) = reply {
            let opponent_clock = self.seats[!mover].clock(&self.fixture.game);
            self.seats[mover].ponder(&self.fixture.game, reply, &opponent_clock);
        }
        Ok(score)
    }

    /// Moves that no engine made have neither score nor time.
    fn pad_notes(&mut self) {
        self.scores.resize(self.fixture.game.moves().len(), None);
        self.times_ms.resize(self.fixture.game.moves().len(), None);
    }
}

/// The legal move that the word after `bestmove` names. `mover` is the side at which its sender sits.
fn judge(settings: &Settings, game: &Game, mover: Color, word: &str) -> Result<Move, Ending> {
    let fault = |reason, detail| Ending::Fault { loser: mover, reason, detail };
    match word {
        "resign" => Err(Ending::Won { winner: !mover, reason: reason::RESIGNATION }),
        "win" if game.can_declare() => Err(Ending::Won { winner: mover, reason: reason::DECLARATION }),
        "win" => Err(fault(reason::FALSE_DECLARATION, "the position allows no declaration".to_owned())),
        _ => {
            let illegal = |detail| fault(reason::ILLEGAL_MOVE, detail);
            let mv = word.parse::<Move>().map_err(|error| illegal(error.to_string()))?;
            game.position().check_move(mv).map_err(|error| illegal(error.to_string()))?;
            if settings.bans(mv) {
                return Err(illegal(format!("illegal move {mv}: this match has no reverse horses")));
            }
            Ok(mv)
        }
    }
}

/// Ends a game once both players have given one side `score` or more, for `moves` moves each.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Adjudication {
    score: i32,
    moves: u32,
}

impl Adjudication {
    /// The side that the mover's score puts far enough ahead.
    fn favourite(self, mover: Color, score: Option<Score>) -> Option<Color> {
        match score? {
            Score::Win(_) => Some(mover),
            Score::Loss(_) => Some(!mover),
            Score::Centipawns(value) if value >= self.score => Some(mover),
            Score::Centipawns(value) => (value <= -self.score).then_some(!mover),
        }
    }
}

impl FromStr for Adjudication {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Adjudication, &'static str> {
        text.split_once(',')
            .and_then(|(score, moves)| {
                Some(Adjudication { score: score.trim().parse().ok()?, moves: moves.trim().parse().ok()? })
            })
            .filter(|rule| rule.score > 0 && rule.moves > 0)
            .ok_or("write two positive numbers, such as 3000,4")
    }
}

/// The latest run of moves whose scores all favour one side.
#[derive(Default)]
struct Agreement {
    favourite: Option<Color>,
    plies: u32,
}

impl Agreement {
    fn note(&mut self, favourite: Option<Color>) {
        self.plies = if favourite == self.favourite { self.plies + 1 } else { 1 };
        self.favourite = favourite;
    }

    fn winner(&self, rule: Adjudication) -> Option<Color> {
        self.favourite.filter(|_| self.plies / 2 >= rule.moves)
    }
}
