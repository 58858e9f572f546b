//! Lines in and out, in the player's language: with an editor on a terminal, and plainly through pipes.

mod editor;

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;
use std::{iter, thread};

use crate::language::Language;
use crate::notation::typed;
use crate::text;
use editor::Editor;

/// Far more than any move, formation, command or file name.
const MAX_LINE_BYTES: usize = 4096;

/// Homes the cursor, then erases the screen and the lines that have scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

/// How soon a wait notices an interrupt or a clock that has run out.
pub(super) const PATIENCE: Duration = Duration::from_millis(50);

pub(crate) struct Console {
    pub(super) language: Language,
    lines: Receiver<io::Result<String>>,
    editor: Option<Editor>,
    /// Once set, the input counts as ended.
    interrupted: &'static AtomicBool,
    /// Whether what is typed shows up in the output by itself.
    echoes: bool,
}

/// What a wait for a line came to.
pub(super) enum Reply {
    /// Without the blanks around it.
    Line(String),
    NotYet,
    End,
}

impl Console {
    /// Unless a `language` is chosen, it is the locale's on a terminal, and English for a program.
    pub fn new(interrupted: &'static AtomicBool, language: Option<Language>) -> io::Result<Console> {
        let is_watched = io::stdout().is_terminal();
        let language = language.or(is_watched.then(Language::of_system)).unwrap_or_default();
        let echoes = is_watched && io::stdin().is_terminal();
        let (sender, lines) = sync_channel(0);
        let editor = if echoes { Editor::start(sender.clone(), interrupted)? } else { None };
        if editor.is_none() {
            // Reading has no portable timeout, so the thread that blocks on it is never waited for.
            let read =
                move || iter::from_fn(|| read_line().transpose()).try_for_each(|line| sender.send(line));
            thread::Builder::new().spawn(read)?;
        }
        Ok(Console { language, lines, editor, interrupted, echoes })
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Colours are dropped where the terminal or `NO_COLOR` asks for that.
    pub(super) fn say(&self, text: impl Display) -> io::Result<()> {
        match self.editor.as_ref().filter(|editor| editor.is_reading() && !self.is_interrupted()) {
            Some(editor) => editor.print_above(&text.to_string()),
            None => writeln!(anstream::stdout(), "{text}"),
        }
    }

    /// Says one of two things, by the language.
    pub(super) fn tell(&self, english: impl Display, japanese: impl Display) -> io::Result<()> {
        self.say(self.language.pick::<&dyn Display>(&english, &japanese))
    }

    pub(super) fn prompt(&self, prompt: impl Display) -> io::Result<()> {
        if let Some(editor) = &self.editor {
            editor.read(format!("{prompt} "));
            return Ok(());
        }
        write!(io::stdout(), "{prompt} ")?;
        io::stdout().flush()
    }

    /// Waits a moment for the answer to a prompt.
    pub(super) fn listen(&self) -> io::Result<Reply> {
        let received = self.lines.recv_timeout(PATIENCE);
        if !matches!(received, Err(RecvTimeoutError::Timeout)) {
            self.editor.iter().for_each(Editor::has_read);
        }
        match received {
            Ok(line) if !self.is_interrupted() => {
                if !self.echoes {
                    self.say("")?;
                }
                line.map(|line| Reply::Line(line.trim().to_owned()))
            }
            Err(RecvTimeoutError::Timeout) if !self.is_interrupted() => Ok(Reply::NotYet),
            _ => self.say("").map(|()| Reply::End),
        }
    }

    /// The answer to `prompt`, or `None` at the end of the input.
    pub(super) fn ask(&self, prompt: impl Display) -> io::Result<Option<String>> {
        self.prompt(prompt)?;
        loop {
            match self.listen()? {
                Reply::Line(line) => return Ok(Some(line)),
                Reply::NotYet => {}
                Reply::End => return Ok(None),
            }
        }
    }

    /// Asks until the answer is yes or no. An empty line, or none, means `default`.
    pub(super) fn confirm(&self, question: impl Display, default: bool) -> io::Result<bool> {
        loop {
            let answer = self.ask(format_args!("{question} [{}]", if default { "Y/n" } else { "y/N" }))?;
            match typed::narrow(&answer.unwrap_or_default()).to_lowercase().as_str() {
                "" => return Ok(default),
                "y" | "yes" | "はい" => return Ok(true),
                "n" | "no" | "いいえ" => return Ok(false),
                _ => {}
            }
        }
    }

    /// Removes a secret from the screen, and from the lines that the arrow keys bring back. This is no
    /// colour, so `NO_COLOR` does not prevent it.
    pub(super) fn wipe(&self) -> io::Result<()> {
        self.editor.iter().for_each(Editor::forget);
        if io::stdout().is_terminal() {
            write!(io::stdout(), "{WIPE}")?;
        }
        io::stdout().flush()
    }
}

fn read_line() -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    check_length(length)?;
    Ok((length > 0).then(|| text::decode(&bytes, None).text.into_owned()))
}

fn check_length(bytes: usize) -> io::Result<()> {
    if bytes > MAX_LINE_BYTES {
        return Err(io::Error::other(format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes")));
    }
    Ok(())
}
