//! Reading `[games.NAME]` tables: each is laid over the game that it is `like`, and then validated.

mod description;
mod fault;
mod placing;
mod validate;
mod values;

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Table, Value};

use super::Rules;
use crate::types::excerpt;
use description::Description;
pub use fault::DefinitionError;
use fault::{Fault, Objection};

const MAX_GAMES: usize = 100;
const LIKE: &str = "like";

/// A valid game, and the line on which its table begins.
pub(super) struct Definition {
    pub rules: Rules,
    line: usize,
}

impl Definition {
    pub fn name_taken(&self, name: &str, owner: &Rules) -> DefinitionError {
        let fault = Fault::NameTaken { name: name.to_owned(), owner: owner.words.name.clone() };
        DefinitionError::new(self.line, Some(&self.rules.words.name), fault)
    }
}

/// The games of a TOML document, in its order. They may be `like` each other, or one of `known`.
pub(super) fn read(toml: &str, known: &[Rules]) -> Result<Vec<Definition>, DefinitionError> {
    let tables = tables(toml)?;
    let mut games: Vec<Option<Definition>> = tables.iter().map(|_| None).collect();
    for start in 0..tables.len() {
        // A game, the one that it is like, and so on through this document.
        let mut chain = vec![start];
        while let Some(parent) = tables[chain[chain.len() - 1]].parent_among(&tables, known) {
            if chain.contains(&parent) {
                return Err(tables[start].error(Fault::Circular.at(&[LIKE])));
            }
            chain.push(parent);
        }
        for index in chain.into_iter().rev() {
            if games[index].is_none() {
                let (table, others) = (&tables[index], games.iter().flatten().map(|game| &game.rules));
                let rules = table.rules(known.iter().chain(others)).map_err(|why| table.error(why))?;
                games[index] = Some(Definition { rules, line: table.line });
            }
        }
    }
    Ok(games.into_iter().flatten().collect())
}

/// One game's table as it was written.
struct GameTable {
    name: String,
    line: usize,
    entries: Vec<Entry>,
}

struct Entry {
    /// In lower case, with hyphens.
    key: String,
    value: Value,
    line: usize,
}

fn tables(toml: &str) -> Result<Vec<GameTable>, DefinitionError> {
    #[derive(Deserialize)]
    struct Document {
        #[serde(default, alias = "Games", alias = "GAMES")]
        games: BTreeMap<Spanned<String>, BTreeMap<Spanned<String>, Value>>,
    }
    let line_ends: Vec<usize> = toml.match_indices('\n').map(|(offset, _)| offset).collect();
    let line_at = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
    let document: Document = toml::from_str(toml).map_err(|error| {
        let line = line_at(error.span().map_or(0, |span| span.start));
        DefinitionError::new(line, None, Fault::Syntax(error.message().to_owned()))
    })?;
    let entry = |(key, value): (Spanned<String>, Value)| Entry {
        key: key.get_ref().to_ascii_lowercase().replace('_', "-"),
        value,
        line: line_at(key.span().start),
    };
    let mut tables = Vec::new();
    for (name, entries) in document.games {
        let mut entries = Vec::from_iter(entries.into_iter().map(entry));
        entries.sort_by_key(|entry| entry.line);
        tables.push(GameTable { line: line_at(name.span().start), name: name.into_inner(), entries });
    }
    tables.sort_by_key(|table| table.line);
    match tables.get(MAX_GAMES) {
        Some(extra) => Err(DefinitionError::new(extra.line, None, Fault::TooManyGames(MAX_GAMES))),
        None => Ok(tables),
    }
}

impl GameTable {
    fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().rfind(|entry| entry.key == key)
    }

    /// The table that this one is `like`, unless it is like a known game.
    fn parent_among(&self, tables: &[GameTable], known: &[Rules]) -> Option<usize> {
        let like = self.entry(LIKE)?.value.as_str()?.trim();
        let parent = tables.iter().position(|table| table.name.eq_ignore_ascii_case(like))?;
        known.iter().all(|rules| !rules.words.answers_to(like)).then_some(parent)
    }

    fn rules<'a>(&self, mut others: impl Iterator<Item = &'a Rules>) -> Result<Rules, Objection> {
        let mut keys = Table::new();
        if let Some(Entry { value, .. }) = self.entry(LIKE) {
            let name = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let parent = others.find(|rules| rules.words.answers_to(&name));
            keys = parent.ok_or(Fault::UnknownParent(excerpt(&name)).at(&[LIKE]))?.inheritance.clone();
        }
        for (index, Entry { key, value, .. }) in self.entries.iter().enumerate() {
            if self.entries[..index].iter().any(|earlier| earlier.key == *key) {
                return Err(Fault::Repeated(excerpt(key)).at(&[key]));
            } else if key != LIKE {
                keys.insert(key.clone(), Description::checked(key, value).map_err(|fault| fault.at(&[key]))?);
            }
        }
        let description: Description = keys.try_into().expect("each key has been checked");
        description.into_rules(&self.name, |key| self.entry(key).is_some())
    }

    /// Blames the first of the keys in question that this table sets, or else the table.
    fn error(&self, objection: Objection) -> DefinitionError {
        let entry = objection.keys.iter().find_map(|key| self.entry(key));
        DefinitionError::new(entry.map_or(self.line, |entry| entry.line), Some(&self.name), objection.fault)
    }
}
