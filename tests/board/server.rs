//! A `komagumi board` of a test's own, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

/// Dropping it kills the process.
pub struct Server {
    child: Child,
    pub port: u16,
    /// The path of the address that it printed.
    pub base: String,
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_komagumi"));
    command.args(["board", "--no-open", "--time", "20", "--folder"]).arg(folder);
    command
}

impl Server {
    pub fn start(folder: &Path, flags: &[&str]) -> Server {
        let mut command = command(folder);
        command.args(["--port", "0"]).args(flags).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, mut address) = (command.spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let (port, path) = address.trim().rsplit_once(':').unwrap().1.split_once('/').unwrap();
        Server { port: port.parse().unwrap(), base: format!("/{path}"), child }
    }

    /// Kills it, and returns its standard error.
    pub fn kill(mut self) -> String {
        let mut text = String::new();
        self.child.kill().unwrap();
        self.child.stderr.take().unwrap().read_to_string(&mut text).unwrap();
        text
    }

    /// The status and the body of the answer. `line` is a method and a path.
    pub fn send(&self, line: &str, headers: &[&str], body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let (headers, length) = (headers.join("\r\n"), body.len());
        let head =
            format!("{line} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
        // A server that refuses a request may close the connection before it has read all of it.
        let mut answer = Vec::new();
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The answer, or the English of the refusal.
    pub fn post(&self, path: &str, body: &[u8]) -> Result<Value, String> {
        let (status, text) = self.send(&format!("POST {}{path}", self.base), &["Host: localhost"], body);
        let value: Value = serde_json::from_str(&text).unwrap_or(json!({ "en": text }));
        if status == 200 { Ok(value) } else { Err(value["en"].as_str().unwrap().to_owned()) }
    }

    pub fn ask(&self, request: Value) -> Result<Value, String> {
        self.post("api", request.to_string().as_bytes())
    }

    /// Returns the game's id.
    pub fn begin(&self, variant: &str, seating: &str) -> Value {
        let (start, terms) = (
            json!({ "variant": variant, "first_mover": "black" }),
            json!({ "seating": seating, "level": 1 }),
        );
        self.ask(json!({ "request": "begin", "start": start, "terms": terms })).unwrap()
    }

    /// Without the fields that differ between equal games.
    pub fn view(&self, id: &Value) -> Value {
        let mut view = self.ask(json!({ "request": "watch", "id": id })).unwrap();
        (view["id"], view["revision"]) = (Value::Null, Value::Null);
        view
    }

    pub fn act(&self, id: &Value, act: Value) -> Result<Value, String> {
        self.ask(json!({ "request": "act", "id": id, "played": self.view(id)["played"], "act": act }))
    }

    pub fn play(&self, id: &Value, moves: &str) {
        moves.split(' ').for_each(|mv| drop(self.act(id, json!({ "play": mv })).unwrap()));
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
