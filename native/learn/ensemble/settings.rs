//! The `[ensemble]` section of a recipe. docs/training.md explains each setting.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::features::NgramSettings;
use crate::model::ensemble::SCORES;
use crate::native::data::Split;
use crate::native::learn::FineTuneSettings;
use crate::text::Scripts;

/// For each label, its answers to some of the questions, from 0 for no to 1 for yes.
pub type Meanings = IndexMap<String, IndexMap<String, f32>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnsembleSettings {
    pub scripts: Scripts,
    pub categories: Vec<String>,
    /// What else the readers learn to answer, because a corpus asks it and it informs the scores.
    pub other_questions: Vec<String>,
    pub exit: usize,
    /// The share of held-out flags that the exit may lose.
    pub exit_loss: f32,
    /// The share of short rows that are also seen amid ordinary text.
    pub padded: f32,
    pub part_discount: f32,
    /// For a second pass over the sources that have a `second_repeat`.
    pub second_learning_rate: Option<f32>,
    /// For low, medium and high sensitivity.
    pub false_flags: [f32; 3],
    pub false_misogyny: [f32; 3],
    /// The probabilities from which abuse is extreme, and misogyny has each category.
    pub extreme_from: f32,
    pub category_from: Vec<f32>,
    /// For a score, a question whose answer makes up half of the combiner's target where a row has it.
    #[serde(default)]
    pub leanings: IndexMap<String, String>,
    pub encoder: FineTuneSettings,
    pub linear: LinearSettings,
    pub lexicon: LexiconSettings,
    pub combiner: CombinerSettings,
    #[serde(skip_serializing)]
    pub labels: Meanings,
    #[serde(skip_serializing)]
    pub sources: Vec<Source>,
    /// Rows that measure the model and must not be trained on, besides the corpora's test splits.
    #[serde(default, skip_serializing)]
    pub tests: Vec<Source>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinearSettings {
    pub questions: Vec<String>,
    pub cost: f32,
    pub min_posts: u32,
    #[serde(default)]
    pub ngrams: NgramSettings,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LexiconSettings {
    pub words: usize,
    /// A Devanagari word on each line, then its Latin spellings.
    #[serde(skip_serializing)]
    pub readings: PathBuf,
}

/// How hard the weights are pulled to zero, and each script's weights to those of the others.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CombinerSettings {
    pub ridge: f64,
    pub script_ridge: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Hindi,
    English,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    pub corpus: Option<String>,
    pub split: Split,
    /// A table of `text` and `label`.
    pub file: Option<PathBuf>,
    /// A table of `sha256` and `label`, whose labels replace the corpus's.
    pub relabelled_by: Option<PathBuf>,
    /// In place of the ensemble's.
    pub labels: Option<Meanings>,
    /// Whose words these are, for telling romanised Hindi from English.
    pub language: Option<Language>,
    /// How often the encoder sees each row in an epoch. Below 1, it sees a sample.
    pub repeat: f32,
    pub second_repeat: f32,
    /// A higher `second_repeat` for the rows whose label has one of these words.
    pub second_repeat_of: IndexMap<String, f32>,
    /// What a row counts for in the linear model, and what a held-out one does in the combiner.
    pub linear_weight: f32,
    pub combiner_weight: f32,
    pub held_out: f32,
    /// Whether its harmless rows stand for ordinary speech: they set the thresholds, and pad others.
    pub ordinary: bool,
    /// Whether its answers replace those of earlier sources, where they are otherwise averaged.
    #[serde(skip)]
    pub overrules: bool,
}

impl Default for Source {
    fn default() -> Self {
        Self {
            corpus: None,
            split: Split::Train,
            file: None,
            relabelled_by: None,
            labels: None,
            language: None,
            repeat: 1.0,
            second_repeat: 0.0,
            second_repeat_of: IndexMap::new(),
            linear_weight: 1.0,
            combiner_weight: 1.0,
            held_out: 0.1,
            ordinary: false,
            overrules: false,
        }
    }
}

impl Source {
    /// A reader's corrections are few, and each must outweigh the rows that led to the mistake.
    pub fn corrections(file: PathBuf) -> Self {
        Self {
            file: Some(file),
            repeat: 3.0,
            second_repeat: 3.0,
            linear_weight: 30.0,
            held_out: 0.0,
            overrules: true,
            ..Self::default()
        }
    }
}

impl EnsembleSettings {
    /// The combiner's outputs come first.
    pub fn questions(&self) -> Vec<&str> {
        let named = self.categories.iter().chain(&self.other_questions);
        SCORES
            .into_iter()
            .chain(named.map(String::as_str))
            .collect()
    }

    pub fn outputs(&self) -> usize {
        SCORES.len() + self.categories.len()
    }

    pub fn question(&self, name: &str) -> Result<usize> {
        let questions = self.questions();
        let found = questions.iter().position(|question| *question == name);
        found.with_context(|| {
            format!(
                "\"{name}\" is none of the questions: {}",
                questions.join(", ")
            )
        })
    }

    pub fn second_pass(&self) -> Option<FineTuneSettings> {
        Some(FineTuneSettings {
            learning_rate: self.second_learning_rate?,
            epochs: 1,
            ..self.encoder.clone()
        })
    }

    pub fn validate(&self) -> Result<()> {
        self.encoder.validate()?;
        self.second_pass()
            .iter()
            .try_for_each(FineTuneSettings::validate)?;
        self.linear.ngrams.validate()?;
        ensure!(
            !self.linear.questions.is_empty(),
            "the linear model needs a question"
        );
        ensure!(!self.scripts.names().is_empty(), "name at least one script");
        for name in self
            .leanings
            .iter()
            .flat_map(<[_; 2]>::from)
            .chain(&self.linear.questions)
        {
            self.question(name)?;
        }
        let (
            CombinerSettings {
                ridge,
                script_ridge,
            },
            cost,
        ) = (self.combiner, f64::from(self.linear.cost));
        ensure!(
            ridge.min(script_ridge).min(cost) > 0.0,
            "cost, ridge and script_ridge must be above 0"
        );
        for rates in [self.false_flags, self.false_misogyny] {
            ensure!(
                rates.is_sorted() && rates[0] >= 0.0 && rates[2] < 1.0,
                "false_flags and false_misogyny must be rising shares below 1"
            );
        }
        ensure!(
            (0.0..20.0).contains(&self.part_discount),
            "part_discount must be from 0 to 20"
        );
        ensure!(
            self.category_from.len() == self.categories.len(),
            "category_from needs a number for each category"
        );
        ensure!(
            (0.0..1.0).contains(&self.exit_loss),
            "exit_loss must be a share below 1"
        );
        Ok(())
    }

    /// Makes every path, which the recipe gives relative to itself, usable from anywhere.
    pub fn resolve_paths(&mut self, recipe: &Path) {
        let of_sources = self
            .sources
            .iter_mut()
            .chain(&mut self.tests)
            .flat_map(|source| source.file.iter_mut().chain(&mut source.relabelled_by));
        for path in of_sources.chain([&mut self.lexicon.readings]) {
            *path = recipe.with_file_name(&*path);
        }
    }
}
