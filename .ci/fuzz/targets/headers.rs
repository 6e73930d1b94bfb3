//! The headers that the service reads itself: a link's grant and `Accept-Language`. No text may pass as a grant.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tasksmith::api::link::{Grant, Signer};
use tasksmith::messages::Language;

fuzz_target!(|text: &str| {
    assert!(Grant::verify(text, &[Signer::new("a secret that signed none of the seeds")]).is_err());
    Language::accepted(text);
});
