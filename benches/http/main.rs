//! Latency and load through HTTP, against the real binary on loopback. docs/benchmarks.md has the method and the figures.
//!
//! `cargo bench --profile fastest --bench http` runs every scenario; add `-- overload soak` for some.
//! It exits with 1 if a target is missed. It reads /proc, so it needs Linux.

#[path = "../../tests/common/mod.rs"]
mod common;

mod costliest;
mod floods;
mod large;
mod latency;
mod load;
mod measure;
mod programs;
mod workload;

use std::process::ExitCode;

use measure::Report;

type Scenario = fn(&mut Report);

const SCENARIOS: [(&str, Scenario); 14] = [
    ("latency", latency::every_endpoint),
    ("lessons", latency::lessons),
    ("reference", latency::reference_data),
    ("startup", load::startup),
    ("scaling", load::scaling),
    ("classroom", load::classroom),
    ("batch", load::beside_a_batch),
    ("hangups", load::hangups),
    ("overload", load::overload),
    ("costliest", costliest::costliest),
    ("programs", programs::costliest_programs),
    ("link", programs::flooded_link),
    ("floods", floods::floods),
    ("soak", load::soak),
];

fn main() -> ExitCode {
    let (flags, wanted): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    // `cargo test --all-targets` starts this too, without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let names = SCENARIOS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no scenario {unknown}; choose from {}", names.join(", "));
        return ExitCode::FAILURE;
    }
    let mut report = Report::default();
    for (name, scenario) in SCENARIOS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            scenario(&mut report);
        }
    }
    println!("\n{} targets missed", report.missed);
    if report.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
