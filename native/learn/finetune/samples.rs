//! Tokenised rows, and how they are dealt into batches.

use super::Truth;
use crate::encoder::Batch;
use crate::model::{NeuralModel, Pieces};
use crate::text::Text;

/// Rows are sorted by length within pools of this many batches: alike enough to waste little on
/// padding, and still different at every epoch.
const BATCHES_PER_POOL: usize = 8;

#[derive(Clone, Debug)]
pub struct Sample {
    /// The post's windows. All of them vote on its one truth.
    pub windows: Batch,
    pub truth: Truth,
    pub weight: f32,
}

impl Sample {
    pub fn new(post: &Text, model: &NeuralModel, truth: Truth, weight: f32) -> Self {
        let mut windows = Batch::default();
        Pieces::new(post, &model.tokenizer).push_windows(model, &mut windows);
        Self {
            windows,
            truth,
            weight,
        }
    }

    pub fn pieces(&self) -> usize {
        self.windows.ids.len()
    }
}

pub fn batches(samples: &[Sample], size: usize, seed: u64) -> Vec<Vec<&Sample>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut order: Vec<_> = samples.iter().collect();
    rng.shuffle(&mut order);
    for pool in order.chunks_mut(size.saturating_mul(BATCHES_PER_POOL)) {
        pool.sort_by_key(|sample| sample.pieces());
    }
    let mut batches: Vec<_> = order.chunks(size).map(<[_]>::to_vec).collect();
    rng.shuffle(&mut batches);
    batches
}

/// Deals `samples` into at most `count` shards of about the same number of pieces.
pub fn shards<'a>(samples: &[&'a Sample], count: usize) -> Vec<Vec<&'a Sample>> {
    let mut longest_first = samples.to_vec();
    longest_first.sort_by_key(|sample| std::cmp::Reverse(sample.pieces()));
    let mut shards = vec![(0, Vec::new()); count.min(samples.len())];
    for sample in longest_first {
        if let Some((pieces, members)) = shards.iter_mut().min_by_key(|shard| shard.0) {
            *pieces += sample.pieces();
            members.push(sample);
        }
    }
    shards.into_iter().map(|shard| shard.1).collect()
}

pub fn join(samples: &[&Sample]) -> Batch {
    let mut batch = Batch::default();
    for Sample { windows, .. } in samples {
        batch.ids.extend(&windows.ids);
        batch.lengths.extend(&windows.lengths);
    }
    batch
}
