//! Opening model files, or the one built into the tool.

use std::path::Path;

use anyhow::{Context, Result};
use bytes::Bytes;

use crate::Model;

static BUILT_IN: &[u8] = include_bytes!("../models/default.pehra");

/// The bytes of the model at `path`, or of the built-in one.
pub fn read(path: Option<&Path>) -> Result<Bytes> {
    let Some(path) = path else {
        return Ok(Bytes::from_static(BUILT_IN));
    };
    let file = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(file.into())
}

pub fn parse(file: Bytes, path: Option<&Path>) -> Result<Model> {
    let name = path.unwrap_or(Path::new("the built-in model"));
    Model::from_bytes(file).with_context(|| format!("cannot open {}", name.display()))
}

pub fn load(path: Option<&Path>) -> Result<Model> {
    parse(read(path)?, path)
}
