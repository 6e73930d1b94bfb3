//! Takes ONNX Runtime out of Microsoft's Python wheel, for the binary to embed. `ORT_DYLIB_PATH` skips this.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

/// Pins the wheels' hashes, for the version below.
const REQUIREMENTS: &str = include_str!("onnx/runtime/cpu.txt");
const VERSION: &str = "1.32.0";

struct Wheel {
    platform: &'static str,
    library: String,
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=ORT_DYLIB_PATH");
    println!("cargo::rustc-check-cfg=cfg(embedded_runtime)");
    if env::var_os("ORT_DYLIB_PATH").is_some_and(|path| !path.is_empty()) {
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

fn embed_runtime() -> Result<(), String> {
    let wheel = wheel_for(&env::var("TARGET").expect("Cargo sets TARGET"))?;
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let library = out_dir.join(&wheel.library);
    if !library.exists() {
        let scratch = out_dir.join("wheel");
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
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(folder.join("requirements.txt"), REQUIREMENTS))
        .map_err(|error| format!("cannot write to {}: {error}", folder.display()))?;
    let platform = wheel.platform;
    python(
        folder,
        &format!(
            "-m pip download --no-deps --only-binary=:all: --require-hashes --requirement requirements.txt --dest . \
             --implementation cp --python-version 3.12 --abi cp312 --platform {platform}"
        ),
    )?;
    python(folder, &format!("-m zipfile --extract onnxruntime-{VERSION}-cp312-cp312-{platform}.whl ."))
}

fn python(folder: &Path, arguments: &str) -> Result<(), String> {
    let output = Command::new("python3")
        .args(arguments.split(' '))
        .current_dir(folder)
        .output()
        .map_err(|error| format!("cannot start python3: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("`python3 {arguments}` failed:\n{}", String::from_utf8_lossy(&output.stderr)))
}
