//! The trained networks. This is the only module that knows ONNX Runtime.
//!
//! The runtime reads `ORT_DISABLE_TELEMETRY` as it loads. A program that uses this module sets it to 1, as `main` does.

mod blocks;
mod lists;
mod loader;
mod network;
mod runtime;
#[cfg(embedded_runtime)]
mod unpack;

pub use blocks::BlockModels;
pub use lists::ListModels;
pub use loader::{Device, Inventory, Loader, ModelSettings};
pub use network::{Network, Port};

use crate::lists::sandbox::Sandbox;

/// One thread's copy of every model. A session runs one call at a time, so each worker loads its own.
pub struct Models {
    pub blocks: BlockModels,
    pub inventory: Inventory,
    pub lists: ListModels,
    /// Where this thread runs students' Python, unless that is switched off.
    pub sandbox: Option<Sandbox>,
}

impl Models {
    pub fn load(settings: &ModelSettings) -> anyhow::Result<Self> {
        let mut loader = Loader::new(settings)?;
        Ok(Self {
            blocks: BlockModels::load(&mut loader)?,
            lists: ListModels::load(&mut loader, settings.list_policy_percent)?,
            sandbox: settings.python.then(Sandbox::of_this_binary).transpose()?,
            inventory: loader.finish()?,
        })
    }

    /// The embedded models, on the CPU. There is no sandbox, since the running program may not be Tasksmith's own.
    pub fn embedded() -> anyhow::Result<Self> {
        Self::load(&ModelSettings::default())
    }
}
