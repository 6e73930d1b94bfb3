//! The published documents keep up with the code.

use std::fs;

use tasksmith::api::ErrorCode;

use crate::common::service::tasksmith;
use crate::{assert_has, start};

fn document(path: &str) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn openapi_yaml_is_current() {
    let served = start(&[]).get("/openapi.yaml").text;
    assert!(served == document("openapi.yaml"), "run `cargo run --release -- openapi > openapi.yaml`");
}

#[test]
fn every_error_code_is_documented() {
    let page = document("docs/errors.md");
    for code in ErrorCode::ALL {
        assert_has(&page, &format!("| {} | `{}` |", code.status(), code.name()));
    }
}

#[test]
fn every_setting_is_documented_and_named_after_its_variable() {
    let help = String::from_utf8(tasksmith().args(["serve", "--help"]).output().unwrap().stdout).unwrap();
    let flags = help.lines().filter_map(|line| line.trim_start().strip_prefix("--")?.split(' ').next());
    let (flags, page): (Vec<_>, _) = (flags.collect(), document("docs/settings.md"));
    assert!(flags.contains(&"bind"));
    for flag in flags {
        assert_has(&page, &format!("| `--{flag}` |"));
        assert_has(&help, &format!("[env: TASKSMITH_{}", flag.to_uppercase().replace('-', "_")));
    }
}

#[test]
fn every_metric_is_documented() {
    let (metrics, page) = (start(&[]).get("/metrics").text, document("docs/monitoring.md"));
    let names = metrics.lines().filter_map(|line| line.strip_prefix("# TYPE tasksmith_")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !name.starts_with("process_")).collect();
    assert!(names.contains(&"queue_depth"));
    for name in names {
        assert_has(&page, &format!("`{name}`"));
    }
}
