//! Options as a host sees them: declared after `usi`, and sent back by `setoption`.

use super::output::ascii_word;
use crate::config::{Config, Domain, Entry, OptionError, Setting, UsiOption};

/// The largest number that a host which holds it in a double can tell from the next.
const LARGEST_SPIN: u64 = (1 << 53) - 1;

/// The option's line in the answer to `usi`.
pub(super) fn declaration((option, default): &Entry) -> String {
    let (kind, details) = match &option.domain {
        Domain::Check(_) => ("check", String::new()),
        Domain::Spin(range, _) => {
            ("spin", format!(" min {} max {}", range.start(), LARGEST_SPIN.min(*range.end())))
        }
        Domain::Combo(choices) => {
            ("combo", choices().iter().flat_map(|choice| [" var ".to_owned(), word(choice)]).collect())
        }
        Domain::Path(_) => ("filename", String::new()),
    };
    format!("option name {} type {kind} default {}{details}", option.name, word(default))
}

/// Reads a `setoption`. Hosts send values back as they were declared, so such a word means the
/// value that it stood for.
pub(super) fn read(config: &Config, name: &str, text: &str) -> Result<Entry, OptionError> {
    let option = UsiOption::find(name)?;
    let default =
        config.entries().filter(|(known, _)| known.name == option.name).map(|entry| entry.1.clone());
    let choices = if let Domain::Combo(choices) = option.domain { choices() } else { Vec::new() };
    let declared = default.chain(choices).find(|setting| word(setting) == text);
    Ok((option, declared.map_or_else(|| option.parse(text), Ok)?))
}

/// A value as it is declared: one word of ASCII, and no number past the declared bound.
fn word(setting: &Setting) -> String {
    match setting {
        Setting::Seed(number) | Setting::NodesLimit(number) => LARGEST_SPIN.min(*number).to_string(),
        _ => ascii_word(&setting.to_string()),
    }
}

/// Whether putting it into force can take long enough to delay `usiok`.
pub(super) fn is_slow(setting: &Setting) -> bool {
    matches!(setting, Setting::Hash(_) | Setting::Threads(_) | Setting::EvalFile(_) | Setting::BookFile(_))
}
