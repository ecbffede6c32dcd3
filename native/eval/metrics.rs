//! Precision, recall and F1, defined as in scikit-learn.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
    pub rows: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Metrics {
    pub accuracy: f64,
    pub macro_f1: f64,
    pub classes: IndexMap<String, Scores>,
    /// Over the classes that occur in the truth or in the predictions.
    pub macro_mean: Scores,
    pub weighted_mean: Scores,
    /// A row for each true class and a column for each predicted one.
    pub confusion: Vec<Vec<usize>>,
}

fn ratio(part: f64, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { part / whole as f64 }
}

impl Metrics {
    /// `pairs` holds each row's true class and its predicted one.
    pub fn new<'a>(
        names: impl ExactSizeIterator<Item = &'a str>,
        pairs: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let mut confusion = vec![vec![0; names.len()]; names.len()];
        pairs.for_each(|(truth, predicted)| confusion[truth][predicted] += 1);
        let predictions = |class: usize| confusion.iter().map(|row| row[class]).sum::<usize>();
        let score = |class: usize| {
            let (hits, rows) = (
                confusion[class][class] as f64,
                confusion[class].iter().sum(),
            );
            let f1 = ratio(2.0 * hits, rows + predictions(class));
            Scores {
                precision: ratio(hits, predictions(class)),
                recall: ratio(hits, rows),
                f1,
                rows,
            }
        };
        let classes: IndexMap<_, _> = names
            .enumerate()
            .map(|(class, name)| (name.to_owned(), score(class)))
            .collect();
        let mean = |weight: &dyn Fn(usize) -> usize| {
            let total = (0..classes.len()).map(weight).sum();
            let of = |part: fn(&Scores) -> f64| {
                ratio(
                    (0..classes.len())
                        .map(|class| part(&classes[class]) * weight(class) as f64)
                        .sum(),
                    total,
                )
            };
            let rows = classes.values().map(|class| class.rows).sum();
            Scores {
                precision: of(|s| s.precision),
                recall: of(|s| s.recall),
                f1: of(|s| s.f1),
                rows,
            }
        };
        let macro_mean = mean(&|class| usize::from(classes[class].rows + predictions(class) > 0));
        let weighted_mean = mean(&|class| classes[class].rows);
        Self {
            accuracy: weighted_mean.recall,
            macro_f1: macro_mean.f1,
            classes,
            macro_mean,
            weighted_mean,
            confusion,
        }
    }

    /// `pairs` holds whether each row should be flagged, and whether it was.
    pub fn of_verdicts(pairs: impl Iterator<Item = (bool, bool)>) -> Self {
        Self::new(
            ["clear", "flagged"].into_iter(),
            pairs.map(|(truth, predicted)| (truth.into(), predicted.into())),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_example() {
        let pairs = [(0, 0), (0, 0), (0, 0), (0, 1), (1, 1), (1, 0), (2, 1)];
        let metrics = Metrics::new(["a", "b", "c", "absent"].into_iter(), pairs.into_iter());
        assert_eq!(metrics.confusion[0], [3, 1, 0, 0]);
        assert_eq!(
            metrics.classes["b"],
            Scores {
                precision: 1.0 / 3.0,
                recall: 0.5,
                f1: 0.4,
                rows: 2
            }
        );
        let figures = [
            (metrics.accuracy, 4.0 / 7.0),
            (metrics.macro_f1, 1.15 / 3.0),
            (metrics.weighted_mean.f1, 3.8 / 7.0),
        ];
        for (actual, expected) in figures {
            assert!(
                (actual - expected).abs() < 1e-12,
                "{actual} is not {expected}"
            );
        }
    }
}
