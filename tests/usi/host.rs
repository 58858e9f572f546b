//! A host that runs the engine and holds every line of it to the protocol's form.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hung engine takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Host {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

pub fn komagumi() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
    command.env_remove("RUST_LOG");
    command
}

impl Host {
    /// An engine with a small hash table and these `NAME value VALUE` options.
    pub fn with(options: &[&str]) -> Host {
        let mut host = Host::launch(&mut komagumi());
        for option in ["USI_Hash value 2"].iter().chain(options) {
            host.send(&format!("setoption name {option}"));
        }
        assert_eq!(host.sync(), [""; 0]);
        host
    }

    pub fn launch(command: &mut Command) -> Host {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Host { input: child.stdin.take(), child, lines }
    }

    /// Sends one line or several.
    pub fn send(&mut self, text: &str) {
        self.send_bytes(format!("{text}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// `None` at the end of the output.
    fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => Some(line).inspect(|line| assert_well_formed(line)),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => panic!("the engine hangs"),
        }
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            lines.push(self.next_line().unwrap_or_else(|| panic!("no '{prefix}' after {lines:?}")));
        }
        lines
    }

    pub fn ask(&mut self, text: &str, prefix: &str) -> Vec<String> {
        self.send(text);
        self.until(prefix)
    }

    /// The first line that starts with `prefix`, without it.
    pub fn answer(&mut self, text: &str, prefix: &str) -> String {
        self.ask(text, prefix).pop().unwrap()[prefix.len()..].to_owned()
    }

    /// What follows `bestmove`. The line before it must be that move's, and exact.
    pub fn best_move(&mut self, text: &str) -> String {
        let mut lines = self.ask(text, "bestmove ");
        let answer = lines.pop().unwrap()["bestmove ".len()..].to_owned();
        if !matches!(&*answer, "resign" | "win") {
            let last = lines.last().expect("an info line");
            assert_eq!(field(last, "pv"), answer.split(' ').next(), "{last}");
            assert!(!last.contains("bound"), "{last}");
        }
        answer
    }

    /// All that the engine says before it answers an `isready`.
    pub fn sync(&mut self) -> Vec<String> {
        let mut lines = self.ask("isready", "readyok");
        lines.pop();
        lines
    }

    /// Checks that the running search holds its answer back, given time to blurt it out.
    pub fn assert_no_answer(&mut self) {
        thread::sleep(Duration::from_millis(150));
        assert_eq!(starting_with("bestmove", &self.sync()), [""; 0]);
    }

    /// Ends the input, and returns the rest of the output once the engine has exited with 0.
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.exit()
    }

    /// As [`Host::finish`], but with the input left open.
    pub fn exit(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Both fail harmlessly if the engine has exited.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The output for a script that is piped in whole.
pub fn run_script(script: &str) -> Vec<String> {
    let mut host = Host::with(&[]);
    host.send(script);
    host.finish()
}

pub fn starting_with<'a>(prefix: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != key).nth(1)
}

fn assert_well_formed(line: &str) {
    assert!(line.is_ascii() && !line.contains(char::is_control), "{line:?}");
    assert!(!line.is_empty() && !line.ends_with(' '), "{line:?}");
    if line.starts_with("info ") {
        assert!(!line.contains("  "), "{line:?}");
    }
    if line.starts_with("info ") && !line.starts_with("info string ") {
        let is_key = |word: &&str| word.parse::<f64>().is_err() && !word.ends_with("bound");
        let keys = Vec::from_iter(line.split(' ').take_while(|&word| word != "pv").filter(is_key)).join(" ");
        let forms = ["seldepth multipv score cp ", "seldepth multipv score cp winrate ", "score cp ", ""]
            .map(|middle| format!("info depth {middle}nodes nps hashfull time"));
        assert!(forms.contains(&keys.replace("mate", "cp")), "{line:?}");
    }
}
