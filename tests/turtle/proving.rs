//! The search for figures, against a plain list of every program that the toolbox admits.

use std::collections::HashMap;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tasksmith::blocks::turtle::Figure;
use tasksmith::blocks::{
    Amount, Block, Bytecode, Counter, Given, GoalRule, Head, Menus, Name, Number, Pen, Program, Setup, Statement,
    Toolbox, Variable,
};
use tasksmith::budget::Budget;
use tasksmith::generate::Random;
use tasksmith::prove::{Proof, Rival, prove, solve};

use crate::{SQUARE, START, call, merged, program, task};

/// Every body of exactly so many blocks, with every count from 0, empty bodies, and a function anywhere.
struct Lister {
    leaves: Vec<Statement>,
    heads: Vec<Head>,
    known: HashMap<usize, Vec<Vec<Statement>>>,
}

impl Lister {
    fn new(toolbox: &Toolbox) -> Self {
        let name = Name::new("f").unwrap();
        // One `For` may stand inside another.
        let most = toolbox.block_limits.get(&Block::For).copied().unwrap_or(2);
        let variables = (0..most).map(Variable::at_depth).filter(|_| toolbox.has(Block::For)).collect_vec();
        let mut leaves = Vec::from_iter(toolbox.given.iter().cloned().map(Statement::Given));
        for pen in toolbox.pens() {
            let numbers = toolbox.menus.for_pen(pen).unwrap().iter().copied().map(Amount::Number);
            let counted = variables.iter().filter(|_| !pen.is_turn()).copied().map(Amount::Variable);
            leaves.extend(numbers.chain(counted).map(|amount| Statement::Draw(pen, amount)));
        }
        leaves.extend(toolbox.has(Block::Define).then_some(Statement::Call(name)));
        let heads = (0..=toolbox.max_repeat.unwrap()).map(|count| Head::Repeat(Some(count)));
        let counters = variables.iter().cartesian_product(toolbox.menus.counters.iter().flatten());
        let heads = heads.chain(counters.map(|(&variable, &own)| Head::For(variable, Some(own))));
        let heads = heads.chain(variables.iter().copied().map(Head::RepeatBy)).chain([Head::Define(name)]);
        Self { leaves, heads: heads.filter(|head| toolbox.has(head.block())).collect(), known: HashMap::new() }
    }

    fn bodies(&mut self, blocks: usize) -> Vec<Vec<Statement>> {
        if let Some(known) = self.known.get(&blocks) {
            return known.clone();
        }
        let mut all = if blocks == 0 { vec![Vec::new()] } else { Vec::new() };
        for first in 1..=blocks {
            let insides = self.bodies(first - 1).into_iter().cartesian_product(self.heads.clone());
            let constructs = insides.map(|(body, head)| Statement::construct(head, body, Vec::new()));
            let firsts = constructs.chain(self.leaves.iter().filter(|_| first == 1).cloned()).collect_vec();
            let pairs = firsts.into_iter().cartesian_product(self.bodies(blocks - first));
            all.extend(pairs.map(|(first, rest)| [vec![first], rest].concat()));
        }
        self.known.insert(blocks, all.clone());
        all
    }

    /// The smaller first.
    fn programs(&mut self, toolbox: &Toolbox, most: usize) -> Vec<(Program, Bytecode)> {
        let all = (0..=most).flat_map(|blocks| self.bodies(blocks)).map(Program);
        let sound = all.filter(|own| own.check_functions().is_ok() && toolbox.admits(own));
        sound.filter_map(|own| Bytecode::compile(&own).map(|code| (own, code))).collect()
    }
}

fn random_toolbox(random: &mut Random, lists: usize) -> Toolbox {
    let numbers = |from: &[i32], count: usize, random: &mut Random| {
        Some(from.sample(random, count).copied().map(Number::whole).sorted().collect_vec())
    };
    let more = [Pen::Backward, Pen::Jump, Pen::Left].map(Block::Draw).into_iter().chain([Block::For, Block::Define]);
    let more = more.collect_vec().sample(random, lists).copied().collect_vec();
    let mut toolbox = Toolbox::new(
        [Block::Draw(Pen::Forward), Block::Draw(Pen::Right), Block::Repeat].into_iter().chain(more),
        [],
        None,
    );
    let counter = [[0, 2, 1], [20, 40, 20], [1, 3, 2], [20, 20, 5], [1, 0, 1]].choose(random).unwrap();
    toolbox.menus = Menus {
        lengths: numbers(&[3, 20, 40], random.random_range(1..=lists), random),
        angles: numbers(&[90, 120, 180], 1, random),
        counters: Some(vec![Counter::new(counter.map(Number::whole)).unwrap()]),
    };
    toolbox.max_repeat = Some(random.random_range(2..=4));
    if random.random_bool(0.3) {
        toolbox.block_limits.insert(*toolbox.blocks.choose(random).unwrap(), 1);
    }
    if random.random_bool(0.2) {
        toolbox.given = Given::all_in(&program("Define hook { forward(20) right(90) forward(20) }")).unwrap();
    }
    toolbox
}

/// Gives how often each verdict came.
fn compare_with_every_program(seeds: std::ops::Range<u64>, most: usize, extras: usize) -> HashMap<String, usize> {
    let mut verdicts = Vec::new();
    for seed in seeds {
        let random = &mut Random::seed_from_u64(seed);
        let mut toolbox = Toolbox { max_blocks: Some(most), ..random_toolbox(random, extras) };
        // With two counters, programs of five blocks are too many to list.
        if most > 4 && toolbox.has(Block::For) {
            toolbox.block_limits.insert(Block::For, 1);
        }
        let all = Lister::new(&toolbox).programs(&toolbox, most);
        let drawn = |code: &Bytecode| Figure::drawn(START, code.draw(START).strokes()).ok();
        let by_figure = all.iter().filter_map(|(own, code)| Some((drawn(code)?.fingerprint(), (own, code))));
        // Most programs draw one line. Drawing the figure first gives the rare ones their turn.
        let groups = by_figure.into_group_map().into_iter().sorted_by_key(|(mark, _)| *mark).collect_vec();
        for (_, group) in groups.sample(random, 6) {
            let (_, code) = group.choose(random).unwrap();
            let task = Setup::to_draw(drawn(code).unwrap(), toolbox.clone());
            let solving = all.iter().filter(|(_, code)| code.solves(&task, GoalRule::End));
            let rivals = solving.map(|(own, _)| Rival::new(own.clone())).collect_vec();
            let solved = solve(&task, &mut Budget::unlimited());
            assert_eq!(solved.program.map(|own| own.blocks()), Some(rivals[0].program().blocks()), "seed {seed}");
            for solution in rivals.iter().take(2).chain(rivals.sample(random, 3)) {
                let expected = rivals.iter().filter_map(|rival| rival.offends(&task, solution)).min();
                let verdict = match prove(&task, solution.program(), &mut Budget::unlimited()) {
                    Proof::Refuted { objective, .. } => Some(objective),
                    Proof::Proved => None,
                    partial => panic!("seed {seed}: {partial:?}"),
                };
                assert_eq!(verdict, expected, "seed {seed}: {}", solution.program().one_line());
                verdicts.push(format!("{verdict:?}"));
            }
        }
    }
    verdicts.into_iter().counts()
}

#[test]
fn proofs_and_smallest_solutions_agree_with_a_list_of_every_program() {
    let verdicts = compare_with_every_program(0..6, 4, 2);
    assert!(verdicts.len() >= 3, "{verdicts:?}");
}

#[test]
#[ignore = "slow"]
fn they_agree_on_larger_programs_too() {
    let (wide, deep) = (compare_with_every_program(135..150, 4, 3), compare_with_every_program(300..306, 5, 1));
    println!("{wide:?} {deep:?}");
    assert!(wide.keys().chain(deep.keys()).unique().count() >= 4, "{wide:?} {deep:?}");
}

/// No program of the same size stays near these figures.
#[test]
fn the_search_follows_a_turtle_that_jumps_away_and_comes_back() {
    for code in [
        "Repeat(9) { jump(70) } right(180) jump(600) forward(70)",
        "jump(600) right(180) Repeat(9) { jump(70) } forward(70)",
        "Repeat(9) { jump(70) } right(180) Repeat(2) { jump(300) } forward(70)",
        "Repeat(7) { jump(300) right(45) } jump(290) forward(290)",
    ] {
        let (planted, figure) = (program(code), crate::figure_from(START, code));
        let mut toolbox = Toolbox::new(planted.statements().filter_map(Statement::block), [], Some(planted.blocks()));
        (toolbox.menus, toolbox.max_repeat) = (Menus::of(&planted), Some(9));
        assert!(solve(&Setup::to_draw(figure, toolbox), &mut Budget::unlimited()).program.is_some(), "{code}");
    }
}

fn check(code: &str, more: Value) -> Value {
    let task = task(code, merged(json!({"max_repeat": 10}), more));
    call("/check", &json!({"task": task, "code": code, "deadline_ms": 30_000})).unwrap()
}

#[test]
fn cleverer_ways_to_draw_a_figure_are_rivals() {
    let with_functions = json!(["forward", "right", "Repeat", "Define"]);
    for (code, more, objective) in [
        ("Repeat(2) { Repeat(2) { forward(50) right(90) } }", json!({"lengths": [50], "angles": [90]}), "concepts"),
        ("forward(50) right(180) forward(100)", json!({"lengths": [50, 100], "angles": [180]}), "tight"),
        (
            "For(i, 50, 50, 1) { forward(i) }",
            json!({"allowed_blocks": ["forward", "For"], "lengths": [], "counters": [[50, 50, 1]]}),
            "trace",
        ),
        (
            "Define f { forward(50) right(72) } f f f f f",
            json!({"allowed_blocks": with_functions, "lengths": [50], "angles": [72]}),
            "needs",
        ),
    ] {
        let proof = &check(code, more)["proof"];
        assert_eq!((&proof["status"], &proof["objective"]), (&json!("refuted"), &json!(objective)), "{code}: {proof}");
    }
}

#[test]
fn a_rival_may_define_its_function_where_the_solution_does() {
    let code = "Repeat(2) { f right(45) right(45) f } Define f { forward(50) right(120) forward(20) }";
    let limits = json!({"Repeat": 1, "Define": 1, "forward": 2});
    let blocks = ["forward", "right", "Repeat", "Define"];
    let more = json!({"allowed_blocks": blocks, "lengths": [20, 50], "angles": [45, 90, 120], "block_limits": limits});
    let proof = &check(code, more)["proof"];
    assert_eq!(proof["objective"], "tight", "{proof}");
    assert_eq!(program(proof["rival"].as_str().unwrap()).short_form(), "Repeat;Define");
}

#[test]
fn without_dropdowns_a_proof_is_partial_and_they_are_suggested() {
    let reply = check(SQUARE, json!({}));
    assert_eq!(reply["proof"], json!({"status": "partial", "checked_blocks": 0, "claims": []}));
    assert_eq!((&reply["suggested"]["task"]["lengths"], &reply["score"]), (&json!([100]), &json!(1.0)));
    let solved = call("/solve", &json!({"task": task(SQUARE, json!({})), "deadline_ms": 30_000})).unwrap();
    assert_eq!((&solved["code"], &solved["exhaustive"]), (&json!(SQUARE), &json!(false)));
}
