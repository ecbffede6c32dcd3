//! One test program, because each further one would cost another link of the whole tool.
#![cfg(feature = "native")]

mod classifier;
mod cli;
mod data;
mod default_model;
mod ensemble;
mod fine_tuning;
mod forged;
mod gradients;
mod model_file;
mod oracle;
mod promises;
mod properties;
mod released;
mod shipped;
mod support;
mod unsealed;
