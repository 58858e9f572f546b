//! The one table of options, which serves `usi`, `setoption` and `engine.toml`.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::engine::{Evaluation, Skill};
use crate::rules::{DeclarationRule, Variant};
use crate::types::{Color, excerpt};

/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";

/// What YaneuraOu's users write for an empty `BookFile`.
const NO_BOOK: &str = "no_book";

/// The `ResignValue` that never resigns, and the loss that a forced mate counts as.
pub(crate) const NEVER_RESIGN: u64 = 99_999;

/// The largest integer of TOML.
const LARGEST: u64 = i64::MAX as u64;

/// An option with a value that it accepts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Setting {
    Variant(Variant),
    FusekiMode(Variant),
    FirstMover(Color),
    Seed(u64),
    Hash(u64),
    Ponder(bool),
    Threads(u64),
    MultiPv(u64),
    NetworkDelay(u64),
    MaxMovesToDraw(u64),
    EnteringKingRule(DeclarationRule),
    ResignValue(u64),
    NodesLimit(u64),
    SkillLevel(u64),
    SetupVariety(u64),
    OpeningVariety(u64),
    BookFile(Option<PathBuf>),
    Evaluation(Evaluation),
    EvalFile(Option<PathBuf>),
    MateConvention(bool),
    PvInterval(u64),
    LogFile(Option<PathBuf>),
}

#[derive(Debug)]
pub(crate) struct UsiOption {
    pub name: &'static str,
    /// What some hosts call it.
    aliases: &'static [&'static str],
    pub domain: Domain,
}

/// The values that an option accepts, and how one becomes a [`Setting`].
#[derive(Debug)]
pub(crate) enum Domain {
    Check(fn(bool) -> Setting),
    Spin(RangeInclusive<u64>, fn(u64) -> Setting),
    Combo(fn() -> Vec<Setting>),
    Path(fn(Option<PathBuf>) -> Setting),
}

/// In the order in which `usi` lists them. Their defaults are in `engine.toml`.
pub(super) static OPTIONS: [UsiOption; 22] = {
    use Domain::*;
    const fn row(name: &'static str, aliases: &'static [&'static str], domain: Domain) -> UsiOption {
        UsiOption { name, aliases, domain }
    }
    [
        row(
            "Variant",
            &["USI_Variant", "UCI_Variant"],
            Combo(|| Variant::all().map(Setting::Variant).collect()),
        ),
        row("FirstMover", &[], Combo(|| Color::ALL.map(Setting::FirstMover).into())),
        row("Fuseki_Mode", &[], Combo(|| [Variant::Fuseki, Variant::Tenbin].map(Setting::FusekiMode).into())),
        row("Seed", &[], Spin(0..=LARGEST, Setting::Seed)),
        row("USI_Hash", &[], Spin(1..=1 << 20, Setting::Hash)),
        row("USI_Ponder", &[], Check(Setting::Ponder)),
        row("Threads", &[], Spin(1..=256, Setting::Threads)),
        row("MultiPV", &["USI_MultiPV"], Spin(1..=1000, Setting::MultiPv)),
        row("NetworkDelay", &[], Spin(0..=10_000, Setting::NetworkDelay)),
        row("MaxMovesToDraw", &[], Spin(0..=1_000_000, Setting::MaxMovesToDraw)),
        row("EnteringKingRule", &[], Combo(|| DeclarationRule::ALL.map(Setting::EnteringKingRule).into())),
        row("ResignValue", &[], Spin(0..=NEVER_RESIGN, Setting::ResignValue)),
        row("NodesLimit", &[], Spin(0..=LARGEST, Setting::NodesLimit)),
        row("SkillLevel", &[], Spin(1..=Skill::FULL.number() as u64, Setting::SkillLevel)),
        row("SetupVariety", &[], Spin(0..=1000, Setting::SetupVariety)),
        row("OpeningVariety", &[], Spin(0..=1000, Setting::OpeningVariety)),
        row("BookFile", &[], Path(|path| Setting::BookFile(path.filter(|path| path.as_os_str() != NO_BOOK)))),
        row(
            "Evaluation",
            &[],
            Combo(|| [Evaluation::Network, Evaluation::Handwritten].map(Setting::Evaluation).into()),
        ),
        row("EvalFile", &[], Path(Setting::EvalFile)),
        row("MateConvention", &[], Check(Setting::MateConvention)),
        row("PvInterval", &[], Spin(0..=100_000, Setting::PvInterval)),
        row("LogFile", &[], Path(Setting::LogFile)),
    ]
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("'{0}' is not an option")]
    Unknown(String),
    #[error("{name} must be {expected}, not '{found}'")]
    Value { name: &'static str, expected: String, found: String },
}

impl UsiOption {
    /// The option of this name, in any letter case.
    pub fn find(name: &str) -> Result<&'static UsiOption, OptionError> {
        let matches = |known: &&str| known.eq_ignore_ascii_case(name);
        let option =
            OPTIONS.iter().find(|option| matches(&option.name) || option.aliases.iter().any(matches));
        option.ok_or_else(|| OptionError::Unknown(excerpt(name)))
    }

    /// Reads a value. Only in a path does letter case matter.
    pub fn parse(&self, text: &str) -> Result<Setting, OptionError> {
        let setting = match &self.domain {
            Domain::Check(make) => text.to_ascii_lowercase().parse().ok().map(make),
            Domain::Spin(range, make) => text.parse().ok().filter(|number| range.contains(number)).map(make),
            Domain::Combo(choices) => choices().into_iter().find(|choice| choice.is_named(text)),
            Domain::Path(make) if matches!(text, "" | EMPTY) => Some(make(None)),
            // In double quotes, TOML reads the `\n` of 'C:\nets' as a line break.
            Domain::Path(_) if text.contains(char::is_control) => None,
            Domain::Path(_) if text.contains(char::REPLACEMENT_CHARACTER) => None,
            Domain::Path(make) => Some(make(Some(text.into()))),
        };
        setting.ok_or_else(|| OptionError::Value {
            name: self.name,
            expected: self.expected(),
            found: excerpt(text),
        })
    }

    fn expected(&self) -> String {
        match &self.domain {
            Domain::Check(_) => "true or false".to_owned(),
            Domain::Spin(range, _) => format!("a whole number from {} to {}", range.start(), range.end()),
            Domain::Combo(choices) => {
                format!("one of {}", Vec::from_iter(choices().iter().map(Setting::to_string)).join(", "))
            }
            Domain::Path(_) => {
                "a path with no control characters or damaged bytes (in TOML, use single quotes)".to_owned()
            }
        }
    }
}

impl Setting {
    fn is_named(&self, text: &str) -> bool {
        match self {
            // A game can have other names.
            Setting::Variant(variant) | Setting::FusekiMode(variant) => text.parse() == Ok(*variant),
            _ => self.to_string().eq_ignore_ascii_case(text),
        }
    }
}

/// The value, as [`UsiOption::parse`] reads it.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Setting::*;
        match self {
            Variant(variant) | FusekiMode(variant) => f.write_str(variant.name()),
            FirstMover(color) => f.write_str(color.name()),
            EnteringKingRule(rule) => f.write_str(rule.name()),
            Evaluation(evaluation) => f.write_str(&format!("{evaluation:?}").to_ascii_lowercase()),
            Ponder(on) | MateConvention(on) => on.fmt(f),
            Seed(number)
            | Hash(number)
            | Threads(number)
            | MultiPv(number)
            | NetworkDelay(number)
            | MaxMovesToDraw(number)
            | ResignValue(number)
            | NodesLimit(number)
            | SkillLevel(number)
            | SetupVariety(number)
            | OpeningVariety(number)
            | PvInterval(number) => number.fmt(f),
            BookFile(Some(path)) | EvalFile(Some(path)) | LogFile(Some(path)) => path.display().fmt(f),
            BookFile(None) | EvalFile(None) | LogFile(None) => f.write_str(EMPTY),
        }
    }
}
