//! `POST /project`: a large job as a few proved steps, each of which becomes a function for those after it.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::synthesize::{LevelJson, SynthesizeReply};
use super::wire::{DomainJson, ProjectName};
use super::{Context, DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, any_case, seed_or_random};
use crate::blocks::{Block, Name};
use crate::generate::catalog::{Job, PROJECT_DOMAIN, Project};
use crate::generate::{Level, Random, Spec, Wishes, synthesize};
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "hurdles"})))]
pub struct ProjectRequest {
    /// As `GET /catalog` lists them. Any if left out.
    pub name: Option<ProjectName>,
    pub domain: Option<DomainJson>,
    /// The size of the worlds. `medium` if left out.
    #[serde(default, deserialize_with = "any_case")]
    pub level: Option<LevelJson>,
    pub seed: Option<u64>,
    pub deadline_ms: Option<DeadlineMs>,
    pub language: Option<LanguageTag>,
}

#[derive(Serialize, ToSchema)]
pub struct ProjectReply {
    pub domain: DomainJson,
    pub name: ProjectName,
    pub seed: u64,
    /// What the steps add up to.
    pub statement: String,
    pub steps: Vec<ProjectStep>,
}

#[derive(Serialize, ToSchema)]
pub struct ProjectStep {
    #[serde(flatten)]
    pub made: SynthesizeReply,
    /// The name under which its solution is given to the later steps. The last step has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub defines: Option<String>,
}

pub fn project(request: ProjectRequest, language: Language) -> Result<Handling<ProjectReply>> {
    if request.domain.is_some_and(|domain| domain.0 != PROJECT_DOMAIN) {
        let detail = "this world has no projects; GET /catalog lists each project's domains";
        return Err(Error::new(ErrorCode::ContradictoryRequest, detail).in_field("domain"));
    }
    let (seed, level) = (seed_or_random(request.seed), request.level.map(Level::from).unwrap_or_default());
    let mut random = Random::seed_from_u64(seed);
    let any = Project::all().choose(&mut random).expect("there are some");
    let project = request.name.as_ref().map_or(Ok(any), ProjectName::read)?;
    let jobs = project.variants.choose(&mut random).expect("it has a chore");
    Ok(Handling::queued(move |context| {
        let step = |(index, job): (usize, &'static Job)| {
            let made = make_step(project, job, level, random.random::<u32>().into(), language, context)?;
            let name = Name::new(&job.scene.name).ok().filter(|_| index + 1 < jobs.len());
            Ok(ProjectStep { made, defines: name.map(|name| job.function_name(name, language).to_string()) })
        };
        let steps = jobs.iter().enumerate().map(step).try_collect::<_, _, Error>()?;
        let (name, statement) = (project.into(), language.say(&project.statement()));
        Ok(ProjectReply { domain: PROJECT_DOMAIN.into(), name, seed, statement, steps })
    }))
}

fn make_step(
    project: &Project,
    job: &'static Job,
    level: Level,
    seed: u64,
    language: Language,
    context: &mut Context,
) -> Result<SynthesizeReply> {
    let actions = job.domain.default_actions().map(Block::Action).filter(|&block| Some(block) != project.without);
    let constructs = job.outline.each_construct().map(|construct| construct.head.block());
    let allowed_blocks = Some(actions.chain(constructs).collect());
    let spec = Spec::of_job(job, Wishes { level, allowed_blocks, ..Wishes::default() })?;
    let synthesis = synthesize(&spec, seed, &mut context.models.blocks, &mut context.budget);
    SynthesizeReply::new(synthesis, spec.wishes.engine, seed, language, context)
}
