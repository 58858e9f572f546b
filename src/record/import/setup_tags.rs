//! The KIF of the tenbin community's programs. So that any GUI opens it, its diagram shows the
//! finished set-up, and the placements and the choice of sides stand in two tags.

use crate::game::Game;
use crate::record::model::Record;
use crate::record::tree::Note;
use crate::record::words::read_choice;
use crate::rules::Variant;
use crate::types::Color;

const PLACEMENTS: &str = "天秤布石";
const CHOICE: &str = "天秤選択";

/// Puts the placements of a record's tags before its moves, if they lead to its start.
pub(super) fn restore_setup(record: &mut Record) {
    let tag = |name| record.tags.iter().find(|(key, _)| key == name).map(|(_, value)| value);
    let Some(placements) = tag(PLACEMENTS) else { return };
    let choice = tag(CHOICE).and_then(|side| read_choice(&format!("choose:{side}")));
    let replayed = Variant::built_in().filter(|variant| variant.rules().has_placer()).find_map(|variant| {
        let mut game =
            Game::from_position_line(&format!("startpos moves {placements}"), variant, Color::Black).ok()?;
        let (end, start) = (game.position(), record.game.start());
        let is_start = !end.in_setup()
            && (end.board(), end.side_to_move()) == (start.board(), start.side_to_move())
            && Color::ALL.into_iter().all(|color| end.hand(color) == start.hand(color));
        is_start.then_some(())?;
        record.game.moves().iter().try_for_each(|&mv| game.play(mv)).ok().map(|()| game)
    });
    let Some(game) = replayed else {
        return record
            .warnings
            .push(format!("the placements in {PLACEMENTS} do not lead to the start, and stay a tag"));
    };
    record.notes.splice(1..1, vec![Note::default(); game.moves().len() - record.game.moves().len()]);
    record.tags.retain(|(key, _)| key != PLACEMENTS && (key != CHOICE || choice.is_none()));
    (record.game, record.choice) = (game, choice);
}
