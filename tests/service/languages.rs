use std::fs;

use serde_json::json;

use crate::common::service::tasksmith;
use crate::{assert_has, corridor, start};

#[test]
fn an_operator_adds_a_language_with_one_file() {
    let request = json!({"task": corridor(), "code": "Repeat(3) { move }"});
    let english = start(&[]).post("/run", &request).json();
    let id = english["message_id"].as_str().unwrap();
    assert_has(&String::from_utf8(tasksmith().arg("messages").output().unwrap().stdout).unwrap(), &format!("\n{id} ="));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fr.ftl").to_str().unwrap().to_owned();
    fs::write(&file, format!("\u{feff}{id} = Bravo !\r\n")).unwrap();
    let service = start(&["--language", &file]);
    let reply = service.send("POST", "/run", &[("accept-language", "fr-CA")], request.to_string().as_bytes());
    assert_eq!(reply.json()["message"], "Bravo !");
    service.terminate();
    assert_has(&service.wait().1.concat(), "keep their built-in words");

    fs::write(&file, "no-such-message = Bravo !\n").unwrap();
    let output = tasksmith().args(["serve", "--bind", "127.0.0.1:0", "--language", &file]).output().unwrap();
    assert!(!output.status.success());
    assert_has(&String::from_utf8_lossy(&output.stderr), "fr.ftl");
}
