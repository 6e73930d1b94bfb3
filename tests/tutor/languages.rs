use serde_json::json;
use tasksmith::messages::Language;

use crate::case;
use crate::common::api::{call, merged};

#[test]
fn message_language() {
    let reply = call("/run", &case("message-language")).unwrap();
    assert_eq!(reply["message"], "El personaje se detuvo a 1 paso de la meta.");
    assert_eq!(reply["message_id"], "run-stopped-short");
}

#[test]
fn one_file_adds_a_language_and_what_it_lacks_stays_in_english() {
    let file = "\u{feff}run-stopped-short = { $avatar } est à { $walk } du but\r\n\r\nrun-avatar = le personnage\r\n";
    let missing = Language::add("fr-CA", file).unwrap();
    assert!(missing.contains(&"run-moves".to_owned()) && !missing.contains(&"run-avatar".to_owned()));
    let reply = call("/run", &merged(case("message-language"), json!({"language": "FR"}))).unwrap();
    assert_eq!(reply["message"], "Le personnage est à 1 move du but.");
    assert_eq!(Language::accepted("de, fr;q=0.8, es;q=0.5").tag(), "fr-CA");
}

#[test]
fn the_template_is_a_whole_language() {
    assert_eq!(Language::add("eo", Language::default().template()), Ok(Vec::new()));
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    for (tag, file, cause) in [
        ("french", "run-goal = le but", "`french` is not a language tag"),
        ("it", "", "no messages"),
        ("it", "run-goal = la meta\nrun-empty = { vuoto\n", "line 2"),
        ("it", "run-gaol = la meta", "no message `run-gaol`"),
        ("it", "run-goal = a\nrun-goal = b", "`run-goal` stands twice"),
        ("it", "run-moves = { $passi } passi", "no variable $passi; it has $moves"),
        ("it", "run-goal = { -meta }", "refers to `-meta`"),
    ] {
        let error = Language::add(tag, file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(Language::find("it"), None);
}
