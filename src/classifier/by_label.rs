//! Results from a model that has a margin for each label.

use super::spans::spans;
use super::{Classification, Offsets};
use crate::error::Result;
use crate::model::{About, Reading};
use crate::text::Text;

/// `texts` is working memory, one for each post. `read` is given those that the model has a say in.
pub fn classify(
    posts: &[impl AsRef<str>],
    texts: &mut [Text],
    about: &About,
    offsets: Offsets,
    read: impl FnOnce(&[(&str, &Text)]) -> Result<Vec<Reading>>,
) -> Result<Vec<Classification>> {
    texts
        .iter_mut()
        .zip(posts)
        .for_each(|(text, post)| text.read(post.as_ref()));
    let settled: Vec<_> = texts
        .iter()
        .map(|text| without_reading(text, about))
        .collect();
    let open = posts
        .iter()
        .map(AsRef::as_ref)
        .zip(&*texts)
        .zip(&settled)
        .filter_map(|(post, result)| result.is_none().then_some(post));
    let mut readings = read(&open.collect::<Vec<_>>())?.into_iter();
    let results = posts
        .iter()
        .zip(&*texts)
        .zip(settled)
        .filter_map(|((post, text), settled)| {
            settled.or_else(|| Some(judge(post.as_ref(), text, readings.next()?, about, offsets)))
        });
    Ok(results.collect())
}

/// The result for a post in another script, or one with no words.
fn without_reading(text: &Text, about: &About) -> Option<Classification> {
    if !about.scripts.cover(text) {
        return Some(Classification::UNSUPPORTED);
    }
    (!text.has_content()).then(|| {
        let clear = about.labels.first_clear();
        labelled(
            about,
            clear,
            (0..about.labels.len()).map(|label| f32::from(label == clear)),
        )
    })
}

fn judge(
    post: &str,
    text: &Text,
    mut reading: Reading,
    about: &About,
    offsets: Offsets,
) -> Classification {
    let contest = about.labels.contest(&reading.margins);
    about.calibration.apply(&mut reading.margins);
    let mut result = labelled(about, contest.winner(), reading.margins.into_iter());
    if contest.is_flagged() {
        result.spans = spans(post, text, &reading.evidence, offsets);
    }
    result
}

fn labelled(about: &About, label: usize, scores: impl Iterator<Item = f32>) -> Classification {
    let names = about.labels.iter().map(|label| label.name.clone());
    Classification::new(&about.labels[label], names.zip(scores))
}
