//! Squares, and why a move cannot be made.

use super::Language;
use crate::movegen::{IllegalMove, Objection};
use crate::notation::japanese::square_name;
use crate::notation::written::Misfit;
use crate::types::Square;

impl Language {
    /// Such as `7f` or ７六.
    pub fn square(self, square: Square) -> String {
        self.pick(square.to_string(), square_name(square))
    }

    /// The move, and the rule that it breaks.
    pub fn illegal_move(self, illegal: &IllegalMove) -> String {
        self.pick(illegal.to_string(), format!("{} は指せません。{}", illegal.mv, self.broken_rule(illegal)))
    }

    /// The rule alone, for a player who has pointed at the move.
    pub fn broken_rule(self, illegal: &IllegalMove) -> String {
        self.pick(illegal.objection.to_string(), objection_in_japanese(illegal.objection))
    }

    /// Why a move in Japanese notation is not one legal move.
    pub fn misfit(self, misfit: &Misfit) -> String {
        if self == Language::English {
            return misfit.to_string();
        }
        let (piece, square) = (|&kind| self.piece(kind), |&square| self.square(square));
        match misfit {
            Misfit::Turn(mover) => format!("今は{}の番です", self.side(*mover)),
            Misfit::NoPrevious => "「同」が指す直前の手がありません".to_owned(),
            Misfit::NoPiece { kind, mover, to } => {
                format!("そのように{}へ動ける{}の{}はありません", square(to), self.side(*mover), piece(kind))
            }
            Misfit::NoChoice { kind, to, .. } => format!("{}の{}は選べません", square(to), piece(kind)),
            Misfit::Ambiguous(kind, to) => {
                format!("どの{}を{}へ動かすのか、左・右・上・引などで示してください", piece(kind), square(to))
            }
            Misfit::OtherKind { found, named, .. } => {
                format!("その駒は{}ではなく{}です", piece(named), piece(found))
            }
            Misfit::Illegal(illegal) => self.illegal_move(illegal),
        }
    }
}

fn objection_in_japanese(objection: Objection) -> String {
    use Objection::*;
    match objection {
        GameOver => "配置の終了時に王手がかかっていたため、対局は終わっています".into(),
        OffBoard(square) => format!("{}は盤の外です", square_name(square)),
        NoPiece(square) => format!("{}に手番の側の駒がありません", square_name(square)),
        NotHeld(kind) => format!("持ち駒に{}がありません", kind.japanese_name()),
        Occupied(square) => format!("{}には駒があります", square_name(square)),
        OutOfReach(kind, to) => format!("その{}は{}へ動けません", kind.japanese_name(), square_name(to)),
        NeverPromotes(kind) => format!("この{}は成れません", kind.japanese_name()),
        OutsideZone => "成れるのは、敵陣に入る手と敵陣から動く手だけです".into(),
        DeadPiece(kind, to) => {
            format!("{}の{}は、行き所のない駒になります", square_name(to), kind.japanese_name())
        }
        TwoPawns => "二歩です".into(),
        PawnDropMate => "打ち歩詰めです".into(),
        RoyalAttacked => "王が取られてしまいます".into(),
        RoyalPassesAttack => "王は、相手の利きがあるマスを通過できません".into(),
        SetupUnfinished => "配置が終わるまで、駒は動かせません".into(),
        NotASetupSquare(square) => format!("{}は配置できる範囲の外です", square_name(square)),
        ChoiceMade(kind) => format!("{}の代わりに、すでに別の駒を選んでいます", kind.japanese_name()),
        ReservedForPawn => "その筋の最後の空きマスは、歩のために残します".into(),
        OutOfOrder(kind) => format!("先に{}を置いてください", kind.japanese_name()),
        SharedFile(kind) => format!("その筋には、{}と同じ筋に置けない駒があります", kind.japanese_name()),
        KingExposed => "最後の1枚は、自分の玉に王手がかからないように置きます".into(),
        RoyalExposed => "最後に選ぶ側は、取られる駒を王にできません".into(),
        NotEligible(kind) => format!("このゲームでは、{}を王にできません", kind.japanese_name()),
        NotAMark => "王にする自分の駒を指名してください".into(),
        NotASwap => "玉と入れ替える自分の駒を選んでください".into(),
    }
}
