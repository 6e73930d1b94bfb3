//! Turns a JSON body into a request, or into an error that names the field.

use serde::de::{DeserializeOwned, Error as _, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::error::Category;
use serde_path_to_error::{Path, Segment};

use super::{Error, ErrorCode, Result};

pub const MAX_BODY_BYTES: usize = 1 << 20;

pub fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // Serde would also read a struct from a list of its fields.
    let is_object = body.trim_ascii_start().starts_with(b"{");
    // Tracking the path costs an allocation for each key, so only a failed body is read that way.
    if is_object && let Ok(request) = serde_json::from_slice(body) {
        return Ok(request);
    }
    if body.starts_with(&[0xff, 0xfe]) || body.starts_with(&[0xfe, 0xff]) {
        return Err(Error::new(ErrorCode::InvalidJson, "the body is UTF-16; save it as UTF-8"));
    }
    let text = str::from_utf8(body).map_err(|cause| {
        Error::new(ErrorCode::InvalidJson, format!("the body is not UTF-8 ({cause}); save it as UTF-8"))
    })?;
    serde_json::from_str::<IgnoredAny>(text).map_err(not_json)?;
    if !is_object {
        return Err(Error::new(ErrorCode::InvalidField, "the body must be a JSON object, in braces"));
    }
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(&with_plain_integers(body)))
        .map_err(|failure| wrong_field(failure.path(), failure.inner()))
}

/// Rewrites `7.0` and `7e0` as `7`. JSON Schema counts them as integers, and serde does not.
fn with_plain_integers(json: &[u8]) -> Vec<u8> {
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let (mut plain, mut rest) = (Vec::with_capacity(json.len()), json);
    while !rest.is_empty() {
        let token = rest.split_off(..token_length(rest)).expect("a token is a part of the text");
        let number = Some(token).filter(|token| matches!(token[0], b'-' | b'0'..=b'9'));
        match number.and_then(|number| serde_json::from_slice::<f64>(number).ok()) {
            Some(number) if number.fract() == 0.0 && number.abs() < EXACT_BELOW => {
                plain.extend((number as i64).to_string().bytes());
            }
            _ => plain.extend(token),
        }
    }
    plain
}

/// The length of the string or number that starts this valid JSON, or 1.
fn token_length(json: &[u8]) -> usize {
    if !matches!(json[0], b'"' | b'-' | b'0'..=b'9') {
        return 1;
    }
    let mut values = serde_json::Deserializer::from_slice(json).into_iter::<IgnoredAny>();
    values.next();
    values.byte_offset().max(1)
}

/// Reads an enum with lower-case names, or an `Option` of one, in any letter case. For `deserialize_with`.
pub fn any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(deserializer: D) -> std::result::Result<T, D::Error> {
    let name = Option::<String>::deserialize(deserializer)?;
    T::deserialize(Value::from(name.map(|name| name.to_ascii_lowercase()))).map_err(D::Error::custom)
}

fn not_json(cause: serde_json::Error) -> Error {
    let detail = match cause.classify() {
        Category::Eof if cause.column() == 0 && cause.line() == 1 => "the body is empty; send a JSON object".to_owned(),
        _ => format!("the body is not JSON: {cause}; send one JSON object, with names and text in double quotes"),
    };
    Error::new(ErrorCode::InvalidJson, detail).at(cause.line(), cause.column().max(1))
}

/// Serde tells its kinds of error apart only in their text.
fn wrong_field(path: &Path, cause: &serde_json::Error) -> Error {
    let text = cause.to_string();
    let message = text.rsplit_once(" at line ").map_or(text.as_str(), |(message, _)| message);
    let child = |name: &str| if path.iter().len() == 0 { name.to_owned() } else { format!("{path}.{name}") };
    let named_after = |prefix: &str| message.strip_prefix(prefix).and_then(|rest| rest.strip_suffix('`'));

    if let Some(name) = named_after("missing field `") {
        Error::new(ErrorCode::MissingField, format!("`{name}` is required; add it")).in_field(child(name))
    } else if let Some(name) = named_after("duplicate field `") {
        Error::invalid(child(name), format!("`{name}` is given twice; keep one"))
    } else if message.starts_with("unknown field `") {
        Error::new(ErrorCode::UnknownField, format!("{message}; correct it or leave it out")).in_field(path.to_string())
    } else if message == "recursion limit exceeded" {
        let outermost = path.iter().next().map_or_else(String::new, Segment::to_string);
        Error::new(ErrorCode::LimitExceeded, "the JSON is nested over 128 deep; nest it less").in_field(outermost)
    } else {
        Error::invalid(path.to_string(), in_json_terms(message))
    }
}

/// Serde names Rust's types, which mean nothing to a client.
fn in_json_terms(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.to_owned() };
    let expected = match expected {
        // A field's own range is narrower than its type's, and is named once the number has been read.
        "u8" | "u16" | "u32" | "u64" | "usize" | "i8" | "i16" | "i32" | "i64" => "a whole number in the field's range",
        "string or map" => "a string",
        "a sequence" => "a list",
        _ if expected.starts_with("struct ") || expected == "a map" => "an object",
        _ => expected,
    };
    let found = match found {
        "invalid type: sequence" => "invalid type: list".to_owned(),
        "invalid type: map" => "invalid type: object".to_owned(),
        _ => found.replacen("unknown variant", "unknown value", 1),
    };
    format!("{found}, expected {expected}")
}
