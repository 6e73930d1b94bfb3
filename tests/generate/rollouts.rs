//! Symbolic execution against the plain interpreter.

use rand::{RngExt, SeedableRng};
use tasksmith::blocks::flaws::flaws;
use tasksmith::blocks::route::Route;
use tasksmith::blocks::{Domain, Flaw, Outcome, Program, Task};
use tasksmith::budget::Budget;
use tasksmith::generate::propose::sampler::draw_at_random;
use tasksmith::generate::rollout::{Dice, Pass, Plan, Prospect, Stage};
use tasksmith::generate::sketch::spell;
use tasksmith::generate::{Phase, Random, Ranking, Spec, Wishes, Workshop};
use tasksmith::models::Models;
use tasksmith::train::curriculum::structures;
use tasksmith::train::mutation::tokens_of;

#[test]
fn a_rollout_foresees_the_run_the_quality_and_the_flaws_in_every_world() {
    let random = &mut Random::seed_from_u64(2);
    let mut models = Models::embedded().unwrap();
    for domain in Domain::ALL {
        let mut finds = 0;
        let with_function = Program::parse("Define { If }", domain).unwrap();
        for structure in structures(domain).chain(std::iter::repeat_n(with_function, 20)) {
            let [rows, cols] = [(); 2].map(|()| Some(random.random_range(3..=32)));
            let mut wishes = Wishes { rows, cols, ranking: Ranking::Score, ..Wishes::default() };
            if random.random_bool(0.2) {
                wishes.allowed_blocks = Some(domain.known_blocks().collect());
                wishes.allowed_conditions = Some(domain.known_conditions().collect());
            }
            let Ok(spec) = Spec::new(domain, structure, wishes) else { continue };
            let (stage, budget) = (Stage::new(&spec, Phase::FIRST), &mut Budget::unlimited());
            let shop = &mut Workshop::new(random.random(), &mut models.blocks, budget);
            for round in 0..60 {
                let Some(program) = draw_at_random(&spec, random) else { continue };
                assert!(program.malformation().is_none() && spec.blocks.contains(&program.blocks()), "{program}");
                assert!(spec.sketch.admits(&program), "{program}");
                assert_eq!(spell(&spec.sketch.program, &tokens_of(&program)), program);
                let mut prospects = [Prospect::new(Plan::new(program, &spec).unwrap())];
                let tried = Flaw::ALL.into_iter().filter(|_| domain != Domain::Maze && round % 2 == 0).collect();
                let pass = Pass { rollouts: 1, tolerated: spec.unavoidable_flaws(), tried, ..Pass::default() };
                stage.explore(&mut prospects, pass, &mut Dice, shop).unwrap();
                let (plan, Some(find)) = (&prospects[0].plan, prospects[0].finds.first()) else { continue };
                let grids = find.grids.clone();
                let task = Task::new(domain, grids, spec.toolbox.clone()).unwrap();
                let routes = Route::on_each_grid(&plan.code, &task);
                let case = format!("{}\n{:?}", plan.solution, task.grids[0].start_rows(domain));
                assert!(routes.iter().all(|route| route.outcome == Outcome::Solved), "{case}");
                let ran = |block: usize| routes.iter().any(|route| route.ran[block]);
                assert!((0..plan.code.blocks()).all(ran), "{case}");
                let quality: f64 = routes.iter().map(|route| route.counters.quality(stage.side)).sum();
                assert!((find.score() - (1.0 + quality / routes.len() as f64) / 2.0).abs() < 1e-5, "{case}");
                let found = flaws(&task, &plan.solution, &routes, None);
                // Side cells that tests opened can join into a shortcut, which only the final check sees.
                let foreseen = |flaw: &_| find.flaws.contains(*flaw) || *flaw == Flaw::Detour;
                assert!(found.iter().all(foreseen) && found.len() >= find.flaws.count(), "{found:?} {case}");
                finds += 1;
            }
        }
        assert!(finds > 300, "{finds} in {domain:?}");
    }
}
