//! Why a file is not even safetensors.

use safetensors::SafeTensorError;

use crate::error::Error;

/// What follows the length of the header in every model file.
const OPENING: &[u8] = br#"{"__metadata__":{"pehra":"#;
const HTML_TAGS: [&str; 6] = ["<!doctype html", "<html", "<head", "<title", "<body", "<h1"];
const BYTES_SEARCHED: usize = 1024;

pub fn diagnose(file: &[u8], error: SafeTensorError) -> Error {
    use SafeTensorError::{InvalidHeaderLength, MetadataIncompleteBuffer};
    let header = file.get(size_of::<u64>()..).unwrap_or_default();
    match error {
        InvalidHeaderLength | MetadataIncompleteBuffer => Error::Truncated,
        _ if header.starts_with(OPENING) => Error::Checksum,
        _ if is_html(file) => Error::WebPage,
        _ => Error::NotAModel,
    }
}

fn is_html(file: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&file[..file.len().min(BYTES_SEARCHED)]).to_lowercase();
    let start = start.trim_start_matches('\u{feff}').trim_start();
    start.starts_with('<') && HTML_TAGS.iter().any(|tag| start.contains(tag))
}
