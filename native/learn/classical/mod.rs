//! To come.

pub mod trees;
