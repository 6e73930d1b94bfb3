//! The three engines against the clock: the time to a proved task, and the score reached over time.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use plotters::prelude::*;

use super::requests::Case;
use super::statistics::{geometric_mean, mean, median, milliseconds_since};
use crate::budget::Budget;
use crate::generate::search::Search;
use crate::generate::{Engine, Guide, Spec};

/// A run that has no task by now counts as taking this long, which flatters the slower engine.
const TIME_ALLOWED: Duration = Duration::from_millis(500);
const PLOTTED_MILLISECONDS: [f64; 9] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];

/// The milliseconds to a proved task that scores at least `least_score`, and its score, or 0 for none.
fn run(spec: &Spec, least_score: f64, seed: u64, allowed: Duration, guide: &mut dyn Guide) -> (f64, f64) {
    let started = Instant::now();
    let mut search = Search::new(spec, seed);
    search.least_score = least_score;
    let result = search.run(guide, &mut Budget::lasting(allowed)).result;
    (milliseconds_since(started), result.map_or(0.0, |exercise| exercise.assessment.score))
}

fn spec_for(case: &Case, engine: Engine) -> Result<Spec> {
    let mut spec = case.request.read()?;
    spec.engine = engine;
    Ok(spec)
}

/// The score to reach is set for each request by whichever baseline's default reply scores more, so that the
/// trained models do not pick their own finishing line.
pub fn report(cases: &[Case], seeds: Range<u64>, guide: &mut dyn Guide) -> Result<()> {
    let mut rows = Vec::new();
    for case in cases {
        let specs = Engine::ALL.map(|engine| spec_for(case, engine)).into_iter().collect::<Result<Vec<_>>>()?;
        let mut runs_to = |least_score: f64, offset: u64| -> Vec<Vec<(f64, f64)>> {
            let runs =
                |spec| seeds.clone().map(|seed| run(spec, least_score, seed + offset, TIME_ALLOWED, guide)).collect();
            specs.iter().map(runs).collect()
        };
        let default = runs_to(0.0, 0);
        let baseline_score = default[1..].iter().map(|runs| median(runs.iter().map(|run| run.1))).fold(0.0, f64::max);
        rows.push([default, runs_to(baseline_score, seeds.end)]);
    }
    println!(
        "| Engine | Proved in time | Mean score | ms to a proved task | ms to the baselines' score |\n|---|--:|--:|--:|--:|"
    );
    let time = |runs: &[(f64, f64)]| median(runs.iter().map(|run| run.0));
    for engine in Engine::ALL.map(|engine| engine as usize) {
        let scores = || rows.iter().flat_map(|row| &row[0][engine]).map(|run| run.1);
        println!(
            "| {} | {:.1}% | {:.3} | {:.1} | {:.1} |",
            Engine::ALL[engine].name(),
            100.0 * mean(scores().map(|score| f64::from(score > 0.0))),
            mean(scores().filter(|&score| score > 0.0)),
            geometric_mean(rows.iter().map(|row| time(&row[0][engine]))),
            geometric_mean(rows.iter().map(|row| time(&row[1][engine]))),
        );
    }
    let lead = geometric_mean(rows.iter().map(|[_, runs]| time(&runs[1]).min(time(&runs[2])) / time(&runs[0])));
    println!("\nneural reaches the same score {lead:.1} times as fast as the faster baseline of each request.\n");
    Ok(())
}

/// Each engine is asked again and again for a better task. A request with none yet counts as 0.
pub fn plot(cases: &[Case], seeds: Range<u64>, guide: &mut dyn Guide, path: &Path) -> Result<()> {
    let [first, .., last] = PLOTTED_MILLISECONDS;
    let canvas = SVGBackend::new(path, (720, 420)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(56)
        .build_cartesian_2d((first..last).log_scale().with_key_points(PLOTTED_MILLISECONDS.to_vec()), 0.0..1.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_label_formatter(&f64::to_string)
        .label_style(("sans-serif", 16))
        .x_desc("milliseconds")
        .y_desc("mean score of the best proved task")
        .draw()?;
    for (engine, colour) in
        Engine::ALL.into_iter().zip([RGBColor(0, 114, 178), RGBColor(213, 94, 0), RGBColor(0, 158, 115)])
    {
        let mut histories = Vec::new();
        for (case, seed) in itertools::iproduct!(cases, seeds.clone()) {
            let spec = spec_for(case, engine)?;
            let mut history = vec![(0.0, 0.0)];
            while let Some(&(elapsed, best)) = history.last().filter(|(elapsed, best)| *elapsed < last && *best < 1.0) {
                let allowed = Duration::from_secs_f64((last - elapsed) / 1000.0);
                let (time, score) = run(&spec, best + 0.005, seed << 16 | history.len() as u64, allowed, guide);
                history.push((elapsed + time, score.max(best)));
            }
            histories.push(history);
        }
        let best_by = |history: &Vec<(f64, f64)>, time| {
            history.iter().rfind(|(elapsed, _)| *elapsed <= time).map_or(0.0, |point| point.1)
        };
        let points =
            PLOTTED_MILLISECONDS.map(|time| (time, mean(histories.iter().map(|history| best_by(history, time)))));
        let style = colour.stroke_width(3);
        chart
            .draw_series(LineSeries::new(points, style))?
            .label(engine.name())
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .label_font(("sans-serif", 16))
        .background_style(WHITE)
        .draw()?;
    Ok(canvas.present()?)
}
