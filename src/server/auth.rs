//! Who is calling: the holder of an API key, or a student with a link's grant.

use std::fs;

use anyhow::{Context, bail, ensure};
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::Settings;
use crate::api::link::{Grant, Keyring, Signer};
use crate::api::{Error, ErrorCode, Result};

pub struct Keys {
    /// Digests are compared in place of keys, so that timing does not tell a key's length either.
    digests: Vec<[u8; 32]>,
    /// One for each link secret, and then one for each key.
    signers: &'static [Signer],
}

pub enum Access {
    /// Every call, and the making of links with the keyring. `key` is the key's place in the list.
    Full {
        key: usize,
        keyring: Keyring,
    },
    Student(Grant),
}

/// Those who take turns in the queue. On a service with no keys there is one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Key(usize),
    /// The students' programs that a key sends. They may be endless, and must not hold up the key's other calls.
    ProgramsOfKey(usize),
    /// A link is known by its expiry, which the grants of its simpler tasks inherit. So they add no turns.
    Link(Option<u64>),
}

impl Access {
    pub fn party(&self) -> Party {
        match self {
            Self::Full { key, .. } => Party::Key(*key),
            Self::Student(grant) => Party::Link(grant.expires_at()),
        }
    }
}

impl Keys {
    /// Refuses settings that would leave the service open by accident.
    pub fn from_settings(settings: &Settings) -> anyhow::Result<Self> {
        let mut keys = Vec::new();
        if let Some(path) = &settings.api_keys_file {
            let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
            let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim_start().starts_with('#'));
            keys.extend(read_keys(lines).with_context(|| format!("--api-keys-file {}", path.display()))?);
        }
        keys.extend(read_list(&settings.api_keys).context("TASKSMITH_API_KEYS")?);
        match (keys.is_empty(), settings.no_auth) {
            (false, true) => bail!("both API keys and --no-auth are set; choose one"),
            (true, false) if !settings.is_on_loopback() => bail!(
                "{} can be reached from other machines; set --api-keys-file or TASKSMITH_API_KEYS, or pass --no-auth",
                settings.bind
            ),
            _ => {}
        }
        let link_secrets = read_list(&settings.link_secrets).context("TASKSMITH_LINK_SECRETS")?;
        Ok(Self {
            digests: keys.iter().map(|key| digest(key)).collect(),
            signers: Vec::leak(link_secrets.iter().chain(&keys).map(|secret| Signer::new(secret)).collect()),
        })
    }

    pub fn are_required(&self) -> bool {
        !self.digests.is_empty()
    }

    pub fn access(&self, headers: &HeaderMap) -> Result<Access> {
        match credentials(headers, "grant") {
            Some(grant) => Grant::verify(grant, Keyring::new(self.signers, 0)).map(Access::Student),
            None => self.check_key(headers),
        }
    }

    /// Without a link secret the caller's links are signed with their key, so they end with it.
    pub fn check_key(&self, headers: &HeaderMap) -> Result<Access> {
        if !self.are_required() {
            return Ok(Access::Full { key: 0, keyring: Keyring::new(self.signers, 0) });
        }
        let refusal = |detail| Error::new(ErrorCode::Unauthorized, detail);
        let sent = credentials(headers, "bearer").map(digest);
        let sent = sent.ok_or_else(|| refusal("an API key is required; send `Authorization: Bearer KEY`"))?;
        let index = self.digests.iter().position(|key| key.ct_eq(&sent).into());
        let index = index.ok_or_else(|| refusal("the API key is not known; ask the operator for a current one"))?;
        let has_link_secret = self.signers.len() > self.digests.len();
        Ok(Access::Full { key: index, keyring: Keyring::new(self.signers, if has_link_secret { 0 } else { index }) })
    }
}

fn credentials<'a>(headers: &'a HeaderMap, wanted_scheme: &str) -> Option<&'a str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case(wanted_scheme).then(|| token.trim())
}

fn read_list(list: &Option<String>) -> anyhow::Result<Vec<String>> {
    list.as_ref().map_or(Ok(Vec::new()), |list| read_keys(list.split([',', '\n'])))
}

fn read_keys<'a>(entries: impl Iterator<Item = &'a str>) -> anyhow::Result<Vec<String>> {
    let keys: Vec<_> = entries.map(str::trim).filter(|key| !key.is_empty()).map(str::to_owned).collect();
    ensure!(!keys.is_empty(), "it holds no key; make one with `openssl rand -hex 32`");
    if let Some(index) = keys.iter().position(|key| !key.bytes().all(|byte| byte.is_ascii_graphic() && byte != b',')) {
        bail!("key {} has a space, a comma or a character outside ASCII; put one key on each line", index + 1);
    }
    Ok(keys)
}

fn digest(key: &str) -> [u8; 32] {
    Sha256::digest(key).into()
}
