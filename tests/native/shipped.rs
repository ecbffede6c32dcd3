//! The models under models/.

use std::path::Path;

use crate::support::{has_corpus, json};

#[test]
fn they_stay_within_their_sizes() {
    for (path, megabytes) in [
        ("models/default.pehra", 22),
        ("models/svm.pehra", 3),
        ("models/mbert.pehra", 20),
    ] {
        assert!(
            std::fs::metadata(path).unwrap().len() <= megabytes * 1_000_000,
            "{path}"
        );
    }
}

#[test]
fn they_reach_their_floors_on_uli_hindi() {
    if !has_corpus("uli-hi") {
        return;
    }
    for (path, floor) in [("models/svm.pehra", 0.78), ("models/mbert.pehra", 0.74)] {
        let report = json(
            "eval --corpus uli-hi --format json --model",
            &[Path::new(path)],
        );
        let macro_f1 = report["verdicts"]["macro_f1"].as_f64().unwrap();
        assert!(macro_f1 >= floor, "{path}: {macro_f1}");
    }
}

#[test]
fn they_leave_everyday_sentences_alone() {
    for (path, floor) in [("models/svm.pehra", 0.98), ("models/mbert.pehra", 0.94)] {
        let report = json(
            "eval models/text/everyday-validation.csv --format json --model",
            &[Path::new(path)],
        );
        let left_alone = report["verdicts"]["accuracy"].as_f64().unwrap();
        assert!(left_alone >= floor, "{path}: {left_alone}");
    }
}
