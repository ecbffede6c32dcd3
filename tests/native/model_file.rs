//! Saving and opening `.pehra` files.

use pehra::{Error, Model};

use crate::support::{MODELS, assert_refused, released_files};
use crate::unsealed::Unsealed;

fn replaced(file: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = file
        .windows(old.len())
        .position(|window| window == old.as_bytes())
        .unwrap();
    [&file[..at], new.as_bytes(), &file[at + old.len()..]].concat()
}

#[test]
fn opening_and_saving_gives_the_same_bytes() {
    for path in MODELS.iter() {
        let file = std::fs::read(path).unwrap();
        assert!(Model::from_bytes(file.clone()).unwrap().to_bytes().unwrap() == file);
    }
}

fn damaged_copies(file: &[u8]) -> [(Vec<u8>, &'static str); 7] {
    let mut flipped = file.to_vec();
    flipped[file.len() - 9] ^= 1;
    let mut newer = Unsealed::open(file).unwrap();
    newer.format_version = 99.into();
    [
        (flipped, "altered or damaged"),
        (replaced(file, "flagged", "flogged"), "altered or damaged"),
        (replaced(file, "dtype", "d\"ype"), "altered or damaged"),
        (file[..file.len() - 1].to_vec(), "cut short"),
        (file[..100].to_vec(), "cut short"),
        ([file, b"\n"].concat(), "extra bytes"),
        (newer.seal(), "format version 99"),
    ]
}

#[test]
fn each_kind_of_damage_is_named() {
    for (file, cause) in released_files().flat_map(|file| damaged_copies(&file)) {
        let error = Model::from_bytes(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn the_tool_names_the_damage_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.pehra");
    let page = (b"<html><h1>Not Found</h1></html>".to_vec(), "HTML page");
    let copies = damaged_copies(&released_files().next().unwrap());
    for (file, cause) in copies.into_iter().chain([page]) {
        std::fs::write(&path, file).unwrap();
        assert_refused("classify hello --model", &[&path], cause);
    }
}

#[test]
fn an_html_page_is_called_that() {
    for page in [
        "<!doctype html><title>404</title>",
        "\u{feff}\r\n  <!DOCTYPE HTML PUBLIC>",
        "<!-- proxy --><html lang=hi>",
        "<html>",
    ] {
        assert!(
            matches!(Model::from_bytes(page), Err(Error::WebPage)),
            "{page}"
        );
    }
}

#[test]
fn other_files_are_not_models() {
    let checkpoint = include_bytes!("../data/checkpoints/xlm-roberta/model.safetensors");
    for file in [&b""[..], b"text,label\n<html>,fine", checkpoint] {
        assert!(matches!(Model::from_bytes(file), Err(Error::NotAModel)));
    }
}
