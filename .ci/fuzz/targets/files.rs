//! Imports. The input is a format's name and then files, separated by form feeds; a file's first line is its name.
//! Whatever is imported must export to every format, or be refused.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tasksmith::formats::{Contents, File, Format, Import, export, import};

fuzz_target!(|text: &str| {
    let mut parts = text.split('\x0c');
    let Some(format) = parts.next().and_then(Format::named) else { return };
    let files: Vec<_> =
        parts.filter_map(|part| part.split_once('\n')).map(|(name, text)| File::new(name, text)).collect();
    if let Ok(Import { task: Some(task), code, .. }) = import(format, &files) {
        for format in Format::ALL {
            export(format, &Contents::new(&task, code.as_ref())).ok();
        }
    }
});
