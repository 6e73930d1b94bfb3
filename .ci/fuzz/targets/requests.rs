//! JSON bodies, with their grids, layouts, asts and examples. The input is a path, a space and a body.
//! A search gets a little work, which is enough to take it past its validation and through its first steps.
#![no_main]

use std::cell::RefCell;

use libfuzzer_sys::fuzz_target;
use tasksmith::api::link::{Grant, Keyring};
use tasksmith::api::{Call, Caller, Context, ENDPOINTS};
use tasksmith::budget::Budget;
use tasksmith::messages::Language;
use tasksmith::models::Models;

const WORK_UNITS: u64 = 20_000;

thread_local! {
    static MODELS: RefCell<Models> = RefCell::new(Models::embedded().unwrap());
}

fuzz_target!(|input: &[u8]| {
    let mut bodies = ENDPOINTS
        .iter()
        .filter_map(|endpoint| Some((endpoint, input.strip_prefix(endpoint.path.as_bytes())?.strip_prefix(b" ")?)));
    let Some((endpoint, body)) = bodies.next() else { return };
    let call = Grant::verify("open", Keyring::default()).unwrap().accept(endpoint, body, Language::default());
    let Ok(Call::Search { series: mut job, .. }) = call.or_else(|_| endpoint.accept(body, Caller::default())) else {
        return;
    };
    let progress = MODELS.with_borrow_mut(|models| {
        Budget::unlimited().capped(WORK_UNITS, |budget| {
            job.advance(&mut Context::new(models, std::mem::replace(budget, Budget::unlimited())))
        })
    });
    if progress.is_ok() {
        job.finish().ok();
    }
});
