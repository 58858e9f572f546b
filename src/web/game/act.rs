//! What the people at a page do in a game.

use serde::Deserialize;

use super::OpenGame;
use super::start::level;
use crate::table::{Command, Deed, Edit, Player};
use crate::types::{Color, Move, Square};
use crate::web::phrase::{Answer, Phrase};
use crate::web::shown::as_meant;
use crate::web::store::Formations;

/// A secret set-up is a draft until it is confirmed, so there `Play` and `Finish` change only the draft.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::web) enum Act {
    Play(Move),
    Choose(Color),
    Declare,
    Resign,
    Undo,
    Hint,
    Finish,
    Level(u8),
    Pause(bool),
    Lift(String),
    Clear,
    Confirm,
    SaveFormation(String),
    UseFormation(String),
    RemoveFormation(String),
}

impl OpenGame {
    /// `played` is the number of moves that the page has seen.
    pub fn act(&mut self, played: usize, act: Act, formations: &Formations) -> Answer<()> {
        let table = &mut self.table;
        let side = table.side_at_screen();
        let (view, is_drafting) = (table.view(side), table.is_drafting(side));
        let variant = view.position.variant();
        if played != view.moves.len()
            && matches!(act, Act::Play(_) | Act::Choose(_) | Act::Declare | Act::Confirm)
        {
            return Err(Phrase::new("The game has moved on meanwhile.", "局面が変わっています。"));
        }
        match act {
            Act::Play(mv) if is_drafting => table.edit_draft(side, Edit::Put(mv))?,
            Act::Play(mv) => table.command(side, Command::Do(Deed::Play(as_meant(&view.position, mv))))?,
            Act::Choose(chosen) => table.command(side, Command::Do(Deed::Choose(chosen)))?,
            Act::Declare => table.command(side, Command::Do(Deed::Declare))?,
            Act::Resign => table.command(side, Command::Do(Deed::Resign))?,
            Act::Undo => table.take_back()?,
            Act::Hint => table.command(side, Command::Hint)?,
            Act::Finish if is_drafting => table.edit_draft(side, Edit::Fill)?,
            Act::Finish => table.command(side, Command::Finish)?,
            Act::Level(skill) => table.command(side, Command::SetLevel(level(skill)?))?,
            Act::Pause(pauses) => self.is_paused = pauses && !view.players.contains(&Player::Person),
            Act::Lift(name) => table.edit_draft(side, Edit::Lift(square(&name)?))?,
            Act::Clear => table.edit_draft(side, Edit::Replace(Vec::new()))?,
            Act::Confirm if is_drafting && table.drafted_position(side).placements_left(side) > 0 => {
                return Err(Phrase::new("Place all your pieces first.", "すべての駒を置いてください。"));
            }
            Act::Confirm => table.edit_draft(side, Edit::Confirm)?,
            Act::SaveFormation(name) => formations.save(variant, &name, side, table.draft(side))?,
            Act::UseFormation(name) => {
                table.edit_draft(side, Edit::Replace(formations.placements(variant, &name, side)?))?;
            }
            Act::RemoveFormation(name) => formations.remove(variant, &name)?,
        }
        Ok(())
    }
}

fn square(name: &str) -> Answer<Square> {
    let square =
        <[u8; 2]>::try_from(name.as_bytes()).ok().and_then(|[file, rank]| Square::from_usi(file, rank));
    square.ok_or_else(|| Phrase::new("That is no square.", "そのマスはありません。"))
}
