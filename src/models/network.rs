//! One ONNX network, run on borrowed rows of `f32`.
//!
//! A request makes hundreds of tiny calls, so this goes to the C API directly: `Session::run` would build names,
//! shapes and output tensors anew for each.

use std::ffi::CString;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;
use std::{array, ptr};

use anyhow::{Context, Result, ensure};
use ort::memory::MemoryInfo;
use ort::session::Session;
use ort::value::{Outlet, TensorElementType};
use ort::{AsPointer, ortsys, sys};

/// An `f32` input or output: its name, and its widths after the batch axis.
#[derive(Clone, Debug)]
pub struct Port {
    name: CString,
    /// The batch axis first, set for each call.
    shape: Vec<i64>,
    row_length: usize,
}

impl Port {
    pub fn new(name: &str, widths: &[usize]) -> Self {
        Self {
            name: CString::new(name).expect("a port's name has no NUL"),
            shape: [-1].into_iter().chain(widths.iter().map(|&width| width as i64)).collect(),
            row_length: widths.iter().product(),
        }
    }

    /// A port of one axis, whose width the model chooses.
    pub fn of_any_width(name: &str) -> Self {
        Self::new(name, &[0])
    }

    fn take_width_from(&mut self, outlets: &[Outlet]) {
        let outlet = outlets.iter().find(|outlet| outlet.name().as_bytes() == self.name.as_bytes());
        let width = outlet.and_then(|outlet| usize::try_from(*outlet.dtype().tensor_shape()?.get(1)?).ok());
        if let (0, Some(width)) = (self.row_length, width) {
            (self.shape[1], self.row_length) = (width as i64, width);
        }
    }

    /// An exporter may leave a width open. The trial run settles those.
    fn fits(&self, outlet: &Outlet) -> bool {
        let widths_fit = |shape: &[i64]| {
            shape.len() == self.shape.len()
                && shape.iter().zip(&self.shape).all(|(&has, &wanted)| has < 0 || has == wanted)
        };
        outlet.name().as_bytes() == self.name.as_bytes()
            && outlet.dtype().tensor_type() == Some(TensorElementType::Float32)
            && outlet.dtype().tensor_shape().is_some_and(|shape| widths_fit(shape))
    }
}

pub struct Network<const I: usize, const O: usize> {
    session: Session,
    memory: CpuMemory,
    inputs: [Port; I],
    outputs: [Port; O],
    results: [Vec<f32>; O],
    inference_nanos: Arc<AtomicU64>,
}

impl<const I: usize, const O: usize> Network<I, O> {
    pub(super) fn new(
        session: Session,
        mut inputs: [Port; I],
        mut outputs: [Port; O],
        inference_nanos: Arc<AtomicU64>,
    ) -> Result<Self> {
        inputs.iter_mut().for_each(|port| port.take_width_from(session.inputs()));
        outputs.iter_mut().for_each(|port| port.take_width_from(session.outputs()));
        check_ports("inputs", &inputs, session.inputs())?;
        check_ports("outputs", &outputs, session.outputs())?;
        let memory = CpuMemory(MemoryInfo::default());
        let mut network =
            Self { session, memory, inputs, outputs, results: array::from_fn(|_| vec![]), inference_nanos };
        for rows in [1, 2] {
            let zeros = network.inputs.each_ref().map(|port| vec![0.0; rows * port.row_length]);
            network.infer(rows, zeros.each_ref().map(Vec::as_slice)).context("a trial run failed")?;
            ensure!(network.results.iter().flatten().all(|value| !value.is_nan()), "a trial run gave NaN");
        }
        Ok(network)
    }

    /// The length of one row of each input and of each output.
    pub fn widths(&self) -> ([usize; I], [usize; O]) {
        (self.inputs.each_ref().map(|port| port.row_length), self.outputs.each_ref().map(|port| port.row_length))
    }

    /// Runs a batch. Inputs and outputs are row-major, in the order of the ports.
    ///
    /// # Panics
    /// If the inputs differ in their number of rows, or the runtime fails on a model that passed its trial run.
    pub fn run(&mut self, inputs: [&[f32]; I]) -> [&[f32]; O] {
        let rows = inputs[0].len() / self.inputs[0].row_length;
        if rows == 0 {
            return [&[]; O];
        }
        let started = Instant::now();
        self.infer(rows, inputs).expect("ONNX Runtime failed");
        self.inference_nanos.fetch_add(started.elapsed().as_nanos() as u64, Ordering::Relaxed);
        self.results.each_ref().map(Vec::as_slice)
    }

    fn infer(&mut self, rows: usize, inputs: [&[f32]; I]) -> ort::Result<()> {
        let mut input_tensors = Tensors([ptr::null_mut(); I]);
        for ((port, values), tensor) in self.inputs.iter_mut().zip(inputs).zip(&mut input_tensors.0) {
            assert_eq!(values.len(), rows * port.row_length, "{:?} must have {rows} whole rows", port.name);
            // SAFETY: the length is checked, the slice outlives the tensor, and the runtime never writes to an input.
            *tensor = unsafe { self.memory.view(port, rows, values.as_ptr().cast_mut()) }?;
        }
        let mut output_tensors = Tensors([ptr::null_mut(); O]);
        for ((port, values), tensor) in self.outputs.iter_mut().zip(&mut self.results).zip(&mut output_tensors.0) {
            values.resize(rows * port.row_length, 0.0);
            // SAFETY: the buffer has just been sized, and is left alone until the tensor is released.
            *tensor = unsafe { self.memory.view(port, rows, values.as_mut_ptr()) }?;
        }
        let input_names = self.inputs.each_ref().map(|port| port.name.as_ptr());
        let output_names = self.outputs.each_ref().map(|port| port.name.as_ptr());
        // SAFETY: each array has the length passed with it, and `&mut self` keeps other threads off the session.
        ortsys![unsafe Run(
            self.session.ptr_mut(),
            ptr::null(),
            input_names.as_ptr(),
            input_tensors.0.as_ptr().cast(),
            I,
            output_names.as_ptr(),
            O,
            output_tensors.0.as_mut_ptr()
        )?];
        Ok(())
    }
}

fn check_ports(kind: &str, wanted: &[Port], found: &[Outlet]) -> Result<()> {
    let all_fit = wanted.len() == found.len() && wanted.iter().all(|port| found.iter().any(|outlet| port.fits(outlet)));
    ensure!(
        all_fit,
        "its {kind} must be {}, but are {} (-1 is the batch axis)",
        wanted.iter().map(|port| format!("{:?} f32 {:?}", port.name, port.shape)).collect::<Vec<_>>().join(", "),
        found.iter().map(|outlet| format!("{:?} {}", outlet.name(), outlet.dtype())).collect::<Vec<_>>().join(", "),
    );
    Ok(())
}

struct CpuMemory(MemoryInfo<'static>);

// SAFETY: this only describes where memory lives, and never changes.
unsafe impl Send for CpuMemory {}

impl CpuMemory {
    /// # Safety
    /// `values` must hold `rows` rows of the port for as long as the tensor lives.
    unsafe fn view(&self, port: &mut Port, rows: usize, values: *mut f32) -> ort::Result<*mut sys::OrtValue> {
        port.shape[0] = rows as i64;
        let mut tensor = ptr::null_mut();
        ortsys![unsafe CreateTensorWithDataAsOrtValue(
            self.0.ptr(),
            values.cast(),
            rows * port.row_length * size_of::<f32>(),
            port.shape.as_ptr(),
            port.shape.len(),
            TensorElementType::Float32.into(),
            &mut tensor
        )?];
        Ok(tensor)
    }
}

struct Tensors<const N: usize>([*mut sys::OrtValue; N]);

impl<const N: usize> Drop for Tensors<N> {
    fn drop(&mut self) {
        for tensor in self.0 {
            // SAFETY: each is null, which the runtime ignores, or a view that nothing else releases.
            ortsys![unsafe ReleaseValue(tensor)];
        }
    }
}
