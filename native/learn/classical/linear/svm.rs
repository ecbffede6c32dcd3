//! The linear SVM with the squared hinge, each label against the rest.

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::smooth;
use crate::native::learn::classical::CostSettings;
use crate::native::learn::classical::task::{Task, sign};
use crate::native::learn::svm::solver::{self, LANES, SparseRow, Target};
use crate::pipeline::predictor::Predictor;
use crate::pipeline::predictor::linear::{Linear, Plane};

/// Above this product of cost and mean squared length, the dual takes hundreds of passes.
const HARDEST_DUAL: f32 = 4.0;

pub fn fit(task: Task, settings: &CostSettings) -> Predictor {
    let (rows, truths) = (task.rows, task.truths);
    let costs = task.costs(settings.cost, settings.balanced);
    let mean_square = || rows.iter().map(|row| row.square()).sum::<f32>() / rows.len() as f32;
    if rows.len() >= rows.columns() || settings.cost * mean_square() > HARDEST_DUAL {
        return smooth::fit_squared_hinge(task, costs);
    }
    let vectors: Vec<SparseRow> = rows.iter().map(|row| row.entries().collect()).collect();
    let solve = |labels: &[usize]| {
        let target = |row: usize, lane: usize| {
            labels.get(lane).map_or(Target::IGNORED, |&label| Target {
                sign: sign(truths[row], label),
                cost: costs[truths[row]],
            })
        };
        let bar = ProgressBar::hidden();
        let solution = solver::solve(&vectors, rows.columns(), target, task.seed, &bar);
        (0..labels.len()).map(move |lane| Plane {
            weights: solution.weights.iter().map(|all| all.0[lane]).collect(),
            bias: solution.bias.0[lane],
        })
    };
    let labels: Vec<_> = task.plane_labels().collect();
    let planes = labels.par_chunks(LANES).flat_map_iter(solve).collect();
    Predictor::Linear(Linear::new(planes))
}
