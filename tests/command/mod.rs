//! Running `komagumi` as a user would, in a folder of its own.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Run {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

pub fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
    command.current_dir(folder).args(args).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_in(folder: &Path, args: &[&str], input: &str) -> Run {
    let mut child = command(folder, args).spawn().unwrap();
    // A command that refuses its arguments does not wait for its input.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let run =
        Run { succeeded: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) };
    assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
    run
}

pub fn run(args: &[&str], input: &str) -> Run {
    run_in(tempfile::tempdir().unwrap().path(), args, input)
}

impl Run {
    /// The output of a command that must have succeeded.
    #[track_caller]
    pub fn output(self) -> String {
        assert!(self.succeeded, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(!self.succeeded && self.stderr.contains(cause), "expected '{cause}' in: {}", self.stderr);
    }
}
