//! Names from the worlds' tables. The schema lists them, and a request may spell them in any letter case.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::api::{Error, Result};
use crate::blocks::error::quoted;
use crate::blocks::{Block, Condition, Domain, Flaw, InputError};
use crate::generate::catalog::{Catalog, Chore, Project, Scene};

/// The schema of a string that is one of these.
pub fn one_of(names: impl IntoIterator<Item = impl ToString>) -> RefOr<Schema> {
    let names = names.into_iter().map(|name| name.to_string()).unique();
    ObjectBuilder::new().schema_type(Type::String).enum_values(Some(names)).into()
}

/// Gives a type the schema of an enumeration.
macro_rules! enumeration {
    ($type:ty as $name:literal: $names:expr) => {
        impl PartialSchema for $type {
            fn schema() -> RefOr<Schema> {
                one_of($names)
            }
        }

        impl ToSchema for $type {
            fn name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "&str")]
pub struct DomainJson(pub Domain);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct BlockName(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct ConditionName(pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct FlawName(pub &'static str);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct SceneName(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct ChoreName(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct ProjectName(pub String);

enumeration!(ProjectName as "Project": Project::all().iter().map(|project| &project.name));
enumeration!(SceneName as "Scene": Catalog::in_use().scenes().map(|scene| &scene.name));
enumeration!(ChoreName as "Chore": Catalog::in_use().chores().map(|chore| &chore.name));
enumeration!(DomainJson as "Domain": Domain::EVERY.map(Domain::name));
enumeration!(BlockName as "BlockName": Domain::EVERY.into_iter().flat_map(Domain::known_blocks));
enumeration!(ConditionName as "ConditionName": Domain::ALL.into_iter().flat_map(Domain::known_conditions));
enumeration!(FlawName as "Flaw": Flaw::ALL.map(Flaw::name));

impl TryFrom<String> for DomainJson {
    type Error = String;

    fn try_from(name: String) -> std::result::Result<Self, String> {
        let known = || Domain::EVERY.map(Domain::name).join(", ");
        Domain::named(&name).map(Self).ok_or_else(|| format!("unknown domain `{name}`; use one of {}", known()))
    }
}

impl From<DomainJson> for &str {
    fn from(domain: DomainJson) -> Self {
        domain.0.name()
    }
}

impl From<DomainJson> for Domain {
    fn from(domain: DomainJson) -> Self {
        domain.0
    }
}

impl From<Domain> for DomainJson {
    fn from(domain: Domain) -> Self {
        Self(domain)
    }
}

impl From<Block> for BlockName {
    fn from(block: Block) -> Self {
        Self(block.to_string())
    }
}

impl From<Condition> for ConditionName {
    fn from(condition: Condition) -> Self {
        Self(condition.to_string())
    }
}

impl From<Flaw> for FlawName {
    fn from(flaw: Flaw) -> Self {
        Self(flaw.name())
    }
}

impl From<&Scene> for SceneName {
    fn from(scene: &Scene) -> Self {
        Self(scene.name.clone())
    }
}

impl From<&Chore> for ChoreName {
    fn from(chore: &Chore) -> Self {
        Self(chore.name.clone())
    }
}

impl From<&Project> for ProjectName {
    fn from(project: &Project) -> Self {
        Self(project.name.clone())
    }
}

impl ProjectName {
    pub fn read(&self) -> Result<&'static Project> {
        let name = find(Project::all().iter().map(|project| project.name.as_str()), &self.0, "project");
        let name = name.map_err(|error| error.in_field("name"))?;
        Ok(Project::all().iter().find(|project| project.name == name).expect("it was just found"))
    }
}

impl SceneName {
    pub fn read(&self) -> Result<&'static str> {
        find(Catalog::in_use().scenes().map(|scene| scene.name.as_str()), &self.0, "scene")
    }
}

impl ChoreName {
    pub fn read(&self) -> Result<&'static str> {
        find(Catalog::in_use().chores().map(|chore| chore.name.as_str()), &self.0, "chore")
    }
}

fn find<'a>(mut known: impl Iterator<Item = &'a str> + Clone, name: &str, field: &str) -> Result<&'a str> {
    let found = known.clone().find(|known| known.eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| {
        Error::invalid(field, format!("there is no {field} {}; use one of {}", quoted(name), known.join(", ")))
    })
}

pub fn read_blocks(names: &[BlockName], domain: Domain, field: &str) -> Result<Vec<Block>> {
    read_names(names, field, |name| domain.block(&name.0))
}

pub fn read_conditions(names: &[ConditionName], domain: Domain, field: &str) -> Result<Vec<Condition>> {
    read_names(names, field, |name| domain.condition(&name.0))
}

/// Without repeats, so that a long list shrinks.
fn read_names<N, T: Copy + Eq + std::hash::Hash>(
    names: &[N],
    field: &str,
    find: impl Fn(&N) -> std::result::Result<T, InputError>,
) -> Result<Vec<T>> {
    let read = |(index, name)| find(name).map_err(|error| Error::invalid(format!("{field}[{index}]"), error.detail));
    names.iter().enumerate().map(read).process_results(|found| found.unique().collect())
}
