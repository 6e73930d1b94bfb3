//! An operator's language file. A language that is added lasts for ever, so each file ends in a message that is refused.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tasksmith::messages::Language;

fuzz_target!(|text: &str| {
    assert!(Language::add("fr", &format!("{text}\nno-such-message = text\n")).is_err());
});
