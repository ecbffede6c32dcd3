//! The linear reader: an SVM for each of a few questions, over the same n-grams.

use std::sync::Arc;

use anyhow::Result;

use super::pool::Row;
use super::settings::EnsembleSettings;
use crate::features::TfIdf;
use crate::model::LinearModel;
use crate::native::learn::svm::solver::{self, LANES, Target};
use crate::native::learn::svm::vectorize;
use crate::native::progress;
use crate::text::Text;

pub fn train(
    rows: &[&Row],
    texts: &[Text],
    word_list: &[Text],
    settings: &EnsembleSettings,
    seed: u64,
) -> Result<LinearModel> {
    let own = &settings.linear;
    let questions = own.questions.iter().map(|name| settings.question(name));
    let questions = questions.collect::<Result<Vec<_>>>()?;
    let tfidf = Arc::new(TfIdf::fit(texts, word_list, own.ngrams, own.min_posts)?);
    let vectors = vectorize(texts, &tfidf);
    let bar = progress::bar(
        "Fitting",
        questions.len().div_ceil(LANES) as u64 * solver::PROGRESS_STEPS,
    );
    let solve = |questions: &[usize]| {
        let target = |row: usize, lane: usize| {
            let answer = questions
                .get(lane)
                .and_then(|&question| rows[row].answers[question]);
            // A row on which its sources disagree counts for little.
            answer.map_or(Target::IGNORED, |answer| Target {
                sign: (answer - 0.5).signum(),
                cost: own.cost * rows[row].source.linear_weight * (2.0 * answer - 1.0).abs(),
            })
        };
        solver::solve(&vectors, tfidf.dimensions(), target, seed, &bar)
    };
    let solutions: Vec<_> = questions.chunks(LANES).map(solve).collect();
    let lanes =
        || (0..questions.len()).map(|question| (&solutions[question / LANES], question % LANES));
    let weights = (0..tfidf.dimensions())
        .flat_map(|feature| lanes().map(move |(solution, lane)| solution.weights[feature].0[lane]));
    Ok(LinearModel {
        weights: weights.collect(),
        biases: lanes()
            .map(|(solution, lane)| solution.bias.0[lane])
            .collect(),
        tfidf,
    })
}
