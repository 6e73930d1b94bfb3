//! The costliest legal requests that we know for each endpoint: at their limit, and at a tenth of it.

use serde_json::{Value, json};
use tasksmith::api::ENDPOINTS;

use crate::common::api::merged;
use crate::large::{RAYS, crowded_karel, long_lists, open_mazes, sunburst};
use crate::measure::{Report, megabytes, rounded, threads_milliseconds, timed, with_workers};
use crate::workload::opening;

/// The default deadline, and the time for a search to notice it and reply.
const LONGEST_MS: f64 = 2050.0;
const LONGEST_OUTSIDE_THE_QUEUE_MS: f64 = 50.0;

struct Case {
    path: &'static str,
    /// What `n` counts.
    input: &'static str,
    largest: usize,
    request: fn(usize) -> Value,
}

const fn case(path: &'static str, input: &'static str, largest: usize, request: fn(usize) -> Value) -> Case {
    Case { path, input, largest, request }
}

/// Near the step limit, and never a loop that the interpreter could see to be endless.
const LONG_RUN: &str = "Repeat(3300) { putMarker pickMarker }";

const CASES: &[Case] = &[
    case("/synthesize", "excluded fingerprints", 50_000, |n| {
        merged(hard_specification(), json!({"exclude": Vec::from_iter((0..n).map(|index| format!("{index:016x}")))}))
    }),
    case("/synthesize", "puzzle rollouts", 1_000_000, |n| {
        merged(hard_specification(), json!({"engine": "mcts", "code_rollouts": 100_000, "puzzle_rollouts": n}))
    }),
    case(
        "/synthesize",
        "lists, least weight",
        40,
        |n| json!({"domain": "lists", "min_weight": n, "max_weight": 40, "seed": 0}),
    ),
    case(
        "/synthesize/batch",
        "Karel tasks, 32×32",
        100,
        |n| json!({"domain": "karel", "sketch": "While{If}", "rows": 32, "cols": 32, "count": n, "seed": 0}),
    ),
    case("/run", "Karel grids, 40×40, 9,900 steps", 250, |n| json!({"task": crowded_karel(n, 40), "code": LONG_RUN})),
    case(
        "/run",
        "nodes of an `ast`",
        80_000,
        |n| json!({"task": open_mazes(1, 8), "code": vec![json!({"type": "A"}); n]}),
    ),
    case(
        "/run",
        "bytes of broken Python",
        32_000,
        |n| json!({"task": crowded_karel(1, 4), "code": {"python": "(if [x: ".repeat(n / 8)}}),
    ),
    case(
        "/run",
        "bytes of broken JavaScript",
        32_000,
        |n| json!({"task": crowded_karel(1, 4), "code": {"javascript": "({a:<`/ ".repeat(n / 8)}}),
    ),
    case(
        "/run",
        "lists, examples of 1,000",
        60,
        |n| json!({"task": long_lists(n), "code": "Sum(Map(lambda u1: Sum(Map(lambda u2: Add(u1, u2), x)), x))"}),
    ),
    case("/export", "SVG, Karel grids, 40×40", 40, |n| json!({"task": crowded_karel(n, 40), "format": "svg"})),
    case(
        "/export",
        "Stanford, Karel grids, 40×40",
        40,
        |n| json!({"task": crowded_karel(n, 40), "format": "stanford-karel"}),
    ),
    case("/export", "lists, examples of 1,000", 60, |n| json!({"task": long_lists(n), "format": "pytest"})),
    case("/export/formats", "Karel grids, 40×40", 40, |n| json!({"task": crowded_karel(n, 40)})),
    case("/import", "XML attributes", 90_000, |n| {
        let attributes: String = (0..n).map(|index| format!(" a{index}=''")).collect();
        import("code-org", "level.level", &format!("<Maze{attributes}/>"))
    }),
    case("/import", "lines of a Stanford world", 50_000, |n| {
        import(
            "stanford-karel",
            "start.w",
            &format!("Dimension: (50, 50)\nKarel: (1, 1); east\n{}", "Beeper: (1, 1); 0\n".repeat(n)),
        )
    }),
    case("/check", "mazes, 50×50", 250, |n| json!({"task": open_mazes(n, 50), "code": FOLLOW_THE_WALL})),
    case("/check", "lists, examples of 1,000", 60, |n| json!({"task": long_lists(n), "code": HEAVY_LIST_CODE})),
    case(
        "/solve",
        "mazes, 50×50, plain actions",
        250,
        |n| json!({"task": merged(open_mazes(n, 50), json!({"allowed_blocks": ["move", "turnLeft", "turnRight"]}))}),
    ),
    case("/solve", "Karel grids, 40×40, to be cleared", 250, |n| json!({"task": karel_to_clear(n)})),
    case("/solve", "lists, examples of 1,000", 60, |n| json!({"task": long_lists(n)})),
    case(
        "/hint",
        "wrong blocks, 25 mazes of 50×50",
        250,
        |n| json!({"task": open_mazes(25, 50), "attempt": "If(pathLeft) { turnLeft } ".repeat(n / 2)}),
    ),
    case("/hint", "Karel grids, 40×40, 9,900 steps", 250, |n| json!({"task": karel_to_clear(n), "attempt": LONG_RUN})),
    case(
        "/quiz",
        "mazes, 50×50",
        250,
        |n| json!({"task": open_mazes(n, 50), "solution": FOLLOW_THE_WALL, "kind": "predict", "seed": 0}),
    ),
    case(
        "/simplify",
        "mazes, 50×50",
        250,
        |n| json!({"task": open_mazes(n, 50), "attempt": "Repeat(3000) { turnLeft turnRight }", "seed": 0}),
    ),
    case(
        "/progression",
        "mazes, 50×50",
        250,
        |n| json!({"task": open_mazes(n, 50), "solution": FOLLOW_THE_WALL, "steps": 7, "seed": 0}),
    ),
    case("/progression", "lists, examples of 1,000", 60, |n| json!({"task": long_lists(n), "seed": 0})),
    case("/run", "lines through one point", 5000, |n| json!({"task": sunburst(n), "code": RAYS})),
    case("/check", "the same lines", 5000, |n| json!({"task": sunburst(n), "code": RAYS})),
    case("/solve", "the same lines", 5000, |n| json!({"task": sunburst(n)})),
    case("/hint", "the same lines", 5000, |n| json!({"task": sunburst(n), "attempt": "forward(60)", "solution": RAYS})),
    case("/quiz", "the same lines", 5000, |n| json!({"task": sunburst(n), "solution": RAYS, "kind": "predict"})),
    case("/simplify", "the same lines", 5000, |n| json!({"task": sunburst(n), "solution": RAYS, "seed": 0})),
    case("/export", "Artist, the same lines", 5000, |n| json!({"task": sunburst(n), "format": "code-org"})),
    case("/link", "lists, examples of 1,000", 60, |n| json!({"task": long_lists(n)})),
    case("/link", "items, each with five 40×40 grids", 50, |n| json!({"items": large_items(n)})),
    case("/link/open", "the same items", 50, |n| opening(&with_workers(1), &json!({"items": large_items(n)}))),
    case("/link/answer", "characters", 1_000_000, |n| json!({"sealed_key": "A".repeat(n), "choice": 0})),
    case("/link/receipt", "characters", 1_000_000, |n| json!({"receipt": "A".repeat(n)})),
    case(
        "/lesson",
        "hard mazes of few ideas",
        50,
        |n| json!({"concept": "if", "domain": "maze", "level": "hard", "count": n, "seed": 0}),
    ),
    case("/project", "the seed, of a hard one", 10, |n| json!({"level": "hard", "seed": n})),
    case("/practice", "records", 2000, |n| {
        let record = |index| json!({"concept": "if", "outcome": "failed", "misconception": "guessing", "idea": format!("{index:016x}")});
        json!({"history": Vec::from_iter((0..n).map(record)), "from": "if", "seed": 0})
    }),
];

fn large_items(count: usize) -> Vec<Value> {
    vec![json!({"kind": "write", "made": {"task": crowded_karel(5, 40)}}); count]
}

const FOLLOW_THE_WALL: &str = "RepeatUntil(goal) { If(pathAhead) { move } Else { turnRight } }";
const HEAVY_LIST_CODE: &str = "Sum(Map(lambda u1: Multiply(u1, Square(u1)), Scanl1(lambda u1, u2: Max(u1, u2), x)))";

fn hard_specification() -> Value {
    json!({"domain": "maze", "sketch": "RepeatUntil{IfElse;Repeat{If}}", "rows": 32, "cols": 32, "seed": 0})
}

fn import(format: &str, name: &str, content: &str) -> Value {
    json!({"format": format, "files": [{"name": name, "content": content}]})
}

fn karel_to_clear(count: usize) -> Value {
    serde_json::from_str(&crowded_karel(count, 40).to_string().replace("^9", "^.")).unwrap()
}

struct Cost {
    outcome: String,
    milliseconds: f64,
    outside_ms: f64,
    megabytes: f64,
}

fn cost(path: &str, request: &Value) -> Cost {
    let service = with_workers(2);
    service.get("/healthz");
    let idle_ms = threads_milliseconds(&service, "network");
    let (reply, milliseconds) = timed(&service, path, request);
    let outcome =
        if reply.status == 200 { "200".to_owned() } else { reply.json()["code"].to_string().replace('"', "`") };
    assert!(reply.status != 413 && reply.status < 500, "{path}: {outcome}");
    let outside_ms = threads_milliseconds(&service, "network") - idle_ms;
    Cost { outcome, milliseconds, outside_ms, megabytes: megabytes(&service, "VmHWM") }
}

pub fn costliest(report: &mut Report) {
    let left_out = ENDPOINTS.iter().filter(|endpoint| CASES.iter().all(|case| case.path != endpoint.path));
    report.at_most("endpoints with no case", left_out.count() as f64, 0.0);
    println!(
        "\n| Endpoint | Input | Sizes | ms | CPU outside the queue, ms | Peak MB | Replies |\n|---|---|---|---|---|---|---|"
    );
    let mut all = Vec::new();
    for Case { path, input, largest, request } in CASES {
        let costs = [largest / 10, *largest].map(|size| cost(path, &request(size)));
        let both = |figure: fn(&Cost) -> f64| costs.each_ref().map(figure).map(rounded).join(", ");
        println!(
            "| `{path}` | {input} | {}, {largest} | {} | {} | {} | {}, {} |",
            largest / 10,
            both(|cost| cost.milliseconds),
            both(|cost| cost.outside_ms),
            both(|cost| cost.megabytes),
            costs[0].outcome,
            costs[1].outcome,
        );
        all.extend(costs);
    }
    println!();
    let most = |figure: fn(&Cost) -> f64| all.iter().map(figure).fold(0.0, f64::max);
    report.at_most("the longest, ms", most(|cost| cost.milliseconds), LONGEST_MS);
    report.at_most("the longest outside the queue, ms", most(|cost| cost.outside_ms), LONGEST_OUTSIDE_THE_QUEUE_MS);
    report.note("the largest, MB", most(|cost| cost.megabytes));
}
