//! Words for the page. It gets both languages, so that it can change between them by itself.

use std::fmt::Display;

use serde::Serialize;

use crate::language::Language;
use crate::table::Refusal;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Phrase {
    en: String,
    ja: String,
}

/// What the page asked for, or why it cannot have it.
pub(super) type Answer<T> = Result<T, Phrase>;

impl Phrase {
    pub fn new(english: impl Display, japanese: impl Display) -> Phrase {
        Phrase { en: english.to_string(), ja: japanese.to_string() }
    }

    pub fn each<T: Display>(words: impl Fn(Language) -> T) -> Phrase {
        Phrase::new(words(Language::English), words(Language::Japanese))
    }

    /// What went wrong, with a cause that is known only in English.
    pub fn failure(english: &str, japanese: &str, cause: impl Display) -> Phrase {
        Phrase::new(format!("{english}: {cause:#}"), format!("{japanese}：{cause:#}"))
    }
}

impl From<Refusal> for Phrase {
    fn from(refusal: Refusal) -> Phrase {
        Phrase::each(|language| {
            language.sentence(match &refusal {
                // The user has just pointed at the move.
                Refusal::Illegal(illegal) => language.broken_rule(illegal),
                other => language.refusal(other),
            })
        })
    }
}

impl From<anyhow::Error> for Phrase {
    fn from(error: anyhow::Error) -> Phrase {
        Phrase::failure("That failed", "実行できません", error)
    }
}
