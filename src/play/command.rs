//! The words that a player may type in place of a move.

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
    Rules,
    Declare,
    Resign,
    Save,
    Quit,
    Help,
}

/// Each command's name, followed by its argument if it takes one, and what it does.
const COMMANDS: [(Word, &str, &str); 15] = [
    (Word::Moves, "moves [FROM]", "list the legal moves, or those of a square (7g) or held piece (P)"),
    (Word::Hint, "hint", "ask the engine for a move"),
    (Word::Undo, "undo", "take back your last move"),
    (Word::Finish, "finish", "let the engine finish your set-up for you"),
    (Word::History, "history", "list the moves made so far"),
    (Word::Board, "board", "draw the board again"),
    (Word::Kanji, "kanji", "switch between letters and kanji"),
    (Word::Flip, "flip", "turn the board round"),
    (Word::Level, "level [N]", "show or change the engine's level"),
    (Word::Rules, "rules", "this game's rules, and how the pieces move"),
    (Word::Declare, "declare", "claim a win with a king that has entered the far zone"),
    (Word::Resign, "resign", "give up"),
    (Word::Save, "save [FILE]", "save the game, for 'komagumi play --resume FILE'"),
    (Word::Quit, "quit", "leave"),
    (Word::Help, "help", "this list"),
];

impl Word {
    /// The command with which `line` begins, and the rest of the line.
    pub fn parse(line: &str) -> Option<(Word, &str)> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = match crate::notation::typed::narrow(word).to_lowercase().as_str() {
            "?" => "help".to_owned(),
            "q" | "exit" => "quit".to_owned(),
            "letters" => "kanji".to_owned(),
            word => word.to_owned(),
        };
        let (command, ..) = COMMANDS.iter().find(|(_, usage, _)| usage.split(' ').next() == Some(&word))?;
        Some((*command, argument.trim()))
    }

    pub fn takes_argument(self) -> bool {
        matches!(self, Word::Moves | Word::Level | Word::Save)
    }
}

pub(super) fn help() -> String {
    COMMANDS.map(|(_, usage, purpose)| format!("{usage:13}{purpose}")).join("\n")
}
