//! Trying every engine before the first game, so that a mistake in the settings is an error and not
//! a run of lost games, and naming the players.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, bail, ensure};

use super::client::Client;
use super::dialect::Dialect;
use super::handshake::Handshake;
use super::{EngineSpec, Player, Settings, SetupSource};

/// What a match asks of one engine.
#[derive(Clone, Copy)]
struct Duties {
    sets_up: bool,
    plays: bool,
}

/// The engines that have been started, each only once however many opponents it has.
struct Auditions<'a> {
    heard: Vec<(EngineSpec, Handshake)>,
    stop: &'a AtomicBool,
}

/// Checks that the engines start and can play these `matches`, and fills in their names.
pub(super) fn prepare(matches: &mut [Settings], stop: &AtomicBool) -> Result<()> {
    let mut auditions = Auditions { heard: Vec::new(), stop };
    let mut names = BTreeMap::new();
    for settings in matches.iter_mut() {
        settings.check()?;
        let ids = [auditions.identify(settings, 0)?, auditions.identify(settings, 1)?];
        for (player, (id, setup_id)) in settings.players_mut().into_iter().zip(ids) {
            names
                .insert(player.number, if player.name.is_empty() { id.clone() } else { player.name.clone() });
            player.engine.id = id;
            if let SetupSource::Search { engine: Some(engine), .. } = &mut player.setup {
                engine.id = setup_id;
            }
        }
    }
    while has_namesakes(&names) {
        names = numbered_namesakes(&names);
    }
    for player in matches.iter_mut().flat_map(Settings::players_mut) {
        player.name.clone_from(&names[&player.number]);
    }
    Ok(())
}

fn has_namesakes(names: &BTreeMap<usize, String>) -> bool {
    numbered_namesakes(names) != *names
}

fn numbered_namesakes(names: &BTreeMap<usize, String>) -> BTreeMap<usize, String> {
    let is_shared = |name: &String| names.values().filter(|&other| other == name).count() > 1;
    let told_apart =
        |number, name: &String| if is_shared(name) { format!("{name} ({number})") } else { name.clone() };
    names.iter().map(|(&number, name)| (number, told_apart(number, name))).collect()
}

impl Auditions<'_> {
    /// The names of a player's engine and, if it has one, of its set-up engine.
    fn identify(&mut self, settings: &Settings, index: usize) -> Result<(String, String)> {
        let Player { number, engine, setup, .. } = settings.players()[index];
        let mut name_of = |spec: &EngineSpec, duties| {
            self.name_of(spec, duties, settings)
                .map_err(|error| anyhow!("player {number}: `{}` {error:#}", spec.label()))
        };
        let sets_up = matches!(setup, SetupSource::Search { engine: None, .. });
        let id = name_of(engine, Duties { sets_up, plays: true })?;
        match setup {
            SetupSource::Search { engine: Some(spec), .. } => {
                Ok((id, name_of(spec, Duties { sets_up: true, plays: false })?))
            }
            _ => Ok((id, String::new())),
        }
    }

    fn name_of(&mut self, spec: &EngineSpec, duties: Duties, settings: &Settings) -> Result<String> {
        let index = self.heard.iter().position(|(heard, _)| heard == spec).unwrap_or(self.heard.len());
        if index == self.heard.len() {
            self.heard.push((spec.clone(), audition(spec, settings, self.stop)?));
        }
        let handshake = &self.heard[index].1;
        check_duties(handshake, duties, settings)?;
        Ok(if handshake.name.is_empty() { spec.label() } else { handshake.name.clone() })
    }
}

/// Starts an engine and sets its options.
fn audition(spec: &EngineSpec, settings: &Settings, stop: &AtomicBool) -> Result<Handshake> {
    let mut client = Client::launch(spec, settings, stop)?;
    for (name, value) in &spec.options {
        let selects_game =
            ["Variant", "USI_Variant", "UCI_Variant"].iter().any(|it| it.eq_ignore_ascii_case(name));
        ensure!(!selects_game, "gets its option {name} from --variant");
        client.handshake().resolve(name, value)?;
    }
    let remarks = client.configure(false)?;
    let mut remarks = remarks.lines().map(|line| line.trim().trim_start_matches("info string "));
    if let Some(complaint) = remarks.find(|remark| is_complaint(remark)) {
        bail!("refused its options: {}", complaint.escape_debug());
    }
    Ok(client.handshake().clone())
}

fn check_duties(engine: &Handshake, duties: Duties, settings: &Settings) -> Result<()> {
    for &variant in &settings.variants {
        let dialect = Dialect::of(engine, variant);
        if duties.plays {
            dialect.check_play(variant, settings)?;
        }
        ensure!(
            dialect == Dialect::Native || !duties.sets_up || !settings.has_setup_moves(variant),
            "cannot make a set-up in {variant}, as it has no option Variant with that value; \
             give the player setup=random, setup=standard, formation=... or setup.engine=self"
        );
    }
    Ok(())
}

/// USI has no way to refuse an option, so this looks for the usual word and for Komagumi's own.
fn is_complaint(remark: &str) -> bool {
    remark.to_ascii_lowercase().starts_with("error") || remark.contains(" is unchanged: ")
}
