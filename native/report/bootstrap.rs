//! How far a score would move on another sample of posts.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

const RESAMPLES: usize = 2000;
const SEED: u64 = 0;
/// From this mean up, a binomial count is drawn from the normal curve.
const NEARLY_NORMAL: f64 = 100.0;

/// The low and high ends of 95% percentile bootstrap intervals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub accuracy: [f64; 2],
    pub macro_f1: [f64; 2],
}

impl Interval {
    pub(super) fn new(confusion: &[Vec<usize>]) -> Self {
        let mut rng = Rng::with_seed(SEED);
        let (accuracy, macro_f1) = (0..RESAMPLES)
            .map(|_| resampled_scores(confusion, &mut rng))
            .unzip();
        Self {
            accuracy: middle_95_percent(accuracy),
            macro_f1: middle_95_percent(macro_f1),
        }
    }
}

fn middle_95_percent(mut scores: Vec<f64>) -> [f64; 2] {
    scores.sort_by(f64::total_cmp);
    let tail = scores.len() / 40;
    [scores[tail], scores[scores.len() - 1 - tail]]
}

/// Accuracy and macro-F1. Drawing posts with replacement is one multinomial draw over the matrix's
/// cells, so the time does not grow with the posts.
fn resampled_scores(confusion: &[Vec<usize>], rng: &mut Rng) -> (f64, f64) {
    let posts: usize = confusion.iter().flatten().sum();
    if posts == 0 {
        return (0.0, 0.0);
    }
    let (mut posts_left, mut draws_left) = (posts, posts);
    let mut hits = vec![0; confusion.len()];
    let mut true_or_predicted = hits.clone();
    for (truth, counts) in confusion.iter().enumerate() {
        for (predicted, &count) in counts.iter().enumerate().filter(|cell| *cell.1 > 0) {
            let drawn = binomial(draws_left, count as f64 / posts_left as f64, rng);
            posts_left -= count;
            draws_left -= drawn;
            true_or_predicted[truth] += drawn;
            true_or_predicted[predicted] += drawn;
            if truth == predicted {
                hits[truth] = drawn;
            }
        }
    }
    let f1: Vec<f64> = std::iter::zip(&hits, true_or_predicted)
        .filter(|&(_, total)| total > 0)
        .map(|(&hits, total)| 2.0 * hits as f64 / total as f64)
        .collect();
    (
        hits.iter().sum::<usize>() as f64 / posts as f64,
        f1.iter().sum::<f64>() / f1.len() as f64,
    )
}

fn binomial(trials: usize, chance: f64, rng: &mut Rng) -> usize {
    if chance > 0.5 {
        return trials - binomial(trials, 1.0 - chance, rng);
    }
    let mean = trials as f64 * chance;
    if mean >= NEARLY_NORMAL {
        // Box and Muller's transform.
        let radius = (-2.0 * (1.0 - rng.f64()).ln()).sqrt();
        let normal = radius * (std::f64::consts::TAU * rng.f64()).cos();
        let count = mean + normal * (mean * (1.0 - chance)).sqrt();
        return (count.round() as usize).min(trials);
    }
    // Walks up the distribution until it has passed a uniform draw.
    let odds = chance / (1.0 - chance);
    let mut probability = (1.0 - chance).powf(trials as f64);
    let (mut count, mut rest) = (0, rng.f64());
    while rest > probability && probability > 0.0 && count < trials {
        rest -= probability;
        probability *= odds * (trials - count) as f64 / (count + 1) as f64;
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::native::eval::Metrics;

    fn assert_near(actual: [f64; 2], expected: [f64; 2], tolerance: f64) {
        let near = |end: usize| (actual[end] - expected[end]).abs() < tolerance;
        assert!(near(0) && near(1), "{actual:?} is not {expected:?}");
    }

    #[test]
    fn accuracy_has_the_binomial_quantiles() {
        let hundred = Interval::new(&[vec![40, 10], vec![10, 40]]);
        assert_near(hundred.accuracy, [0.72, 0.88], 0.011);
        // 0.8 ± 1.96 √(0.8 × 0.2 / 1,000,000)
        let million = Interval::new(&[vec![400_000, 100_000], vec![100_000, 400_000]]);
        assert_near(million.accuracy, [0.799216, 0.800784], 0.00008);
    }

    #[test]
    fn macro_f1_agrees_with_drawing_posts_one_by_one() {
        let cells = [
            (0, 0, 230),
            (0, 1, 20),
            (1, 0, 15),
            (1, 1, 25),
            (2, 0, 4),
            (2, 2, 6),
        ];
        let posts: Vec<_> = cells
            .iter()
            .flat_map(|&(truth, predicted, count)| vec![(truth, predicted); count])
            .collect();
        let measure =
            |pairs: Vec<_>| Metrics::new(["a", "b", "c", "absent"].into_iter(), pairs.into_iter());
        let mut rng = Rng::with_seed(1);
        let mut resample = || {
            posts
                .iter()
                .map(|_| posts[rng.usize(..posts.len())])
                .collect()
        };
        let scores = (0..RESAMPLES)
            .map(|_| measure(resample()).macro_f1)
            .collect();
        let interval = Interval::new(&measure(posts).confusion);
        assert_near(interval.macro_f1, middle_95_percent(scores), 0.02);
    }

    #[test]
    fn nothing_varies_without_errors_or_without_posts() {
        assert_eq!(Interval::new(&[vec![3, 0], vec![0, 1]]).macro_f1, [1.0; 2]);
        assert_eq!(Interval::new(&[vec![0, 0], vec![0, 0]]).macro_f1, [0.0; 2]);
    }
}
