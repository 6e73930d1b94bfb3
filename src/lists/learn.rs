//! The wake-sleep loop. Rust solves tasks and plays episodes; Python runs Stitch and updates the weights.
//!
//! Version `n` is built in `vN.partial` and renamed when whole. Each step leaves a file, and is skipped on a
//! second run if that file is there.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::library::{LIBRARY_FILE, Library, MAX_PARAMS, Prior, Proposal, pieces, to_stitch};
use super::op::{CONSTANTS, Op};
use super::parse::parse_program;
use super::policy::{Decision, EMBEDDING, EPISODE_VALUES, Episode, Guide, Policy, SELECTORS, SIGNATURE, Uniform};
use super::program::Expr;
use super::solve::Solver;
use super::task::{Example, Task};
use crate::budget::Budget;

/// Embedded, so that an installed binary needs no checkout.
const TRAINER: &str = include_str!("../../onnx/train/lists.py");
const SOLUTIONS: &str = "solutions.json";
const CHECKPOINT: &str = "checkpoint.pt";
const ABSTRACTIONS_PER_CYCLE: usize = 36;
/// Stitch starts from plain programs each time, so it finds the known abstractions again first, and many of its
/// proposals cannot be used. It is asked for this many times as many as are wanted.
const PROPOSALS_PER_ABSTRACTION: usize = 2;

/// A task, with further examples that a solution must pass.
pub struct CorpusExercise {
    pub task: Task,
    pub held_out: Vec<Example>,
    /// Its author's own, which competes with those that are found.
    pub solution: Option<Expr>,
}

pub struct Learner<'a> {
    pub out: PathBuf,
    /// Random tasks for each round of the policy's training. With none, there is no policy.
    pub episodes: u32,
    /// In a budget's units, so that a run can be repeated.
    pub work_per_task: u64,
    /// What the searches know before anything is learned.
    pub prior: Prior<'a>,
    pub seed: u64,
    pub python: PathBuf,
    pub only_constants: Option<&'a [i64]>,
    /// Loads the networks in a version's folder.
    pub load_guide: &'a dyn Fn(&Path) -> Result<Box<dyn Guide>>,
}

impl Learner<'_> {
    /// Makes the versions up to `last`, and gives that one's folder.
    pub fn run(&self, corpus: &[CorpusExercise], last: u32) -> Result<PathBuf> {
        fs::create_dir_all(&self.out).with_context(|| format!("cannot create {}", self.out.display()))?;
        fs::write(self.out.join("trainer.py"), TRAINER)?;
        self.trainer("check", &self.out)?;
        for version in 0..=last {
            let (done, partial) = (self.folder(version), self.folder(version).with_extension("partial"));
            if version == 1 {
                self.check_same_corpus(corpus)?;
            }
            if done.exists() {
                eprintln!("{}: already made", done.display());
                continue;
            }
            fs::create_dir_all(&partial)?;
            if version == 0 { self.start(&partial) } else { self.cycle(version, corpus, &partial) }?;
            fs::rename(&partial, &done)?;
        }
        Ok(self.folder(last))
    }

    fn constants(&self) -> &[i64] {
        self.only_constants.unwrap_or(&CONSTANTS)
    }

    fn guide(&self, folder: &Path) -> Result<Option<Box<dyn Guide>>> {
        if self.episodes == 0 {
            return Ok(None);
        }
        ensure!(
            folder.join(CHECKPOINT).exists(),
            "{} has no policy; give --episodes 0, or a new --out",
            folder.display()
        );
        (self.load_guide)(folder).map(Some)
    }

    fn folder(&self, version: u32) -> PathBuf {
        self.out.join(format!("v{version}"))
    }

    /// Solutions are kept by position, so a run must resume on the tasks that it began with.
    fn check_same_corpus(&self, entries: &[CorpusExercise]) -> Result<()> {
        let tasks: Vec<_> = entries.iter().map(|entry| &entry.task).collect();
        let digest = Sha256::digest(format!("{tasks:?} {:?}", self.constants())).to_vec();
        let recorded: Vec<u8> = once(&self.out.join("corpus-digest.json"), || Ok(digest.clone()))?;
        ensure!(
            recorded == digest,
            "{} was learned from other tasks or constants; give a new --out",
            self.out.display()
        );
        Ok(())
    }

    /// The first episodes are played at random, and the second by what the first taught.
    fn start(&self, folder: &Path) -> Result<()> {
        let library = Library::empty();
        once(&folder.join(LIBRARY_FILE), || Ok(library.file().clone()))?;
        if self.episodes == 0 {
            return Ok(());
        }
        let known = library.operators().len();
        once(&folder.join("warmed-up.json"), || {
            self.train(folder, Policy { guide: &mut Uniform::default(), library }, folder, known, 0)
        })?;
        self.train(folder, Policy { guide: &mut *(self.load_guide)(folder)?, library }, folder, known, 1)
    }

    fn cycle(&self, version: u32, entries: &[CorpusExercise], folder: &Path) -> Result<()> {
        let previous = self.folder(version - 1);
        let (before, mut guide) = (read_library(&previous)?, self.guide(&previous)?);
        let texts: Vec<Vec<String>> = once(&folder.join(SOLUTIONS), || {
            let prior = Prior { libraries: [&self.prior.libraries[..], &[&before]].concat() };
            self.wake(entries, Solver { only_constants: self.only_constants, prior, ..Solver::default() }, &previous)
        })?;
        let solutions = parse_solutions(entries, &texts)?;
        let solved = solutions.iter().filter(|programs| !programs.is_empty()).count();
        eprintln!("v{version}: {solved} of {} exercises are solved", entries.len());

        once(&folder.join(LIBRARY_FILE), || {
            let by_task = solutions
                .iter()
                .enumerate()
                .flat_map(|(task, programs)| programs.iter().flat_map(pieces).map(move |piece| (task, piece)));
            let (tasks, programs): (Vec<_>, Vec<_>) =
                by_task.map(|(task, program)| (task.to_string(), to_stitch(program, task))).unzip();
            let iterations = PROPOSALS_PER_ABSTRACTION * (before.learned().count() + ABSTRACTIONS_PER_CYCLE);
            write_json(
                &folder.join("stitch-input.json"),
                &json!({"programs": programs, "tasks": tasks, "iterations": iterations}),
            )?;
            self.trainer("compress", folder)?;
            let proposals: Vec<Proposal> = read_json(&folder.join("stitch-output.json"))?;
            Ok(before.extended(&proposals, &solutions, ABSTRACTIONS_PER_CYCLE).file().clone())
        })?;
        let library = read_library(folder)?;
        for abstraction in &library.file().abstractions[before.learned().count()..] {
            eprintln!("v{version}: learned {} from {} exercises", abstraction.code, abstraction.tasks);
        }
        let Some(guide) = &mut guide else { return Ok(()) };
        self.train(
            folder,
            Policy { guide: &mut **guide, library: &library },
            &previous,
            before.operators().len(),
            version + 1,
        )
    }

    /// The two lightest programs of each exercise, from this version and all before.
    fn wake(&self, entries: &[CorpusExercise], mut solver: Solver, previous: &Path) -> Result<Vec<Vec<String>>> {
        let earlier = previous.join(SOLUTIONS);
        let earlier = if earlier.exists() { read_json(&earlier)? } else { vec![Vec::new(); entries.len()] };
        let solve = |(entry, mut programs): (&CorpusExercise, Vec<Expr>)| {
            let found = Budget::unlimited().capped(self.work_per_task, |budget| solver.solve(&entry.task, budget));
            for program in entry.solution.iter().cloned().chain(found.programs) {
                if !programs.contains(&program) && entry.held_out.iter().all(|example| example.passes(&program)) {
                    programs.push(program);
                }
            }
            programs.sort_by_key(Expr::weight);
            programs.iter().take(2).map(|program| program.text(entry.task.names())).collect()
        };
        Ok(entries.iter().zip(parse_solutions(entries, &earlier)?).map(solve).collect())
    }

    /// Plays fresh episodes and trains on them, from the checkpoint in `start`, which knows `known` operators.
    fn train(&self, folder: &Path, mut policy: Policy, start: &Path, known: usize, round: u32) -> Result<()> {
        eprintln!("{}: playing {} random tasks", folder.display(), self.episodes);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed ^ u64::from(round) << 48);
        let paths = ["signatures.u8", "values.u8", "decisions.i16"].map(|name| folder.join(name));
        let [signatures, values, decisions] = paths.each_ref().map(|path| File::create(path).map(BufWriter::new));
        let (mut signatures, mut values, mut decisions) = (signatures?, values?, decisions?);
        let episodes = std::iter::repeat_with(|| Episode::play(&mut policy, self.constants(), &mut rng));
        for episode in episodes.flatten().take(self.episodes as usize) {
            signatures.write_all(&episode.signatures)?;
            values.write_all(&episode.values)?;
            // Each episode's rows end with one of -1.
            for field in episode.decisions.iter().map(Decision::row).chain([[-1; 6]]).flatten() {
                decisions.write_all(&field.to_le_bytes())?;
            }
        }
        [signatures, values, decisions].iter_mut().try_for_each(Write::flush)?;

        let new_operators = policy.library.operators().iter().enumerate().skip(known);
        let outermost = |body: &Expr| Op::PAPER.iter().position(|op| Some(op.lenient()) == body.op().map(Op::lenient));
        let copies: Vec<_> =
            new_operators.filter_map(|(index, operator)| Some((index, outermost(&operator.body)?))).collect();
        let plan = json!({
            "signature": SIGNATURE, "embedding": EMBEDDING, "selectors": SELECTORS, "params": MAX_PARAMS, "values": EPISODE_VALUES,
            "start": (round > 0).then(|| start.join(CHECKPOINT)), "copies": copies, "seed": self.seed,
        });
        write_json(&folder.join("training.json"), &plan)?;
        self.trainer("train", folder)?;
        Ok(paths.iter().chain([&folder.join("training.json")]).try_for_each(fs::remove_file)?)
    }

    fn trainer(&self, step: &str, folder: &Path) -> Result<()> {
        let mend = "give --python an interpreter with the packages in onnx/train/requirements.txt";
        let mut command = Command::new(&self.python);
        command.arg(self.out.join("trainer.py")).arg(step).arg(folder).env("ORT_DISABLE_TELEMETRY", "1");
        let status = command.status().with_context(|| format!("cannot start {}; {mend}", self.python.display()))?;
        ensure!(status.success(), "the trainer's `{step}` step failed; {mend}");
        Ok(())
    }
}

fn read_library(folder: &Path) -> Result<Library> {
    let path = folder.join(LIBRARY_FILE);
    Library::new(read_json(&path)?).map_err(|cause| anyhow!("{}: {cause}", path.display()))
}

fn parse_solutions(entries: &[CorpusExercise], texts: &[Vec<String>]) -> Result<Vec<Vec<Expr>>> {
    let parse = |(entry, texts): (&CorpusExercise, &Vec<String>)| {
        texts.iter().map(|text| parse_program(text, entry.task.names())).collect()
    };
    entries
        .iter()
        .zip(texts)
        .map(parse)
        .collect::<Result<_, _>>()
        .with_context(|| format!("{SOLUTIONS} is damaged; delete it"))
}

/// The value in `path`, which `make` provides if an earlier run has not.
fn once<T: Serialize + DeserializeOwned>(path: &Path, make: impl FnOnce() -> Result<T>) -> Result<T> {
    if !path.exists() {
        write_json(path, &make()?)?;
    }
    read_json(path)
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_slice(&fs::read(path)?).with_context(|| format!("{} is damaged; delete it", path.display()))
}

/// Writes, then renames, so that a killed run leaves no half of a file.
fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let unfinished = path.with_extension("unfinished");
    fs::write(&unfinished, serde_json::to_string_pretty(value)? + "\n")?;
    Ok(fs::rename(unfinished, path)?)
}
