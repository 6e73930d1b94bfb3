//! A grant is `EXPIRY.TASK.TERMS.SIGNATURE`. It names its task by a digest, so it is verified before any body is read.
//! Its terms are sealed. Those of the second release have none, and one that only opens a link has no task either.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::Mac;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::keyring::{Keyring, Sealed};
use super::receipt::Place;
use crate::api::{Error, ErrorCode, Result};

pub(super) const MOST_HINTS: usize = 3;
/// The fields of a request that a student must not see.
const SECRETS: [&str; 3] = ["solution", "hidden_grids", "hidden_examples"];

/// What goes with a task, unseen by the student.
#[derive(Deserialize, Serialize)]
pub(super) struct Terms {
    pub hints: usize,
    pub secrets: Secrets,
    /// Where a pass earns a receipt.
    pub place: Option<Place>,
}

impl Sealed for Terms {
    const KIND: &str = "terms";
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(super) struct Secrets(pub Map<String, Value>);

impl Secrets {
    /// Those of a request or a reply. Of a solution in several forms, the text is enough.
    pub fn of(made: &Value) -> Self {
        let given = SECRETS.into_iter().map(|name| (name, &made[name]));
        let given = given.filter(|(_, value)| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty()));
        let shortest = |value: &Value| value.get("code").filter(|code| code.is_string()).unwrap_or(value).clone();
        Self(given.map(|(name, value)| (name.to_owned(), shortest(value))).collect())
    }
}

/// In seconds since 1970. On a service with no secret there is none.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Expiry(pub Option<u64>);

impl Expiry {
    pub fn after(lifetime: Duration, keyring: Keyring) -> Self {
        Self(keyring.has_secret().then(|| now() + lifetime.as_secs()))
    }

    pub fn check(self) -> Result<()> {
        match self.0 {
            Some(end) if end <= now() => {
                Err(Error::new(ErrorCode::LinkExpired, "this link has expired; ask for a new one"))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
pub struct Grant {
    pub(super) keyring: Keyring,
    pub(super) expiry: Expiry,
    /// None covers any task.
    task_digest: Option<String>,
    sealed_terms: Option<String>,
}

impl Grant {
    pub(super) fn new(keyring: Keyring, expiry: Expiry, task: &Value, terms: &Terms) -> Self {
        Self { keyring, expiry, task_digest: Some(digest(task)), sealed_terms: Some(keyring.seal(terms)) }
    }

    /// It covers no task.
    pub(super) fn to_open(keyring: Keyring, expiry: Expiry) -> Self {
        Self { keyring, expiry, task_digest: Some(String::new()), sealed_terms: None }
    }

    /// On a service with no secret, any other text is a grant too, which only marks a call as a student's.
    pub fn verify(text: &str, keyring: Keyring) -> Result<Self> {
        let signed = || {
            let (signed, signature) = text.rsplit_once('.')?;
            let signature = URL_SAFE_NO_PAD.decode(signature).ok()?;
            let keyring = keyring.each().find(|ring| ring.own.mac(signed).verify_slice(&signature).is_ok())?;
            let mut parts = signed.split('.').map(str::to_owned);
            let expiry = Expiry(Some(parts.next()?.parse().ok()?).filter(|&end| end != 0));
            Some(Self { keyring, expiry, task_digest: Some(parts.next()?), sealed_terms: parts.next() })
        };
        let open = Self { keyring, expiry: Expiry(None), task_digest: None, sealed_terms: None };
        let grant = signed().or((!keyring.has_secret()).then_some(open)).ok_or_else(damaged)?;
        grant.expiry.check().map(|()| grant)
    }

    pub fn expires_at(&self) -> Option<u64> {
        self.expiry.0
    }

    pub(super) fn covers(&self, task: &Value) -> bool {
        self.task_digest.as_ref().is_none_or(|own| *own == digest(task))
    }

    pub(super) fn terms(&self) -> Result<Terms> {
        match &self.sealed_terms {
            None => Ok(Terms { hints: MOST_HINTS, secrets: Secrets::default(), place: None }),
            Some(sealed) => self.keyring.unseal(sealed).map(|(terms, _)| terms).ok_or_else(damaged),
        }
    }
}

impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut signed = self.expiry.0.unwrap_or(0).to_string();
        signed.extend(self.task_digest.iter().chain(&self.sealed_terms).flat_map(|part| [".", part]));
        write!(f, "{signed}.{}", URL_SAFE_NO_PAD.encode(self.keyring.own.mac(&signed).finalize().into_bytes()))
    }
}

pub(super) fn damaged() -> Error {
    Error::new(ErrorCode::Unauthorized, "this link is damaged or revoked; ask for a new one")
}

pub(super) fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// A client's JSON library may reorder fields, drop nulls and respell numbers. None of that makes another task.
fn digest(task: &Value) -> String {
    let mut hasher = Sha256::new();
    hash(task, &mut hasher);
    URL_SAFE_NO_PAD.encode(hasher.finalize())
}

fn hash(value: &Value, hasher: &mut Sha256) {
    match value {
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().filter(|(_, value)| !value.is_null()).collect();
            fields.sort_unstable_by_key(|&(name, _)| name);
            hasher.update(format!("{{{}:", fields.len()));
            for (name, value) in fields {
                hasher.update(format!("{}:{name}", name.len()));
                hash(value, hasher);
            }
        }
        Value::Array(items) => {
            hasher.update(format!("[{}:", items.len()));
            items.iter().for_each(|item| hash(item, hasher));
        }
        Value::String(text) => hasher.update(format!("\"{}:{text}", text.len())),
        // Rust writes the float 7.0 as `7`.
        _ if let Some(float) = value.as_f64().filter(|_| value.is_f64()) => hasher.update(format!("={float};")),
        _ => hasher.update(format!("={value};")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_digest_ignores_spelling_and_nothing_else() {
        let task = digest(&json!({"a": [7, "x"], "b": {"c": true}}));
        assert_eq!(task, digest(&json!({"b": {"c": true, "d": null}, "a": [7.0, "x"]})));
        let others = [json!(["7", "x"]), json!([7, ["x"]]), json!(["x", 7]), json!([7.5, "x"]), json!([7, "x", null])];
        for a in others {
            assert_ne!(task, digest(&json!({"a": a, "b": {"c": true}})));
        }
    }
}
