//! Whether misogynistic posts get the right categories. One that is not flagged gets none.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::judge::{Judge, load, own_rows};
use super::{Figure, Section};
use crate::Classification;
use crate::native::data::{Split, post_hash};
use crate::native::eval::Metrics;

/// Model-labelled Uli posts, by hash. Some are from Uli's train split, and recipes leave those out.
const LABELS: &str = include_str!("../../../models/labels/uli-test.csv");
const HOMES: [(&str, Split); 3] = [
    ("uli-hi-l1", Split::Test),
    ("uli-en-l1", Split::Test),
    ("uli-en-l3", Split::Train),
];

fn has(result: &Classification, category: &str) -> bool {
    result.categories.iter().any(|own| &**own == category)
}

pub fn measure(judge: &mut Judge) -> Result<Section> {
    let mut labels: FxHashMap<_, _> = own_rows(LABELS)?.into_iter().collect();
    let mut rows = Vec::new();
    for (corpus, split) in HOMES {
        let examples = load(corpus, split)?.examples.into_iter();
        rows.extend(
            examples.filter_map(|example| {
                Some((labels.remove(&post_hash(&example.text))?, example.text))
            }),
        );
    }
    let results = judge.posts("Categories", rows.iter().map(|row| &row.1))?;
    let mut figures = Vec::new();
    for category in judge.model().summary().categories {
        let pairs = rows.iter().zip(&results).map(|((label, _), result)| {
            (
                label.split(' ').any(|word| word == category),
                has(result, category),
            )
        });
        let scores = Metrics::of_verdicts(pairs).classes["flagged"];
        for (measure, value) in [
            ("precision", scores.precision),
            ("recall", scores.recall),
            ("F1", scores.f1),
        ] {
            figures.push(Figure::new(
                format!("{category}, {measure}"),
                value,
                scores.rows,
            ));
        }
    }
    let edos = judge.test_split("edos-vectors")?;
    for (name, is_threat) in [
        ("EDOS threats given threat", true),
        ("Other sexist EDOS posts given threat", false),
    ] {
        let own = edos
            .iter()
            .filter(|row| row.is_abusive && (row.label == "threat") == is_threat);
        figures.push(Figure::share(
            name,
            own.map(|row| has(&row.result, "threat")),
        ));
    }
    Ok(Section {
        title: "Categories",
        figures,
    })
}
