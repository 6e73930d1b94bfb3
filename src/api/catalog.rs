//! `GET /catalog`: the worlds, and the jobs that can be asked for in them.

use itertools::Itertools;
use serde::Serialize;
use utoipa::ToSchema;

use super::synthesize::ConceptJson;
use super::wire::{BlockName, ChoreName, ConditionName, DomainJson, ProjectName, SceneName};
use crate::blocks::Domain;
use crate::blocks::idea::Concept;
use crate::generate::catalog::{self, Job, Project};
use crate::generate::menu::Recipe;
use crate::messages::Language;

#[derive(Serialize, ToSchema)]
pub struct Catalog {
    /// In the order in which they are taught.
    pub concepts: Vec<ConceptEntry>,
    pub projects: Vec<ProjectEntry>,
    pub scenes: Vec<SceneEntry>,
    pub chores: Vec<ChoreEntry>,
    /// Each scene with each chore that it takes.
    pub jobs: Vec<JobEntry>,
    pub worlds: Vec<WorldEntry>,
    pub languages: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
pub struct ConceptEntry {
    pub name: ConceptJson,
    pub domains: Vec<DomainJson>,
}

#[derive(Serialize, ToSchema)]
pub struct ProjectEntry {
    pub name: ProjectName,
    pub title: String,
    pub domains: Vec<DomainJson>,
}

#[derive(Serialize, ToSchema)]
pub struct SceneEntry {
    pub name: SceneName,
    pub title: String,
    pub domains: Vec<DomainJson>,
    pub chores: Vec<ChoreName>,
}

#[derive(Serialize, ToSchema)]
pub struct ChoreEntry {
    pub name: ChoreName,
    pub title: String,
    pub domains: Vec<DomainJson>,
}

#[derive(Serialize, ToSchema)]
pub struct JobEntry {
    pub domain: DomainJson,
    pub scene: SceneName,
    pub chore: ChoreName,
    /// The structure of its solution when a request gives no sketch.
    pub sketch: String,
}

#[derive(Serialize, ToSchema)]
pub struct WorldEntry {
    pub name: DomainJson,
    /// All that a toolbox may name.
    pub blocks: Vec<BlockName>,
    pub default_blocks: Vec<BlockName>,
    pub conditions: Vec<ConditionName>,
    pub default_conditions: Vec<ConditionName>,
}

pub fn catalog(language: Language) -> Catalog {
    let catalog = catalog::Catalog::in_use();
    let all = Domain::ALL.into_iter().flat_map(|domain| catalog.usual_jobs(domain).flatten());
    let jobs: Vec<&Job> = all.unique_by(|job| (job.domain, &job.scene.name, &job.chore.name)).collect();
    let domains =
        |has: &dyn Fn(&Job) -> bool| jobs.iter().filter(|job| has(job)).map(|job| job.domain.into()).dedup().collect();
    let scenes = catalog.scenes().map(|scene| SceneEntry {
        name: scene.into(),
        title: language.say(&scene.title()),
        domains: domains(&|job| job.scene.name == scene.name),
        chores: (catalog.chores())
            .filter(|chore| jobs.iter().any(|job| job.scene.name == scene.name && job.chore.name == chore.name))
            .map(ChoreName::from)
            .collect(),
    });
    let chores = catalog.chores().map(|chore| ChoreEntry {
        name: chore.into(),
        title: language.say(&chore.title()),
        domains: domains(&|job| job.chore.name == chore.name),
    });
    let job_entry = |job: &&Job| JobEntry {
        domain: job.domain.into(),
        scene: job.scene.into(),
        chore: job.chore.into(),
        sketch: job.structure.clone(),
    };
    let world_entry = |domain: Domain| WorldEntry {
        name: domain.into(),
        blocks: domain.known_blocks().map_into().collect(),
        default_blocks: domain.default_blocks().map_into().collect(),
        conditions: domain.known_conditions().map_into().collect(),
        default_conditions: domain.default_conditions().map_into().collect(),
    };
    let concept_entry = |concept: Concept| {
        let domains = Recipe::for_concept(concept).map(|recipe| recipe.domain).unique();
        ConceptEntry { name: concept.into(), domains: domains.map_into().collect() }
    };
    let project_entry = |project: &Project| ProjectEntry {
        name: project.into(),
        title: language.say(&project.title()),
        domains: vec![project.domain().into()],
    };
    Catalog {
        projects: Project::all().iter().map(project_entry).collect(),
        concepts: Concept::ALL.map(concept_entry).into(),
        scenes: scenes.collect(),
        chores: chores.collect(),
        jobs: jobs.iter().map(job_entry).collect(),
        worlds: Domain::EVERY.map(world_entry).into(),
        languages: Language::all().map(Language::tag).collect(),
    }
}
