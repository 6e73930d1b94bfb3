//! The names of what `must_match` grades.

use super::error::{Result, invalid};
use crate::blocks::MustMatch;

const PARTS: [&str; 3] = ["markers", "position", "facing"];

pub fn graded_parts(MustMatch { markers, position, facing }: MustMatch) -> impl Iterator<Item = &'static str> {
    PARTS.into_iter().zip([markers, position, facing]).filter_map(|(part, is_graded)| is_graded.then_some(part))
}

pub fn read_graded_parts(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<MustMatch> {
    let names = Vec::from_iter(names.into_iter().map(|name| name.as_ref().to_lowercase()));
    if names.is_empty() || names.iter().any(|name| !PARTS.contains(&name.as_str())) {
        return Err(invalid(format!("what must match is one or more of {}", PARTS.join(", "))));
    }
    let [markers, position, facing] = PARTS.map(|part| names.iter().any(|name| name == part));
    Ok(MustMatch { markers, position, facing })
}
