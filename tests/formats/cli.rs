use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::common::service::tasksmith;
use crate::{KAREL_CODE, karel};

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
    assert_eq!(run(&folder, export).unwrap(), "karel/task.w\nkarel/task_end.w\nkarel/task.py\n");
    let import = || {
        let printed = run(&folder, "import --format stanford-karel karel/task.w karel/task_end.w karel/task.py");
        serde_json::from_str::<Value>(&printed.unwrap()).unwrap()
    };
    assert_eq!(import()["task"]["grids"], karel()["grids"]);
    assert_eq!(import()["code"], "pickMarker\nWhile(pathAhead) { move }\nturnRight\nputMarker");

    assert!(run(&folder, export).unwrap_err().contains("karel/task.w exists"));
    run(&folder, &format!("{export} --force --no-code")).unwrap();
    assert_eq!(import().get("code"), None);
    assert!(run(&folder, "export reply.json").unwrap_err().contains("add --format"));
    fs::remove_dir_all(folder).unwrap();
}
