//! `POST /project`: a large job as a few proved steps, each of which becomes a function for those after it.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::synthesize::{LevelJson, SynthesizeReply};
use super::wire::{DomainJson, ProjectName};
use super::{DeadlineMs, Error, ErrorCode, Handling, LanguageTag, Result, any_case, seed_or_random};
use crate::blocks::{Block, Domain, Name};
use crate::generate::catalog::{Job, Plan, Project};
use crate::generate::figures::{self, Brief};
use crate::generate::{Level, Random, Spec, Wishes, synthesize};
use crate::messages::Language;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "hurdles"})))]
pub struct ProjectRequest {
    /// As `GET /catalog` lists them. Any if left out.
    pub name: Option<ProjectName>,
    pub domain: Option<DomainJson>,
    /// The size of the worlds, or how many parts a picture has. `medium` if left out.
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
    let (seed, level) = (seed_or_random(request.seed), request.level.map(Level::from).unwrap_or_default());
    let mut random = Random::seed_from_u64(seed);
    let named = request.name.as_ref().map(ProjectName::read).transpose()?;
    let is_asked = |project: &&Project| {
        named.is_none_or(|named| named.name == project.name)
            && request.domain.is_none_or(|domain| domain.0 == project.domain())
    };
    let project = Project::all().iter().filter(is_asked).choose(&mut random).ok_or_else(|| {
        let detail = "this world has no such project; GET /catalog lists each project's domains";
        Error::new(ErrorCode::ContradictoryRequest, detail).in_field("domain")
    })?;
    Ok(Handling::queued(move |context| {
        let mut steps = Vec::new();
        for (name, spec) in plan(project, level, language, &mut random)? {
            let seed = random.random::<u32>().into();
            let synthesis = synthesize(&spec, seed, &mut context.models.blocks, &mut context.budget);
            let made = SynthesizeReply::new(synthesis, spec.wishes.engine, seed, language, context)?;
            steps.push(ProjectStep { made, defines: Some(name.to_string()) });
        }
        steps.last_mut().expect("a project has steps").defines = None;
        let (name, statement) = (project.into(), language.say(&project.statement()));
        Ok(ProjectReply { domain: project.domain().into(), name, seed, statement, steps })
    }))
}

/// Each step, with the name of its function.
fn plan(project: &'static Project, level: Level, language: Language, random: &mut Random) -> Result<Vec<(Name, Spec)>> {
    match &project.plan {
        Plan::Jobs { variants, without } => {
            let step = |job: &'static Job| {
                let actions = job.domain.default_actions().map(Block::Action).filter(|&block| Some(block) != *without);
                let constructs = job.outline.each_construct().map(|construct| construct.head.block());
                let allowed_blocks = Some(actions.chain(constructs).collect());
                let spec = Spec::of_job(job, Wishes { level, allowed_blocks, ..Wishes::default() })?;
                Ok((job.function_name(Name::new(&job.scene.name).unwrap_or_default(), language), spec))
            };
            variants.iter().choose(random).expect("it has a chore").iter().map(step).collect()
        }
        Plan::Picture(picture) => {
            let step = |(name, fixed)| {
                let mut spec = Spec::new(Domain::Turtle, None, Wishes::default())?;
                spec.figures = Some(Brief::Fixed(fixed));
                Ok((figures::function_name(name, language), spec))
            };
            picture.steps(level, random).into_iter().map(step).collect()
        }
    }
}
