//! The games that this process knows: the built-in ones, and those that users have defined.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};

use super::definition::{self, Definition, DefinitionError};
use super::variant::BUILT_IN;
use super::{Rules, Variant};

/// Every other game's rules, by its definition, so that reading one again takes no more memory.
static KEPT: Mutex<BTreeMap<&str, &Rules>> = Mutex::new(BTreeMap::new());
/// Those that can be asked for by name.
static REGISTERED: Mutex<Vec<Variant>> = Mutex::new(Vec::new());

pub(super) fn built_in() -> &'static [Rules] {
    static RULES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
        let games = definition::read(include_str!("games.toml"), &[]).expect("the built-in games are valid");
        games
            .into_iter()
            .zip(BUILT_IN)
            .map(|(game, variant)| Rules { built_in: Some(variant), ..game.rules })
            .collect()
    });
    &RULES
}

pub(super) fn registered() -> Vec<Variant> {
    REGISTERED.lock().expect("no thread panics").clone()
}

/// Makes games known by name, in place of any that share a name with one of them.
pub(super) fn register(games: &[Variant]) {
    let mut registered = REGISTERED.lock().expect("no thread panics");
    registered.retain(|known| games.iter().all(|game| shared_name(game.rules(), known.rules()).is_none()));
    registered.extend(games);
}

/// The games of a user's document, which may not take a name that is in use.
pub(crate) fn read_games(toml: &str) -> Result<Vec<Variant>, DefinitionError> {
    let games = definition::read(toml, built_in())?;
    for (index, game) in games.iter().enumerate() {
        for other in built_in().iter().chain(games[..index].iter().map(|game| &game.rules)) {
            if let Some(name) = shared_name(&game.rules, other) {
                return Err(game.name_taken(name, other));
            }
        }
    }
    Ok(games.into_iter().map(keep).collect())
}

/// The one game of a definition that came with a record. It may be a built-in one.
pub(super) fn read_game(toml: &str) -> Result<Variant, DefinitionError> {
    // Each record of a file may carry the same one.
    if let Some(rules) = KEPT.lock().expect("no thread panics").get(toml) {
        return Ok(rules.variant());
    }
    let [game] = <[Definition; 1]>::try_from(definition::read(toml, built_in())?)
        .map_err(|games| DefinitionError::not_one_game(games.len()))?;
    let name = &game.rules.words.name;
    match built_in().iter().find(|rules| rules.words.answers_to(name)) {
        Some(rules) if rules.identity == game.rules.identity => Ok(rules.variant()),
        Some(rules) => Err(game.name_taken(name, rules)),
        None => Ok(keep(game)),
    }
}

fn shared_name<'a>(rules: &'a Rules, other: &Rules) -> Option<&'a String> {
    rules.words.names().find(|name| other.words.answers_to(name))
}

/// Positions refer to their rules without counting the references, so rules are never freed.
fn keep(game: Definition) -> Variant {
    let mut kept = KEPT.lock().expect("no thread panics");
    let rules = kept.get(&*game.rules.definition).copied().unwrap_or_else(|| Box::leak(Box::new(game.rules)));
    kept.insert(&rules.definition, rules);
    rules.variant()
}
