//! Training an ensemble from a recipe.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pehra::{Classifier, Model, Verdict};
use tempfile::tempdir;

use crate::support::{
    MODELS, POSTS, assert_refused, command, json, kill_at_first_checkpoint, load, run,
};

const RECIPE: &str = "tests/data/ensemble/recipe.toml";
const TRAIN: &str = "train --config tests/data/ensemble/recipe.toml --device cpu --out";

static ENSEMBLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ensemble.pehra");
    run(TRAIN, &[&path]);
    path
});

fn abuse(model: &Path, post: &str) -> f32 {
    Classifier::new(load(model)).classify(post).unwrap().scores[0].1
}

#[test]
fn it_learns_each_question_and_saves_whole() {
    let mut classifier = Classifier::new(load(&ENSEMBLE));
    let rude = classifier.classify("tum bahut GH4TIYA ho").unwrap();
    assert_eq!(
        (rude.label.as_deref(), &rude.categories[..]),
        (Some("mild"), &["insult".into()][..])
    );
    assert!(
        rude.spans.iter().any(|span| span.text == "GH4TIYA"),
        "{rude:?}"
    );
    assert_eq!(
        classifier.classify("तुम बहुत समझदार हो").unwrap().verdict,
        Verdict::Clear
    );

    let file = fs::read(&*ENSEMBLE).unwrap();
    let again = Model::from_bytes(file).unwrap().to_bytes().unwrap();
    let mut reopened = Classifier::new(Model::from_bytes(again).unwrap());
    assert!(
        (reopened.classify("tum bahut GH4TIYA ho").unwrap().scores[0].1 - rude.scores[0].1).abs()
            < 1e-5
    );
    assert_eq!(
        json("inspect --format json", &[&ENSEMBLE])["format_version"],
        2
    );
}

#[test]
fn a_killed_run_resumes_to_the_same_model() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("ensemble.pehra");
    kill_at_first_checkpoint(TRAIN, &out);
    let resumed = command(TRAIN, &[&out]).output().unwrap();
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("Resuming at step"));
    assert!(fs::read(&out).unwrap() == fs::read(&*ENSEMBLE).unwrap());
}

#[test]
fn corrections_change_an_ensemble_and_an_svm() {
    let folder = tempdir().unwrap();
    let (corrections, out) = (
        folder.path().join("mine.csv"),
        folder.path().join("mine.pehra"),
    );
    let (post, veiled) = ("nikal dhakkan", "wo dhakkan bahut samajhdar hai");
    fs::write(
        &corrections,
        format!("text,label\n{post},abuse\n{veiled},abuse\n"),
    )
    .unwrap();
    run(
        TRAIN,
        &[
            &out,
            "--add".as_ref(),
            &corrections,
            "--base".as_ref(),
            &ENSEMBLE,
        ],
    );
    assert!(abuse(&ENSEMBLE, veiled) < 0.2 && abuse(&out, veiled) > 0.8);

    run(
        &format!("train {POSTS} --flag abusive --out"),
        &[&out, "--add".as_ref(), &corrections],
    );
    assert!(abuse(&out, post) > abuse(&MODELS[0], post).max(0.5));

    fs::write(&corrections, "text,label\nnikal,rude\n").unwrap();
    assert_refused(TRAIN, &[&out, "--add".as_ref(), &corrections], "\"rude\"");
    assert_refused(
        &format!("train {POSTS} --flag abusive --out"),
        &[&out, "--add".as_ref(), &corrections],
        "neutral or abuse",
    );
}

#[test]
fn rows_that_measure_it_are_not_trained_on() {
    let folder = tempdir().unwrap();
    let tests = folder.path().join("tests.csv");
    fs::write(&tests, "text,label\n@x Tum bahut ghatiya ho!,abusive\n").unwrap();
    let recipe = changed_recipe(
        folder.path(),
        "exit = 1",
        &format!("exit = 1\ntests = [{{ file = {tests:?} }}]"),
    );
    let output = command(
        "train --epochs 1 --config",
        &[&recipe, "--out".as_ref(), &folder.path().join("m")],
    )
    .output()
    .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(
        log.contains("left out 1 that a test split also has"),
        "{log}"
    );
}

fn changed_recipe(folder: &Path, from: &str, to: &str) -> PathBuf {
    let home = Path::new(RECIPE).parent().unwrap().canonicalize().unwrap();
    let mut text = fs::read_to_string(RECIPE).unwrap().replace(from, to);
    for name in ["readings.txt", "../posts.csv"] {
        text = text.replace(&format!("{name:?}"), &format!("{:?}", home.join(name)));
    }
    let path = folder.join("recipe.toml");
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn mistakes_in_a_recipe_are_named_before_fine_tuning() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.pehra");
    for (from, to, cause) in [
        (
            "insult = 1",
            "slur = 1",
            "\"slur\" is none of the questions",
        ),
        (
            "labels.fine",
            "labels.good",
            "no meaning to the label \"fine\"",
        ),
        (
            "exit = 1",
            "exit = 2",
            "the exit must come between two layers",
        ),
        ("[0, 0, 0.3]", "[0.3, 0, 0]", "rising shares"),
        (", ordinary = true", "", "ordinary = true"),
    ] {
        let recipe = changed_recipe(folder.path(), from, to);
        let output = command("train --config", &[&recipe, "--out".as_ref(), &out])
            .output()
            .unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(log.contains(cause) && !log.contains("Epoch"), "{log}");
    }
    assert_refused(TRAIN, &[&out, POSTS.as_ref()], "--add");
    assert_refused(TRAIN, &[&out, "--base".as_ref(), &MODELS[0]], "no ensemble");
    assert_refused(
        "classify hello --sensitivity high --model",
        &[&MODELS[0]],
        "only an ensemble",
    );
}
