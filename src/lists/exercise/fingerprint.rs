//! Names the question that an exercise asks, whatever its examples, its names and the spelling of its solution.
//!
//! Users store fingerprints, so nothing here may change: neither the inputs that are tried nor how results are hashed.

use xxhash_rust::xxh3::Xxh3;

use crate::lists::interpret::{Interpreter, Value};
use crate::lists::op::Type;
use crate::lists::program::Expr;

/// Lists of one item try each number up to this size, which tells any two such bounds apart.
const LARGEST_SINGLE: i64 = 1024;
const ITEMS_HASHED: usize = 64;
const MIXED_LISTS: i64 = 256;
/// A solution that needs more on a dozen items is hashed as one that fails.
const MAX_STEPS: u64 = 20_000;

/// What a fingerprint costs, in a budget's units.
pub const WORK: u64 = 50_000;

/// A hash of the solution's results on a fixed series of inputs.
pub fn fingerprint(solution: &Expr, types: &[Type]) -> u64 {
    let (mut hasher, mut interpreter, mut state) = (Xxh3::new(), Interpreter::with_limit(MAX_STEPS), 1u64);
    // Knuth's linear congruential generator, written out since a library's may change.
    let mut below = |limit: i64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as i64 % limit
    };
    // Lists get their values first, so that the order of inputs of different types does not matter.
    let mut order: Vec<usize> = (0..types.len()).collect();
    order.sort_by_key(|&input| types[input] != Type::List);
    let mut inputs = vec![Value::Int(0); types.len()];
    for round in -LARGEST_SINGLE..=LARGEST_SINGLE + MIXED_LISTS {
        let (len, reach) = (1 + below(12), [2, 6, 25, 150][below(4) as usize]);
        for (rank, &input) in order.iter().enumerate() {
            let is_single = round <= LARGEST_SINGLE && rank == 0;
            inputs[input] = match types[input] {
                Type::List if is_single => Value::List(vec![round]),
                Type::List => Value::List((0..len).map(|_| below(2 * reach) - reach / 2).collect()),
                _ if is_single => Value::Int(round % 200),
                _ => Value::Int(below(12) - 2),
            };
        }
        let result = match interpreter.run(solution, &inputs) {
            Ok(Value::List(items)) => format!("[{}]", itertools::join(items.iter().take(ITEMS_HASHED), ",")),
            Ok(Value::Int(value)) => value.to_string(),
            Ok(Value::Bool(value)) => value.to_string(),
            Err(_) => "error".into(),
        };
        hasher.update(result.as_bytes());
        hasher.update(b";");
    }
    hasher.digest()
}
