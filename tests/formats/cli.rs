use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::service::tasksmith;
use crate::{KAREL_CODE, karel, maze};

fn run(folder: &Path, arguments: &str) -> Result<String, String> {
    let output = tasksmith().current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_reply_goes_out_to_files_and_comes_back() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("formats-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let reply = json!({"seed": 7, "task": karel(), "solution": {"code": KAREL_CODE}, "proof": {"status": "proved"}});
    fs::write(folder.join("reply.json"), reply.to_string()).unwrap();

    let export = "export reply.json --format stanford-karel --out karel";
    assert_eq!(run(&folder, export).unwrap(), "karel/task.w\nkarel/task_end.w\nkarel/task-solution.py\n");
    let import = |program: &str| {
        let printed = run(&folder, &format!("import -f stanford-karel karel/task.w karel/task_end.w karel/{program}"));
        serde_json::from_str::<Value>(&printed.unwrap()).unwrap()
    };
    assert_eq!(import("task-solution.py")["task"]["grids"], karel()["grids"]);
    assert_eq!(import("task-solution.py")["code"], "pickMarker\nWhile(pathAhead) { move }\nturnRight\nputMarker");

    assert!(run(&folder, export).unwrap_err().contains("karel/task.w exists"));
    run(&folder, &format!("{export} --force --no-code")).unwrap();
    assert_eq!(import("task.py").get("code"), None);
    assert!(run(&folder, "export reply.json").unwrap_err().contains("add --format"));
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn hidden_parts_and_a_quizs_pieces_are_written() {
    let folder = tempfile::tempdir().unwrap();
    let export = |reply: Value, flags: &str| {
        fs::write(folder.path().join("reply.json"), reply.to_string()).unwrap();
        run(folder.path(), &format!("export reply.json {flags}")).unwrap()
    };
    let reply =
        json!({"task": karel(), "solution": {"code": KAREL_CODE}, "hidden_grids": vec![&karel()["grids"][0]; 256]});
    assert!(!export(reply.clone(), "--format stanford-karel").contains("hidden"));
    assert!(export(reply, "--format stanford-karel --hidden --force").contains("hidden256_end.w"));

    let quiz = json!({"question": {"task": maze(), "text": "Sort them.", "pieces": ["Define hop { }"]}, "key": {"code": "move"}});
    let level = export(quiz, "--format code-org --json");
    assert!(level.contains("procedures_defnoreturn") && !level.contains("solution_blocks"));

    let example = |number: i64| json!({"inputs": {"x": [number]}, "output": number});
    let lists = json!({"task": {"domain": "lists", "examples": [example(1)]}, "solution": "Sum(x)", "hidden_examples": [example(2)]});
    let count = |flags| export(lists.clone(), flags).lines().count();
    assert!(export(lists.clone(), "--format pytest --out answers").contains("answers/answer.py"));
    assert_eq!(count("--format pytest --hidden --out all"), count("--format pytest") + 1);
}
