//! Line editing and history, on a thread of their own, so that the clock runs while a line is typed.

use std::cell::{Cell, RefCell};
use std::io::{self, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel};
use std::thread;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use super::check_length;

enum Request {
    /// A line, after this prompt.
    Read(String),
    Forget,
}

pub(super) struct Editor {
    requests: Sender<Request>,
    printer: RefCell<Box<dyn ExternalPrinter>>,
    is_reading: Cell<bool>,
    #[cfg(unix)]
    _mode: mode::Saved,
}

impl Editor {
    /// Each line that is asked for will go to `lines`. `None` on a terminal too plain to edit on.
    pub fn start(
        lines: SyncSender<io::Result<String>>,
        interrupted: &'static AtomicBool,
    ) -> io::Result<Option<Editor>> {
        // Pasted lines count one by one, as typed ones do.
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let mut editor = DefaultEditor::with_config(config).map_err(io::Error::other)?;
        let Ok(printer) = editor.create_external_printer() else { return Ok(None) };
        let (requests, inbox) = channel();
        thread::Builder::new().spawn(move || serve(editor, &inbox, &lines, interrupted))?;
        Ok(Some(Editor {
            requests,
            printer: RefCell::new(Box::new(printer)),
            is_reading: Cell::new(false),
            #[cfg(unix)]
            _mode: mode::Saved::now()?,
        }))
    }

    /// Asks for a line. One that is half typed cannot be called off, and answers this prompt instead.
    pub fn read(&self, prompt: String) {
        if !self.is_reading.replace(true) {
            self.request(Request::Read(prompt));
        }
    }

    pub fn has_read(&self) {
        self.is_reading.set(false);
    }

    pub fn is_reading(&self) -> bool {
        self.is_reading.get()
    }

    /// Prints lines above the one that is being typed.
    pub fn print_above(&self, text: &str) -> io::Result<()> {
        let is_plain = AutoStream::choice(&io::stdout()) == ColorChoice::Never;
        let text = if is_plain { format!("{}\n", strip_str(text)) } else { format!("{text}\n") };
        self.printer.borrow_mut().print(text).map_err(io::Error::other)
    }

    /// Empties the history.
    pub fn forget(&self) {
        self.request(Request::Forget);
    }

    fn request(&self, request: Request) {
        // The thread ends with the input, which whoever waits for the line then learns.
        let _ = self.requests.send(request);
    }
}

fn serve(
    mut editor: DefaultEditor,
    requests: &Receiver<Request>,
    lines: &SyncSender<io::Result<String>>,
    interrupted: &AtomicBool,
) {
    for request in requests {
        let typed = match request {
            Request::Read(prompt) => editor.readline(&prompt),
            Request::Forget => match editor.clear_history() {
                Ok(()) => continue,
                Err(error) => Err(error),
            },
        };
        let line = match typed {
            Ok(line) => check_length(line.len()).map(|()| line),
            Err(ReadlineError::Eof) => return,
            // While a line is edited, Ctrl-C is a key and no signal.
            Err(ReadlineError::Interrupted) => return interrupted.store(true, Ordering::Relaxed),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                Ok(char::REPLACEMENT_CHARACTER.into())
            }
            Err(error) => Err(io::Error::other(error)),
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}

/// A signal ends the game while the editor still has the terminal without echo, and a Unix shell
/// need not put that right.
#[cfg(unix)]
mod mode {
    use std::io;

    /// Restores the terminal's mode when it is dropped.
    pub struct Saved(libc::termios);

    impl Saved {
        pub fn now() -> io::Result<Saved> {
            // SAFETY: all zeros are a valid `termios`, and the call only fills it in.
            unsafe {
                let mut mode = std::mem::zeroed();
                let status = libc::tcgetattr(libc::STDIN_FILENO, &mut mode);
                if status == 0 { Ok(Saved(mode)) } else { Err(io::Error::last_os_error()) }
            }
        }
    }

    impl Drop for Saved {
        fn drop(&mut self) {
            // SAFETY: the call only reads the `termios`. It fails harmlessly if the terminal is gone.
            unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, &self.0) };
        }
    }
}
