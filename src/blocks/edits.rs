//! Paths to blocks, and the edits that change a program.
