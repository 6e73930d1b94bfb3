//! What running a program may cost, in the meter's units. benches/http has the same requests by the clock.

use serde_json::{Value, json};
use tasksmith::api::{Call, Caller, Context, ErrorCode, endpoint};
use tasksmith::budget::{Budget, Cancel, meter};
use tasksmith::models::Models;

use crate::common::api::{call, merged};
use crate::common::costly::{costly_programs, requests_that_run, small_farms};

/// About 4 ms and 11 ms.
const MOST_BEFORE_THE_QUEUE: u64 = 400_000;
const MOST_AFTER_THE_END: u64 = 1_100_000;

fn metered<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let before = meter::reading();
    (work(), meter::reading() - before)
}

fn case(name: &str) -> Value {
    let path = format!("{}/tests/fixtures/cases/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str::<Value>(&std::fs::read_to_string(path).unwrap()).unwrap()["request"].take()
}

/// Gives whether the request had to queue.
fn assert_bounded(path: &str, request: &Value, models: &mut Models) -> bool {
    let (call, units) = metered(|| endpoint(path).accept(request.to_string().as_bytes(), Caller::default()));
    assert!(units < MOST_BEFORE_THE_QUEUE, "{path}: {units} units before the queue");
    let Ok(Call::Search { mut series, .. }) = call else { return false };
    let left = Cancel::default();
    left.raise();
    let (_, units) = metered(|| series.advance(&mut Context::new(models, Budget::new(None, left))));
    assert!(units < MOST_AFTER_THE_END, "{path}: {units} units after its client left");
    true
}

#[test]
fn every_instruction_is_paid_for_though_it_is_no_step() {
    let least_units = [9990 * 247, 4990 * 240, 9840, 9900];
    for ((name, code), least) in costly_programs().into_iter().zip(least_units) {
        let request = json!({"task": small_farms(1), "code": code, "deadline_ms": 30_000});
        let (reply, units) = metered(|| call("/run", &request).unwrap());
        assert!(reply["solved"] == true && units > least, "{name}: {units} units, {}", reply["message"]);
    }
}

#[test]
fn no_program_runs_long_before_the_queue_or_after_its_client_has_left() {
    let models = &mut Models::embedded().unwrap();
    assert!(assert_bounded("/run", &case("cost-run-outside-queue"), models));
    assert!(assert_bounded("/check", &case("cost-check-ignores-deadline"), models));
    for (_, code) in costly_programs() {
        for (path, request) in [4, 256].iter().flat_map(|&grids| requests_that_run(&small_farms(grids), &code)) {
            assert_bounded(path, &request, models);
        }
    }
}

#[test]
fn a_request_that_is_cut_off_blames_its_deadline() {
    for (path, name) in [("/run", "cost-run-outside-queue"), ("/check", "cost-check-ignores-deadline")] {
        let error = call(path, &merged(case(name), json!({"deadline_ms": 1}))).unwrap_err();
        assert!(error.code == ErrorCode::LimitExceeded && error.detail.contains("deadline_ms"), "{error}");
    }
}
