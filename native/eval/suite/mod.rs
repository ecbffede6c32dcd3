//! Every figure of a model card, from test splits that no shipped model has trained on.

mod accuracy;
mod categories;
mod disguises;
mod hatecheck;
mod judge;
mod robustness;

use anyhow::Result;
use serde::Serialize;

use crate::native::data::{self, Corpus};
use crate::native::parallel::ClassifierPool;
use judge::Judge;
pub use judge::own_rows;

#[derive(Debug, Serialize)]
pub struct Section {
    pub title: &'static str,
    pub figures: Vec<Figure>,
}

#[derive(Debug, Serialize)]
pub struct Figure {
    pub name: String,
    /// Absent where no post gives it.
    pub value: Option<f64>,
    pub posts: usize,
}

impl Figure {
    fn new(name: impl Into<String>, value: impl Into<Option<f64>>, posts: usize) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
            posts,
        }
    }

    fn share(name: impl Into<String>, marks: impl Iterator<Item = bool>) -> Self {
        let mut posts = 0;
        let share = share_of(marks.inspect(|_| posts += 1));
        Self::new(name, share, posts)
    }
}

/// The share of `marks` that are true, if there are any.
pub fn share_of(marks: impl Iterator<Item = bool>) -> Option<f64> {
    let (hits, all) = marks.fold((0, 0), |(hits, all), mark| {
        (hits + usize::from(mark), all + 1)
    });
    (all > 0).then(|| hits as f64 / all as f64)
}

pub const CORPORA: [&str; 16] = [
    "uli-hi",
    "uli-en-l3",
    "uli-en-l1",
    "uli-ta-l3",
    "edos",
    "macd-hi",
    "hasoc2019-hi",
    "mold",
    "rusold",
    "bd-shs",
    "hatecheck-en",
    "hatecheck-hi",
    "ntrex-hin",
    "ntrex-eng",
    "ntrex-urd",
    "hinglish-top",
];

pub fn run(pool: &ClassifierPool) -> Result<Vec<Section>> {
    let is_missing =
        |name: &&str| Corpus::named(name).is_ok_and(|corpus| !corpus.is_present(&data::root()));
    let missing: Vec<_> = CORPORA.into_iter().filter(is_missing).collect();
    anyhow::ensure!(
        missing.is_empty(),
        "corpora are missing; run `pehra data fetch {}`",
        missing.join(" ")
    );

    let judge = &mut Judge::new(pool);
    let mut sections = vec![accuracy::on_corpora(judge)?, accuracy::false_flags(judge)?];
    if !pool.model().summary().categories.is_empty() {
        sections.push(categories::measure(judge)?);
    }
    sections.extend(robustness::measure(judge)?);
    sections.extend(hatecheck::measure(judge)?);
    Ok(sections)
}
