//! Running a study: every experiment of a recipe, into one report.

mod checkpoints;
mod data;
mod overview;
mod study;
mod trial;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::data::{Corpus, root};
use super::device::Backend;
use super::files::write_atomically;
use super::learn::pipeline::settings::SourceSettings;
use super::learn::pipeline::{PipelineSettings, TREEBANK, Workshop};
use super::report::{Details, Report, Row};
use checkpoints::Checkpoints;
use data::StudyData;
use study::{Experiment, Mode, Study, Variant};
use trial::Trial;

/// What a quick run's tagger learns from where the treebank has not been fetched.
const WRITTEN_TREEBANK: &str = include_str!("../../tests/data/treebank.conllu");
const MODELS: &str = "models";
/// Finished rows and tuned encoders, from which a stopped run carries on.
const PROGRESS: &str = "progress";

#[derive(clap::Args)]
pub struct Options {
    /// Small samples and tiny untrained encoders: shows that everything runs, and downloads nothing
    #[arg(long)]
    pub quick: bool,
    /// Where a checkpoint cannot be had, accept one of the same architecture, under its own name
    #[arg(long)]
    stand_ins: bool,
    /// Your folder of one of the recipe's checkpoints
    #[arg(long = "checkpoint", value_name = "KEY=DIR", value_parser = keyed)]
    checkpoints: Vec<(String, PathBuf)>,
    /// Your file of word vectors, for a method (word2vec, glove, fasttext) or for a data set
    #[arg(long, value_name = "KEY=FILE", value_parser = keyed)]
    vectors: Vec<(String, PathBuf)>,
    /// Your copy of one of the recipe's data sets; repeat a key to join files
    #[arg(long, value_name = "KEY=FILE", value_parser = keyed)]
    data: Vec<(String, PathBuf)>,
    /// Its test rows [default: a stratified share of --data]
    #[arg(long = "test", value_name = "KEY=FILE", value_parser = keyed, requires = "data")]
    tests: Vec<(String, PathBuf)>,
    /// The column of your files that holds the posts [default: text]
    #[arg(long, value_name = "COLUMN", requires = "data")]
    text: Option<String>,
    /// The column that holds their labels [default: as the paper's files have it, or label]
    #[arg(long, value_name = "COLUMN", requires = "data")]
    label: Option<String>,
    /// Their labels that mean abuse [default: HOF for HASOC's files]
    #[arg(
        long,
        value_name = "LABEL",
        value_delimiter = ',',
        allow_negative_numbers = true,
        requires = "data"
    )]
    flag: Vec<String>,
    /// Their columns of each annotator's vote, for Fleiss' kappa
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', requires = "data")]
    annotators: Vec<String>,
    /// On the CPU, the same seed gives the same figures
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn keyed(argument: &str) -> Result<(String, PathBuf)> {
    let (key, path) = argument
        .split_once('=')
        .context("it needs a key and an = before the path")?;
    Ok((key.into(), path.into()))
}

fn check_keys(
    option: &str,
    given: &[(String, PathBuf)],
    known: impl Iterator<Item = impl AsRef<str>>,
) -> Result<()> {
    let known: Vec<_> = known.map(|key| key.as_ref().to_owned()).collect();
    for (key, path) in given {
        ensure!(
            known.contains(key),
            "{option} names \"{key}\", and this recipe has: {}",
            known.join(", ")
        );
        ensure!(
            path.exists(),
            "{option} names {}, which does not exist",
            path.display()
        );
    }
    Ok(())
}

/// `announce` is given each row as it is finished. The report is rewritten after each experiment.
pub fn run(
    name: &str,
    out: &Path,
    backend: Backend,
    options: &Options,
    announce: impl Fn(&Row),
) -> Result<()> {
    let study = Study::open(
        name,
        Mode {
            cpu: backend.device.is_cpu(),
            quick: options.quick,
        },
    )?;
    check_keys("--data", &options.data, study.data.keys())?;
    check_keys("--test", &options.tests, study.data.keys())?;
    let methods = ["word2vec", "glove", "fasttext"].into_iter();
    check_keys(
        "--vectors",
        &options.vectors,
        methods.chain(study.data.keys().map(String::as_str)),
    )?;
    let mut report = Report {
        title: study.title.clone(),
        citation: study.citation.clone(),
        quick: options.quick,
        notes: study.notes.clone(),
        ..Report::default()
    };
    let mut data = IndexMap::new();
    for (key, settings) in &study.data {
        match StudyData::load(key, settings, options)? {
            Some(own) => drop(data.insert(key, own)),
            None => report.notes.push(format!("The {key} rows were not run: their data is not public. Give your copy with --data {key}=FILE.")),
        }
    }
    let checkpoints = Checkpoints::choose(&study, options)?;
    Report::check_writable(out)?;
    for folder in [MODELS, PROGRESS].map(|folder| out.join(folder)) {
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
    }
    for (key, own) in &data {
        overview::add(&mut report, own, &study.data[*key], options)?;
        report.notes.push(format!("Data: {}.", own.source));
    }
    report.notes.push(format!(
        "Run on {backend}. Seconds cover learning and testing, and the tuning of a row's encoder; they leave out word vectors and other parts that rows share."
    ));
    let mut workshop = Workshop::new(backend, options.seed, out.join(PROGRESS));
    workshop.shares_parts = true;

    for mut experiment in study.experiments {
        let own = experiment.data.iter().map(|key| data.get(key));
        let Some(own) = own.collect::<Option<Vec<_>>>() else {
            continue;
        };
        let mut details = Details {
            section: experiment.section.clone(),
            why_weak: experiment.why_weak.clone(),
            ..Details::default()
        };
        checkpoints.fill(&mut experiment, &mut details, options.quick);
        fill_files(&mut experiment, out, options)?;
        let variants = experiment.variants.iter().copied().map(Some);
        for variant in variants.chain(experiment.variants.is_empty().then_some(None)) {
            let mut trial = Trial {
                experiment: &experiment,
                variant: variant.unwrap_or(Variant::Plain),
                data: own.clone(),
                details: Details::default(),
                seed: options.seed,
            };
            let mut rows = resume_or_run(&mut trial, &mut workshop, out)
                .with_context(|| format!("cannot run {}", experiment.model))?;
            trial.annotate(
                &mut rows,
                Details {
                    variant: variant.map(|it| it.title().into()),
                    ..details.clone()
                },
            );
            rows.iter().for_each(&announce);
            report.rows.extend(rows);
        }
        report.write(out)?;
    }
    ensure!(
        !report.rows.is_empty(),
        "no experiment has data; give it with --data KEY=FILE"
    );
    Ok(())
}

/// Names the user's word vectors, and the treebank of a quick run that has none.
fn fill_files(experiment: &mut Experiment, out: &Path, options: &Options) -> Result<()> {
    for feature in experiment
        .pipeline
        .iter_mut()
        .flat_map(|it| &mut it.features)
    {
        match &mut feature.source {
            SourceSettings::Vectors(own) => {
                let method = format!("{:?}", own.method).to_lowercase();
                let mut keys = experiment.data.iter().chain([&method]);
                let given =
                    keys.find_map(|key| options.vectors.iter().rfind(|given| given.0 == *key));
                own.file = given.map(|given| given.1.clone()).or(own.file.take());
            }
            SourceSettings::Tags {
                treebank: treebank @ None,
                ..
            } if options.quick && !Corpus::named(TREEBANK)?.is_present(&root()) => {
                let path = treebank.insert(out.join(PROGRESS).join("model-written.conllu"));
                if !path.exists() {
                    write_atomically(path, |out| Ok(out.write_all(WRITTEN_TREEBANK.as_bytes())?))?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A trial is run again only if something that goes into it has changed, or its model is gone.
fn resume_or_run(trial: &mut Trial, workshop: &mut Workshop, out: &Path) -> Result<Vec<Row>> {
    let Experiment {
        model,
        data,
        sample,
        pipeline,
        ..
    } = trial.experiment;
    let mut hasher = Xxh3Default::new();
    let release = env!("CARGO_PKG_VERSION");
    hasher.update(&serde_json::to_vec(&(
        release,
        model,
        sample,
        pipeline,
        trial.variant,
        trial.seed,
    ))?);
    let divisions = trial.data.iter().flat_map(|data| &data.divisions);
    for side in divisions.flat_map(|it| [&it.training, &it.test]) {
        let rows: Vec<_> = side
            .examples
            .iter()
            .map(|it| (&it.text, it.label))
            .collect();
        hasher.update(&serde_json::to_vec(&(
            &side.name,
            &side.labels,
            &side.flagged,
            rows,
        ))?);
    }
    let files = pipeline.as_ref().map_or(0, PipelineSettings::stamp);
    let identity = format!("{:016x}", hasher.digest() ^ files);
    let path = out.join(PROGRESS).join(&identity).with_extension("json");
    let saved = std::fs::read(&path)
        .ok()
        .and_then(|json| serde_json::from_slice::<Vec<Row>>(&json).ok());
    let has_model = |row: &Row| {
        row.details
            .file
            .as_ref()
            .is_none_or(|file| out.join(file).is_file())
    };
    if let Some(rows) = saved.filter(|rows| rows.iter().all(has_model)) {
        return Ok(rows);
    }
    let name = format!(
        "{} {model} {} {identity:.6}",
        data.join(" "),
        trial.variant.key()
    )
    .to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let rows = trial.run(workshop, out, format!("{MODELS}/{}.pehra", words.join("-")))?;
    write_atomically(&path, |out| Ok(serde_json::to_writer(out, &rows)?))?;
    Ok(rows)
}
