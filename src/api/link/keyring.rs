//! Signing and sealing. What is sealed can travel through a student's browser, which can neither read nor change it.

use std::io::{Read, Write};

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use chacha20poly1305::ChaCha20Poly1305;
use chacha20poly1305::aead::Aead;
use flate2::{Compress, Compression, Decompress};
use hmac::{Hmac, KeyInit, Mac};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::Sha256;

use crate::api::MAX_BODY_BYTES;
use crate::api::endpoint::to_json;

/// A secret this long is taken to be random, as the docs make it.
const UNGUESSABLE_LENGTH: usize = 32;
const ROUNDS_FOR_A_SHORT_SECRET: u32 = 200_000;
const NONCE_BYTES: usize = 12;
/// What is sealed came in one request, and at most repeats some parts of it.
const MOST_UNSEALED_BYTES: u64 = 4 * MAX_BODY_BYTES as u64;

/// Compression starts from these words, which takes about a third off a link. Stored links need them just as they are.
const COMMON_WORDS: &str = concat!(
    r##""why":[{"message":"","message_id":"quiz-","message_args":{"block":0,"grid":0,"outcome":"solved","row":0,"col":0,"##,
    r##""facing":"east"}}],"answer":0},"question":{"text":"","code":"","choices":[""],"pieces":[""],"starter":"def solve(x):\n"##,
    r##"","parameters":["x"],"examples":[{"inputs":{"x":[]},"output":0}],"hidden_examples":[{"domain":"lists","##,
    r##""work":{"task":{"kind":"write","task":{"domain":"maze","statement":"Get to the goal with at most blocks. "##,
    r##"One program must work on every grid.","grids":[{"start":["# # # # # # # #",". . . . . . . ."],"end":["> . 1"]}],"##,
    r##""must_match":["markers","position"],"allowed_blocks":["move","turnLeft","turnRight","pickMarker","putMarker","##,
    r##""Repeat","RepeatUntil","While","If","IfElse","Define"],"allowed_conditions":["pathAhead","no-pathAhead","pathLeft","##,
    r##""pathRight","markerPresent","no-markerPresent"],"max_blocks":4,"max_repeat":10,"block_limits":{"While":1},"##,
    r##""empty_bodies":false},"secrets":{"solution":"While(pathAhead) {\n  move\n}","hidden_grids":[{"start":[""##,
    r##"collector","farmer","bee","harvester","turtle","easy","hard","function","counter","while","if_else","##,
    r##"{"practice":{"from":"sequence","to":"nested_loop"}},"language":"es"}{"hints":2,"expires_at":18,"##,
    r##""work":{"lesson":{"concept":"loop","count":10,"domain":"karel","level":"medium","seed":"##,
);

/// A kind of sealed thing. Each has a key of its own, so that none can pass for another.
pub(super) trait Sealed: Serialize + DeserializeOwned {
    const KIND: &str;
}

/// Every replica derives the same one from the same secret.
#[derive(Clone, Copy)]
pub struct Signer([u8; 32]);

impl Signer {
    /// For a service with no secret. What it seals is hidden from a curious student, and not from a determined one.
    const PUBLIC: Self = Self([0; 32]);

    /// A student could test guesses at the secret against a grant, so each guess at a short one is made costly.
    pub fn new(secret: &str) -> Self {
        let rounds = if secret.len() < UNGUESSABLE_LENGTH { ROUNDS_FOR_A_SHORT_SECRET } else { 1 };
        Self(pbkdf2::pbkdf2_hmac_array::<Sha256, 32>(secret.as_bytes(), b"tasksmith student link", rounds))
    }

    pub(super) fn mac(&self, terms: &str) -> Hmac<Sha256> {
        Hmac::new_from_slice(&self.0).map(|mac: Hmac<Sha256>| mac.chain_update(terms)).expect("HMAC takes any key")
    }

    /// A grant's terms start with a digit, so no signature is ever one of these keys.
    fn cipher<T: Sealed>(&self) -> ChaCha20Poly1305 {
        ChaCha20Poly1305::new(&self.mac(&format!("seal {}", T::KIND)).finalize().into_bytes())
    }
}

/// The signer of what a caller makes, and all those whose work the service accepts.
#[derive(Clone, Copy)]
pub struct Keyring {
    pub(super) own: Signer,
    listed: &'static [Signer],
}

impl Default for Keyring {
    fn default() -> Self {
        Self::new(&[], 0)
    }
}

impl Keyring {
    /// `own` is a place in the list, unless that is empty.
    pub fn new(listed: &'static [Signer], own: usize) -> Self {
        Self { own: if listed.is_empty() { Signer::PUBLIC } else { listed[own] }, listed }
    }

    pub(super) fn has_secret(self) -> bool {
        !self.listed.is_empty()
    }

    /// This ring with each accepted signer as its own.
    pub(super) fn each(self) -> impl Iterator<Item = Self> {
        (0..self.listed.len().max(1)).map(move |own| Self::new(self.listed, own))
    }

    pub(super) fn seal<T: Sealed>(self, value: &T) -> String {
        let mut compress = Compress::new(Compression::default(), false);
        compress.set_dictionary(COMMON_WORDS.as_bytes()).expect("nothing has been compressed yet");
        let mut encoder = flate2::write::ZlibEncoder::new_with_compress(Vec::new(), compress);
        let packed = encoder.write_all(&to_json(value)).and_then(|()| encoder.finish()).expect("it goes to memory");
        let nonce: [u8; NONCE_BYTES] = rand::random();
        let hidden = self.own.cipher::<T>().encrypt(&nonce.into(), &packed[..]).expect("it is far below the limit");
        URL_SAFE_NO_PAD.encode([&nonce[..], &hidden].concat())
    }

    /// Also gives the ring of whoever sealed it, so that what is made from it is revoked with it.
    pub(super) fn unseal<T: Sealed>(self, text: &str) -> Option<(T, Self)> {
        let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
        let (nonce, hidden) = bytes.split_first_chunk::<NONCE_BYTES>()?;
        let (packed, ring) =
            self.each().find_map(|ring| Some((ring.own.cipher::<T>().decrypt(nonce.into(), hidden).ok()?, ring)))?;
        let (mut decompress, mut json) = (Decompress::new(false), Vec::new());
        decompress.set_dictionary(COMMON_WORDS.as_bytes()).ok()?;
        let decoder = flate2::bufread::ZlibDecoder::new_with_decompress(&packed[..], decompress);
        decoder.take(MOST_UNSEALED_BYTES).read_to_end(&mut json).ok()?;
        Some((serde_json::from_slice(&json).ok()?, ring))
    }
}

/// The random start of a sealed text, which no other has. It is only for one that was just sealed or unsealed.
pub(super) fn id_of(sealed: &str) -> String {
    sealed[..NONCE_BYTES / 3 * 4].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Sealed for String {
        const KIND: &str = "text";
    }

    impl Sealed for Option<String> {
        const KIND: &str = "other text";
    }

    #[test]
    fn only_the_same_kind_and_signer_unseal() {
        let listed = Vec::leak(vec![Signer([1; 32]), Signer([2; 32])]);
        let sealed = Keyring::new(listed, 1).seal(&"move".to_owned());
        assert_eq!(Keyring::new(listed, 0).unseal::<String>(&sealed).unwrap().0, "move");
        assert!(Keyring::new(listed, 1).unseal::<Option<String>>(&sealed).is_none());
        assert!(Keyring::new(&listed[..1], 0).unseal::<String>(&sealed).is_none());
        assert!(Keyring::default().unseal::<String>(&sealed).is_none());
        for cut in 0..sealed.len() {
            assert!(Keyring::new(listed, 1).unseal::<String>(&sealed[..cut]).is_none());
        }
    }
}
