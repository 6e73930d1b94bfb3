//! The list policy's two networks, and the library whose operations they select for.

use std::borrow::Cow;

use anyhow::{Context, Result, anyhow};

use super::{Loader, Network, Port};
use crate::lists::library::Library;
use crate::lists::policy::{EMBEDDING, Guide, Policy, SELECTOR_STATE, SIGNATURE};
use crate::lists::solve::Solver;

pub struct ListModels {
    networks: Networks,
    pub library: Library,
    policy_percent: u64,
}

struct Networks {
    values: Network<1, 1>,
    selector: Network<1, 1>,
}

impl ListModels {
    pub const LIBRARY: &str = "lists-library.json";

    pub fn load(loader: &mut Loader, policy_percent: Option<u64>) -> Result<Self> {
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
        let file = loader.file(Self::LIBRARY, include_bytes!("../../onnx/lists-library.json"))?;
        let json = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file);
        let library = serde_json::from_slice(json)
            .map_err(anyhow::Error::from)
            .and_then(|file| Library::new(file).map_err(|cause| anyhow!(cause)))
            .with_context(|| format!("{} is not a library; make one with `tasksmith lists learn`", Self::LIBRARY))?;
        // The embedded policy measures no better than enumeration alone. Whoever brings a library means it to be used.
        let policy_percent = policy_percent.unwrap_or(if matches!(file, Cow::Owned(_)) { 10 } else { 0 });
        Ok(Self { networks: Networks { values, selector }, library, policy_percent })
    }

    pub fn solver(&mut self) -> Solver<'_> {
        Solver { policy_percent: self.policy_percent, policy: Some(self.policy()), ..Solver::default() }
    }

    pub fn policy(&mut self) -> Policy<'_> {
        Policy { guide: &mut self.networks, library: &self.library }
    }
}

impl Guide for Networks {
    fn embed(&mut self, signatures: &[f32]) -> &[f32] {
        self.values.run([signatures])[0]
    }

    fn select(&mut self, states: &[f32]) -> &[f32] {
        self.selector.run([states])[0]
    }
}
