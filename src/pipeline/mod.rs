//! A model put together from parts: cleaning steps, features, a network and a learner.

pub mod clean;
pub mod predictor;
pub mod sparse;
pub mod stylistic;
pub mod syllables;
pub mod tagger;
pub mod vectors;
