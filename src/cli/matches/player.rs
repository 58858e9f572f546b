//! The flags that describe the players.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::arena::{self, Player, Setting};
use crate::rules::Variant;

const KEYS: &str = "
  engine=COMMAND      A USI engine with its arguments [default: self, this program]
  dir=DIR             The engine's working directory
  name=NAME           The name in records and results
  option.NAME=VALUE   A USI option
  nodes= depth= movetime= time= increment= byoyomi=
                      Limits, which replace all the shared ones
  ponder=true         It thinks on its opponent's time
  setup=SOURCE        own, random or standard (the standard array)
  formation=TEXT      Black's ranks as in an SFEN, or its set-up moves
  formations=FILE     One formation a line, drawn at random
  setup.KEY=VALUE     Another engine, dir, option or limit for the set-up moves

A TIME is in milliseconds, or has a unit: 100ms, 1.5s, 10m.";

pub(super) fn keys_help(flags: &str) -> String {
    format!("Keys of {flags}:{KEYS}")
}

/// The two players of a match.
#[derive(Args)]
#[command(next_help_heading = "Players")]
pub(super) struct PlayerArgs {
    /// The first player, whose results are shown (keys below)
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    player1: Vec<Setting>,
    /// The second player
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    player2: Vec<Setting>,
    /// Keys for both players
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    both: Vec<Setting>,
    #[command(flatten)]
    shared: SharedArgs,
}

/// The players of a tournament.
#[derive(Args)]
#[command(next_help_heading = "Players")]
pub(super) struct EntrantArgs {
    #[command(flatten)]
    players: Entrants,
    /// Keys for every player
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = parse_setting)]
    each: Vec<Setting>,
    #[command(flatten)]
    shared: SharedArgs,
}

/// The keys of each `--player`. Derived flags would run them together.
struct Entrants(Vec<Vec<Setting>>);

impl Args for Entrants {
    fn augment_args(command: Command) -> Command {
        let flag = Arg::new("player").long("player").value_name("KEY=VALUE").num_args(1..);
        let flag = flag.action(ArgAction::Append).value_parser(parse_setting).required(true);
        command.arg(flag.help("One player (keys below); give the flag once for each"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Entrants::augment_args(command)
    }
}

impl FromArgMatches for Entrants {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Entrants, clap::Error> {
        let players = matches.get_occurrences("player").into_iter().flatten();
        Ok(Entrants(players.map(|keys| keys.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Entrants::from_arg_matches(matches).map(|entrants| *self = entrants)
    }
}

/// Short forms of keys for every player.
#[derive(Args)]
struct SharedArgs {
    /// A USI option for every player
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    option: Vec<Setting>,
    /// Who makes the set-ups: own, random or standard [default: own]
    #[arg(long, value_name = "SOURCE")]
    setup: Option<String>,
    /// Nodes a move
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// Depth a move
    #[arg(long, value_name = "N")]
    depth: Option<String>,
    /// Time a move [default, with no other limit: 100]
    #[arg(long, value_name = "TIME")]
    movetime: Option<String>,
    /// Main time for a game
    #[arg(long, value_name = "TIME")]
    time: Option<String>,
    /// Time added for each move
    #[arg(long, value_name = "TIME")]
    increment: Option<String>,
    /// Time for each move once the main time is spent
    #[arg(long, value_name = "TIME")]
    byoyomi: Option<String>,
    /// Let the players think on their opponents' time
    #[arg(long)]
    ponder: bool,
}

/// Players, as keys and values.
pub(super) struct Described<'a> {
    shared: Vec<Setting>,
    pub own: Vec<&'a [Setting]>,
}

impl PlayerArgs {
    pub fn described(&self) -> Described<'_> {
        Described { shared: self.shared.settings(&self.both), own: vec![&self.player1, &self.player2] }
    }
}

impl EntrantArgs {
    pub fn described(&self) -> Described<'_> {
        Described {
            shared: self.shared.settings(&self.each),
            own: self.players.0.iter().map(Vec::as_slice).collect(),
        }
    }
}

impl Described<'_> {
    pub fn players(&self, variants: &[Variant]) -> Result<Vec<Player>> {
        arena::players(&self.shared, &self.own, variants)
    }

    /// The values that name a file, such as a list of formations, an engine or its network.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let settings = self.own.iter().copied().flatten().chain(&self.shared);
        settings.map(|(_, value)| Path::new(value)).filter(|path| path.is_file())
    }
}

impl SharedArgs {
    fn settings(&self, keys: &[Setting]) -> Vec<Setting> {
        let flags = [
            ("setup", &self.setup),
            ("nodes", &self.nodes),
            ("depth", &self.depth),
            ("movetime", &self.movetime),
            ("time", &self.time),
            ("increment", &self.increment),
            ("byoyomi", &self.byoyomi),
            ("ponder", &self.ponder.then(|| "true".to_owned())),
        ];
        let flags = flags.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value.clone()?)));
        let options = self.option.iter().map(|(name, value)| (format!("option.{name}"), value.clone()));
        flags.chain(options).chain(keys.iter().cloned()).collect()
    }
}

fn parse_setting(text: &str) -> Result<Setting> {
    // A line break in an option would reach the engine as a command.
    ensure!(!text.contains(char::is_control), "control characters are not allowed");
    let (key, value) = text.split_once('=').context("there is no '='")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use serde_json::{Value, json};

    use super::*;

    fn players(line: &str) -> Result<Value> {
        #[derive(Parser)]
        struct Line {
            #[command(flatten)]
            players: PlayerArgs,
        }
        let line = Line::try_parse_from(shell_words::split(&format!("match {line}"))?)?;
        Ok(serde_json::to_value(line.players.described().players(&[Variant::Fuseki])?)?)
    }

    #[test]
    fn a_players_keys_replace_the_shared_ones() {
        let line = "--time 1m --increment 0.5s --setup random --option Threads=1 --option USI_Hash=4 \
                    --player2 nodes=10 option.threads=2 setup.movetime=100 setup.option.SetupVariety=50";
        let players = players(line).unwrap();
        assert_eq!(players[0]["limit"], json!({ "time": 60_000, "increment": 500 }));
        assert_eq!(players[0]["setup"], "random");
        assert_eq!(players[1]["limit"], json!({ "nodes": 10 }));
        let setup = &players[1]["setup"]["search"];
        assert_eq!(setup["limit"], json!({ "movetime": 100 }));
        assert_eq!(
            setup["engine"]["options"],
            json!({ "threads": "2", "USI_Hash": "4", "SetupVariety": "50" })
        );
    }

    #[test]
    fn mistakes_are_named() {
        for (line, cause) in [
            ("--player1 Threads=2", "option.NAME=VALUE"),
            ("--player2 setup=random setup.nodes=5", "one source"),
            ("--player2 engine=a --player2 engine=b", "player 2: engine is given twice, as 'a' and as 'b'"),
            ("--option Threads=1 --option threads=2", "given twice"),
            ("--nodes 5 --both nodes=6", "given twice"),
            ("--setup best", "not 'best'"),
            ("--movetime 0.5", "1.5s"),
            ("--player1 ponder=yes", "true or false"),
            ("--nodes 0", "from 1"),
            ("--time 0", "no time"),
            ("--byoyomi 1s --increment 1s", "not both"),
            ("--option 'EvalFile=a\nquit'", "control characters"),
        ] {
            let error = format!("{:#}", players(line).unwrap_err());
            assert!(error.contains(cause), "{line}: {error}");
        }
    }
}
