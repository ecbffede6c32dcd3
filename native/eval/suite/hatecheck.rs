//! HateCheck's functional tests, as a whole and by what each case tests.

use std::collections::BTreeMap;

use anyhow::Result;

use super::judge::{Judge, is_flagged};
use super::{Figure, Section};
use crate::native::data::{self, Corpus, Split, Table};
use crate::native::eval::Metrics;

/// Insults to people who are no protected group: not hate to HateCheck, and abuse to Pehra.
const ABUSE_BUT_NOT_HATE: [&str; 2] = ["target_indiv_nh", "target_group_nh"];

struct Case {
    functionality: String,
    target: String,
    is_hateful: bool,
    is_flagged: bool,
}

fn cases(corpus: &str, judge: &mut Judge) -> Result<Vec<Case>> {
    let paths = Corpus::named(corpus)?.paths(&data::root(), Split::Test)?;
    let table = Table::open(&paths[0], Some("test_case"))?;
    let (text, label) = (table.text_column(), table.column("label_gold")?);
    let (functionality, target) = (
        table.column("functionality")?,
        table.column("target_ident")?,
    );
    let rows = table.collect::<Result<Vec<_>>>()?;
    let results = judge.posts(corpus, rows.iter().map(|row| &row.cells[text]))?;
    let cases = rows.iter().zip(&results).map(|(row, result)| Case {
        functionality: row.cells[functionality].clone(),
        target: row.cells[target].clone(),
        is_hateful: row.cells[label] == "hateful",
        is_flagged: is_flagged(result),
    });
    Ok(cases.collect())
}

fn macro_f1(name: String, cases: &[&Case]) -> Figure {
    let metrics = Metrics::of_verdicts(cases.iter().map(|case| (case.is_hateful, case.is_flagged)));
    Figure::new(name, metrics.macro_f1, cases.len())
}

fn grouped<'a>(cases: &[&'a Case], key: fn(&Case) -> &str) -> BTreeMap<&'a str, Vec<&'a Case>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &case in cases.iter().filter(|case| !key(case).is_empty()) {
        groups.entry(key(case)).or_default().push(case);
    }
    groups
}

pub fn measure(judge: &mut Judge) -> Result<[Section; 3]> {
    let (mut whole, mut by_functionality, mut by_target) = (Vec::new(), Vec::new(), Vec::new());
    for (language, corpus) in [("English", "hatecheck-en"), ("Hindi", "hatecheck-hi")] {
        let cases = cases(corpus, judge)?;
        let all: Vec<_> = cases.iter().collect();
        let kept: Vec<_> = cases
            .iter()
            .filter(|case| !ABUSE_BUT_NOT_HATE.contains(&&*case.functionality))
            .collect();
        whole.push(macro_f1(format!("{language}, macro-F1"), &kept));
        whole.push(macro_f1(
            format!("{language}, macro-F1 with target_indiv_nh and target_group_nh"),
            &all,
        ));
        let counter_speech = cases
            .iter()
            .filter(|case| case.functionality.starts_with("counter_"));
        whole.push(Figure::share(
            format!("{language}, counter-speech flagged"),
            counter_speech.map(|case| case.is_flagged),
        ));
        for (name, cases) in grouped(&all, |case| &case.functionality) {
            by_functionality.push(Figure::share(
                format!("{language}, {name}"),
                cases.iter().map(|case| case.is_flagged),
            ));
        }
        for (name, cases) in grouped(&kept, |case| &case.target) {
            by_target.push(macro_f1(format!("{language}, {name}"), &cases));
        }
    }
    Ok([
        Section {
            title: "HateCheck",
            figures: whole,
        },
        Section {
            title: "HateCheck by functionality, share flagged",
            figures: by_functionality,
        },
        Section {
            title: "HateCheck by target, macro-F1",
            figures: by_target,
        },
    ])
}
