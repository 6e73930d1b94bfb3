//! The headers that the service reads itself: a link's grant and `Accept-Language`. No text may pass as a grant.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use tasksmith::api::link::{Grant, Keyring, Signer};
use tasksmith::messages::Language;

static SIGNER: LazyLock<[Signer; 1]> = LazyLock::new(|| [Signer::new("a secret that signed none of the seeds")]);

fuzz_target!(|text: &str| {
    assert!(Grant::verify(text, Keyring::new(&*SIGNER, 0)).is_err());
    Language::accepted(text);
});
