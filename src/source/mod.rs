//! Students' own text, read by real parsers and never run.
