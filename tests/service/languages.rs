use std::fs;

use serde_json::json;

use crate::common::service::tasksmith;
use crate::{assert_has, corridor, small_run, start};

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

#[test]
fn each_message_has_the_plurals_of_the_language_that_it_is_in() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ru.ftl").to_str().unwrap().to_owned();
    let solved = "run-solved = { NUMBER($blocks) ->\n [one] { $blocks } блок\n *[other] { $blocks } блоков\n }\n";
    fs::write(&file, format!("{solved}page-count = Блоки: {{ NUMBER($number) }}\n")).unwrap();
    let service = start(&["--language", &file]);
    let message = |last: &str| {
        let task = json!({"domain": "maze", "grids": [{"start": [format!(">{}{last}", ".".repeat(20))]}]});
        service.post("/run", &json!({"task": task, "code": "move ".repeat(21), "language": "ru"})).json()["message"]
            .take()
    };
    // In Russian 21 takes the singular.
    assert_eq!(message("*"), "21 блок");
    assert_has(message(&format!("{}*", ".".repeat(21))).as_str().unwrap(), "21 moves");
    let words = service.send("GET", "/playground/words", &[("accept-language", "ru")], b"").json();
    assert_eq!(words["words"]["count"], "Блоки: {number}");

    for (call, fault) in [("NUMBER($steps)", "no variable $steps"), ("DATETIME($blocks)", "`DATETIME()`")] {
        fs::write(&file, format!("run-solved = {{ {call} }}\n")).unwrap();
        let output = tasksmith().args(["serve", "--bind", "127.0.0.1:0", "--language", &file]).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), fault);
    }
}

#[test]
fn a_faulty_or_refusing_header_gets_the_default_language() {
    let service = start(&[]);
    for header in ["es;q=NaN,de;q=0.5,fr;q=0.7,".repeat(200), "es;q=0".to_owned()] {
        let headers = [("accept-language", header.as_str())];
        let reply = service.send("POST", "/run", &headers, small_run().to_string().as_bytes());
        assert_has(&reply.text, "Well done");
        assert_eq!(service.send("GET", "/playground/words", &headers, b"").json()["language"], "en");
    }
}
