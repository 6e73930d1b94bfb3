//! Symbolic execution against the plain interpreter.

use rand::{RngExt, SeedableRng};
use tasksmith::blocks::flaws::flaws;
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Domain, Outcome, Program, Task};
use tasksmith::generate::code::sampler::draw_at_random;
use tasksmith::generate::code::sketch::{spell, tokens_of};
use tasksmith::generate::puzzle::episode::Episode;
use tasksmith::generate::puzzle::solution::Solution;
use tasksmith::generate::puzzle::stage::{Leeway, Stage};
use tasksmith::generate::{Random, Spec, Wishes};
use tasksmith::train::curriculum::structures;

#[test]
fn a_rollout_foresees_the_run_the_quality_and_the_flaws() {
    let random = &mut Random::seed_from_u64(2);
    let mut finds = 0;
    for (domain, structure) in
        Domain::ALL.into_iter().flat_map(|domain| structures(domain).map(move |structure| (domain, structure)))
    {
        let [rows, cols] = [(); 2].map(|()| Some(random.random_range(3..=32)));
        let Ok(spec) = Spec::new(domain, structure, Wishes { rows, cols, allow_shortcuts: true, ..Wishes::default() })
        else {
            continue;
        };
        let stage = Stage::new(&spec);
        let mut episode = Episode::new(&stage, stage.draw_starts(Leeway::default(), false, random));
        for round in 0..100 {
            let program: Program = draw_at_random(&spec, random).unwrap();
            assert!(program.malformation().is_none() && spec.blocks.contains(&program.blocks()), "{program}");
            assert_eq!(spell(spec.sketch.program(), &tokens_of(&program)), program);
            let solution = Solution::new(program, false).unwrap();
            let leeway = Leeway { tries_flaws: domain == Domain::Karel && round % 2 == 0, ..Leeway::default() };
            episode.restart(stage.draw_starts(leeway, false, random), &solution, &stage);
            episode.finish_at_random(&solution, &stage, random);
            let Some(find) = episode.find() else { continue };
            let grids = episode.grids(&find.script, &solution, &stage, |spare| spare / 2);
            let task = Task::new(domain, grids, spec.toolbox.clone()).unwrap();
            let routes = Route::on_each_grid(&solution.code, &task);
            let case = format!("{}\n{:?}", solution.program, task.grids[0].start_rows(domain));
            assert!(routes.iter().all(|route| route.outcome == Outcome::Solved), "{case}");
            assert!((0..solution.code.blocks()).all(|block| routes.iter().any(|route| route.ran[block])), "{case}");
            let quality: f64 = routes.iter().map(|route| route.counters.quality(stage.side)).sum();
            assert!((f64::from(find.score) - (1.0 + quality / routes.len() as f64) / 2.0).abs() < 1e-5, "{case}");
            let found = flaws(&task, &solution.program, &routes, None);
            // Side cells that tests opened can join into a shortcut, which only the final check sees.
            let foreseen = |flaw: &_| find.flaws.contains(*flaw) || *flaw == tasksmith::blocks::Flaw::Detour;
            assert!(found.iter().all(foreseen) && found.len() >= find.flaws.count(), "{found:?} {case}");
            finds += 1;
        }
    }
    assert!(finds > 3000, "{finds}");
}
