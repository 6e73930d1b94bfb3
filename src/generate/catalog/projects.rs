//! Projects: a large job as a few small ones, each of which becomes a function for those after it.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::file::{Form, Scene};
use super::functions::Function;
use super::passage::Reader;
use super::{Catalog, Job};
use crate::blocks::{Block, Domain, Name};
use crate::generate::figures::{PICTURES, Picture};
use crate::messages::Message;

/// Only Karel's grids have an end, by which a step that just walks can be graded.
const PROJECT_DOMAIN: Domain = Domain::Karel;

static PROJECTS: LazyLock<Vec<Project>> = LazyLock::new(|| {
    let file: File = yaml_serde::from_str(include_str!("projects.yaml")).expect("the built-in file parses");
    let steps = file.steps.into_iter().map(|step| Scene { forms: Some(vec![Form::Open]), is_step: true, ..step });
    let steps = Catalog::default().with_scenes(steps).scenes.leak();
    let pictures = PICTURES.iter().map(|own| Project { name: own.name.to_owned(), plan: Plan::Picture(own) });
    file.projects.into_iter().map(|entry| Project::new(entry, steps)).chain(pictures).collect()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    steps: Vec<Scene>,
    projects: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    steps: Vec<String>,
    /// Any one of them is done at every place of every step.
    chores: Vec<String>,
    /// An action that the student must do without.
    without: Option<String>,
}

pub struct Project {
    pub name: String,
    pub plan: Plan,
}

pub enum Plan {
    Jobs {
        /// For each chore, the steps in order.
        variants: Vec<Vec<Job>>,
        without: Option<Block>,
    },
    Picture(&'static Picture),
}

impl Project {
    pub fn all() -> &'static [Self] {
        &PROJECTS
    }

    fn new(Entry { name, steps, chores, without }: Entry, scenes: &'static [Scene]) -> Self {
        let variant = |name: &String| {
            let chore = Catalog::in_use().chores().find(|chore| chore.name == *name)?;
            let (things, mut given) = (chore.things_in(PROJECT_DOMAIN).next()?, Vec::new());
            let mut reader = Reader::new(PROJECT_DOMAIN);
            let job = |name: &String| {
                let scene = scenes.iter().find(|scene| scene.name == *name)?;
                let draft = Job::drafts(&mut reader, scene, chore, things).into_iter().next()?;
                let job = draft.outlined(given.clone(), draft.outline_with(&given)?);
                given.push(Function {
                    name: Name::new(name).ok()?,
                    code: job.code_of(scene, &mut reader),
                    is_given: true,
                });
                Some(job)
            };
            steps.iter().map(job).collect::<Option<Vec<Job>>>()
        };
        let variants = chores.iter().map(|chore| variant(chore).expect("its steps and chores exist")).collect_vec();
        let without = without.map(|name| PROJECT_DOMAIN.block(&name).expect("it is a block"));
        Self { name, plan: Plan::Jobs { variants, without } }
    }

    pub fn domain(&self) -> Domain {
        match self.plan {
            Plan::Jobs { .. } => PROJECT_DOMAIN,
            Plan::Picture(_) => Domain::Turtle,
        }
    }

    /// Its steps, for each chore. A picture has none.
    pub fn variants(&self) -> &[Vec<Job>] {
        if let Plan::Jobs { variants, .. } = &self.plan { variants } else { &[] }
    }

    pub fn title(&self) -> Message {
        Message::new(format!("project-title-{}", self.name))
    }

    pub fn statement(&self) -> Message {
        Message::new(format!("project-{}", self.name))
    }
}
