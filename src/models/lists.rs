//! The libraries that were learned from exercises, and the list policy's two networks, which load only if asked for.

use std::borrow::Cow;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};

use super::{Loader, Network, Port};
use crate::lists::library::{LIBRARY_FILE, Library, Prior};
use crate::lists::policy::{EMBEDDING, Guide, Policy, SELECTOR_STATE, SIGNATURE};
use crate::lists::solve::Solver;

const BUILT_IN_FILE: &[u8] = include_bytes!("../../onnx/lists-library.json");
static BUILT_IN: LazyLock<Library> = LazyLock::new(|| parse_library(BUILT_IN_FILE).expect("the tests load it"));

pub struct ListModels {
    /// From `--model-dir`.
    own: Option<Library>,
    networks: Option<PolicyNetworks>,
    policy_percent: u64,
}

struct PolicyNetworks {
    values: Network<1, 1>,
    selector: Network<1, 1>,
}

impl ListModels {
    pub fn load(loader: &mut Loader, policy_percent: Option<u64>) -> Result<Self> {
        let policy_percent = policy_percent.unwrap_or(0);
        let networks = (policy_percent > 0).then(|| PolicyNetworks::load(loader)).transpose()?;
        let own = match loader.file(LIBRARY_FILE, BUILT_IN_FILE)? {
            Cow::Owned(file) => Some(parse_library(&file)?),
            Cow::Borrowed(_) => None,
        };
        Ok(Self { own, networks, policy_percent })
    }

    /// The networks alone, for the learner.
    pub fn guide(loader: &mut Loader) -> Result<Box<dyn Guide>> {
        Ok(Box::new(PolicyNetworks::load(loader)?))
    }

    /// What steers the exercises. It is empty unless the operator brought one.
    pub fn library(&self) -> &Library {
        self.own.as_ref().unwrap_or(Library::empty())
    }

    /// An operator's library adds to the built-in one, unless `has_built_in` leaves that out to measure or relearn it.
    pub fn solver_with(&mut self, has_built_in: bool) -> Solver<'_> {
        let own = self.own.as_ref();
        Solver {
            only_constants: None,
            prior: Prior { libraries: has_built_in.then_some(&*BUILT_IN).into_iter().chain(own).collect() },
            // The weights know the abstractions of the library that was saved with them.
            policy: self.networks.as_mut().map(|guide| Policy { guide, library: own.unwrap_or(&BUILT_IN) }),
            policy_percent: self.policy_percent,
        }
    }

    pub fn solver(&mut self) -> Solver<'_> {
        self.solver_with(true)
    }
}

fn parse_library(file: &[u8]) -> Result<Library> {
    serde_json::from_slice(file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file))
        .map_err(anyhow::Error::from)
        .and_then(|file| Library::new(file).map_err(|cause| anyhow!(cause)))
        .with_context(|| format!("{LIBRARY_FILE} is not a library; make one with `tasksmith lists learn`"))
}

impl PolicyNetworks {
    fn load(loader: &mut Loader) -> Result<Self> {
        let values = loader.network(
            "lists-values.onnx",
            include_bytes!("../../onnx/lists-values.onnx"),
            [Port::new("signature", &[SIGNATURE])],
            [Port::new("embedding", &[EMBEDDING + 1])],
        )?;
        let selector = loader.network(
            "lists-selector.onnx",
            include_bytes!("../../onnx/lists-selector.onnx"),
            [Port::new("state", &[SELECTOR_STATE])],
            [Port::new("query", &[EMBEDDING])],
        )?;
        Ok(Self { values, selector })
    }
}

impl Guide for PolicyNetworks {
    fn embed(&mut self, signatures: &[f32]) -> &[f32] {
        self.values.run([signatures])[0]
    }

    fn select(&mut self, states: &[f32]) -> &[f32] {
        self.selector.run([states])[0]
    }
}
