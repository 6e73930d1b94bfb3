//! Fetches what the binary embeds and the repository does not hold, each checked against a pinned hash: ONNX Runtime,
//! out of Microsoft's Python wheel, and the playground's packages, from npm. `ORT_DYLIB_PATH` and `PAGE_PACKAGES_PATH`
//! skip the fetches.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// Pins the wheels' hashes, for the version below.
const REQUIREMENTS: &str = include_str!("onnx/runtime/cpu.txt");
const VERSION: &str = "1.32.0";

const PAGE_MANIFEST: &str = include_str!("src/server/playground/packages/package.json");
const PAGE_LOCK: &str = include_str!("src/server/playground/packages/package-lock.json");

struct Wheel {
    platform: &'static str,
    library: String,
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=ORT_DYLIB_PATH");
    println!("cargo::rerun-if-env-changed=PAGE_PACKAGES_PATH");
    println!("cargo::rustc-check-cfg=cfg(embedded_runtime, embedded_packages)");
    if let Err(cause) = embed_packages() {
        let warning = format!(
            "Could not get the playground's packages, so it has no editor of blocks, QR codes or zip files. \
             Install npm, run `touch build.rs` and build again. The cause: {cause}"
        );
        warning.lines().for_each(|line| println!("cargo::warning={line}"));
    }
    if given_path("ORT_DYLIB_PATH").is_some() {
        return ExitCode::SUCCESS;
    }
    match embed_runtime() {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("Could not get ONNX Runtime {VERSION}: {cause}\n");
            eprintln!("Do one of these, and build again:");
            eprintln!("- install Python 3 with pip (Debian: apt-get install python3-pip), and let it reach PyPI;");
            eprintln!("- set ORT_DYLIB_PATH to an ONNX Runtime library, 1.23 or later, to build and to run.");
            ExitCode::FAILURE
        }
    }
}

fn given_path(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn out_dir() -> PathBuf {
    given_path("OUT_DIR").expect("Cargo sets OUT_DIR")
}

fn embed_packages() -> Result<(), String> {
    let packages = match given_path("PAGE_PACKAGES_PATH") {
        Some(path) => {
            path.canonicalize().map_err(|error| format!("PAGE_PACKAGES_PATH is {}: {error}", path.display()))?
        }
        None => {
            let folder = out_dir().join("packages");
            write_files(&folder, &[("package.json", PAGE_MANIFEST), ("package-lock.json", PAGE_LOCK)])?;
            // Blockly's one peer, jsdom, serves only outside a browser.
            run("npm", &folder, "ci --legacy-peer-deps --ignore-scripts --prefer-offline --no-audit --loglevel error")?;
            folder.join("node_modules")
        }
    };
    println!("cargo::rustc-cfg=embedded_packages");
    println!("cargo::rustc-env=EMBEDDED_PACKAGES_PATH={}", packages.display());
    Ok(())
}

fn embed_runtime() -> Result<(), String> {
    let wheel = wheel_for(&env::var("TARGET").expect("Cargo sets TARGET"))?;
    let library = out_dir().join(&wheel.library);
    if !library.exists() {
        let scratch = out_dir().join("wheel");
        download(&wheel, &scratch)?;
        fs::rename(scratch.join("onnxruntime/capi").join(&wheel.library), &library)
            .and_then(|()| fs::remove_dir_all(&scratch))
            .map_err(|error| format!("cannot take {} out of the wheel: {error}", wheel.library))?;
    }
    println!("cargo::rustc-cfg=embedded_runtime");
    println!("cargo::rustc-env=EMBEDDED_RUNTIME_PATH={}", library.display());
    println!("cargo::rustc-env=EMBEDDED_RUNTIME_NAME={}-{}", wheel.platform, wheel.library);
    Ok(())
}

fn wheel_for(target: &str) -> Result<Wheel, String> {
    let linux_library = format!("libonnxruntime.so.{VERSION}");
    match target {
        "x86_64-unknown-linux-gnu" => Ok(Wheel { platform: "manylinux_2_28_x86_64", library: linux_library }),
        "aarch64-unknown-linux-gnu" => Ok(Wheel { platform: "manylinux_2_28_aarch64", library: linux_library }),
        "aarch64-apple-darwin" => {
            Ok(Wheel { platform: "macosx_14_0_arm64", library: format!("libonnxruntime.{VERSION}.dylib") })
        }
        _ => Err(format!("no wheel is pinned for {target}, so only ORT_DYLIB_PATH will do")),
    }
}

/// Leaves the unpacked wheel in `folder`. The wheel is named in full, so the local Python's version does not matter.
fn download(wheel: &Wheel, folder: &Path) -> Result<(), String> {
    write_files(folder, &[("requirements.txt", REQUIREMENTS)])?;
    let platform = wheel.platform;
    run(
        "python3",
        folder,
        &format!(
            "-m pip download --no-deps --only-binary=:all: --require-hashes --requirement requirements.txt --dest . \
             --implementation cp --python-version 3.12 --abi cp312 --platform {platform}"
        ),
    )?;
    run("python3", folder, &format!("-m zipfile --extract onnxruntime-{VERSION}-cp312-cp312-{platform}.whl ."))
}

fn write_files(folder: &Path, files: &[(&str, &str)]) -> Result<(), String> {
    fs::create_dir_all(folder)
        .and_then(|()| files.iter().try_for_each(|(name, content)| fs::write(folder.join(name), content)))
        .map_err(|error| format!("cannot write to {}: {error}", folder.display()))
}

fn run(program: &str, folder: &Path, arguments: &str) -> Result<(), String> {
    let output = Command::new(program)
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .map_err(|error| format!("cannot start {program}: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("`{program} {arguments}` failed:\n{}", String::from_utf8_lossy(&output.stderr)))
}
