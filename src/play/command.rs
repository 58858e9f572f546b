//! The words that a player may type in place of a move.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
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
const COMMANDS: [(Command, &str, &str); 15] = [
    (Command::Moves, "moves [FROM]", "list the legal moves, or those of a square (7g) or held piece (P)"),
    (Command::Hint, "hint", "ask the engine for a move"),
    (Command::Undo, "undo", "take back your last move"),
    (Command::Finish, "finish", "let the engine finish your set-up for you"),
    (Command::History, "history", "list the moves made so far"),
    (Command::Board, "board", "draw the board again"),
    (Command::Kanji, "kanji", "switch between letters and kanji"),
    (Command::Flip, "flip", "turn the board round"),
    (Command::Level, "level [N]", "show or change the engine's level"),
    (Command::Rules, "rules", "this game's rules, and how the pieces move"),
    (Command::Declare, "declare", "claim a win with a king that has entered the far zone"),
    (Command::Resign, "resign", "give up"),
    (Command::Save, "save [FILE]", "save the game, for 'komagumi play --resume FILE'"),
    (Command::Quit, "quit", "leave"),
    (Command::Help, "help", "this list"),
];

impl Command {
    /// The command with which `line` begins, and the rest of the line.
    pub fn parse(line: &str) -> Option<(Command, &str)> {
        let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = match super::entry::narrow(word).to_lowercase().as_str() {
            "?" => "help".to_owned(),
            "q" | "exit" => "quit".to_owned(),
            "letters" => "kanji".to_owned(),
            word => word.to_owned(),
        };
        let (command, ..) = COMMANDS.iter().find(|(_, usage, _)| usage.split(' ').next() == Some(&word))?;
        Some((*command, argument.trim()))
    }

    pub fn takes_argument(self) -> bool {
        matches!(self, Command::Moves | Command::Level | Command::Save)
    }

    pub fn needs_unfinished_game(self) -> bool {
        matches!(self, Command::Moves | Command::Hint | Command::Finish | Command::Declare | Command::Resign)
    }
}

pub(super) fn help() -> String {
    COMMANDS.map(|(_, usage, purpose)| format!("{usage:13}{purpose}")).join("\n")
}
