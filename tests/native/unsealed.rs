//! A `.pehra` file taken apart, to be altered and sealed again with a checksum that passes.
//! The fuzz package compiles this file too.

use std::collections::{BTreeMap, HashMap};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3Default;

pub struct Unsealed {
    pub format_version: Value,
    pub header: Value,
    pub tensors: BTreeMap<String, (Dtype, Vec<u8>)>,
}

impl Unsealed {
    pub fn open(file: &[u8]) -> Option<Self> {
        let (_, metadata) = SafeTensors::read_metadata(file).ok()?;
        let envelope: Value =
            serde_json::from_str(metadata.metadata().as_ref()?.get("pehra")?).ok()?;
        let tensors = SafeTensors::deserialize(file).ok()?.tensors().into_iter();
        Some(Self {
            format_version: envelope.get("format_version")?.clone(),
            header: envelope.get("model")?.clone(),
            tensors: tensors
                .map(|(name, view)| (name, (view.dtype(), view.data().to_vec())))
                .collect(),
        })
    }

    /// Every tensor is stored flat, and without any part of a value at its end.
    pub fn seal(&self) -> Vec<u8> {
        let (mut hasher, mut views) = (Xxh3Default::new(), Vec::new());
        hasher.update(self.header.to_string().as_bytes());
        for (name, (dtype, bytes)) in &self.tensors {
            let (dtype, width) = match dtype.bitsize() / 8 {
                0 => (Dtype::U8, 1),
                width => (*dtype, width),
            };
            let count = bytes.len() / width;
            let bytes = &bytes[..count * width];
            hasher.update(name.as_bytes());
            hasher.update(bytes);
            views.push((name, TensorView::new(dtype, vec![count], bytes).unwrap()));
        }
        let envelope = json!({
            "format_version": self.format_version,
            "checksum": format!("xxh3:{:016x}", hasher.digest()),
            "model": self.header,
        });
        let metadata = HashMap::from([("pehra".to_owned(), envelope.to_string())]);
        safetensors::serialize(views, Some(metadata)).unwrap()
    }
}
