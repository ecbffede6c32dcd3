//! What `train` says of a bad output path or a poor file, and that it repeats itself.

use std::fs;

use tempfile::tempdir;

use crate::support::{POSTS, assert_refused, command, run};

#[test]
fn a_bad_output_path_fails_before_any_input_is_read() {
    let folder = tempdir().unwrap();
    let read_only = folder.path().join("read-only");
    fs::write(&read_only, "old").unwrap();
    let mut permissions = fs::metadata(&read_only).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&read_only, permissions).unwrap();
    for line in ["train absent.csv --flag 1 --out", "compress absent --out"] {
        assert_refused(line, &[folder.path()], "is a folder");
        assert_refused(line, &[&folder.path().join("new/")], "is a folder");
        assert_refused(line, &[&folder.path().join("no/m")], "no folder");
        assert_refused(line, &[&read_only], "read-only");
    }
}

#[test]
fn one_class_alone_is_named_whatever_is_flagged() {
    let folder = tempdir().unwrap();
    let (input, out) = (folder.path().join("a.csv"), folder.path().join("m"));
    fs::write(&input, "text,label\na,fine\nb,Fine\nc,fine\n").unwrap();
    for flag in ["", "--flag fine", "--flag abusive"] {
        let cause = "one label only, and needs both abusive posts and harmless ones";
        assert_refused(&format!("train {flag} --out"), &[&out, &input], cause);
    }
}

#[test]
fn the_seed_alone_decides_the_model() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("m");
    let trained = |options| {
        run(&format!("train {POSTS} --flag abusive {options}"), &[&out]);
        fs::read(&out).unwrap()
    };
    let first = trained("--seed 7 --threads 1 --out");
    assert!(first == trained("--seed 7 --threads 3 --out"));
    assert!(first != trained("--seed 8 --threads 1 --out"));
}

#[test]
fn training_warns_of_a_wiped_minority() {
    let folder = tempdir().unwrap();
    let (input, out) = (folder.path().join("a.csv"), folder.path().join("m"));
    fs::write(
        &input,
        fs::read_to_string(POSTS).unwrap() + "?? ???? ???,fine\n",
    )
    .unwrap();
    let output = command("train --flag abusive --out", &[&out, &input]).output();
    let log = String::from_utf8(output.unwrap().stderr).unwrap();
    assert!(
        log.contains("\"????\", as on line 82") && out.exists(),
        "{log}"
    );
}
