//! The scenes and chores, built in and the operator's, and the jobs that they make in each world.

mod check;
mod file;
mod functions;
mod job;
mod passage;
mod projects;
mod words;

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use file::File;
pub use file::{Chore, Form, Scene};
pub use functions::Function;
pub use job::{Job, filled, with_count};
use passage::Reader;
pub use passage::{Rounds, Thing, has_rounds};
pub use projects::{Plan, Project};

use crate::blocks::{Domain, Program};

static IN_USE: OnceLock<&'static Catalog> = OnceLock::new();

#[derive(Default)]
pub struct Catalog {
    /// A name may stand twice, for jobs that `only_with` tells apart.
    scenes: Vec<Scene>,
    chores: Vec<Chore>,
    jobs: [OnceLock<Vec<Job>>; Domain::ALL.len()],
    jobs_with_given: [OnceLock<Vec<Job>>; Domain::ALL.len()],
}

impl Catalog {
    /// The built-in one, unless [`Catalog::extend`] came first.
    pub fn in_use() -> &'static Self {
        IN_USE.get_or_init(|| Self::with(&File::default()))
    }

    /// Adds the scenes and chores of an operator's file, for as long as the process lasts.
    ///
    /// # Panics
    /// If the catalog is in use already.
    pub fn extend(text: &str) -> Result<(), String> {
        let text = text.trim_start_matches('\u{feff}');
        let file: File = yaml_serde::from_str(text).map_err(|error| error.to_string())?;
        let catalog = Self::with(&file);
        check::check(text, &file, catalog)?;
        assert!(IN_USE.set(catalog).is_ok(), "an operator's file is read before any request");
        Ok(())
    }

    fn with(added: &File) -> &'static Self {
        let built_in: File = yaml_serde::from_str(include_str!("built_in.yaml")).expect("the built-in file parses");
        let catalog = Self { chores: [built_in.chores, added.chores.clone()].concat(), ..Self::default() };
        Box::leak(Box::new(catalog.with_scenes(built_in.scenes.into_iter().chain(added.scenes.clone()))))
    }

    fn with_scenes(mut self, scenes: impl Iterator<Item = Scene>) -> Self {
        for scene in scenes {
            let (walk, parts) = passage::with_scenes_written_out(&scene.walk, &self.scenes);
            let stock = scene.stock.as_ref().map(|stock| passage::with_scenes_written_out(stock, &self.scenes).0);
            self.scenes.push(Scene { walk, stock, parts, ..scene });
        }
        self
    }

    /// Each name once, but for those that are only parts of others.
    pub fn scenes(&self) -> impl Iterator<Item = &Scene> + Clone {
        self.scenes.iter().filter(|scene| !scene.forms().is_empty()).unique_by(|scene| &scene.name)
    }

    pub fn chores(&self) -> impl Iterator<Item = &Chore> + Clone {
        self.chores.iter().unique_by(|chore| &chore.name)
    }

    /// Those that need no given function, scene by scene. A maze has none.
    pub fn jobs(&'static self, domain: Domain) -> &'static [Job] {
        self.jobs[domain as usize].get_or_init(|| self.make_jobs(domain, false))
    }

    pub fn jobs_with_given(&'static self, domain: Domain) -> &'static [Job] {
        self.jobs_with_given[domain as usize].get_or_init(|| self.make_jobs(domain, true))
    }

    fn make_jobs(&'static self, domain: Domain, has_given: bool) -> Vec<Job> {
        let (mut jobs, mut reader) = (Vec::new(), Reader::new(domain));
        for (scene, chore) in iproduct!(&self.scenes, &self.chores).filter(|(scene, _)| !scene.forms().is_empty()) {
            for things in chore.things_in(domain) {
                let drafts = Job::drafts(&mut reader, scene, chore, things);
                let choices = [false, true].map(|is_mirrored| {
                    let first = drafts.iter().find(|draft| draft.is_mirrored == is_mirrored);
                    let mut choices = first.map(|job| job.choices_of_functions(&mut reader)).unwrap_or_default();
                    choices.retain(|choice| choice.iter().any(|function| function.is_given) == has_given);
                    choices
                });
                for draft in &drafts {
                    let choices = choices[usize::from(draft.is_mirrored)].iter();
                    jobs.extend(choices.filter_map(|functions| draft.with_functions(functions)));
                }
            }
        }
        jobs
    }

    /// Each scene with each chore as it comes when a request gives no sketch: in the first of its forms, and with no
    /// function. Then the same with given functions, which some jobs cannot do without. Those take long to list, and
    /// are listed only if the iterator gets so far.
    pub fn usual_jobs(&'static self, domain: Domain) -> impl Iterator<Item = impl Iterator<Item = &'static Job>> {
        let is_same = |a: &Job, b: &Job| std::ptr::eq(a.scene, b.scene) && std::ptr::eq(a.chore, b.chore);
        let kind = |job: &Job| (job.form, job.functions.len(), job.has_written_function());
        let usual = move |jobs: &'static [Job]| jobs.iter().filter(move |job| kind(job) == kind(&jobs[0]));
        [Self::jobs, Self::jobs_with_given]
            .into_iter()
            .map(move |jobs| jobs(self, domain).chunk_by(is_same).flat_map(usual))
    }

    /// The job whose solution this is, counts aside.
    pub fn recognise(&'static self, domain: Domain, solution: &Program) -> Option<&'static Job> {
        let structure = solution.short_form();
        let jobs = if solution.given_calls().count() > 0 { self.jobs_with_given(domain) } else { self.jobs(domain) };
        let mut alike = jobs.iter().filter(|job| job.form.has_loops() && job.structure == structure);
        alike.find(|job| job.is_solved_as(solution))
    }
}
