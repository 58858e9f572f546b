use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::server::Server;

const SHELF: &[u8] = br#"{"request":"shelf"}"#;

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), &[]);
    let status = |headers: &[&str]| server.send("POST /api", headers, SHELF).0;
    assert_eq!(status(&["Host: localhost:1", "Origin: http://localhost:1"]), 200);
    assert_eq!(status(&["Host: board.example"]), 403);
    assert_eq!(status(&["Host: board.example", "Origin: http://board.example"]), 403);
    for origin in ["http://board.example", "http://localhost:2", "null"] {
        assert_eq!(status(&["Host: localhost:1", &format!("Origin: {origin}")]), 403, "{origin}");
    }
    assert_eq!(server.send("GET /", &["Host: board.example"], b"").0, 403);
    assert_eq!(server.send("GET /api", &["Host: localhost"], b"").0, 405);
}

#[test]
fn beyond_loopback_every_address_needs_the_secret_which_outlives_the_server() {
    let (folder, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let start = |folder: &TempDir| Server::start(folder.path(), &["--listen", "0.0.0.0"]);
    let server = start(&folder);
    let (base, wrong) = (server.base.clone(), start(&other).base.clone());
    assert_eq!(base.len(), 34);
    for (method, path) in [("GET", ""), ("GET", "app/main.js"), ("POST", "api")] {
        let status =
            |base: &str| server.send(&format!("{method} {base}{path}"), &["Host: localhost"], SHELF).0;
        assert_eq!([status(&base), status("/"), status(&wrong)], [200, 404, 404], "{path}");
    }
    drop(server);
    assert_eq!(start(&folder).base, base);
}

#[test]
fn a_request_is_limited_in_size_and_names_no_file() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(&folder.path().join("board"), &[]);
    let padded = |length: usize| [SHELF, &vec![b' '; length - SHELF.len()]].concat();
    let status = |line, length| server.send(line, &["Host: localhost"], &padded(length)).0;
    assert_eq!([status("POST /api", 256 << 10), status("POST /api", (256 << 10) + 1)], [200, 413]);
    assert_eq!(status("POST /import", (4 << 20) + 1), 413);

    let id = server.begin("standard", "both");
    let outside = folder.path().join("outside.jsonl");
    fs::copy(folder.path().join(format!("board/games/{}.jsonl", id.as_str().unwrap())), &outside).unwrap();
    for request in ["watch", "remove", "study_game"] {
        assert_eq!(
            server.ask(json!({ "request": request, "id": "../../outside" })).unwrap_err(),
            "There is no such game."
        );
    }
    assert!(
        server.post("import", outside.to_str().unwrap().as_bytes()).unwrap_err().contains("cannot be read")
    );
    assert_eq!(server.send("GET /../server.json", &["Host: localhost"], b"").0, 404);
}

#[test]
fn nothing_that_the_page_can_ask_depends_on_the_opponents_secret_placements() {
    let answers = |black: &str| {
        let folder = TempDir::new().unwrap();
        let server = Server::start(folder.path(), &[]);
        let id = server.begin("hidden", "both");
        server.play(&id, black);
        server.act(&id, json!("confirm")).unwrap();
        server.play(&id, "K*5a R*8b 5a1a");
        let mut entry = server.ask(json!({ "request": "shelf" })).unwrap()[0].take();
        (entry["id"], entry["changed"]) = (json!(null), json!(null));
        let mut answers = vec![Ok(server.view(&id)), Ok(entry)];
        answers.extend(["G*5i", "5i5h", "1a9i"].map(|mv| server.act(&id, json!({ "play": mv }))));
        server.act(&id, json!("resign")).unwrap();
        answers.push(Ok(server.view(&id)));
        for request in ["study_game", "export", "choices"] {
            let request =
                json!({ "request": request, "id": id, "format": "jsonl", "skip_setup": false, "path": [] });
            answers.push(Err(server.ask(request).unwrap_err()));
        }
        answers
    };
    let usual = answers("K*5i R*2h B*8h G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i");
    assert_eq!(usual, answers("L*9h K*9i R*6h B*7h G*7i G*6i S*8h S*5h N*2i N*8i L*1i"));
    assert_eq!(usual[0].as_ref().unwrap()["frame"]["blanks"].as_array().unwrap().len(), 18);
}

#[test]
fn a_move_from_a_page_that_is_behind_is_refused() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), &[]);
    let id = server.begin("standard", "both");
    server.play(&id, "7g7f 3c3d");
    let late = server.ask(json!({ "request": "act", "id": id, "played": 0, "act": { "play": "2g2f" } }));
    assert!(late.unwrap_err().contains("moved on"));
}
