//! How the binary finds ONNX Runtime.
#![cfg(embedded_runtime)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::assert_has;
use crate::common::service::{Service, tasksmith};

fn serve_from(home: &Path) -> Command {
    let mut command = tasksmith();
    command.args(["serve", "--workers", "1"]).current_dir(home).env("HOME", home).env_remove("XDG_CACHE_HOME");
    command
}

fn cached_files(home: &Path) -> Vec<PathBuf> {
    let cache = if cfg!(target_os = "macos") { "Library/Caches/tasksmith" } else { ".cache/tasksmith" };
    fs::read_dir(home.join(cache)).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn failure_of(command: &mut Command) -> String {
    let output = command.env("TASKSMITH_BIND", "127.0.0.1:0").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

/// A home folder in which the service has started once, and the library that it unpacked there.
fn used_home() -> (tempfile::TempDir, PathBuf) {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    Service::start_with(&mut serve_from(home.path()));
    let library = cached_files(home.path()).remove(0);
    (home, library)
}

#[test]
fn a_damaged_copy_is_replaced_and_leftovers_are_removed() {
    let (home, library) = used_home();
    let whole = fs::read(&library).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for damaged in [&flipped[..], &whole[..1000], &[&whole[..], b"more"].concat()] {
        fs::write(&library, damaged).unwrap();
        fs::write(library.with_file_name("killed.partial"), "half").unwrap();
        Service::start_with(&mut serve_from(home.path()));
        assert!(fs::read(&library).unwrap() == whole);
        assert_eq!(cached_files(home.path()), [library.as_path()]);
    }
}

#[test]
fn a_failed_unpack_leaves_nothing_behind() {
    let (home, library) = used_home();
    fs::remove_file(&library).unwrap();
    fs::create_dir(&library).unwrap();
    assert_has(&failure_of(&mut serve_from(home.path())), "cannot unpack ONNX Runtime");
    assert_eq!(cached_files(home.path()), [library]);
}

#[test]
fn a_library_is_found_by_its_bare_name_or_refused_with_the_reason() {
    let (home, library) = used_home();
    fs::rename(library, home.path().join("good.so")).unwrap();
    Service::start_with(serve_from(home.path()).env("ORT_DYLIB_PATH", "good.so"));

    fs::write(home.path().join("text.so"), "This is no library. ".repeat(100)).unwrap();
    let reason = if cfg!(target_os = "macos") { "mach-o" } else { "invalid ELF header" };
    assert_has(&failure_of(serve_from(home.path()).env("ORT_DYLIB_PATH", "text.so")), reason);
}
