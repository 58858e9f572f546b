//! What an open game and an open study have in common: they are watched, and saved at each change.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Marks, Shelf, now_ms};
use crate::web::phrase::{Answer, Phrase};

/// A hidden tab may ask only once a minute.
const PATIENCE: Duration = Duration::from_secs(90);

pub(in crate::web) struct Kept {
    pub id: String,
    /// It rises with each change. Being a time, it does so across a restart too.
    pub revision: u64,
    /// Why it is not saved.
    pub trouble: Option<String>,
    pub visited: Instant,
}

impl Kept {
    pub fn new(id: String) -> Kept {
        Kept { id, revision: now_ms(), trouble: None, visited: Instant::now() }
    }

    pub fn visit(&mut self) {
        self.visited = Instant::now();
    }

    /// Whether it can be closed: no page shows it, and nothing would be lost.
    pub fn is_abandoned(&self) -> bool {
        self.trouble.is_none() && self.visited.elapsed() > PATIENCE
    }

    pub fn touch(&mut self) {
        self.revision = now_ms().max(self.revision + 1);
    }

    /// A full disk does not stop the game: the page says so, and the next change tries again.
    pub fn save(&mut self, shelf: &mut Shelf, line: &str, marks: Marks) {
        self.trouble = shelf.write(&self.id, line, marks).err().map(|error| format!("{error:#}"));
        self.touch();
    }

    pub fn saved_id(&self) -> Answer<String> {
        match &self.trouble {
            Some(cause) => Err(Phrase::failure("It cannot be saved", "保存できません", cause)),
            None => Ok(self.id.clone()),
        }
    }

    /// Adds what the page must know of this to a view.
    pub fn sign(&self, mut view: Value) -> Value {
        (view["id"], view["revision"], view["trouble"]) =
            (json!(self.id), json!(self.revision), json!(self.trouble));
        view
    }
}
