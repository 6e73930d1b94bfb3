//! Makes the data that the models of the worlds of blocks learn from. The Python in onnx/train only turns it into weights.

pub mod archive;
pub mod collect;
pub mod curriculum;
pub mod episodes;
pub mod imitation;
pub mod mutation;
pub mod oracle;
pub mod parallel;
mod tensors;
pub mod trials;
