//! An estimate of a smooth loss's Hessian, which lets L-BFGS finish in few steps.
//!
//! It is I + curvature × XᵀX over the centred rows. The columns of an embedding are strongly
//! correlated, so dense rows get the whole matrix; other rows get its diagonal.

use multiversion::multiversion;

use crate::encoder::ops::math::dot;
use crate::native::learn::classical::task::Task;
use crate::pipeline::predictor::products::{WIDEST_BLOCK as PANEL, add_lines, add_row, add_scaled};
use crate::pipeline::sparse::Rows;

const MOST_FACTORED_COLUMNS: usize = 2048;
/// A panel of this many rows stays in the fastest cache.
const ROWS_AT_ONCE: usize = 64;
/// Added to the diagonal, in proportion, so that rounding leaves the matrix positive definite.
const SLACK: f32 = 1e-5;

pub enum Preconditioner {
    /// The inverse of the diagonal.
    Diagonal(Vec<f32>),
    /// The lines of a lower triangle L, where the matrix is LLᵀ.
    Cholesky(Vec<Vec<f32>>),
}

impl Preconditioner {
    pub fn new(task: Task, means: &[f32], curvature: f32) -> Self {
        let rows = task.rows;
        if !task.is_sparse() && rows.columns() <= rows.len().min(MOST_FACTORED_COLUMNS) {
            return Self::Cholesky(factor(scatter(rows, means), curvature));
        }
        let centring = |mean: &f32| -(rows.len() as f32) * mean * mean;
        let mut spreads: Vec<f32> = means.iter().map(centring).collect();
        for row in rows.iter() {
            for (feature, value) in row.entries() {
                spreads[feature as usize] += value * value;
            }
        }
        let inverse = |spread: f32| 1.0 / (1.0 + curvature * spread.max(0.0));
        Self::Diagonal(spreads.into_iter().map(inverse).collect())
    }

    /// Multiplies `vector` by the inverse of the matrix.
    pub fn solve(&self, vector: &mut [f32]) {
        match self {
            Self::Diagonal(scales) => vector.iter_mut().zip(scales).for_each(|(v, s)| *v *= s),
            Self::Cholesky(lines) => {
                substitute_forwards(lines, vector);
                for (at, line) in lines.iter().enumerate().rev() {
                    let solved = vector[at] / line[at];
                    add_scaled(vector, &line[..at], -solved);
                    vector[at] = solved;
                }
            }
        }
    }
}

/// The lower triangle of XᵀX over the centred rows.
#[multiversion(targets("x86_64+avx2"))]
fn scatter(rows: &Rows, means: &[f32]) -> Vec<Vec<f32>> {
    let panel_count = means.len().div_ceil(PANEL);
    let line = |at: usize| vec![0.0; (at + 1).next_multiple_of(PANEL)];
    let mut lines: Vec<Vec<f32>> = (0..means.len()).map(line).collect();
    let mut panels = vec![Vec::with_capacity(ROWS_AT_ONCE * PANEL); panel_count];
    let mut centred = vec![0.0; panel_count * PANEL];
    for start in (0..rows.len()).step_by(ROWS_AT_ONCE) {
        panels.iter_mut().for_each(Vec::clear);
        for at in start..rows.len().min(start + ROWS_AT_ONCE) {
            centred
                .iter_mut()
                .zip(means)
                .for_each(|(c, mean)| *c = -mean);
            add_row(&mut centred, rows.row(at), 1.0);
            for (panel, part) in panels.iter_mut().zip(centred.as_chunks::<PANEL>().0) {
                panel.extend_from_slice(part);
            }
        }
        for (block, panel) in panels.iter().enumerate() {
            for (at, line) in lines.iter_mut().enumerate().skip(block * PANEL) {
                let parts = panels[at / PANEL].as_chunks::<PANEL>().0;
                let column = (0..).zip(parts.iter().map(|part| part[at % PANEL]));
                add_lines(&mut line[block * PANEL..][..PANEL], column, panel);
            }
        }
    }
    lines
}

/// The Cholesky factor of I + curvature × `lines`.
fn factor(mut lines: Vec<Vec<f32>>, curvature: f32) -> Vec<Vec<f32>> {
    for at in 0..lines.len() {
        let (done, rest) = lines.split_at_mut(at);
        let line = &mut rest[0];
        line.truncate(at + 1);
        line.iter_mut().for_each(|value| *value *= curvature);
        substitute_forwards(done, line);
        let unexplained = (line[at] - dot(&line[..at], &line[..at])).max(0.0);
        line[at] = (1.0 + unexplained + SLACK * line[at]).sqrt();
    }
    lines
}

#[multiversion(targets("x86_64+avx2"))]
fn substitute_forwards(lines: &[Vec<f32>], vector: &mut [f32]) {
    for (at, line) in lines.iter().enumerate() {
        vector[at] = (vector[at] - dot(&line[..at], &vector[..at])) / line[at];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pipeline::predictor::products;

    #[test]
    fn dense_rows_give_the_inverse_of_the_whole_matrix() {
        let (columns, mut rng) = (PANEL + 5, fastrand::Rng::with_seed(0));
        let mut rows = Rows::new(columns);
        for _ in 0..2 * ROWS_AT_ONCE + 3 {
            rows.push((0..columns as u32).map(|column| (column, rng.f32() - 0.5)));
        }
        let wanted: Vec<f32> = (0..columns).map(|_| rng.f32()).collect();
        let mut vector = wanted.clone();
        for row in rows.iter() {
            add_row(&mut vector, row, 0.5 * products::dot(row, &wanted));
        }
        let task = Task {
            rows: &rows,
            truths: &[],
            labels: 2,
            seed: 0,
        };
        Preconditioner::new(task, &vec![0.0; columns], 0.5).solve(&mut vector);
        assert!(vector.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-3));
    }
}
