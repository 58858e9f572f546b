use std::fs;
use std::process::{Command, Output};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// A folder in which matches run.
pub struct Hall(TempDir);

/// The flag that makes player 1 or 2 a mock engine with these answers. Its log is the file `1` or `2`.
pub fn mock(player: u8, dialect: &str, answers: &str) -> String {
    let command = format!("engine=sh engine.sh {dialect} {player} {answers}");
    format!("--player{player} {}", shell_words::quote(&command))
}

/// Two mock engines with the same answers.
pub fn mocks(answers: &str) -> String {
    format!("{} {}", mock(1, "native", answers), mock(2, "native", answers))
}

pub fn moves(game: &Value) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        sleep(Duration::from_millis(20));
    }
}

impl Hall {
    pub fn new() -> Hall {
        let hall = Hall(TempDir::new().unwrap());
        hall.write("engine.sh", include_str!("engine.sh"));
        hall
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn remove(&self, name: &str) {
        fs::remove_file(self.0.path().join(name)).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    fn run(&self, arguments: &str, should_succeed: bool) -> Output {
        let output = self.command(arguments).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.success(), should_succeed, "{arguments}\n{errors}");
        output
    }

    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments, true).stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    pub fn assert_refuses(&self, arguments: &str, cause: &str) {
        let message = String::from_utf8(self.run(arguments, false).stderr).unwrap();
        assert!(message.contains(cause), "{arguments}\n{message}");
    }

    /// Plays a new match, one game at a time, and returns its records.
    pub fn play(&self, flags: &str) -> Vec<Value> {
        self.text(&format!("match -j 1 --out games.jsonl --overwrite {flags}"));
        self.games("games.jsonl")
    }

    /// The records of a file, in the order of their numbers.
    pub fn games(&self, name: &str) -> Vec<Value> {
        let mut games: Vec<Value> =
            self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["match"]["game"].as_u64());
        games
    }

    /// What follows `prefix` in the lines of a mock engine's log.
    pub fn logged(&self, player: u8, prefix: &str) -> Vec<String> {
        let log = self.read(&player.to_string());
        log.lines().filter_map(|line| line.strip_prefix(prefix)).map(str::to_owned).collect()
    }

    pub fn assert_no_process_is_left(&self) {
        let ids = [1, 2].map(|player| self.logged(player, "pid ")).concat();
        assert!(!ids.is_empty());
        wait_until("the engines and their helpers are gone", || {
            let states =
                Command::new("ps").args(["-o", "stat=", "-p", &ids.join(",")]).output().unwrap().stdout;
            // A zombie has ended, and only waits for its new parent to notice.
            String::from_utf8(states).unwrap().lines().all(|state| state.trim().starts_with('Z'))
        });
    }
}
