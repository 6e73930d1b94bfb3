//! Finds the ONNX Runtime library and starts its one environment for the process.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};
use ort::LoadDynamicError;
use ort::environment::{Environment, EnvironmentBuilder};

pub fn environment() -> Result<&'static Environment> {
    static ENVIRONMENT: LazyLock<Result<Environment>> = LazyLock::new(start);
    ENVIRONMENT.as_ref().map_err(|error| anyhow!("{error:#}"))
}

fn start() -> Result<Environment> {
    let builder = match env::var_os("ORT_DYLIB_PATH").filter(|path| !path.is_empty()).map(PathBuf::from) {
        // The system's loader would look for a bare name everywhere but in the working folder.
        Some(path) => load(&if path.is_file() { std::path::absolute(path)? } else { path })
            .context("ORT_DYLIB_PATH must name an ONNX Runtime library, 1.23 or later"),
        None => load(&embedded_library()?).context("cannot load the embedded ONNX Runtime"),
    }?;
    Ok(builder.with_name("tasksmith").with_telemetry(false).build()?)
}

fn load(library: &Path) -> Result<EnvironmentBuilder> {
    ort::init_from(library).map_err(|failure| match failure {
        // Its own text leaves out the loader's reason, which is this error's source.
        LoadDynamicError::Dlopen { error, .. } => anyhow!(error),
        other => anyhow!(other),
    })
}

#[cfg(not(embedded_runtime))]
fn embedded_library() -> Result<PathBuf> {
    Err(anyhow!("this binary was built without ONNX Runtime; set ORT_DYLIB_PATH to the library, 1.23 or later"))
}

#[cfg(embedded_runtime)]
fn embedded_library() -> Result<PathBuf> {
    const MEND: &str = "set HOME to a folder that can be written, or ORT_DYLIB_PATH to an ONNX Runtime library";
    let folder = dirs::cache_dir().with_context(|| format!("there is no cache folder; {MEND}"))?.join("tasksmith");
    super::unpack::unpack(&folder)
        .with_context(|| format!("cannot unpack ONNX Runtime into {}; {MEND}", folder.display()))
}
