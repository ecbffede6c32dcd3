//! A tiny model of each kind, as a release saved it, beside the results that it gave. Later releases
//! must give the same, so these files are never made again.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{released_paths, run};

#[test]
fn files_of_every_released_format_give_their_old_results() {
    let folder = Path::new("tests/data/released");
    for model in released_paths() {
        let name = model.display();
        let now = run(
            "classify --format jsonl --model",
            &[&model, "--input".as_ref(), &folder.join("posts.txt")],
        );
        let then = fs::read_to_string(model.with_extension("jsonl")).unwrap();
        assert_eq!(now.lines().count(), then.lines().count());
        for pair in now.lines().zip(then.lines()) {
            let [now, then] =
                <[&str; 2]>::from(pair).map(|line| serde_json::from_str::<Value>(line).unwrap());
            assert_eq!(
                (&now["label"], &now["categories"]),
                (&then["label"], &then["categories"]),
                "{name}"
            );
            for (key, score) in then["scores"].as_object().unwrap() {
                assert!(
                    (now["scores"][key].as_f64().unwrap() - score.as_f64().unwrap()).abs() < 0.01,
                    "{name}"
                );
            }
        }
    }
}
