//! The rules, as a newcomer needs them.

use unicode_width::UnicodeWidthStr;

use super::lists::paragraph;
use crate::language::Language;
use crate::notation::japanese::{move_text, piece_glyph, square_digits};
use crate::rules::Variant;
use crate::table::{Task, View};
use crate::types::{Color, Kind, Move, Piece};

/// What sets a game apart, how its pieces move, and then what all games have in common.
pub(super) fn rules(language: Language, variant: Variant) -> String {
    let kinds = Kind::HAND_ORDER.into_iter().filter(|&kind| variant.rules().material.most(kind) > 0);
    let with_promoted = |kind: Kind| {
        let is_special = matches!(kind, Kind::Rook | Kind::Bishop);
        [kind].into_iter().chain(is_special.then(|| kind.promoted()))
    };
    let line = |kind: Kind| {
        let name = language.piece(kind);
        let name = language.pick(
            format!("{} {name:15}", piece_glyph(kind)),
            name.clone() + &" ".repeat(5 - name.width().min(5)),
        );
        format!("{:>2} {name} {}", Piece::new(Color::Black, kind).to_string(), language.gait(kind))
    };
    let gaits = Vec::from_iter(kinds.flat_map(with_promoted).map(line)).join("\n");
    [paragraph(language.game_rules(variant)), gaits, paragraph(language.common_rules())].join("\n\n")
}

/// What there is to type at some stage of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    King,
    Side,
    Placement,
    Royal,
    Move,
}

impl Entry {
    pub fn of(view: &View) -> Entry {
        match view.task {
            Task::PlaceKings => Entry::King,
            Task::ChooseSide => Entry::Side,
            Task::SetUp if super::entry::chooses_royal(&view.position) => Entry::Royal,
            Task::SetUp => Entry::Placement,
            Task::Play => Entry::Move,
        }
    }
}

/// How to type a move at this stage of the game, with a legal one as the example.
pub(super) fn how_to_move(language: Language, view: &View) -> String {
    let Some(mv) = view.position.legal_moves().into_iter().min_by_key(|mv| (mv.promotes(), *mv)) else {
        return String::new();
    };
    paragraph(&language.pick(in_english(view, mv), in_japanese(view, mv)))
}

fn in_english(view: &View, mv: Move) -> String {
    let mover = view.position.side_to_move();
    match Entry::of(view) {
        Entry::King => format!(
            "Place {mover}'s king, as in {mv}, or type 'finish'. Once both kings stand, your opponent \
             picks a side, so leave the game even."
        ),
        Entry::Side => format!("Type the side that you take, black or white. {mover} places next."),
        Entry::Placement => format!(
            "Place a piece by its letter and square, as in {mv}, or type 'finish'. One line may hold \
             several placements, or your whole formation."
        ),
        Entry::Royal => {
            format!("Type the square of the piece that you choose, as in {}, or type 'finish'.", mv.to())
        }
        Entry::Move => format!("Type a move as in {mv}. Add + to promote. Drop a held piece as in P*5e."),
    }
}

fn in_japanese(view: &View, mv: Move) -> String {
    let mover = Language::Japanese.side(view.position.side_to_move());
    let written = move_text(&view.position, mv, None);
    let example =
        format!("「{}」や「{mv}」のように", written.trim_start_matches(['▲', '△']).trim_end_matches('打'));
    match Entry::of(view) {
        Entry::King => format!(
            "{mover}の玉を、{example}置いてください（finish でおまかせ）。両方の玉を置くと相手が先後を選ぶので、\
             互角になるようにします。"
        ),
        Entry::Side => format!("「先手」か「後手」を入力してください。次に駒を置くのは{mover}です。"),
        Entry::Placement => {
            format!("{example}駒を置いてください（finish でおまかせ）。1行に何枚でも、陣形全体でも書けます。")
        }
        Entry::Royal => {
            format!(
                "王にする駒のマスを、「{}」のように入力してください（finish でおまかせ）。",
                square_digits(mv.to())
            )
        }
        Entry::Move => format!(
            "{example}指してください。成るときは「成」か「+」を付けます。打つ手は「５五歩打」や「P*5e」です。"
        ),
    }
}
