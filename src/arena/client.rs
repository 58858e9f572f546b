//! The host's side of USI, for one running engine.

use std::fmt::{Display, Write as _};
use std::io::Write as _;
use std::mem;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::dialect::{Dialect, FAIRY_VARIANTS, PositionCommand};
use super::handshake::Handshake;
use super::process::{Answer, Failure, Process};
use super::{EngineSpec, Settings};
use crate::game::Game;
use crate::rules::Variant;
use crate::search::Score;
use crate::types::{Color, Move};

/// An engine's answer to `go`.
pub(super) struct Choice {
    /// The word after `bestmove`, in our notation and safe to print.
    pub word: String,
    /// The reply that it expects, if that is a move at all.
    pub ponder: Option<Move>,
    pub score: Option<Score>,
    pub elapsed: Duration,
}

pub(super) struct Client<'a> {
    spec: &'a EngineSpec,
    settings: &'a Settings,
    stop: &'a AtomicBool,
    process: Process,
    handshake: Handshake,
    dialect: Dialect,
    position: PositionCommand,
    /// Commands that have no answer. They go out with the next one that has.
    queued: String,
    /// The reply that it is pondering on.
    pondering: Option<Move>,
}

impl<'a> Client<'a> {
    /// Starts the engine and gets as far as `usiok`.
    pub fn launch(
        spec: &'a EngineSpec,
        settings: &'a Settings,
        stop: &'a AtomicBool,
    ) -> Result<Self, Failure> {
        let mut process =
            spec.to_command(&settings.config).and_then(Process::spawn).map_err(Failure::Launch)?;
        let handshake =
            Handshake::parse(&process.ask("usi\n".to_owned(), "usiok", settings.timeout, stop)?.text);
        let dialect = Dialect::of(&handshake, Variant::default());
        let position = PositionCommand::new(dialect);
        Ok(Client {
            spec,
            settings,
            stop,
            process,
            handshake,
            dialect,
            position,
            queued: String::new(),
            pondering: None,
        })
    }

    pub fn handshake(&self) -> &Handshake {
        &self.handshake
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Sets the options that hold for the whole match, and returns what the engine had to say.
    pub fn configure(&mut self, ponders: bool) -> Result<String, Failure> {
        // USI reserves the name, so an engine may heed it without declaring it.
        if ponders && self.handshake.option("USI_Ponder").is_none() {
            self.set("USI_Ponder", "true");
        }
        self.offer("USI_Ponder", ponders);
        self.offer("MaxMovesToDraw", self.settings.max_moves);
        // Only Black's start is sent as `startpos`.
        self.offer("FirstMover", Color::Black.name());
        // The file is needed only until the engine is ready.
        let mut variants_file = None;
        if self.dialect == Dialect::Fairy {
            let file = variants_file.insert(tempfile::NamedTempFile::new().map_err(Failure::Launch)?);
            file.write_all(FAIRY_VARIANTS.as_bytes()).map_err(Failure::Launch)?;
            self.offer("VariantPath", file.path().display());
            self.offer("Move Overhead", 0);
        }
        for (name, value) in &self.spec.options {
            let name = self.handshake.resolve(name, value).unwrap_or(name).to_owned();
            self.set(&name, value);
        }
        Ok(self.synchronise()?.text)
    }

    pub fn begin_game(&mut self, game: &Game, seed: u64) -> Result<(), Failure> {
        let variant = game.start().variant();
        self.dialect = Dialect::of(&self.handshake, variant);
        self.position = PositionCommand::new(self.dialect);
        match self.dialect.variant_option(variant) {
            // Fairy-Stockfish declares its games before it has read ours.
            (name, value) if self.dialect == Dialect::Fairy => self.set(name, value),
            (name, value) => self.offer(name, value),
        }
        self.offer("EnteringKingRule", game.declaration_rule().name());
        if let Some(option) = self.handshake.option("Seed") {
            // Zero would ask for a random one.
            let highest = option.max.unwrap_or(i32::MAX.into()).max(1);
            self.offer("Seed", 1 + i128::from(seed) % highest);
        }
        self.synchronise()?;
        self.queued += "usinewgame\n";
        // Clearing the hash table is not to be charged to the first move, but an ordinary
        // engine expects no `isready` here.
        if self.dialect != Dialect::Plain {
            self.synchronise()?;
        }
        Ok(())
    }

    /// `go` has the words that follow that one. They are not needed if the engine pondered on the last move.
    pub fn choose(&mut self, game: &Game, go: &str, allowed: Duration) -> Result<Choice, Failure> {
        let Answer { text, elapsed } =
            if self.pondering.take_if(|mv| game.moves().last() == Some(mv)).is_some() {
                self.process.conclude("ponderhit\n".to_owned(), "bestmove", allowed, self.stop)?
            } else {
                self.stop_pondering()?;
                self.queued.extend([self.position.update(game), "\ngo", go, "\n"]);
                self.ask("bestmove", allowed)?
            };
        let words: Vec<&str> = text.lines().next_back().unwrap_or_default().split_whitespace().collect();
        let translated =
            |word: &str| self.dialect.translate_move(&word.replace(char::is_control, "\u{fffd}"));
        Ok(Choice {
            word: translated(words.get(1).unwrap_or(&"")),
            ponder: match words[..] {
                [_, _, "ponder", reply, ..] => translated(reply).parse().ok(),
                _ => None,
            },
            score: text.lines().rev().find_map(main_line_score),
            elapsed,
        })
    }

    /// Has the engine think about `expected`, whose last move the opponent has yet to make.
    pub fn ponder(&mut self, expected: &Game, go: &str) {
        self.queued.extend([self.position.clone().update(expected), "\ngo ponder", go, "\n"]);
        self.process.begin(mem::take(&mut self.queued), "bestmove");
        self.pondering = expected.moves().last().copied();
    }

    /// Its answer is discarded, and the wait for that is on no clock.
    pub fn stop_pondering(&mut self) -> Result<(), Failure> {
        if self.pondering.take().is_some() {
            self.process.conclude("stop\n".to_owned(), "bestmove", self.settings.timeout, self.stop)?;
        }
        Ok(())
    }

    /// `result` is `win`, `lose` or `draw`.
    pub fn end_game(&mut self, result: &str) {
        self.queued.extend(["gameover ", result, "\n"]);
    }

    /// Sets an option if the engine has it, takes this value, and the user has not set it.
    fn offer(&mut self, name: &str, value: impl Display) {
        let value = value.to_string();
        let is_free = !self.spec.options.keys().any(|given| given.eq_ignore_ascii_case(name));
        let option = self.handshake.option(name).filter(|option| is_free && option.check(&value).is_ok());
        if let Some(name) = option.map(|option| option.name.clone()) {
            self.set(&name, &value);
        }
    }

    fn set(&mut self, name: &str, value: &str) {
        writeln!(self.queued, "setoption name {name} value {value}")
            .expect("writing to a string cannot fail");
    }

    fn synchronise(&mut self) -> Result<Answer, Failure> {
        self.queued += "isready\n";
        self.ask("readyok", self.settings.timeout)
    }

    fn ask(&mut self, awaited: &'static str, allowed: Duration) -> Result<Answer, Failure> {
        self.process.ask(mem::take(&mut self.queued), awaited, allowed, self.stop)
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        self.process.dismiss(mem::take(&mut self.queued) + "quit\n");
    }
}

/// The score in an `info` line, unless it belongs to a lesser line of a MultiPV search.
fn main_line_score(line: &str) -> Option<Score> {
    let mut words = line.split_whitespace().take_while(|&word| word != "string" && word != "pv");
    words.next().filter(|&word| word == "info")?;
    let mut score = None;
    while let Some(word) = words.next() {
        match word {
            "multipv" if words.next()? != "1" => return None,
            "cp" => score = words.next()?.parse().ok().map(Score::Centipawns),
            "mate" => {
                // A bare sign stands for a mate of unknown length.
                let plies = words.next()?;
                let count = plies.trim_start_matches(['+', '-']).parse().unwrap_or(0);
                score = Some(if plies.starts_with('-') { Score::Loss(count) } else { Score::Win(count) });
            }
            _ => {}
        }
    }
    score
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_come_from_the_main_line_only() {
        for (line, score) in [
            ("info depth 3 multipv 1 score cp -12 lowerbound pv 7g7f", Some(Score::Centipawns(-12))),
            ("info score mate 5", Some(Score::Win(5))),
            ("info score mate -0", Some(Score::Loss(0))),
            ("info score mate +", Some(Score::Win(0))),
            ("info score cp 40 multipv 2 pv 2g2f", None),
            ("info string score cp 7", None),
            ("info score cp", None),
        ] {
            assert_eq!(main_line_score(line), score, "{line}");
        }
    }
}
