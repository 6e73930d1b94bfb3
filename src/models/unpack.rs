//! Keeps a true copy of the embedded ONNX Runtime on disk, where the system's loader can open it.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

static LIBRARY: &[u8] = include_bytes!(env!("EMBEDDED_RUNTIME_PATH"));

const PARTIAL_SUFFIX: &str = ".partial";
const CHUNK_BYTES: usize = 256 << 10;

pub fn unpack(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join(env!("EMBEDDED_RUNTIME_NAME"));
    if !is_true_copy(&path).unwrap_or(false) {
        replace(&path, folder)?;
    }
    release_pages(LIBRARY);
    Ok(path)
}

/// Every byte is compared, since a damaged library can crash the process with no message.
fn is_true_copy(path: &Path) -> io::Result<bool> {
    let (mut file, mut buffer) = (File::open(path)?, vec![0; CHUNK_BYTES]);
    for expected in LIBRARY.chunks(CHUNK_BYTES) {
        let found = &mut buffer[..expected.len()];
        file.read_exact(found)?;
        if found != expected {
            return Ok(false);
        }
    }
    Ok(file.read(&mut buffer)? == 0)
}

/// Writes under another name first, so that a replica starting at the same moment never loads half a library.
fn replace(path: &Path, folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    // While this is locked, any partial file is that of a process that was killed.
    let lock = File::open(folder)?;
    if lock.lock().is_ok() {
        for entry in fs::read_dir(folder)?.flatten() {
            if entry.file_name().to_string_lossy().ends_with(PARTIAL_SUFFIX) {
                fs::remove_file(entry.path())?;
            }
        }
    }
    let mut partial = tempfile::Builder::new().suffix(PARTIAL_SUFFIX).tempfile_in(folder)?;
    partial.write_all(LIBRARY)?;
    partial.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Once read, the embedded bytes would count as resident for the life of the process.
fn release_pages(part: &'static [u8]) {
    /// A multiple of every page size.
    const ALIGNMENT: usize = 64 << 10;
    let whole_pages = part.get(part.as_ptr().align_offset(ALIGNMENT)..).unwrap_or_default();
    // SAFETY: the pages are a read-only mapping of the binary, so the kernel reads the same bytes in again if needed.
    unsafe {
        libc::madvise(
            whole_pages.as_ptr().cast_mut().cast(),
            whole_pages.len() / ALIGNMENT * ALIGNMENT,
            libc::MADV_DONTNEED,
        )
    };
}
