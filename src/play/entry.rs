//! Reading a move as people type it.

use super::formation;
use crate::language::Language;
use crate::movegen::IllegalMove;
use crate::notation::typed;
use crate::notation::written::{self, Misfit};
use crate::position::{Position, SetupStep};
use crate::table::{Deed, Level, Task, View};
use crate::text::one_line;
use crate::types::{Color, Move, Origin, Square, excerpt};

/// What a line that is no command stands for.
pub(super) enum Entered {
    Deed(Deed),
    /// Placements, each to be made when its turn comes.
    Formation(Vec<Move>),
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum EntryError {
    NotUnderstood(String),
    Illegal(IllegalMove),
    /// With the promotion that would be legal.
    MustPromote(IllegalMove, Move),
    NoChoice(Square),
    /// Japanese notation that names no legal move, or several.
    Unfit(Misfit),
    NoSide,
    InFormation(IllegalMove),
    TooMany {
        found: usize,
        most: usize,
    },
    /// What is wrong with a formation's ranks.
    Ranks(String),
}

impl EntryError {
    pub fn told_in(&self, language: Language) -> String {
        let not_placed = |clause: String| {
            apology(language, &clause) + language.pick(" Nothing was placed.", "1枚も置いていません。")
        };
        match self {
            EntryError::NotUnderstood(text) => language.pick(
                format!("'{text}' is neither a legal move nor a command. Type 'moves' or 'help'."),
                format!("「{text}」は指し手でもコマンドでもありません。moves や help で一覧を表示します。"),
            ),
            EntryError::Illegal(illegal) => apology(language, &language.illegal_move(illegal)),
            EntryError::MustPromote(illegal, mv) => {
                let advice =
                    language.pick(format!(" Type {mv} to promote."), format!("{mv} と入力すると成ります。"));
                apology(language, &language.illegal_move(illegal)) + &advice
            }
            EntryError::NoChoice(square) => language.pick(
                format!("{square} does not hold a piece that you can choose."),
                format!("{}に、選べる駒はありません。", language.square(*square)),
            ),
            EntryError::Unfit(misfit) => apology(language, &language.misfit(misfit)),
            EntryError::NoSide => language
                .pick(
                    "Choose a side first: type black or white.",
                    "先に「先手」か「後手」を入力してください。",
                )
                .to_owned(),
            EntryError::InFormation(illegal) => not_placed(language.illegal_move(illegal)),
            EntryError::TooMany { found, most } => not_placed(language.pick(
                format!("that is {found} placements, but only {most} can be made"),
                format!("{found}枚ありますが、置けるのは{most}枚までです"),
            )),
            EntryError::Ranks(fault) => {
                not_placed(language.pick(fault.clone(), format!("陣形として読めません（{fault}）")))
            }
        }
    }
}

/// The sentence that refuses something for a reason.
pub(super) fn apology(language: Language, reason: &str) -> String {
    language.pick(format!("Sorry, {reason}."), language.sentence(reason))
}

/// A legal move or formation, or a side when one is to be chosen.
pub(super) fn read(text: &str, view: &View) -> Result<Entered, EntryError> {
    if view.task == Task::ChooseSide {
        return read_side(text).map(|side| Entered::Deed(Deed::Choose(side))).ok_or(EntryError::NoSide);
    }
    match read_move(text, &view.position, view.last_move()) {
        Err(error @ EntryError::NotUnderstood(_)) => {
            formation::read(text, &view.position).unwrap_or(Err(error)).map(Entered::Formation)
        }
        read => read.map(|mv| Entered::Deed(Deed::Play(mv))),
    }
}

pub(super) fn read_side(text: &str) -> Option<Color> {
    match typed::plain(text).trim_start_matches("choose").trim_start_matches(':') {
        "black" | "b" | "sente" | "先手" => Some(Color::Black),
        "white" | "w" | "gote" | "後手" => Some(Color::White),
        _ => None,
    }
}

/// A level's number, or `skill` and a rung of the finer ladder. An error is advice on what to choose.
pub(super) fn read_level(language: Language, text: &str) -> Result<Level, String> {
    let (level, skill) = (Level::FULL, Level::FULL.skill());
    let advice = format!("レベルは 1〜{level}、棋力 (skill) は 1〜{skill} から選んでください");
    typed::narrow(text).replace("棋力", "skill").parse().map_err(|english| language.pick(english, advice))
}

pub(super) fn chooses_royal(position: &Position) -> bool {
    position.setup_step().is_some_and(|step| step != SetupStep::Place)
}

/// A legal move in USI notation, with digits for ranks, or in Japanese. A royal
/// piece may be chosen by its square alone.
fn read_move(text: &str, position: &Position, previous: Option<Move>) -> Result<Move, EntryError> {
    if let Some(mv) = typed::coordinates(text) {
        return check(position, mv);
    }
    if let Some(square) = typed::square(text).filter(|_| chooses_royal(position)) {
        return position
            .legal_moves()
            .into_iter()
            .find(|mv| mv.to() == square)
            .ok_or(EntryError::NoChoice(square));
    }
    match written::read_move(text, position, previous) {
        Some(result) => result.map_err(EntryError::Unfit),
        None => Err(EntryError::NotUnderstood(one_line(&excerpt(text)))),
    }
}

fn check(position: &Position, mv: Move) -> Result<Move, EntryError> {
    position.check_move(mv).map(|()| mv).map_err(|illegal| match mv.origin() {
        Origin::Board(from) if position.is_legal(Move::board(from, mv.to(), true)) => {
            EntryError::MustPromote(illegal, Move::board(from, mv.to(), true))
        }
        _ => EntryError::Illegal(illegal),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::rules::Variant;

    fn read(variant: Variant, line: &str, text: &str) -> String {
        let game = Game::from_position_line(line, variant, Color::Black).unwrap();
        match read_move(text, game.position(), game.moves().last().copied()) {
            Ok(mv) => mv.to_string(),
            Err(error) => error.told_in(Language::English),
        }
    }

    #[test]
    fn reads_each_way_of_typing_a_move() {
        for text in ["7g7f", "7G7F", "7g 7f", "77-76", "７７７６", "▲７六歩", "76歩"] {
            assert_eq!(read(Variant::Standard, "startpos", text), "7g7f", "{text}");
        }
        let exchange = "startpos moves 7g7f 3c3d 8h2b+";
        for text in ["同　銀", "2二銀"] {
            assert_eq!(read(Variant::Standard, exchange, text), "3a2b", "{text}");
        }
        for text in ["B*4e", "b*45", "b4e", "４五角", "４五角打"] {
            assert_eq!(read(Variant::Standard, &format!("{exchange} 3a2b"), text), "B*4e", "{text}");
        }
    }

    #[test]
    fn japanese_set_up_moves_need_no_verb() {
        for (variant, text, expected) in [
            (Variant::Fuseki, "５九玉", "K*5i"),
            (Variant::FreeLayout, "▲５九王打", "K*5i"),
            (Variant::Hidden, "69金", "G*6i"),
            (Variant::KnightChoice, "２九跳馬", "H*2i"),
            (Variant::MaskedKing, "６九金", "G*6i"),
            (Variant::MaskedKing, "５九玉", "K*5i"),
            (Variant::ReplacementKing, "６九金", "5i6i"),
        ] {
            assert_eq!(read(variant, "startpos", text), expected, "{variant}");
        }
        assert!(read(Variant::MaskedKing, "startpos", "６九銀").starts_with("Sorry"));
    }

    #[test]
    fn a_square_chooses_the_royal_piece() {
        assert_eq!(read(Variant::MaskedKing, "startpos", "6i"), "G*6i");
        assert_eq!(read(Variant::ReplacementKing, "startpos", "6i"), "5i6i");
        assert!(read(Variant::ReplacementKing, "startpos", "5i").starts_with("5i does not hold"));
    }

    #[test]
    fn a_refusal_says_what_to_do() {
        assert!(
            read(Variant::Standard, "k8/4P4/9/9/9/9/9/9/K8 b - 1", "5b5a")
                .ends_with("Type 5b5a+ to promote.")
        );
        for text in ["7g7g", "7g7f++", "歩", "é1a", "0a1a"] {
            assert!(read(Variant::Standard, "startpos", text).contains("neither a legal move"), "{text}");
        }
    }
}
