//! Games, handicaps and pieces.

use super::Language;
use crate::rules::{Account, Handicap, Variant};
use crate::types::{Gait, Kind};

impl Language {
    /// The name in flags, unless the game has one in this language.
    pub fn game_name(self, variant: Variant) -> &'static str {
        self.pick(None, variant.japanese_name()).unwrap_or(variant.name())
    }

    /// What the game is about, in one line without a full stop.
    pub fn game_summary(self, variant: Variant) -> &'static str {
        &self.account(variant).summary
    }

    /// What sets the game apart, in one paragraph without line breaks.
    pub fn game_rules(self, variant: Variant) -> &'static str {
        &self.account(variant).explanation
    }

    fn account(self, variant: Variant) -> &'static Account {
        self.pick(variant.in_english(), variant.in_japanese())
    }

    /// What all games have in common, but for how the pieces move, in one paragraph.
    pub fn common_rules(self) -> &'static str {
        self.pick(
            "Promoted S, N, L and P (全 圭 杏 と) move as a gold. A piece may promote when its move starts or \
             ends in the far zone, and must if it could never move again. Captured pieces join your hand \
             unpromoted; drop one in place of a move. A pawn may not be dropped on a file that has your \
             unpromoted pawn, or to give mate. A side that cannot move loses. The fourth occurrence of a \
             position is a draw, but a side that gave check all along loses.",
            "成った銀・桂・香・歩（全・圭・杏・と）は金と同じ動きです。敵陣に入る手、敵陣から動く手では成れます。\
             動けなくなる駒は必ず成ります。取った駒は元の駒に戻って持ち駒になり、1手として打てます。\
             二歩と打ち歩詰めは禁じ手です。指せる手がない側の負けです。同じ局面が4回現れると千日手で引き分けですが、\
             王手をかけ続けていた側は負けになります。",
        )
    }

    pub fn handicap(self, handicap: Handicap) -> &'static str {
        self.pick(handicap.name(), handicap.japanese_name())
    }

    /// Such as `promoted rook` or 龍.
    pub fn piece(self, kind: Kind) -> String {
        self.pick(kind.to_string(), kind.japanese_name().to_owned())
    }

    /// How a piece moves.
    pub fn gait(self, kind: Kind) -> &'static str {
        let (english, japanese) = match kind.gait() {
            Gait::Pawn => ("one step straight forward", "前に1マス"),
            Gait::Lance => ("any distance straight forward", "前に何マスでも"),
            Gait::Knight => ("jumps two forward and one sideways", "2マス前の左右に跳ぶ"),
            Gait::Silver => ("one step diagonally, or straight forward", "斜めと前に1マス"),
            Gait::Gold => ("one step straight, or diagonally forward", "縦横と斜め前に1マス"),
            Gait::King => ("one step any way", "どの方向にも1マス"),
            Gait::Bishop => ("any distance diagonally", "斜めに何マスでも"),
            Gait::Rook => ("any distance straight", "縦横に何マスでも"),
            Gait::ProBishop => ("as a bishop, or one step any way", "角の動きと、縦横に1マス"),
            Gait::ProRook => ("as a rook, or one step any way", "飛の動きと、斜めに1マス"),
            Gait::Horse => (
                "one step straight, over an empty square, then one diagonally",
                "縦か横の空いたマスを通り、その斜め先へ",
            ),
            Gait::ReverseHorse => (
                "one step diagonally, over an empty square, then one straight",
                "斜めの空いたマスを通り、その縦か横の先へ",
            ),
        };
        self.pick(english, japanese)
    }
}
