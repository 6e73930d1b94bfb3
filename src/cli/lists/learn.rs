//! The wake-sleep loop. Rust solves tasks and plays episodes; Python runs Stitch and updates the weights.
//!
//! Version `n` is built in `vN.partial` and renamed when whole. Each step leaves a file, and is skipped on a
//! second run if that file is there.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::corpus::{self, Entry, Selection};
use crate::budget::Budget;
use crate::lists::library::{Library, MAX_PARAMS, Proposal, to_stitch};
use crate::lists::parse::parse_program;
use crate::lists::policy::{EMBEDDING, EPISODE_VALUES, Episode, Policy, SELECTORS, SIGNATURE, Uniform};
use crate::lists::program::Expr;
use crate::lists::solve::Solver;
use crate::models::{ListModels, Loader, ModelSettings};

/// Embedded, so that an installed binary needs no checkout.
const TRAINER: &str = include_str!("../../../onnx/train/lists.py");
const SOLUTIONS: &str = "solutions.json";
const CHECKPOINT: &str = "checkpoint.pt";
const ABSTRACTIONS_PER_CYCLE: usize = 12;
/// The policy gets a fixed share here, whatever the service's default, so that each version can find new programs.
const WAKE_POLICY_PERCENT: u64 = 30;

#[derive(clap::Args)]
pub struct LearnArgs {
    /// Exercises, one JSON object with `examples` a line
    corpus: PathBuf,
    /// The folder for v0, v1 and so on. Run the same command again to resume
    #[arg(long)]
    out: PathBuf,
    /// The last version to make. Version 0 has a policy and an empty library
    #[arg(long, default_value_t = 2)]
    cycles: u32,
    /// Random tasks for each round of training
    #[arg(long, default_value_t = 8000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    episodes: u32,
    /// The time for each exercise in the wake phase
    #[arg(long, default_value_t = 1000)]
    deadline_ms: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A Python that has numpy, torch, onnx and stitch_core
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

impl LearnArgs {
    pub fn run(self) -> Result<()> {
        let entries = corpus::read(&self.corpus, self.selection.lines)?;
        fs::create_dir_all(&self.out).with_context(|| format!("cannot create {}", self.out.display()))?;
        fs::write(self.out.join("trainer.py"), TRAINER)?;
        self.trainer("check", &self.out)?;
        for version in 0..=self.cycles {
            let (done, partial) = (self.folder(version), self.folder(version).with_extension("partial"));
            if version == 1 {
                self.check_same_corpus(&entries)?;
            }
            if done.exists() {
                eprintln!("{}: already made", done.display());
                continue;
            }
            fs::create_dir_all(&partial)?;
            if version == 0 { self.start(&partial) } else { self.cycle(version, &entries, &partial) }?;
            fs::rename(&partial, &done)?;
        }
        println!("Load it with --model-dir {}", self.folder(self.cycles).display());
        Ok(())
    }

    fn folder(&self, version: u32) -> PathBuf {
        self.out.join(format!("v{version}"))
    }

    /// Solutions are kept by position, so a run must resume on the tasks that it began with.
    fn check_same_corpus(&self, entries: &[Entry]) -> Result<()> {
        let tasks: Vec<_> = entries.iter().map(|entry| &entry.task).collect();
        let digest = Sha256::digest(format!("{tasks:?} {:?}", self.selection.constants())).to_vec();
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
        let library = Library::default();
        once(&folder.join(ListModels::LIBRARY), || Ok(library.file().clone()))?;
        once(&folder.join("warmed-up.json"), || {
            self.train(
                folder,
                Policy { guide: &mut Uniform::default(), library: &library },
                folder,
                library.operators().len(),
                0,
            )
        })?;
        self.train(folder, load(folder)?.policy(), folder, library.operators().len(), 1)
    }

    fn cycle(&self, version: u32, entries: &[Entry], folder: &Path) -> Result<()> {
        let previous = self.folder(version - 1);
        let mut models = load(&previous)?;
        let texts: Vec<Vec<String>> = once(&folder.join(SOLUTIONS), || self.wake(entries, &mut models, &previous))?;
        let solutions = parse_solutions(entries, &texts)?;
        let solved = solutions.iter().filter(|programs| !programs.is_empty()).count();
        eprintln!("v{version}: {solved} of {} exercises are solved", entries.len());

        let file = once(&folder.join(ListModels::LIBRARY), || {
            let by_task = solutions
                .iter()
                .enumerate()
                .flat_map(|(task, programs)| programs.iter().map(move |program| (task, program)));
            let (tasks, programs): (Vec<_>, Vec<_>) =
                by_task.map(|(task, program)| (task.to_string(), to_stitch(program, task))).unzip();
            // Stitch starts from plain programs each time, so it finds the known abstractions again first.
            let iterations = 3 * (models.library.learned().len() + ABSTRACTIONS_PER_CYCLE);
            write_json(
                &folder.join("stitch-input.json"),
                &json!({"programs": programs, "tasks": tasks, "iterations": iterations}),
            )?;
            self.trainer("compress", folder)?;
            let proposals: Vec<Proposal> = read_json(&folder.join("stitch-output.json"))?;
            Ok(models.library.extended(&proposals, &solutions, ABSTRACTIONS_PER_CYCLE).file().clone())
        })?;
        let library = Library::new(file).map_err(|cause| anyhow!("{}: {cause}", ListModels::LIBRARY))?;
        for abstraction in &library.file().abstractions[models.library.learned().len()..] {
            eprintln!("v{version}: learned {} from {} exercises", abstraction.code, abstraction.tasks);
        }
        let known = models.library.operators().len();
        self.train(folder, Policy { library: &library, ..models.policy() }, &previous, known, version + 1)
    }

    /// The two lightest programs of each exercise, from this version and all before.
    fn wake(&self, entries: &[Entry], models: &mut ListModels, previous: &Path) -> Result<Vec<Vec<String>>> {
        let earlier = previous.join(SOLUTIONS);
        let earlier = if earlier.exists() { read_json(&earlier)? } else { vec![Vec::new(); entries.len()] };
        let mut solver = Solver {
            constants: self.selection.constants(),
            policy: Some(models.policy()),
            policy_percent: WAKE_POLICY_PERCENT,
        };
        let solve = |(entry, mut programs): (&Entry, Vec<Expr>)| {
            for program in
                solver.solve(&entry.task, &mut Budget::lasting(Duration::from_millis(self.deadline_ms))).programs
            {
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
        let episodes = std::iter::repeat_with(|| Episode::play(&mut policy, self.selection.constants(), &mut rng));
        for episode in episodes.flatten().take(self.episodes as usize) {
            signatures.write_all(&episode.signatures)?;
            values.write_all(&episode.values)?;
            // Each episode's rows end with one of -1.
            for field in episode.decisions.iter().chain(&[[-1; 6]]).flatten() {
                decisions.write_all(&field.to_le_bytes())?;
            }
        }
        [signatures, values, decisions].iter_mut().try_for_each(Write::flush)?;

        let new_operators = policy.library.operators().iter().enumerate().skip(known);
        let copies: Vec<_> = new_operators.map(|(index, operator)| (index, operator.outermost as usize)).collect();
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

fn load(folder: &Path) -> Result<ListModels> {
    ListModels::load(&mut Loader::new(&ModelSettings { model_dir: Some(folder.into()), ..Default::default() })?, None)
}

fn parse_solutions(entries: &[Entry], texts: &[Vec<String>]) -> Result<Vec<Vec<Expr>>> {
    let parse = |(entry, texts): (&Entry, &Vec<String>)| {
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
