//! The keys of a definition. Records carry only those that differ from the defaults here, so the
//! defaults must never change.

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::fault::Fault;
use super::values::{Declaration, Kit, Order, Start, Zone};
use crate::rules::Royal;
use crate::rules::geometry::DeadKnight;
use crate::types::{Kind, Kinds, excerpt};

/// A game whose keys have values of the right form, but may not fit together. `docs/games.md`
/// explains each.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Description {
    pub start: Option<Start>,
    pub promotion_ranks: u8,
    pub place: Kit,
    pub zone: Zone,
    pub choose_among: Kinds,
    pub choose_count: u8,
    pub order: Order,
    pub secret: bool,
    pub place_first: Kinds,
    pub place_last: Kinds,
    pub one_per_file: Kinds,
    pub placer: bool,
    pub shield_royal: bool,
    pub royal: Royal,
    pub royal_kinds: Kinds,
    pub royal_promotes: bool,
    pub royal_passes_attacks: bool,
    pub royal_pawn_bars_drops: bool,
    pub dead_knight: DeadKnight,
    pub horses_promote: bool,
    pub declaration: Declaration,
    pub japanese: String,
    pub aliases: Vec<String>,
    pub summary: String,
    pub explanation: String,
    pub japanese_summary: String,
    pub japanese_explanation: String,
}

impl Default for Description {
    fn default() -> Description {
        Description {
            start: None,
            promotion_ranks: 3,
            place: Kit::default(),
            zone: Zone::Ranks(0),
            choose_among: Kinds::NONE,
            choose_count: 1,
            order: Order::Alternate,
            secret: false,
            place_first: Kinds::NONE,
            place_last: Kinds::NONE,
            one_per_file: Kinds::NONE,
            placer: false,
            shield_royal: true,
            royal: Royal::King,
            royal_kinds: Kinds::ALL,
            royal_promotes: true,
            royal_passes_attacks: true,
            royal_pawn_bars_drops: true,
            dead_knight: DeadKnight::Forbidden,
            horses_promote: true,
            declaration: Declaration(None),
            japanese: String::new(),
            aliases: Vec::new(),
            summary: String::new(),
            explanation: String::new(),
            japanese_summary: String::new(),
            japanese_explanation: String::new(),
        }
    }
}

const PLACING_KEYS: &[&str] = &[
    "zone",
    "choose-among",
    "choose-count",
    "order",
    "secret",
    "place-first",
    "place-last",
    "one-per-file",
    "placer",
];
const ROYAL_KEYS: &[&str] =
    &["royal-kinds", "royal-promotes", "royal-passes-attacks", "royal-pawn-bars-drops"];
const WORD_KEYS: &[&str] =
    &["japanese", "aliases", "summary", "explanation", "japanese-summary", "japanese-explanation"];

impl Description {
    /// `value` in the form that `key` takes. As for the options, numbers and switches may be quoted,
    /// and words may be in any letter case.
    pub fn checked(key: &str, value: &Value) -> Result<Value, Fault> {
        let check = |value: Value| {
            let table = Table::from_iter([(key.to_owned(), value.clone())]);
            table.try_into::<Description>().map(|_| value)
        };
        check(value.clone()).or_else(|error| {
            let word = value.as_str().map(|text| text.trim().to_lowercase());
            let loosened = word.map(|word| word.parse().unwrap_or(Value::String(word)));
            let keys = Description::default().keys();
            match loosened.map(check) {
                Some(Ok(value)) => Ok(value),
                _ if key == "start" || keys.contains_key(key) => {
                    Err(Fault::Value(key.to_owned(), error.message().chars().take(200).collect()))
                }
                _ => Err(Fault::UnknownKey(excerpt(key), Vec::from_iter(keys.keys().cloned()).join(", "))),
            }
        })
    }

    pub fn keys(&self) -> Table {
        Table::try_from(self).expect("every key has a form in TOML")
    }

    /// The same with these keys back at their defaults.
    pub fn without(&self, keys: &[&str]) -> Description {
        let mut table = self.keys();
        table.retain(|key, _| !keys.contains(&key));
        table.try_into().expect("what was written can be read")
    }

    pub fn without_words(&self) -> Description {
        self.without(WORD_KEYS)
    }

    /// The groups of keys that have no effect in this game, each with the reason.
    pub fn idle_keys(&self, start: &Start) -> impl Iterator<Item = (&'static [&'static str], &'static str)> {
        let (places, chooses_royal) = (!self.place.0.is_empty(), self.royal != Royal::King);
        let has = |kind: Kind| {
            start.pieces().any(|(_, piece)| piece.kind().unpromoted() == kind)
                || start.hands.iter().chain([&self.place.0]).any(|hand| hand.has(kind))
        };
        let groups: [(bool, &[&str], &str); 8] = [
            (!places, PLACING_KEYS, "no pieces are placed: see `place`"),
            (self.choose_among.is_empty(), &["choose-count"], "`choose-among` is empty"),
            (self.secret, &["order"], "a secret set-up is made by one side after the other"),
            (!chooses_royal, ROYAL_KEYS, "the royal piece is the king: see `royal`"),
            (
                !chooses_royal && (!places || self.secret),
                &["shield-royal"],
                "no set-up move is made in the open",
            ),
            (self.promotion_ranks > 1, &["dead-knight"], "the second-last rank is in the promotion zone"),
            (!has(Kind::Knight), &["dead-knight"], "the game has no knights"),
            (!has(Kind::Horse) && !has(Kind::ReverseHorse), &["horses-promote"], "the game has no horses"),
        ];
        groups.into_iter().filter(|&(idle, ..)| idle).map(|(_, keys, reason)| (keys, reason))
    }

    /// A table of the keys that differ from the defaults, one on each line.
    pub fn to_toml(&self, name: &str) -> String {
        let text = |description| toml::to_string(description).expect("every key has a form in TOML");
        let (all, defaults) = (text(self), text(&Description::default()));
        let differing = all.lines().filter(|line| !defaults.lines().any(|default| default == *line));
        differing.fold(format!("[games.{name}]\n"), |table, line| table + line + "\n")
    }
}
