//! Which rows do little better than chance, and why.

use super::Row;
use crate::native::eval::Metrics;

/// A row must beat shuffled labels by this much macro-F1.
pub const MARGIN: f64 = 0.10;
const NEARLY_ALWAYS: f64 = 0.9;

/// The exact mean over all shuffles. A shuffle keeps each label's count, so a label's expected F1 is
/// its share of the posts, and the shares add up to 1.
pub fn shuffled_macro_f1(metrics: &Metrics) -> f64 {
    match labels_present(metrics) {
        0 => 0.0,
        labels => 1.0 / labels as f64,
    }
}

fn labels_present(metrics: &Metrics) -> usize {
    metrics
        .classes
        .values()
        .filter(|class| class.rows > 0)
        .count()
}

pub fn is_weak(row: &Row) -> bool {
    // The slack is for rounding: 0.6 − 0.5 comes out just under 0.1.
    row.evaluation.macro_f1 - row.shuffled_macro_f1 < MARGIN - 1e-9
}

pub fn explain(row: &Row) -> String {
    let reason = row
        .details
        .why_weak
        .clone()
        .unwrap_or_else(|| symptoms(row).join(" "));
    format!(
        "Macro-F1 is {:.3}, and shuffled labels score {:.3}. {reason}",
        row.evaluation.macro_f1, row.shuffled_macro_f1
    )
}

fn symptoms(row: &Row) -> Vec<String> {
    let metrics = row.evaluation.headline();
    if labels_present(metrics) < 2 {
        return vec![
            "The test posts have fewer than two labels, so no model can beat that.".into(),
        ];
    }
    let (posts, unsupported) = (row.evaluation.posts, row.evaluation.unsupported);
    let mut symptoms = Vec::new();
    for (class, (name, scores)) in metrics.classes.iter().enumerate() {
        let predictions: usize = metrics.confusion.iter().map(|counts| counts[class]).sum();
        if predictions as f64 >= NEARLY_ALWAYS * posts as f64 {
            symptoms.push(format!(
                "It predicts “{name}” for {predictions} of {posts} posts."
            ));
        } else if predictions == 0 && scores.rows > 0 {
            symptoms.push(format!("It never predicts “{name}”."));
        }
    }
    if unsupported > 0 {
        symptoms.push(format!(
            "It does not cover the script of {unsupported} of the {posts} posts."
        ));
    }
    if let Some(rows) = row.details.training_rows {
        symptoms.push(format!("It was trained on {rows} rows."));
    }
    let [_, high] = row.interval.macro_f1;
    if high >= row.shuffled_macro_f1 + MARGIN {
        symptoms.push(format!(
            "With {posts} test posts, its macro-F1 could be as high as {high:.3}."
        ));
    }
    symptoms
}
