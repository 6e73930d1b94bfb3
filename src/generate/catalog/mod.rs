//! The scenes and chores, built in and the operator's, and the jobs that they make in each world.

mod check;
mod file;
mod job;
mod passage;
mod words;

use std::sync::OnceLock;

use itertools::{Itertools, iproduct};

use file::File;
pub use file::{Chore, Form, Scene};
pub use job::{Job, filled, with_count};
pub use passage::{Rounds, Thing};

use super::sketch::Sketch;
use crate::blocks::{Domain, Program};

static IN_USE: OnceLock<&'static Catalog> = OnceLock::new();

#[derive(Default)]
pub struct Catalog {
    /// A name may stand twice, for jobs that `only_with` tells apart.
    scenes: Vec<Scene>,
    chores: Vec<Chore>,
    jobs: [OnceLock<Vec<Job>>; Domain::ALL.len()],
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
        let mut catalog = Self { chores: [built_in.chores, added.chores.clone()].concat(), ..Self::default() };
        for scene in built_in.scenes.into_iter().chain(added.scenes.clone()) {
            let walk = passage::with_scenes_written_out(&scene.walk, &catalog.scenes);
            catalog.scenes.push(Scene { walk, ..scene });
        }
        Box::leak(Box::new(catalog))
    }

    /// Each name once.
    pub fn scenes(&self) -> impl Iterator<Item = &Scene> + Clone {
        self.scenes.iter().unique_by(|scene| &scene.name)
    }

    pub fn chores(&self) -> impl Iterator<Item = &Chore> + Clone {
        self.chores.iter().unique_by(|chore| &chore.name)
    }

    /// Scene by scene. A maze has none.
    pub fn jobs(&'static self, domain: Domain) -> &'static [Job] {
        self.jobs[domain as usize].get_or_init(|| {
            let pairs = iproduct!(&self.scenes, &self.chores);
            let with_things =
                pairs.flat_map(|(scene, chore)| chore.things_in(domain).map(move |things| (scene, chore, things)));
            with_things.flat_map(|(scene, chore, things)| Job::variants(domain, scene, chore, things)).collect()
        })
    }

    /// Each scene with each chore as it comes when a request gives no sketch: in the first of its forms.
    pub fn usual_jobs(&'static self, domain: Domain) -> impl Iterator<Item = &'static Job> {
        let pairings =
            self.jobs(domain).chunk_by(|a, b| std::ptr::eq(a.scene, b.scene) && std::ptr::eq(a.chore, b.chore));
        pairings.flat_map(|jobs| jobs.iter().filter(|job| job.form == jobs[0].form))
    }

    /// The job whose solution this is, counts aside.
    pub fn recognise(&'static self, domain: Domain, solution: &Program) -> Option<&'static Job> {
        let structure = solution.short_form();
        let mut alike = self.jobs(domain).iter().filter(|job| job.form.has_loops() && job.structure == structure);
        alike.find(|job| Sketch::new(job.outline.clone()).is_ok_and(|sketch| sketch.admits(solution)))
    }
}
