//! Fitting the combiner: ridge logistic regression by Newton's method.
//!
//! A script's weights are those that all scripts share plus a correction of its own. A firm ridge on
//! the corrections lets a script with few rows lean on the others.

use rayon::prelude::*;

use super::settings::CombinerSettings;
use crate::model::ensemble::{Combiner, Signals, sigmoid};

const NEWTON_STEPS: usize = 12;

pub struct Observation<'a> {
    pub signals: &'a Signals,
    pub answers: &'a [Option<f32>],
    pub weight: f32,
}

/// `rows` must not be empty.
pub fn fit(rows: &[Observation], outputs: usize, settings: CombinerSettings) -> Combiner {
    let signals = rows[0].signals.values.len();
    let by_script = |output| {
        let weights = fit_output(rows, output, settings);
        let (shared, corrections) = weights.split_at(signals);
        let corrected = |own: &[f64]| {
            shared
                .iter()
                .zip(own)
                .map(|(a, b)| (a + b) as f32)
                .collect()
        };
        corrections.chunks(signals).map(corrected).collect()
    };
    Combiner((0..outputs).into_par_iter().map(by_script).collect())
}

/// The index and value of each feature that is not zero: the signals, then their copy for each script.
fn features(signals: &Signals) -> Vec<(usize, f64)> {
    let blocks = [1.0].iter().chain(&signals.shares).enumerate();
    let block = |(block, &share): (usize, &f32)| {
        (block * signals.values.len()..).zip(
            signals
                .values
                .iter()
                .map(move |value| f64::from(share * value)),
        )
    };
    blocks
        .filter(|(_, share)| **share > 0.0)
        .flat_map(block)
        .collect()
}

fn fit_output(rows: &[Observation], output: usize, settings: CombinerSettings) -> Vec<f64> {
    let Signals { shares, values } = rows[0].signals;
    let size = (1 + shares.len()) * values.len();
    let ridge = |index: usize| {
        if index < values.len() {
            settings.ridge
        } else {
            settings.script_ridge
        }
    };
    let answered = rows
        .iter()
        .filter_map(|row| Some((features(row.signals), row.answers[output]?, row.weight)));
    let answered: Vec<_> = answered.collect();
    let mut weights = vec![0.0; size];
    for _ in 0..NEWTON_STEPS {
        let mut gradient: Vec<f64> = (0..size)
            .map(|index| ridge(index) * weights[index])
            .collect();
        let mut hessian = vec![vec![0.0; size]; size];
        (0..size).for_each(|index| hessian[index][index] = ridge(index));
        for (features, answer, weight) in &answered {
            let p = sigmoid(
                features
                    .iter()
                    .map(|&(index, value)| weights[index] * value)
                    .sum::<f64>() as f32,
            );
            let (error, curvature) = (
                f64::from(weight * (p - answer)),
                f64::from(weight * p * (1.0 - p)),
            );
            for &(index, value) in features {
                gradient[index] += error * value;
                features
                    .iter()
                    .for_each(|&(other, by)| hessian[index][other] += curvature * value * by);
            }
        }
        weights
            .iter_mut()
            .zip(solve(hessian, gradient))
            .for_each(|(weight, step)| *weight -= step);
    }
    weights
}

/// Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite.
fn solve(mut matrix: Vec<Vec<f64>>, mut target: Vec<f64>) -> Vec<f64> {
    for pivot in 0..target.len() {
        let (own, own_target) = (matrix[pivot].clone(), target[pivot]);
        for row in (0..target.len()).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / own[pivot];
            matrix[row]
                .iter_mut()
                .zip(&own)
                .for_each(|(cell, own)| *cell -= factor * own);
            target[row] -= factor * own_target;
        }
    }
    (0..target.len())
        .map(|row| target[row] / matrix[row][row])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_gets_its_own_weights_and_unasked_rows_are_ignored() {
        let truth = [[2.0, -1.0], [-0.5, 0.5]];
        let rows: Vec<_> = (0..300)
            .map(|row| {
                let (script, value) = (row % 2, row as f32 / 75.0 - 2.0);
                let signals = Signals {
                    shares: vec![1.0 - script as f32, script as f32],
                    values: vec![value, 1.0],
                };
                (
                    signals,
                    [(row % 3 > 0).then(|| sigmoid(truth[script][0] * value + truth[script][1]))],
                )
            })
            .collect();
        let rows: Vec<_> = rows
            .iter()
            .map(|(signals, answers)| Observation {
                signals,
                answers,
                weight: 1.0,
            })
            .collect();
        let fitted = fit(
            &rows,
            1,
            CombinerSettings {
                ridge: 1e-3,
                script_ridge: 1e-3,
            },
        );
        for (fitted, truth) in fitted.0[0].concat().iter().zip(truth.concat()) {
            assert!((fitted - truth).abs() < 0.01, "{fitted} is not {truth}");
        }
    }
}
