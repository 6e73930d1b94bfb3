//! The operator's own languages.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::messages::Language;

/// A language file, and the ids of the messages that it lacks.
pub struct Added {
    file: PathBuf,
    missing: Vec<String>,
}

/// The file's name is the language's tag.
pub fn add(file: &Path) -> Result<Added> {
    let tag = file.file_stem().unwrap_or_default().to_string_lossy();
    let read = || Language::add(&tag, &fs::read_to_string(file)?).map_err(|fault| anyhow!(fault));
    Ok(Added { file: file.to_owned(), missing: read().with_context(|| format!("--language {}", file.display()))? })
}

impl Added {
    pub fn log_gaps(&self) {
        if !self.missing.is_empty() {
            let (file, ids) = (self.file.display().to_string(), self.missing.join(" "));
            tracing::warn!(file, ids, "these messages keep their built-in words");
        }
    }
}
