//! Training an ensemble: a lexicon, two readers, and then the rules, on rows that neither has seen.

mod combiner;
mod encoder;
mod lexicon;
mod linear;
mod padding;
mod pool;
mod report;
mod rules;
mod settings;

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;

use super::finetune::Session;
use super::provenance;
use super::rows::read_word_list;
use crate::encoder::Pass;
use crate::features::Vectorizer;
use crate::model::ensemble::{Outcome, Readers, prepare};
use crate::model::{About, Body, Calibration, Ensemble, Label, Model, NeuralModel};
use crate::native::progress;
use crate::native::recipes::DataRecipe;
use crate::text::{Lexicon, Scripts, Text};
use pool::{Pool, Row};
use rules::HeldOut;
pub use settings::{EnsembleSettings, Source};

const POSTS_PER_TASK: usize = 128;

/// With a `base`, its lexicon and encoder are kept, and only the rest is trained again.
pub fn train_ensemble(
    name: String,
    settings: &EnsembleSettings,
    data: &DataRecipe,
    base: Option<Model>,
    session: &Session,
) -> Result<Model> {
    settings.validate()?;
    let kept = base.map(|base| parts_of(base, settings)).transpose()?;
    let Pool {
        mut rows,
        mut credits,
        test_duplicates,
    } = Pool::gather(settings, &data.exclude_tests_of)?;
    let posts = rows.iter().filter(|row| !row.is_held_out).count();
    eprintln!(
        "Training on {posts} posts and holding out {}; left out {test_duplicates} that a test split also has",
        rows.len() - posts
    );
    let (lexicon, neural) = match kept {
        Some((lexicon, neural)) => (lexicon, Some(neural)),
        None => (
            lexicon::learn(
                &rows
                    .iter()
                    .filter(|row| !row.is_held_out)
                    .collect::<Vec<_>>(),
                &settings.lexicon,
            )?,
            None,
        ),
    };
    rows.append(&mut padding::padded_copies(
        &rows,
        settings.padded,
        session.seed,
    ));
    let prepared = |post: &str| prepare(post, &lexicon, &settings.scripts).0;
    let texts: Vec<Text> = rows.par_iter().map(|row| prepared(&row.post)).collect();
    let mut word_list = Vec::new();
    if let Some(name) = &data.word_list {
        let (credit, words) = read_word_list(name)?;
        word_list.extend(words.iter().map(|word| prepared(word)));
        credits.push(credit);
    }
    let select = |keep: fn(&Row) -> bool| -> (Vec<&Row>, Vec<Text>) {
        let kept = rows
            .iter()
            .zip(&texts)
            .filter(|(row, text)| keep(row) && text.has_content());
        kept.map(|(row, text)| (row, text.clone())).unzip()
    };

    let (held_out, held_out_texts) = select(|row| row.is_held_out);
    ensure!(
        held_out.iter().any(|row| row.is_ordinary()),
        "no ordinary row is held out to set the thresholds on; mark a source with `ordinary = true`"
    );
    // Padding would only teach a bag of n-grams that ordinary words are abusive.
    let (trained_on, own_texts) =
        select(|row| !row.is_held_out && !row.is_padded && row.source.linear_weight > 0.0);
    ensure!(
        !trained_on.is_empty(),
        "no row is left to train the linear model on"
    );
    let linear = linear::train(&trained_on, &own_texts, &word_list, settings, session.seed)?;
    let neural = match neural {
        Some(neural) => neural,
        None => encoder::train(&rows, &texts, settings, session)?,
    };
    let readers = Readers { neural, linear };
    let held_out = read(&held_out, &held_out_texts, &readers, &settings.scripts)?;
    let rules = rules::fit(&held_out, settings)?;
    let (macro_f1, table) = report::describe(&held_out, &rules);
    eprint!("{table}");

    let labels = ["neutral", "mild", "extreme"].map(|name| Label {
        name: name.into(),
        flagged: name != "neutral",
    });
    let about = About {
        name,
        calibration: Calibration::identity(labels.len()),
        labels: labels.to_vec().try_into()?,
        scripts: settings.scripts.clone(),
        provenance: provenance(credits, posts, settings, Some(macro_f1))?,
    };
    let body = Body::Ensemble(
        Ensemble {
            lexicon,
            readers,
            rules,
        }
        .into(),
    );
    Ok(Model { about, body })
}

fn parts_of(base: Model, settings: &EnsembleSettings) -> Result<(Lexicon, NeuralModel)> {
    let Body::Ensemble(ensemble) = base.body else {
        bail!(
            "{} is no ensemble, so there is no encoder in it to keep",
            base.about.name
        );
    };
    let own = &base.about.provenance.settings;
    ensure!(
        own["categories"] == serde_json::json!(settings.categories)
            && own["other_questions"] == serde_json::json!(settings.other_questions),
        "{} was trained to answer other questions than this recipe asks",
        base.about.name
    );
    Ok((ensemble.lexicon, ensemble.readers.neural))
}

fn read<'a>(
    rows: &[&'a Row],
    texts: &[Text],
    readers: &Readers,
    scripts: &Scripts,
) -> Result<Vec<HeldOut<'a>>> {
    let bar = progress::bar("Reading held-out posts", rows.len() as u64);
    let new_vectorizer = || Vectorizer::new(readers.linear.tfidf.clone());
    let runs = texts
        .par_chunks(POSTS_PER_TASK)
        .map_init(new_vectorizer, |vectorizer, texts| {
            bar.inc(texts.len() as u64);
            readers.read(texts, scripts, |_| None, vectorizer, Pass::INFERENCE)
        });
    let readings = runs
        .collect::<crate::Result<Vec<_>>>()?
        .into_iter()
        .flatten();
    let held_out = rows.iter().zip(readings).filter_map(|(row, reading)| {
        let Outcome::Late(late) = reading.outcome else {
            return None;
        };
        Some(HeldOut {
            row,
            late,
            early: reading.early,
        })
    });
    Ok(held_out.collect())
}
