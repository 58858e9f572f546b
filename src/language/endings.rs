//! How a game has ended.

use super::Language;
use crate::game::Reason;
use crate::record::Ending;
use crate::record::jsonl::reason;

impl Language {
    /// Such as `Black wins (resignation)`, with the detail of any fault.
    pub fn ending(self, ending: &Ending) -> String {
        if self == Language::English {
            return ending.to_string();
        }
        let result =
            ending.winner.map_or("引き分け".to_owned(), |winner| format!("{}の勝ち", self.side(winner)));
        let detail = ending.detail.as_ref().map(|detail| format!("：{detail}")).unwrap_or_default();
        format!("{result}（{}）{detail}", self.reason(&ending.reason))
    }

    /// A value of [`Ending::reason`]. One that only a user's record knows stays as it is.
    pub fn reason(self, reason: &str) -> &str {
        let by_rule = BY_RULE.iter().find(|(rule, _)| rule.to_string() == reason).map(|&(_, words)| words);
        let japanese = by_rule.or_else(|| Some(BY_PLAYERS.iter().find(|(name, _)| *name == reason)?.1));
        self.pick(None, japanese).unwrap_or(reason)
    }
}

const BY_RULE: [(Reason, &str); 6] = [
    (Reason::NoLegalMove, "詰み"),
    (Reason::ExposedKing, "配置終了時の王手"),
    (Reason::Repetition, "千日手"),
    (Reason::PerpetualCheck, "連続王手の千日手"),
    (Reason::MoveLimit, "最大手数"),
    (Reason::Try, "トライ"),
];

const BY_PLAYERS: [(&str, &str); 10] = [
    (reason::UNFINISHED, "中断"),
    (reason::RESIGNATION, "投了"),
    (reason::DECLARATION, "入玉宣言"),
    (reason::ADJUDICATION, "判定"),
    (reason::TIME, "時間切れ"),
    (reason::ILLEGAL_MOVE, "反則"),
    (reason::FALSE_DECLARATION, "宣言の失敗"),
    (reason::CRASH, "エンジンの異常終了"),
    (reason::HANG, "エンジンの応答なし"),
    (reason::FLOOD, "エンジンの過剰な出力"),
];
