//! What an engine says of itself in answer to `usi`.

use anyhow::{Result, bail, ensure};

#[derive(Clone, Debug, Default)]
pub(super) struct Handshake {
    pub name: String,
    options: Vec<Declared>,
}

/// One `option` line.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    pub name: String,
    kind: String,
    min: Option<i128>,
    pub max: Option<i128>,
    choices: Vec<String>,
}

impl Handshake {
    pub fn parse(text: &str) -> Handshake {
        let mut handshake = Handshake::default();
        for line in text.lines() {
            match line.split_whitespace().collect::<Vec<_>>().as_slice() {
                ["id", "name", name @ ..] => handshake.name = name.join(" ").replace(char::is_control, ""),
                ["option", "name", rest @ ..] => handshake.options.extend(Declared::parse(rest)),
                _ => {}
            }
        }
        handshake
    }

    pub fn option(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// The engine's own spelling of an option that the user set. Engines ignore what they do not
    /// understand, so a slip of the keys would otherwise spoil a match unnoticed.
    pub fn resolve<'a>(&'a self, name: &'a str, value: &str) -> Result<&'a str> {
        // Engines with a past in chess lack the prefix: `Hash` for `USI_Hash`.
        let unprefixed = name.strip_prefix("USI_");
        match self.option(name).or_else(|| self.option(unprefixed?)) {
            Some(option) => option.check(value).map(|()| option.name.as_str()),
            // The protocol's own options need not be declared.
            None if unprefixed.is_some() => Ok(name),
            None => {
                let names: Vec<&str> = self.options.iter().map(|option| option.name.as_str()).collect();
                bail!("has no option '{name}', only [{}]", names.join(", "))
            }
        }
    }
}

impl Declared {
    fn parse(words: &[&str]) -> Option<Declared> {
        let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
        let number = |key| rest.windows(2).find(|pair| pair[0] == key).and_then(|pair| pair[1].parse().ok());
        Some(Declared {
            name: name.join(" "),
            kind: (*rest.get(1)?).to_owned(),
            min: number("min"),
            max: number("max"),
            choices: rest.split(|&word| word == "var").skip(1).map(|choice| choice.join(" ")).collect(),
        })
    }

    pub fn check(&self, value: &str) -> Result<()> {
        let (fits, expected) = match self.kind.as_str() {
            "check" => (["true", "false"].contains(&value), "true or false".to_owned()),
            "combo" => (
                self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value)),
                format!("one of {}", self.choices.join(", ")),
            ),
            "spin" => {
                let (min, max) = (self.min.unwrap_or(i64::MIN.into()), self.max.unwrap_or(u64::MAX.into()));
                (value.parse().is_ok_and(|n| (min..=max).contains(&n)), format!("from {min} to {max}"))
            }
            _ => return Ok(()),
        };
        ensure!(fits, "needs its option {} to be {expected}, not '{value}'", self.name);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_checked_against_their_declarations() {
        let engine = Handshake::parse(
            "A banner\r\nid name Some  Engine 2\r\noption name Hash type spin default 16 min 1 max 64\r\n\
             option name Book Style type combo default off var off var very wide\r\noption name Broken\r\nusiok\r\n",
        );
        assert_eq!(engine.name, "Some Engine 2");
        assert_eq!(engine.resolve("USI_Hash", "64").unwrap(), "Hash");
        assert_eq!(engine.resolve("book style", "very wide").unwrap(), "Book Style");
        assert_eq!(engine.resolve("USI_Ponder", "false").unwrap(), "USI_Ponder");
        let refusal = |name, value| engine.resolve(name, value).unwrap_err().to_string();
        assert!(refusal("Hash", "65").contains("from 1 to 64"));
        assert!(refusal("Book Style", "wide").contains("one of off, very wide"));
        assert!(refusal("Hsah", "1").contains("no option 'Hsah'"));
    }
}
