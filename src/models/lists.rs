//! A library learned from exercises, and the list policy's two networks. Neither is loaded unless it is asked for.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow};

use super::{Loader, Network, Port};
use crate::lists::library::{LIBRARY_FILE, Library};
use crate::lists::policy::{EMBEDDING, Guide, Policy, SELECTOR_STATE, SIGNATURE};
use crate::lists::solve::Solver;

pub struct ListModels {
    library: Library,
    /// Whether the library came from `--model-dir`. The embedded one serves only the policy, whose weights expect it.
    is_own: bool,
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
        let file = loader.file(LIBRARY_FILE, include_bytes!("../../onnx/lists-library.json"))?;
        let is_own = matches!(file, Cow::Owned(_));
        let library = if is_own || networks.is_some() { parse_library(&file)? } else { Library::empty().clone() };
        Ok(Self { library, is_own, networks, policy_percent })
    }

    /// The networks alone, for the learner.
    pub fn guide(loader: &mut Loader) -> Result<Box<dyn Guide>> {
        Ok(Box::new(PolicyNetworks::load(loader)?))
    }

    /// What steers the searches and the exercises. It is empty unless the operator brought one.
    pub fn library(&self) -> &Library {
        if self.is_own { &self.library } else { Library::empty() }
    }

    pub fn solver(&mut self) -> Solver<'_> {
        Solver {
            only_constants: None,
            library: if self.is_own { &self.library } else { Library::empty() },
            policy: self.networks.as_mut().map(|guide| Policy { guide, library: &self.library }),
            policy_percent: self.policy_percent,
        }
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
