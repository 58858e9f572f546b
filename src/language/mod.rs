//! English and Japanese words for what the terminal and the browser board both tell a player.
//!
//! What is said of a fault or a result is a clause, as errors print: [`Language::sentence`] makes a
//! sentence of it.

mod endings;
mod games;
mod moves;
mod refusals;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::str::FromStr;

use crate::types::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Japanese,
}

impl Language {
    /// The first that is known among `tags`, such as `ja-JP` or `en_GB.UTF-8`, or else English.
    pub fn preferred(tags: impl IntoIterator<Item = impl AsRef<str>>) -> Language {
        tags.into_iter().find_map(|tag| tag.as_ref().parse().ok()).unwrap_or_default()
    }

    /// That of the user's locale.
    pub fn of_system() -> Language {
        Language::preferred(sys_locale::get_locale())
    }

    /// One of two ways to say the same thing.
    pub fn pick<T>(self, english: T, japanese: T) -> T {
        match self {
            Language::English => english,
            Language::Japanese => japanese,
        }
    }

    /// A clause with its capital letter and its full stop.
    pub fn sentence(self, clause: impl Display) -> String {
        let mut text = clause.to_string();
        if let (Language::English, Some(first)) = (self, text.get_mut(..1)) {
            first.make_ascii_uppercase();
        }
        text + self.pick(".", "。")
    }

    pub fn side(self, color: Color) -> &'static str {
        self.pick(["Black", "White"], ["先手", "後手"])[color]
    }
}

/// Reads a tag with or without its region, or the language's name.
impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Language, &'static str> {
        match text.trim().to_lowercase().split(['-', '_', '.', ';']).next() {
            Some("en" | "english" | "英語") => Ok(Language::English),
            Some("ja" | "japanese" | "日本語") => Ok(Language::Japanese),
            _ => Err("choose en or ja"),
        }
    }
}
