//! What the page can ask for. It is the page's own protocol, and changes with it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::catalogue::catalogue;
use super::game::{Act, AskedTerms, Start};
use super::phrase::Answer;
use super::room::Room;
use super::shown;
use super::store::export;
use super::study::Change;
use crate::types::Move;

/// A `path` is the moves from a study's start to a position.
#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case")]
pub(super) enum Request {
    Catalogue,
    /// The stored games and studies.
    Shelf,
    Remove {
        id: String,
    },
    Export {
        id: String,
        format: String,
        skip_setup: bool,
    },
    /// A game or a study, or null while its revision is still `since`.
    Watch {
        id: String,
        since: Option<u64>,
        #[serde(default)]
        wait: bool,
    },
    Begin {
        start: Start,
        terms: AskedTerms,
    },
    Again {
        id: String,
    },
    /// `played` is the number of moves that the page has seen.
    Act {
        id: String,
        played: usize,
        act: Act,
    },
    StudyGame {
        id: String,
    },
    Edit {
        id: String,
        path: Vec<Move>,
        edit: Change,
    },
    Choices {
        id: String,
        path: Vec<Move>,
    },
    /// Without `insist`, a search of another position is left alone.
    Lines {
        id: String,
        path: Vec<Move>,
        insist: bool,
    },
    Review {
        id: String,
        on: bool,
    },
}

impl Request {
    pub fn carry_out(self, room: &mut Room) -> Answer<Value> {
        Ok(match self {
            Request::Catalogue => catalogue(),
            Request::Shelf => room.list(),
            Request::Remove { id } => {
                room.remove(&id)?;
                room.list()
            }
            Request::Export { id, format, skip_setup } => {
                export(room.open_record(&id)?, &id, &format, skip_setup)?
            }
            Request::Watch { id, since, .. } if Some(room.revision(&id)?) == since => Value::Null,
            Request::Watch { id, .. } => room.view(&id)?,
            Request::Begin { start, terms } => room.begin(start, terms)?.into(),
            Request::Again { id } => room.again(&id)?.into(),
            Request::Act { id, played, act } => {
                room.act(&id, played, act)?;
                room.view(&id)?
            }
            Request::StudyGame { id } => room.study_game(&id)?.into(),
            Request::Edit { id, path, edit } => {
                room.edit(&id, &path, edit)?;
                room.view(&id)?
            }
            Request::Choices { id, path } => {
                let game = room.study(&id)?.game_at(&path)?;
                json!(game.outcome().is_none().then(|| shown::choices(game.position())))
            }
            Request::Lines { id, path, insist } => room.lines(&id, &path, insist)?,
            Request::Review { id, on } => {
                room.review(&id, on)?;
                room.view(&id)?
            }
        })
    }
}
