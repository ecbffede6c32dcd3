//! How good scores are, apart from any threshold.

const CALIBRATION_BINS: usize = 10;

/// The area under the ROC curve of `(score, truth)` pairs, if both truths occur. Ties count half.
pub fn auc(rows: impl Iterator<Item = (f32, bool)>) -> Option<f64> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut negatives, mut wins) = (0.0, 0.0);
    for tied in rows.chunk_by(|a, b| a.0 == b.0) {
        let positives = tied.iter().filter(|row| row.1).count() as f64;
        let tied_negatives = tied.len() as f64 - positives;
        wins += positives * (negatives + tied_negatives / 2.0);
        negatives += tied_negatives;
    }
    let pairs = negatives * (rows.len() as f64 - negatives);
    (pairs > 0.0).then(|| wins / pairs)
}

/// The expected calibration error, over ten bins of equal width.
pub fn calibration_error(rows: impl Iterator<Item = (f32, bool)>) -> f64 {
    let (mut gaps, mut count) = ([0.0; CALIBRATION_BINS], 0.0);
    for (score, truth) in rows {
        let bin = ((score * CALIBRATION_BINS as f32) as usize).min(CALIBRATION_BINS - 1);
        gaps[bin] += f64::from(score) - f64::from(truth);
        count += 1.0;
    }
    gaps.iter().map(|gap: &f64| gap.abs()).sum::<f64>() / count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_match_a_worked_example() {
        let rows = [(0.125, false), (0.5, false), (0.5, true), (0.75, true)];
        assert_eq!(auc(rows.into_iter()), Some(3.5 / 4.0));
        assert_eq!(auc(rows.into_iter().take(2)), None);
        assert_eq!(calibration_error(rows.into_iter()), (0.125 + 0.25) / 4.0);
    }
}
