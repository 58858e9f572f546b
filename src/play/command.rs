//! The words that a player may type in place of a move.

use unicode_width::UnicodeWidthStr;

use crate::language::Language;
use crate::notation::typed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Moves,
    Hint,
    Undo,
    Finish,
    History,
    Board,
    Kanji,
    Flip,
    Level,
    Skill,
    Rules,
    Declare,
    Resign,
    Save,
    Quit,
    Help,
}

/// Each command's name, followed by its argument if it takes one, and what it does. Then its Japanese
/// name and purpose. Both names are understood in both languages.
#[rustfmt::skip]
const COMMANDS: [(Word, [&str; 4]); 16] = [
    (Word::Moves, ["moves [FROM]", "list the legal moves, or those of a square (7g) or held piece (P)",
        "合法手", "指せる手の一覧。マス (77) や持ち駒 (歩) も指定できます"]),
    (Word::Hint, ["hint", "ask the engine for a move", "ヒント", "エンジンに次の手を聞く"]),
    (Word::Undo, ["undo", "take back your last move", "待った", "自分の直前の手を戻す"]),
    (Word::Finish, ["finish", "let the engine finish your set-up for you", "おまかせ", "残りの配置をエンジンに任せる"]),
    (Word::History, ["history", "list the moves made so far", "棋譜", "ここまでの指し手を表示する"]),
    (Word::Board, ["board", "draw the board again", "盤面", "盤をもう一度表示する"]),
    (Word::Kanji, ["kanji", "switch between letters and kanji", "漢字", "駒の表示を、漢字と英字で切り替える"]),
    (Word::Flip, ["flip", "turn the board round", "反転", "盤の向きを変える"]),
    (Word::Level, ["level [N]", "show or change the engine's level, from 1 to 8",
        "レベル", "エンジンのレベル (1〜8) を表示・変更する"]),
    (Word::Skill, ["skill [N]", "the same in finer steps, from 1 to 20", "棋力", "同じく、細かい段階 (1〜20) で"]),
    (Word::Rules, ["rules", "this game's rules, and how the pieces move", "ルール", "このゲームのルールと、駒の動き"]),
    (Word::Declare, ["declare", "claim a win with a king that has entered the far zone", "宣言", "入玉を宣言する"]),
    (Word::Resign, ["resign", "give up", "投了", "負けを認める"]),
    (Word::Save, ["save [FILE]", "save the game, for 'komagumi play --resume FILE'",
        "保存", "保存する。komagumi play --resume FILE で再開できます"]),
    (Word::Quit, ["quit", "leave", "終了", "やめる"]),
    (Word::Help, ["help", "this list", "ヘルプ", "この一覧"]),
];

impl Word {
    /// The command with which `line` begins, and the rest of the line.
    pub fn parse(line: &str) -> Option<(Word, &str)> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = typed::narrow(word).to_lowercase();
        let word = match word.as_str() {
            "?" => "help",
            "q" | "exit" => "quit",
            "letters" => "kanji",
            word => word,
        };
        let is_named =
            |[usage, _, japanese, _]: &[&str; 4]| usage.split(' ').next() == Some(word) || *japanese == word;
        let (command, _) = COMMANDS.iter().find(|(_, words)| is_named(words))?;
        Some((*command, argument.trim()))
    }

    pub fn takes_argument(self) -> bool {
        matches!(self, Word::Moves | Word::Level | Word::Skill | Word::Save)
    }
}

pub(super) fn help(language: Language) -> String {
    let line = |(_, [usage, purpose, name, in_japanese]): (Word, [&str; 4])| {
        let gap = " ".repeat(10 - name.width());
        language.pick(format!("{usage:13}{purpose}"), format!("{usage:13}{name}{gap}{in_japanese}"))
    };
    COMMANDS.map(line).join("\n")
}
