//! A multilayer perceptron with one hidden layer of ReLU units.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::products;
use crate::encoder::ops::math;
use crate::error::{Result, require};
use crate::pipeline::sparse::Row;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Perceptrons {
    /// A line for each feature, with a weight for each hidden unit.
    pub hidden_weights: Vec<f32>,
    pub hidden_biases: Vec<f32>,
    /// A line for each label, with a weight for each hidden unit.
    pub output_weights: Vec<f32>,
    pub output_biases: Vec<f32>,
}

impl Perceptrons {
    /// Writes the hidden units' values, and each label's logit.
    pub fn forward(&self, row: Row, hidden: &mut [f32], logits: &mut [f32]) {
        forward(self, row, hidden, logits);
    }

    pub(super) fn margins(&self, row: Row) -> Vec<f32> {
        let mut logits = vec![0.0; self.output_biases.len()];
        self.forward(row, &mut vec![0.0; self.hidden_biases.len()], &mut logits);
        logits
    }

    pub(super) fn validate(&self, columns: usize, labels: usize) -> Result<()> {
        let units = self.hidden_biases.len();
        let is_whole = units > 0
            && units.checked_mul(columns) == Some(self.hidden_weights.len())
            && units.checked_mul(labels) == Some(self.output_weights.len())
            && self.output_biases.len() == labels;
        require(is_whole, "the layers do not match the features and labels")
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn forward(network: &Perceptrons, row: Row, hidden: &mut [f32], logits: &mut [f32]) {
    hidden.copy_from_slice(&network.hidden_biases);
    products::add_lines(hidden, row.entries(), &network.hidden_weights);
    for value in hidden.iter_mut() {
        *value = value.max(0.0);
    }
    let lines = network.output_weights.chunks_exact(hidden.len());
    for ((logit, line), bias) in logits.iter_mut().zip(lines).zip(&network.output_biases) {
        *logit = bias + math::dot(line, hidden);
    }
}
