//! Chooses between embedded models and those of `--model-dir`, puts them on a device, and records what is in use.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ort::ep;
use ort::session::Session;
use ort::session::builder::SessionBuilder;
use sha2::{Digest, Sha256};

use super::network::{Network, Port};
use super::runtime;

const CUDA_FAILURE: &str = "--device cuda does not work here; it needs an NVIDIA GPU with its driver, CUDA and cuDNN, and \
                            ORT_DYLIB_PATH naming the library of the onnxruntime-gpu wheel";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Device {
    #[default]
    Cpu,
    Cuda,
}

impl Device {
    /// ONNX Runtime's name for it.
    pub fn execution_provider(self) -> &'static str {
        match self {
            Self::Cpu => "CPUExecutionProvider",
            Self::Cuda => "CUDAExecutionProvider",
        }
    }

    /// How many times wider than on the CPU a search should make its batches. A GPU pays for each call, not each row.
    pub fn batch_factor(self) -> usize {
        match self {
            Self::Cpu => 1,
            Self::Cuda => 8,
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ModelSettings {
    /// Where the networks run. `cuda` needs ORT_DYLIB_PATH to name a GPU build of ONNX Runtime
    #[arg(long, env = "TASKSMITH_DEVICE", value_enum, default_value_t, ignore_case = true)]
    pub device: Device,

    /// A folder whose model files replace the embedded ones of the same name
    #[arg(long, env = "TASKSMITH_MODEL_DIR", value_name = "DIR")]
    pub model_dir: Option<PathBuf>,

    /// The policy's part of the list solver's work. At 0, the default, it is not loaded
    #[arg(long, env = "TASKSMITH_LIST_POLICY_PERCENT", value_name = "PERCENT", value_parser = clap::value_parser!(u64).range(0..=100))]
    pub list_policy_percent: Option<u64>,

    /// Whether students' Python is run, in a sandbox. With `off`, only a function that is one `return` is graded
    #[arg(long, env = "TASKSMITH_PYTHON", value_name = "on|off", default_value = "on")]
    #[arg(action = clap::ArgAction::Set, value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub python: bool,
}

/// What a set of models is made of, and the time that it has spent.
#[derive(Clone, Debug)]
pub struct Inventory {
    pub device: Device,
    /// The start of each file's SHA-256, by file name.
    pub versions: BTreeMap<String, String>,
    inference_nanos: Arc<AtomicU64>,
}

impl Inventory {
    /// The time spent inside ONNX Runtime since loading.
    pub fn inference_time(&self) -> Duration {
        Duration::from_nanos(self.inference_nanos.load(Ordering::Relaxed))
    }
}

pub struct Loader {
    sessions: SessionBuilder,
    folder: Option<PathBuf>,
    folder_was_used: bool,
    inventory: Inventory,
}

impl Loader {
    pub fn new(settings: &ModelSettings) -> Result<Self> {
        if let Some(folder) = settings.model_dir.as_ref().filter(|folder| !folder.is_dir()) {
            bail!("--model-dir {} is not a folder", folder.display());
        }
        Ok(Self {
            sessions: session_builder(settings.device)?,
            folder: settings.model_dir.clone(),
            folder_was_used: false,
            inventory: Inventory {
                device: settings.device,
                versions: BTreeMap::new(),
                inference_nanos: Arc::default(),
            },
        })
    }

    pub fn device(&self) -> Device {
        self.inventory.device
    }

    /// The model folder's file of this name if it has one, and the embedded bytes otherwise.
    pub fn file<'a>(&mut self, name: &str, embedded: &'a [u8]) -> Result<Cow<'a, [u8]>> {
        let bytes = match self.folder.as_ref().map(|folder| std::fs::read(folder.join(name))) {
            None => Cow::Borrowed(embedded),
            Some(Err(error)) if error.kind() == ErrorKind::NotFound => Cow::Borrowed(embedded),
            Some(read) => {
                self.folder_was_used = true;
                Cow::Owned(read.with_context(|| format!("cannot read {name} in --model-dir"))?)
            }
        };
        let version = Sha256::digest(&bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect();
        self.inventory.versions.insert(name.to_owned(), version);
        Ok(bytes)
    }

    /// Loads the ONNX file of this name, and refuses it unless it has exactly these inputs and outputs.
    pub fn network<const I: usize, const O: usize>(
        &mut self,
        name: &str,
        embedded: &[u8],
        inputs: [Port; I],
        outputs: [Port; O],
    ) -> Result<Network<I, O>> {
        let bytes = self.file(name, embedded)?;
        // The provider first touches the GPU here.
        let session =
            self.sessions.commit_from_memory(&bytes).with_context(|| match (self.inventory.device, &bytes) {
                (Device::Cpu, _) => format!("{name} is not an ONNX model"),
                (Device::Cuda, Cow::Borrowed(_)) => CUDA_FAILURE.to_owned(),
                (Device::Cuda, Cow::Owned(_)) => format!("{name} is not an ONNX model, or {CUDA_FAILURE}"),
            })?;
        Network::new(session, inputs, outputs, Arc::clone(&self.inventory.inference_nanos))
            .with_context(|| format!("{name} does not fit this version of Tasksmith; train it again"))
    }

    pub fn finish(self) -> Result<Inventory> {
        if let Some(folder) = self.folder.filter(|_| !self.folder_was_used) {
            let names: Vec<_> = self.inventory.versions.into_keys().collect();
            bail!("--model-dir {} holds no model; expected any of {}", folder.display(), names.join(", "));
        }
        Ok(self.inventory)
    }
}

fn session_builder(device: Device) -> Result<SessionBuilder> {
    let mut builder = single_threaded(Session::builder(runtime::environment()?)?)?;
    if device == Device::Cuda {
        ep::CUDA::default().build().register(&mut builder).context(CUDA_FAILURE)?;
    }
    Ok(builder)
}

/// Workers are the only parallelism. Memory patterns and the arena both grow with each new batch size, so both are off.
fn single_threaded(builder: SessionBuilder) -> ort::Result<SessionBuilder> {
    Ok(builder
        .with_intra_threads(1)?
        .with_inter_threads(1)?
        .with_intra_op_spinning(false)?
        .with_inter_op_spinning(false)?
        .with_memory_pattern(false)?
        .with_execution_providers([ep::CPU::default().with_arena_allocator(false).build()])?)
}
