//! What the user brings to a study: data, checkpoints, word vectors and a seed.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Options {
    /// Small samples and tiny untrained encoders: shows that everything runs, and downloads nothing
    #[arg(long)]
    pub quick: bool,
    /// Where a checkpoint cannot be had, accept one of the same architecture, under its own name
    #[arg(long)]
    pub(super) stand_ins: bool,
    /// Your folder of one of the recipe's checkpoints
    #[arg(long = "checkpoint", value_name = "KEY=DIR", value_parser = keyed)]
    pub(super) checkpoints: Vec<(String, PathBuf)>,
    /// Your file of word vectors, for a method (word2vec, glove, fasttext) or for a data set
    #[arg(long, value_name = "KEY=FILE", value_parser = keyed)]
    pub(super) vectors: Vec<(String, PathBuf)>,
    /// Your copy of one of the recipe's data sets; repeat a key to join files
    #[arg(long, value_name = "KEY=FILE", value_parser = keyed)]
    pub(super) data: Vec<(String, PathBuf)>,
    /// Its test rows [default: a stratified share of --data]
    #[arg(long = "test", value_name = "KEY=FILE", value_parser = keyed, requires = "data")]
    pub(super) tests: Vec<(String, PathBuf)>,
    /// The column of your files that holds the posts [default: text]
    #[arg(long, value_name = "COLUMN", requires = "data")]
    pub(super) text: Option<String>,
    /// The column that holds their labels [default: as the paper's files have it, or label]
    #[arg(long, value_name = "COLUMN", requires = "data")]
    pub(super) label: Option<String>,
    /// Their labels that mean abuse [default: HOF for HASOC's files]
    #[arg(
        long,
        value_name = "LABEL",
        value_delimiter = ',',
        allow_negative_numbers = true,
        requires = "data"
    )]
    pub(super) flag: Vec<String>,
    /// Their columns of each annotator's vote, for Fleiss' kappa
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', requires = "data")]
    pub(super) annotators: Vec<String>,
    /// On the CPU, the same seed gives the same figures
    #[arg(long, default_value_t = 0)]
    pub(super) seed: u64,
}

fn keyed(argument: &str) -> Result<(String, PathBuf)> {
    let (key, path) = argument
        .split_once('=')
        .context("it needs a key and an = before the path")?;
    Ok((key.into(), path.into()))
}

pub fn check_keys(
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
