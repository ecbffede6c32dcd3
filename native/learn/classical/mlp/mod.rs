//! Back-propagation through one hidden layer, at a cost that follows the values stored in a batch.

mod adam;

use multiversion::multiversion;

use super::MlpSettings;
use super::task::Task;
use crate::encoder::ops::math;
use crate::pipeline::predictor::Predictor;
use crate::pipeline::predictor::perceptrons::Perceptrons;
use crate::pipeline::predictor::products::{add_lines, add_scaled};
use adam::{Adam, Time};

/// Training ends after more than `PATIENCE` epochs in which the loss falls by less than `TOLERANCE`.
const PATIENCE: usize = 10;
const TOLERANCE: f32 = 1e-4;

struct Trainer<'a> {
    task: Task<'a>,
    penalty: f32,
    network: Perceptrons,
    hidden_weights: Adam,
    hidden_biases: Adam,
    output_weights: Adam,
    output_biases: Adam,
    /// For each feature, its values in the batch and the places of their rows there.
    uses: Vec<Vec<(u32, f32)>>,
}

pub fn fit(task: Task, settings: &MlpSettings) -> Predictor {
    let (columns, units, labels) = (task.rows.columns(), settings.hidden, task.labels);
    let mut rng = fastrand::Rng::with_seed(task.seed);
    // Glorot and Bengio, 2010.
    let mut draw = |count: usize, fans: usize| -> Vec<f32> {
        let bound = (6.0 / fans as f32).sqrt();
        (0..count)
            .map(|_| bound * (2.0 * rng.f32() - 1.0))
            .collect()
    };
    let mut trainer = Trainer {
        task,
        penalty: settings.penalty,
        network: Perceptrons {
            hidden_weights: draw(columns * units, columns + units),
            hidden_biases: draw(units, columns + units),
            output_weights: draw(labels * units, units + labels),
            output_biases: draw(labels, units + labels),
        },
        hidden_weights: Adam::new(columns, units),
        hidden_biases: Adam::new(1, units),
        output_weights: Adam::new(labels, units),
        output_biases: Adam::new(1, labels),
        uses: vec![Vec::new(); columns],
    };
    let mut order: Vec<usize> = (0..task.rows.len()).collect();
    let (mut steps, mut least_loss, mut stalled) = (0, f32::INFINITY, 0);
    for _ in 0..settings.epochs {
        rng.shuffle(&mut order);
        let mut loss = trainer.penalty_loss() * order.len().div_ceil(settings.batch) as f32;
        for batch in order.chunks(settings.batch) {
            loss += learn(&mut trainer, batch, Time::after(steps, settings.rate));
            steps += 1;
        }
        loss /= order.len() as f32;
        stalled = if loss < least_loss - TOLERANCE {
            0
        } else {
            stalled + 1
        };
        least_loss = least_loss.min(loss);
        if stalled > PATIENCE {
            break;
        }
    }
    let (weights, end) = (
        &mut trainer.network.hidden_weights,
        Time::after(steps, settings.rate),
    );
    (0..columns).for_each(|line| trainer.hidden_weights.catch_up(weights, line, end));
    Predictor::Perceptrons(trainer.network)
}

impl Trainer<'_> {
    fn penalty_loss(&self) -> f32 {
        let layers = [&self.network.hidden_weights, &self.network.output_weights];
        0.5 * self.penalty * layers.map(|w| math::dot(w, w)).iter().sum::<f32>()
    }

    /// Fills `uses`, and returns the features that the batch has.
    fn transpose(&mut self, batch: &[usize]) -> Vec<usize> {
        let mut features = Vec::new();
        for (place, &at) in batch.iter().enumerate() {
            for (feature, value) in self.task.rows.row(at).entries() {
                let uses = &mut self.uses[feature as usize];
                if uses.is_empty() {
                    features.push(feature as usize);
                }
                // Lists whose lengths are powers of two would fight over the same cache lines.
                if uses.len() == uses.capacity() {
                    uses.reserve_exact(uses.len() + 9);
                }
                uses.push((place as u32, value));
            }
        }
        features
    }
}

/// Takes one step, and returns the sum of the batch's losses.
#[multiversion(targets("x86_64+avx2"))]
fn learn(trainer: &mut Trainer, batch: &[usize], time: Time) -> f32 {
    let features = trainer.transpose(batch);
    let Trainer {
        task,
        penalty,
        network,
        hidden_weights,
        hidden_biases,
        output_weights,
        output_biases,
        uses,
    } = trainer;
    for &feature in &features {
        hidden_weights.catch_up(&mut network.hidden_weights, feature, time);
    }
    let (units, share) = (network.hidden_biases.len(), 1.0 / batch.len() as f32);
    let zeros = |count: usize| vec![0.0; count];
    let (mut hidden, mut outputs) = (zeros(units), zeros(task.labels));
    let (mut by_sums, mut by_hidden_biases) = (zeros(batch.len() * units), zeros(units));
    let (mut by_output_weights, mut by_output_biases) =
        (zeros(task.labels * units), zeros(task.labels));
    let mut loss = 0.0;
    for (&at, by_sums) in batch.iter().zip(by_sums.chunks_exact_mut(units)) {
        network.forward(task.rows.row(at), &mut hidden, &mut outputs);
        math::softmax(&mut outputs);
        loss -= outputs[task.truths[at]].ln();
        outputs[task.truths[at]] -= 1.0;
        for (label, error) in outputs.iter().enumerate() {
            let (line, slope) = (label * units, share * error);
            add_scaled(by_sums, &network.output_weights[line..], slope);
            add_scaled(&mut by_output_weights[line..], &hidden, slope);
            by_output_biases[label] += slope;
        }
        for (slope, &value) in by_sums.iter_mut().zip(&hidden) {
            *slope *= f32::from(value > 0.0);
        }
        add_scaled(&mut by_hidden_biases, by_sums, 1.0);
    }
    let (penalty, mut slopes) = (share * *penalty, hidden);
    for feature in features {
        slopes.fill(0.0);
        add_lines(&mut slopes, uses[feature].iter().copied(), &by_sums);
        uses[feature].clear();
        hidden_weights.step(&mut network.hidden_weights, feature, &slopes, penalty, time);
    }
    for (label, slopes) in by_output_weights.chunks_exact(units).enumerate() {
        output_weights.step(&mut network.output_weights, label, slopes, penalty, time);
    }
    hidden_biases.step(&mut network.hidden_biases, 0, &by_hidden_biases, 0.0, time);
    output_biases.step(&mut network.output_biases, 0, &by_output_biases, 0.0, time);
    loss
}
