use std::fs;

use komagumi::Record;
use serde_json::json;
use tempfile::TempDir;

use crate::server::{Server, command};

const START: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

#[test]
fn a_killed_server_brings_back_games_drafts_and_studies() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), &[]);
    let [tenbin, hidden] = ["tenbin", "hidden"].map(|variant| server.begin(variant, "both"));
    server.play(&tenbin, "K*5i K*5a");
    server.act(&tenbin, json!({ "choose": "black" })).unwrap();
    server.play(&hidden, "K*9i R*2h");
    let study = server.post("import", START.as_bytes()).unwrap()["id"].take();
    for (path, edit) in
        [(["7g7f"], json!("add")), (["2g2f"], json!("add")), (["2g2f"], json!({ "comment": "a\nb" }))]
    {
        server.ask(json!({ "request": "edit", "id": study, "path": path, "edit": edit })).unwrap();
    }
    let all = |server: &Server| {
        (
            [&tenbin, &hidden, &study].map(|id| server.view(id)),
            server.ask(json!({ "request": "shelf" })).unwrap().as_array().unwrap().len(),
        )
    };
    let before = all(&server);
    drop(server);
    assert_eq!(all(&Server::start(folder.path(), &[])), before);
    assert_eq!(
        (&before.0[1]["drafted"], &before.0[2]["nodes"][2]["comments"], before.1),
        (&json!(2), &json!(["a", "b"]), 3)
    );

    let file = folder.path().join(format!("games/{}.jsonl", tenbin.as_str().unwrap()));
    assert_eq!(Record::open(file).unwrap()[0].game().moves().len(), 2);
}

#[test]
fn files_of_format_1_are_read_and_others_are_left_alone() {
    let folder = TempDir::new().unwrap();
    let games = folder.path().join("games");
    let line = |format: u32| {
        format!(
            r#"{{"format":1,"variant":"standard","start":"{START}","moves":["7g7f"],"winner":null,"reason":"unfinished","board":{{"format":{format},"kind":"study","changed":5,"analysis":{{"moves":[{{"move":"7g7f","score":-900,"best":{{"win":3}},"fault":{{"judgement":"blunder","missed_mate":true,"depth":4,"better":["2g2f"]}}}}],"summary":null}}}}}}"#
        )
    };
    let formations = r#"{"format":1,"formations":[{"game":"hidden","name":"corner","placements":["K*9i"]}]}"#;
    fs::create_dir(&games).unwrap();
    fs::write(folder.path().join("formations.json"), format!("\u{feff}{formations}\r\n")).unwrap();
    for (name, text) in [("now", line(1)), ("later", line(2)), ("cut", line(1)[..90].to_owned())] {
        fs::write(games.join(format!("{name}.jsonl")), text).unwrap();
    }

    let server = Server::start(folder.path(), &[]);
    assert_eq!(server.ask(json!({ "request": "shelf" })).unwrap().as_array().unwrap().len(), 1);
    let finding = &server.view(&json!("now"))["findings"][0];
    assert_eq!((&finding["missedMate"], &finding["better"]["steps"][0]["move"]), (&json!(3), &json!("2g2f")));

    // White gets Black's formation turned round.
    let id = server.begin("hidden", "both");
    server.play(&id, "K*5i R*2h B*8h G*4i G*6i S*3i S*7i N*2i N*8i L*1i L*9i");
    server.act(&id, json!("confirm")).unwrap();
    let view = server.act(&id, json!({ "use_formation": "corner" })).unwrap();
    assert!(view["frame"]["sfen"].as_str().unwrap().starts_with("8k/9/"));

    let later = formations.replace(":1", ":2");
    fs::write(folder.path().join("formations.json"), &later).unwrap();
    assert!(server.act(&id, json!({ "save_formation": "new" })).unwrap_err().contains("has format 2"));
    let warnings = server.kill();
    assert!(
        warnings.contains("later.jsonl is left out: it has format 2") && warnings.contains("cut.jsonl"),
        "{warnings}"
    );
    assert_eq!(fs::read_to_string(folder.path().join("formations.json")).unwrap(), later);
    assert_eq!(fs::read_to_string(games.join("later.jsonl")).unwrap(), line(2));
}

#[test]
fn a_game_that_cannot_be_saved_says_so_and_is_saved_once_it_can_be() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), &[]);
    let (id, games) = (server.begin("standard", "both"), folder.path().join("games"));
    fs::remove_dir_all(&games).unwrap();
    server.play(&id, "7g7f");
    assert!(server.view(&id)["trouble"].as_str().unwrap().contains("cannot write"));
    fs::create_dir(&games).unwrap();
    server.play(&id, "3c3d");
    drop(server);
    assert_eq!(Server::start(folder.path(), &[]).view(&id)["played"], 2);
}

#[test]
fn a_second_board_on_a_folder_points_to_the_first_and_a_taken_port_is_named() {
    let (folder, other) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let server = Server::start(folder.path(), &[]);
    let second = command(folder.path()).output().unwrap();
    assert_eq!(
        String::from_utf8(second.stdout).unwrap().trim(),
        format!("http://127.0.0.1:{}/", server.port)
    );
    let third = command(other.path()).args(["--port", &server.port.to_string()]).output().unwrap();
    assert!(!third.status.success());
    assert!(
        String::from_utf8_lossy(&third.stderr)
            .contains(&format!("cannot listen on 127.0.0.1:{}", server.port))
    );
}

#[test]
fn a_set_up_is_saved_as_kif_only_from_its_end() {
    let folder = TempDir::new().unwrap();
    let server = Server::start(folder.path(), &[]);
    let formats = |setup: &str| {
        let id = server.begin("knight-choice", "both");
        server.play(&id, &format!("{setup} 7g7f"));
        let export =
            server.ask(json!({ "request": "export", "id": id, "format": "kif", "skip_setup": true }));
        (
            server.view(&id)["formats"].take(),
            export.map(|file| file["text"].as_str().unwrap().contains("1 ７六歩(77)")),
        )
    };
    assert_eq!(formats("N*2i N*2a N*8i N*8a"), (json!(["kif-play", "csa-play", "jsonl"]), Ok(true)));
    let (offered, export) = formats("H*2i N*2a N*8i N*8a");
    assert!(offered == json!(["jsonl"]) && export.unwrap_err().contains("the horses"));
}
