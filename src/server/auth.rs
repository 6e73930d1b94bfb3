//! API keys, sent as bearer tokens.

use std::fs;

use anyhow::{Context, bail, ensure};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use super::Settings;
use crate::api::{Error, ErrorCode, Result};

/// Digests are compared in place of keys, so that timing does not tell a key's length either.
pub struct Keys(Vec<[u8; 32]>);

impl Keys {
    /// Refuses settings that would leave the service open by accident.
    pub fn from_settings(settings: &Settings) -> anyhow::Result<Self> {
        let mut digests = Vec::new();
        if let Some(path) = &settings.api_keys_file {
            let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
            let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim_start().starts_with('#'));
            digests.extend(digests_of(lines).with_context(|| format!("--api-keys-file {}", path.display()))?);
        }
        if let Some(list) = &settings.api_keys {
            digests.extend(digests_of(list.split([',', '\n'])).context("TASKSMITH_API_KEYS")?);
        }
        match (digests.is_empty(), settings.no_auth) {
            (false, true) => bail!("both API keys and --no-auth are set; choose one"),
            (true, false) if !settings.bind.ip().to_canonical().is_loopback() => bail!(
                "{} can be reached from other machines; set --api-keys-file or TASKSMITH_API_KEYS, or pass --no-auth",
                settings.bind
            ),
            _ => Ok(Self(digests)),
        }
    }

    pub fn are_required(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn check(&self, headers: &HeaderMap) -> Result<()> {
        if !self.are_required() {
            return Ok(());
        }
        let credentials = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let Some((_, token)) = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
            return Err(Error::new(
                ErrorCode::Unauthorized,
                "an API key is required; send `Authorization: Bearer KEY`",
            ));
        };
        let sent = digest(token.trim());
        if self.0.iter().fold(Choice::from(0), |found, key| found | key.ct_eq(&sent)).into() {
            return Ok(());
        }
        Err(Error::new(ErrorCode::Unauthorized, "the API key is not known; ask the operator for a current one"))
    }
}

fn digests_of<'a>(entries: impl Iterator<Item = &'a str>) -> anyhow::Result<Vec<[u8; 32]>> {
    let keys: Vec<_> = entries.map(str::trim).filter(|key| !key.is_empty()).collect();
    ensure!(!keys.is_empty(), "it holds no key; make one with `openssl rand -hex 32`");
    if let Some(index) = keys.iter().position(|key| !key.bytes().all(|byte| byte.is_ascii_graphic() && byte != b',')) {
        bail!("key {} has a space, a comma or a character outside ASCII; put one key on each line", index + 1);
    }
    Ok(keys.into_iter().map(digest).collect())
}

fn digest(key: &str) -> [u8; 32] {
    Sha256::digest(key).into()
}
