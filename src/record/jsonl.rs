//! Our own record format: one JSON object for each game, on one line. `docs/matches.md` describes it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::annotations::Annotations;
pub(crate) use super::ending::reason;
pub(crate) use super::model::MatchEntry;
use super::model::Record;
use super::tree::Note;
use crate::game::{Game, MAX_GAME_MOVES};
use crate::movegen::IllegalMove;
use crate::position::{Position, SfenError};
use crate::rules::{DefinitionError, Handicap, ParseVariantError, Variant};
use crate::search::Score;
use crate::types::{Color, Move, excerpt};

/// Rises only when a field changes its meaning. Readers skip fields that they do not know.
const FORMAT: u64 = 1;

/// One game. It prints as its line, without the line break.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameLine {
    format: u64,
    /// Stored by its name, which for a user's game only the definition explains.
    #[serde(skip_deserializing)]
    pub variant: Variant,
    /// The TOML that defines a user's game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<String>,
    /// An SFEN.
    pub start: String,
    /// The name of the start, for people: the SFEN alone counts.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    handicap: Option<Handicap>,
    pub moves: Vec<Move>,
    /// The side that the chooser took, where one player places both kings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choice: Option<Color>,
    /// `None` for a draw or an unfinished game.
    // Naming the function makes the field required: a line that lacks it is not a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<Color>,
    pub reason: String,
    /// What happened, in words, when a player lost by a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The name of Black's player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub black: Option<String>,
    /// The name of White's player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub white: Option<String>,
    /// Empty, or for each move what its mover thought the position worth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Option<Score>>,
    /// Empty, or for each move the time that it took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times_ms: Vec<Option<u64>>,
    /// Where the game belongs in a match.
    #[serde(default, rename = "match", skip_serializing_if = "Option::is_none")]
    pub match_entry: Option<MatchEntry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) annotations: Option<Annotations>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum GameLineError {
    #[error("not a game record: {0}")]
    Json(String),
    #[error("the record has format {0}, but this version of Komagumi reads only format {FORMAT}")]
    Format(String),
    #[error("the game has more than the limit of {MAX_GAME_MOVES} moves")]
    TooLong,
    #[error("'{field}' has {found} entries for {moves} moves")]
    Uneven { field: &'static str, found: usize, moves: usize },
    #[error("not a game record: 'variant' must be the name of a game")]
    Unnamed,
    #[error("not a game record: {0}")]
    Variant(#[from] ParseVariantError),
    #[error("the record's definition of its game is refused: {0}")]
    Definition(#[from] DefinitionError),
    #[error("the record is of '{named}', but it defines {defined}")]
    OtherDefinition { named: String, defined: Variant },
    #[error(transparent)]
    Start(#[from] SfenError),
    #[error("move {0}: {1}")]
    Illegal(u32, IllegalMove),
}

/// Names the column only: the caller knows the line.
impl From<serde_json::Error> for GameLineError {
    fn from(error: serde_json::Error) -> GameLineError {
        GameLineError::Json(error.to_string().replace(" at line 1 column ", " at column "))
    }
}

impl GameLine {
    /// The moves of `game`, with the result that the rules give it or else as unfinished.
    pub fn from_game(game: &Game) -> GameLine {
        let outcome = game.outcome();
        let variant = game.start().variant();
        GameLine {
            format: FORMAT,
            variant,
            definition: variant.built_in_index().is_none().then(|| variant.definition().to_owned()),
            start: game.start().to_string(),
            handicap: game.start().handicap(),
            moves: game.moves().to_vec(),
            choice: None,
            winner: outcome.and_then(|outcome| outcome.winner),
            reason: outcome.map_or(reason::UNFINISHED.to_owned(), |outcome| outcome.reason.to_string()),
            detail: None,
            black: None,
            white: None,
            scores: Vec::new(),
            times_ms: Vec::new(),
            match_entry: None,
            annotations: None,
        }
    }

    pub(super) fn from_record(record: &Record) -> GameLine {
        let mut line = GameLine::from_game(&record.game);
        [line.black, line.white] = record.names.clone();
        if let Some(ending) = record.ending.clone() {
            (line.winner, line.reason, line.detail) = (ending.winner, ending.reason, ending.detail);
        }
        GameLine {
            choice: record.choice,
            scores: column(record, |note| note.score),
            times_ms: column(record, |note| note.time_ms),
            match_entry: record.match_entry.clone(),
            annotations: Some(Annotations::of(record)).filter(|all| *all != Annotations::default()),
            ..line
        }
    }

    /// Reads one line. [`GameLine::to_game`] checks the start and the moves against the rules.
    pub fn parse(text: &str) -> Result<GameLine, GameLineError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Header {
            format: serde_json::Value,
            variant: Option<serde_json::Value>,
        }
        // The version is read alone, since another version's fields may not fit ours.
        let text = text.trim_start_matches('\u{feff}');
        let Header { format, variant } = serde_json::from_str(text)?;
        if format != FORMAT {
            return Err(GameLineError::Format(excerpt(&format.to_string())));
        }
        let mut line: GameLine = serde_json::from_str(text)?;
        let name = variant.as_ref().and_then(|name| name.as_str()).ok_or(GameLineError::Unnamed)?;
        line.variant = match &line.definition {
            Some(definition) => Variant::from_definition(definition)?,
            None => name.parse()?,
        };
        if line.definition.is_some() && line.variant.name() != name {
            return Err(GameLineError::OtherDefinition { named: excerpt(name), defined: line.variant });
        }
        let moves = line.moves.len();
        if moves > MAX_GAME_MOVES {
            return Err(GameLineError::TooLong);
        }
        for (field, found) in [("scores", line.scores.len()), ("times_ms", line.times_ms.len())] {
            if found != 0 && found != moves {
                return Err(GameLineError::Uneven { field, found, moves });
            }
        }
        Ok(line)
    }

    /// Replays the moves.
    pub fn to_game(&self) -> Result<Game, GameLineError> {
        let mut game = Game::new(Position::from_sfen(self.variant, &self.start)?);
        for &mv in &self.moves {
            let number = game.position().move_number();
            game.play(mv).map_err(|error| GameLineError::Illegal(number, error))?;
        }
        Ok(game)
    }
}

/// One field of every move's note, or nothing if no move has it.
fn column<T>(record: &Record, field: impl Fn(&Note) -> Option<T>) -> Vec<Option<T>> {
    let values: Vec<_> = record.notes[1..].iter().map(field).collect();
    if values.iter().any(Option::is_some) { values } else { Vec::new() }
}

impl fmt::Display for GameLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINIMAL: &str = r#"{"format":1,"variant":"standard","start":"lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1","moves":["7g7f","3c3d"],"winner":"white","reason":"resignation"}"#;

    fn refusal(from: &str, to: &str) -> String {
        GameLine::parse(&MINIMAL.replace(from, to)).and_then(|line| line.to_game()).unwrap_err().to_string()
    }

    #[test]
    fn a_minimal_line_reads_and_prints_unchanged() {
        let line = GameLine::parse(MINIMAL).unwrap();
        assert_eq!(line.to_game().unwrap().position_line(), "position startpos moves 7g7f 3c3d");
        assert_eq!(line.winner, Some(Color::White));
        assert_eq!(line.to_string(), MINIMAL);
    }

    #[test]
    fn optional_fields_survive_a_round_trip() {
        let mut line = GameLine::parse(MINIMAL).unwrap();
        line.black = Some("two\nlines \"quoted\"".to_owned());
        line.times_ms = vec![None, Some(12)];
        for score in [Score::Centipawns(-35), Score::Win(3), Score::Loss(0)] {
            line.scores = vec![Some(score), None];
            assert_eq!(line.to_string().lines().count(), 1);
            assert_eq!(GameLine::parse(&line.to_string()).unwrap(), line);
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        assert!(refusal(r#"1,"variant":"standard""#, r#"2,"variant":7"#).contains("has format 2"));
        assert!(refusal(r#""winner":"white","#, "").contains("missing field `winner`"));
        assert!(refusal("3c3d", "3c3e").starts_with("move 2: illegal move 3c3e"));
        assert!(refusal(r#""winner""#, r#""scores":[1],"winner""#).contains("1 entries for 2 moves"));
        assert!(refusal(r#""winner""#, r#""scores":["x",1],"winner""#).contains(r#"{"win": PLIES}"#));
    }
}
