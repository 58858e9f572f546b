//! How the engine's own values look in JSON.

use serde::{Deserialize, Serialize};

use crate::rules::{Handicap, Variant};
use crate::search::Score;
use crate::types::{Color, Move, excerpt};

/// Stores a type as a JSON string.
macro_rules! stored_as_text {
    ($type:ty, $write:expr, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&$write(*self))
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<$type, D::Error> {
                $read(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

stored_as_text!(Variant, Variant::name, str::parse::<Variant>);
stored_as_text!(Handicap, Handicap::name, str::parse::<Handicap>);
stored_as_text!(Move, std::convert::identity, str::parse::<Move>);
stored_as_text!(Color, Color::name, |name: &str| Color::from_name(name)
    .ok_or_else(|| format!("'{}' is not black or white", excerpt(name))));

/// Centipawns are a bare number; a forced result is `{"win": PLIES}` or `{"loss": PLIES}`.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a score is a whole number, {\"win\": PLIES}, {\"loss\": PLIES} or null")]
enum StoredScore {
    Centipawns(i32),
    Win { win: u32 },
    Loss { loss: u32 },
}

impl Serialize for Score {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Score::Centipawns(value) => StoredScore::Centipawns(value),
            Score::Win(win) => StoredScore::Win { win },
            Score::Loss(loss) => StoredScore::Loss { loss },
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Score, D::Error> {
        Ok(match StoredScore::deserialize(deserializer)? {
            StoredScore::Centipawns(value) => Score::Centipawns(value),
            StoredScore::Win { win } => Score::Win(win),
            StoredScore::Loss { loss } => Score::Loss(loss),
        })
    }
}
