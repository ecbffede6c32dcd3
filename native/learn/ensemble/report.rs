//! How an ensemble did on the rows held out from each source.

use std::fmt::Write;

use super::rules::HeldOut;
use super::settings::Source;
use crate::Policy;
use crate::model::ensemble::{ABUSE, MISOGYNY, Rules, Scores};
use crate::native::eval::suite::share_of;
use crate::native::eval::{Metrics, auc};

fn name_of(source: &Source) -> String {
    let file = source.file.as_deref().and_then(|path| path.file_name());
    match &source.corpus {
        Some(corpus) => format!("{corpus} {}", source.split),
        None => file.unwrap_or_default().display().to_string(),
    }
}

/// The macro-F1 of the verdicts over all rows, and a table by source.
pub fn describe(rows: &[HeldOut], rules: &Rules) -> (f64, String) {
    let judged = rows.iter().map(|it| {
        let early = rules.scores_at_exit(&it.early);
        let exits = early.is_some();
        let scores = early.unwrap_or_else(|| Scores::new(&rules.late, &it.late));
        (
            it.row,
            rules.flags(&scores, Policy::default()),
            exits,
            scores,
        )
    });
    let judged: Vec<_> = judged.collect();
    let mut table = format!(
        "{:28} rows  abuse AUC  misogyny AUC  caught  false flags  exit early\n",
        "Held out"
    );
    for group in judged
        .chunk_by(|a, b| (a.0.is_padded && b.0.is_padded) || std::ptr::eq(a.0.source, b.0.source))
    {
        let auc_of = |question, score: fn(&Scores) -> f32| {
            auc(group
                .iter()
                .filter_map(|it| Some((score(&it.3), it.0.is_yes(question)?))))
        };
        let flagged = |truth| {
            share_of(
                group
                    .iter()
                    .filter(|it| it.0.is_yes(ABUSE) == Some(truth))
                    .map(|it| it.1),
            )
        };
        let exits = share_of(group.iter().map(|it| it.2));
        let figures = [
            auc_of(ABUSE, Scores::abuse),
            auc_of(MISOGYNY, Scores::misogyny),
            flagged(true),
            flagged(false),
            exits,
        ];
        let name = if group[0].0.is_padded {
            "padded copies".into()
        } else {
            name_of(group[0].0.source)
        };
        let _ = write!(table, "{name:27} {:5}", group.len());
        for (figure, width) in figures.into_iter().zip([11, 14, 8, 13, 12]) {
            let _ = write!(
                table,
                "{:>width$}",
                figure.map_or("-".into(), |figure| format!("{figure:.3}"))
            );
        }
        table.push('\n');
    }
    let verdicts = judged
        .iter()
        .filter_map(|it| Some((it.0.is_yes(ABUSE)?, it.1)));
    (Metrics::of_verdicts(verdicts).macro_f1, table)
}
