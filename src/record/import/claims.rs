//! Weighing what a record says of its result against its moves.

use super::error::At;
use crate::game::Game;
use crate::record::ending::{Ending, reason};

/// What a closing entry or a summary says. `None` is an unfinished game.
pub(super) type Claim = (At, Option<Ending>);

/// A closing entry and a summary. Each costs a look at the whole game.
const CLAIMS_WEIGHED: usize = 2;

/// The result that the claims and the moves give together, and a warning for each conflict.
pub(super) fn judge(game: &Game, claims: &[Claim]) -> (Option<Ending>, Vec<(At, String)>) {
    let ruled = game.outcome().map(Ending::from);
    let stated = || claims.iter().filter_map(|(at, ending)| Some((*at, ending.as_ref()?)));
    let sound = stated().take(CLAIMS_WEIGHED).find(|(_, ending)| ending.objection(game).is_none());
    let Some((at, chosen)) = sound.or(stated().next()) else { return (ruled, Vec::new()) };

    let rival =
        claims.iter().find(|(_, other)| other.as_ref().is_none_or(|other| other.winner != chosen.winner));
    let rivalry = rival.map(|(at, other)| {
        let other = other.as_ref().map_or("Unfinished".to_owned(), Ending::to_string);
        (*at, format!("'{other}' contradicts the record's other result, which is kept: {chosen}"))
    });
    let objection = chosen.objection(game).map(|why| (at, format!("the record says '{chosen}', but {why}")));
    // Players may go on after a repetition, but not after a loss. The rules also know which foul it was.
    let overrules = |ruled: &Ending| {
        ruled.winner.is_some() && (objection.is_some() || chosen.reason == reason::ILLEGAL_MOVE)
    };
    let ending = ruled.filter(overrules).unwrap_or_else(|| chosen.clone());
    (Some(ending), rivalry.into_iter().chain(objection).collect())
}
