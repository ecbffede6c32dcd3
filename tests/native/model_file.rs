//! Saving and opening `.pehra` files.

use pehra::{Error, Model};

use crate::support::MODELS;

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

#[test]
fn each_kind_of_damage_is_named() {
    for path in MODELS.iter() {
        let file = std::fs::read(path).unwrap();
        let error = |bytes: Vec<u8>| Model::from_bytes(bytes).unwrap_err();
        let mut flipped = file.clone();
        flipped[file.len() - 9] ^= 1;
        assert!(matches!(error(flipped), Error::Checksum));
        assert!(matches!(
            error(replaced(&file, "abusive", "amusing")),
            Error::Checksum
        ));
        assert!(matches!(
            error(file[..file.len() - 1].to_vec()),
            Error::Truncated
        ));
        assert!(matches!(error(file[..100].to_vec()), Error::Truncated));
        let newer = replaced(&file, r#"format_version\":1"#, r#"format_version\":9"#);
        assert!(matches!(error(newer), Error::NewerFormat(9)));
    }
}

#[test]
fn other_files_are_not_models() {
    let checkpoint = include_bytes!("../data/checkpoints/xlm-roberta/model.safetensors");
    for file in [&b""[..], b"<!doctype html><title>404</title>", checkpoint] {
        assert!(matches!(Model::from_bytes(file), Err(Error::NotAModel)));
    }
}
