//! A grant is `EXPIRY.TASK.SIGNATURE`. It names its task by a digest, so it is verified before any body is read.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::api::{Error, ErrorCode, Result};

/// A secret this long is taken to be random, as the docs make it.
const UNGUESSABLE_LENGTH: usize = 32;
const ROUNDS_FOR_A_SHORT_SECRET: u32 = 200_000;

/// Signs grants. Every replica derives the same one from the same secret.
#[derive(Clone, Copy)]
pub struct Signer([u8; 32]);

impl Signer {
    /// A student could test guesses at the secret against a grant, so each guess at a short one is made costly.
    pub fn new(secret: &str) -> Self {
        let rounds = if secret.len() < UNGUESSABLE_LENGTH { ROUNDS_FOR_A_SHORT_SECRET } else { 1 };
        Self(pbkdf2::pbkdf2_hmac_array::<Sha256, 32>(secret.as_bytes(), b"tasksmith student link", rounds))
    }

    fn mac(&self, terms: &str) -> Hmac<Sha256> {
        Hmac::new_from_slice(&self.0).map(|mac: Hmac<Sha256>| mac.chain_update(terms)).expect("HMAC takes any key")
    }
}

#[derive(Clone)]
pub enum Grant {
    /// On a service with no secret to sign with. It only marks a call as a student's.
    Open,
    Signed {
        signer: Signer,
        expires_at: u64,
        task_digest: String,
    },
}

impl Grant {
    pub fn new(signer: Option<Signer>, task: &Value, lifetime: Duration) -> Self {
        let expires_at = now() + lifetime.as_secs();
        signer.map_or(Self::Open, |signer| Self::Signed { signer, expires_at, task_digest: digest(task) })
    }

    /// Accepts a grant that any of these has signed, or any grant if there are none.
    pub fn verify(text: &str, signers: &[Signer]) -> Result<Self> {
        if signers.is_empty() {
            return Ok(Self::Open);
        }
        let signed = || {
            let (terms, signature) = text.rsplit_once('.')?;
            let (expires_at, task_digest) = terms.split_once('.')?;
            let signature = URL_SAFE_NO_PAD.decode(signature).ok()?;
            let signer = *signers.iter().find(|signer| signer.mac(terms).verify_slice(&signature).is_ok())?;
            Some(Self::Signed { signer, expires_at: expires_at.parse().ok()?, task_digest: task_digest.to_owned() })
        };
        match signed() {
            None => Err(Error::new(ErrorCode::Unauthorized, "this link is damaged or revoked; ask for a new one")),
            Some(Self::Signed { expires_at, .. }) if expires_at <= now() => {
                Err(Error::new(ErrorCode::LinkExpired, "this link has expired; ask for a new one"))
            }
            Some(grant) => Ok(grant),
        }
    }

    pub fn expires_at(&self) -> Option<u64> {
        match self {
            Self::Open => None,
            Self::Signed { expires_at, .. } => Some(*expires_at),
        }
    }

    pub(super) fn covers(&self, task: &Value) -> bool {
        match self {
            Self::Open => true,
            Self::Signed { task_digest, .. } => *task_digest == digest(task),
        }
    }

    /// The grant for another task, which ends when this one does.
    pub(super) fn passed_to(self, task: &Value) -> Self {
        match self {
            Self::Open => Self::Open,
            Self::Signed { signer, expires_at, .. } => Self::Signed { signer, expires_at, task_digest: digest(task) },
        }
    }
}

impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Signed { signer, expires_at, task_digest } = self else { return f.write_str("open") };
        let terms = format!("{expires_at}.{task_digest}");
        write!(f, "{terms}.{}", URL_SAFE_NO_PAD.encode(signer.mac(&terms).finalize().into_bytes()))
    }
}

fn now() -> u64 {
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
