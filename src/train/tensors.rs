//! Writes tensors for PyTorch to read.

use std::path::Path;

use anyhow::{Context, Result};
use safetensors::Dtype;
use safetensors::tensor::TensorView;

/// A named table: its values row by row, and the width of a row.
pub enum Table<'a> {
    Floats(&'a str, &'a [f32], usize),
    Bytes(&'a str, &'a [u8], usize),
}

pub fn write(path: &Path, tables: &[Table]) -> Result<()> {
    let views = tables.iter().map(|table| match *table {
        Table::Floats(name, values, width) => {
            Ok((name, TensorView::new(Dtype::F32, vec![values.len() / width, width], bytemuck::cast_slice(values))?))
        }
        Table::Bytes(name, values, width) => {
            Ok((name, TensorView::new(Dtype::U8, vec![values.len() / width, width], values)?))
        }
    });
    safetensors::serialize_to_file(views.collect::<Result<Vec<_>>>()?, None, path)
        .with_context(|| format!("cannot write {}", path.display()))
}
