//! Finds the ONNX Runtime library and starts its one environment for the process.

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use ort::environment::Environment;

const TELEMETRY_SWITCH: &str = "ORT_DISABLE_TELEMETRY";

pub fn environment() -> Result<&'static Environment> {
    static ENVIRONMENT: LazyLock<Result<Environment>> = LazyLock::new(start);
    ENVIRONMENT.as_ref().map_err(|error| anyhow!("{error:#}"))
}

fn start() -> Result<Environment> {
    // The library reads this as it loads, before `with_telemetry` can take effect.
    if env::var_os(TELEMETRY_SWITCH).is_none_or(|value| value != "1") {
        // SAFETY: commands start the runtime before any thread. Tests and benchmarks never get here, because
        // .cargo/config.toml sets the variable.
        unsafe { env::set_var(TELEMETRY_SWITCH, "1") };
    }
    let builder = match env::var_os("ORT_DYLIB_PATH").filter(|path| !path.is_empty()) {
        Some(path) => ort::init_from(path).context("ORT_DYLIB_PATH must name an ONNX Runtime library, 1.23 or later"),
        None => ort::init_from(unpack_embedded()?).context("cannot load the embedded ONNX Runtime"),
    }?;
    Ok(builder.with_name("tasksmith").with_telemetry(false).build()?)
}

#[cfg(not(embedded_runtime))]
fn unpack_embedded() -> Result<PathBuf> {
    Err(anyhow!("this binary was built without ONNX Runtime; set ORT_DYLIB_PATH to the library, 1.23 or later"))
}

#[cfg(embedded_runtime)]
fn unpack_embedded() -> Result<PathBuf> {
    use std::fs;
    use std::os::unix::fs::DirBuilderExt;

    const MEND: &str = "set HOME to a folder that can be written, or ORT_DYLIB_PATH to an ONNX Runtime library";
    let library = include_bytes!(env!("EMBEDDED_RUNTIME_PATH"));
    let folder = dirs::cache_dir().with_context(|| format!("there is no cache folder; {MEND}"))?.join("tasksmith");
    let path = folder.join(env!("EMBEDDED_RUNTIME_NAME"));
    if fs::metadata(&path).is_ok_and(|file| file.len() == library.len() as u64) {
        return Ok(path);
    }
    // Written under another name first, so that a replica starting at the same moment never loads half a library.
    let partial = folder.join(format!("{}.partial", uuid::Uuid::new_v4()));
    fs::DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(&folder)
        .and_then(|()| fs::write(&partial, library))
        .and_then(|()| fs::rename(&partial, &path))
        .with_context(|| format!("cannot unpack ONNX Runtime into {}; {MEND}", folder.display()))?;
    Ok(path)
}
