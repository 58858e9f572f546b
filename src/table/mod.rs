//! A game in progress, which knows no screen.
//!
//! A front end gives a [`Table`] the [`Command`]s of the people at it, calls [`Table::advance`] so that
//! the engine's answers and the clock take effect, and shows one side's [`View`]. The engine searches on
//! a thread of its own, and a command that makes its search pointless cancels it.

mod arranger;
mod clock;
mod course;
mod draft;
mod level;
mod saved;
mod store;
mod terms;
#[cfg(test)]
mod tests;
mod thinker;
mod view;

use std::time::{Duration, Instant};

pub(crate) use arranger::Arranger;
pub(crate) use clock::TimeControl;
use course::{Course, require};
use draft::Draft;
pub(crate) use draft::Edit;
pub(crate) use level::Level;
pub(crate) use saved::saved_players;
pub(crate) use store::Store;
pub(crate) use terms::{Player, Seating, Terms};
use thinker::Search;
pub(crate) use thinker::{EngineStopped, Thinker};
pub(crate) use view::{Task, View};

use crate::game::Game;
use crate::movegen::IllegalMove;
use crate::position::Position;
use crate::record::Record;
use crate::types::{Color, Move};

/// What a player does in the game itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Play(Move),
    /// Takes this side, after the opponent has placed both kings.
    Choose(Color),
    Declare,
    /// The only deed that need not wait for its turn.
    Resign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Do(Deed),
    /// Takes back the last thing that a person did, and the engine's answer to it.
    Undo,
    /// Starts a search whose result becomes [`View::hint`].
    Hint,
    /// Lets the engine do the rest of this side's set-up.
    Finish,
    SetLevel(Level),
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the game is over")]
    GameOver,
    #[error("the engine plays that side")]
    EnginesSide,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("a side must be chosen first")]
    ChoiceDue,
    #[error("there is no side to choose now")]
    NoChoice,
    #[error("this game has no declaration")]
    NoDeclaration,
    #[error(
        "to declare, your king and ten other pieces must be in the far zone, with no check, and those \
         and your hand must make {0} points (rook and bishop 5, others 1)"
    )]
    CannotDeclare(u32),
    #[error("there is no set-up to finish")]
    NoSetup,
    #[error("the engine is not playing")]
    NoEngine,
    #[error("you have no move to take back")]
    NothingToUndo,
    #[error("the hidden set-ups have been revealed, so they cannot be taken back")]
    Revealed,
}

pub(crate) struct Table {
    course: Course,
    thinker: Thinker,
    /// For the deed of whoever has the turn, or for a hint if that is a person.
    search: Option<Search>,
    hint: Option<Deed>,
    draft: Draft,
    turn_began: Instant,
}

impl Table {
    /// A new game. Unless the terms say otherwise, a person plays Black against the engine.
    pub fn new(start: Position, terms: Terms, thinker: Thinker) -> anyhow::Result<Table> {
        let seating = terms.seating.or(Some(Seating::Side(Color::Black)));
        Table::resume(Record::new(Game::new(start)), "", Terms { seating, ..terms }, thinker)
    }

    /// Goes on from a record, which was read from `text`. What the terms leave open is as in a game that
    /// a table saved; in any other, the person takes the side whose turn it is.
    pub fn resume(record: Record, text: &str, terms: Terms, thinker: Thinker) -> anyhow::Result<Table> {
        let course = saved::restore(record, text, terms)?;
        let mut table = Table {
            course,
            thinker,
            search: None,
            hint: None,
            draft: Draft::default(),
            turn_began: Instant::now(),
        };
        table.begin_turn();
        Ok(table)
    }

    /// The side to show where all the people share one screen: that of the only one, or of the one
    /// whose turn it is. It changes when a choice of sides makes the players swap.
    pub fn side_at_screen(&self) -> Color {
        let turn = self.course.turn();
        [turn, !turn].into_iter().find(|&side| self.course.is_person(side)).unwrap_or(Color::Black)
    }

    /// Carries out a command of the person at `side`. It never waits for the engine.
    pub fn command(&mut self, side: Color, command: Command) -> Result<(), Refusal> {
        self.watch_clock(Instant::now());
        match command {
            Command::Do(deed) => {
                self.course.check(side, deed)?;
                self.course.apply(side, deed, self.turn_began.elapsed());
                self.begin_turn();
            }
            Command::Undo => {
                self.course = self.course.undone()?;
                self.begin_turn();
            }
            Command::Hint => {
                self.course.check_turn(side)?;
                require(!self.draft_is_complete(), Refusal::NoSetup)?;
                (self.hint, self.draft.is_filling) = (None, false);
                self.think(Level::FULL);
            }
            Command::Finish => {
                self.course.delegate(side)?;
                self.prompt_engine();
            }
            Command::SetLevel(level) => {
                self.course.set_level(level)?;
                self.prompt_engine();
            }
        }
        Ok(())
    }

    /// Whether the game waits for the person at `side`.
    pub fn awaits(&self, side: Color) -> bool {
        self.course.check_turn(side).is_ok() && self.course.engine_to_act().is_none()
    }

    pub fn task(&self) -> Task {
        self.course.task()
    }

    /// Whether [`Table::advance`] has a search to wait for.
    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    /// Waits for the search in progress, for `patience` at most, and acts on its result. Ends the game
    /// if a clock has run out. Returns whether anything happened; that is never more than one deed.
    pub fn advance(&mut self, patience: Duration) -> Result<bool, EngineStopped> {
        let answer = self.search.as_ref().map(|search| search.wait(patience)).transpose()?.flatten();
        // The engine is not charged for the time that its answer has lain waiting.
        if self.watch_clock(answer.map_or_else(Instant::now, |(_, found)| found)) {
            return Ok(true);
        }
        let Some((deed, found)) = answer else { return Ok(false) };
        if self.course.engine_to_act().is_some() {
            self.course.apply(self.course.turn(), deed, found - self.turn_began);
            self.begin_turn();
        } else if let (true, Deed::Play(mv)) = (self.draft.is_filling, deed) {
            self.draft.moves.push(mv);
            self.fill_draft();
        } else {
            (self.search, self.hint) = (None, Some(deed));
        }
        Ok(true)
    }

    /// The whole game as one line of JSON, secrets included.
    pub fn to_json_line(&self) -> String {
        saved::json_line(&self.course)
    }

    /// The game, unless a side may not see all of it yet.
    pub fn open_game(&self) -> Option<&Game> {
        Some(&self.course.game).filter(|game| !game.position().has_secrets())
    }

    /// The same game from its start, on the same terms.
    pub fn rematch(&self, thinker: Thinker) -> anyhow::Result<Table> {
        let Course { game, players, time_control, .. } = &self.course;
        let seating = match Color::ALL.map(|side| self.course.is_person(side)) {
            [true, true] => Seating::Both,
            [false, false] => Seating::Neither,
            _ if !game.start().is_placers_turn() => Seating::Side(self.side_at_screen()),
            _ if self.course.is_person(self.course.placer()) => Seating::Placer,
            _ => Seating::Chooser,
        };
        let terms = Terms {
            seating: Some(seating),
            level: players.iter().find_map(|player| player.level()),
            clock: *time_control,
            declaration: Some(game.declaration_rule()),
            ..Terms::default()
        };
        Table::new(game.start().clone(), terms, thinker)
    }

    fn begin_turn(&mut self) {
        self.draft = Draft::default();
        (self.search, self.hint, self.turn_began) = (None, None, Instant::now());
        self.prompt_engine();
    }

    fn prompt_engine(&mut self) {
        if let Some(level) = self.course.engine_to_act() {
            self.think(level);
        }
    }

    fn think(&mut self, level: Level) {
        let clock = self.course.running_clock().map(|clock| clock::during(clock, self.turn_began.elapsed()));
        self.search = Some(self.thinker.start(&self.drafted_course(), level, clock));
    }

    /// Returns whether the time has just run out.
    fn watch_clock(&mut self, now: Instant) -> bool {
        let has_run_out = self.course.lose_on_time(now - self.turn_began);
        if has_run_out {
            self.begin_turn();
        }
        has_run_out
    }
}
