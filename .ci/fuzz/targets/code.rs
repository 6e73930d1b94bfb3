//! The text of maze and Karel programs and sketches. What parses must survive both round trips, and run.
#![no_main]

use libfuzzer_sys::fuzz_target;
use tasksmith::messages::Language;
use tasksmith::tutor::verdict::verdict;
use tasksmith::api::wire::{Code, Solution};
use tasksmith::blocks::{Domain, GoalRule, Grid, Program, Task, Toolbox};

fuzz_target!(|text: &str| {
    for (domain, start, end) in
        [(Domain::Maze, ["> . .", ". # *"], None), (Domain::Karel, [">2 . 99", ". # 1"], Some(["1 . 99", ". # v"]))]
    {
        let Ok(program) = Program::parse(text, domain) else { continue };
        assert_eq!(Code::Solution(Solution::from(&program)).read(domain, "code").as_ref(), Ok(&program));
        let grid = Grid::parse(&start, end.as_ref().map(|rows| &rows[..]), domain).unwrap();
        let task = Task::new(domain, vec![grid], Toolbox::full(domain)).unwrap();
        assert!(!Language::default().say(&verdict(&task, &program.clone().into(), GoalRule::End)).is_empty());
    }
});
