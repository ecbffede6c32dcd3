//! From the readers' signals to scores, and from scores to a verdict, a label and categories.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Combiner, Signals};
use crate::error::{Result, require};
use crate::model::bounds::require_in_range;

/// A combiner's first outputs. One for each category follows.
pub const SCORES: [&str; 3] = ["abuse", "misogyny", "extreme"];
pub const ABUSE: usize = 0;
pub const MISOGYNY: usize = 1;
const EXTREME: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Sensitivity {
    Low,
    #[default]
    Medium,
    High,
}

impl Sensitivity {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "native", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Misogyny,
}

/// What the reader wants flagged. It changes no score, and only an ensemble heeds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Policy {
    pub sensitivity: Sensitivity,
    /// Without it, all abuse is flagged.
    pub only: Option<Target>,
}

/// The scores from which a post counts as abusive, and an abusive one as misogynistic.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Level {
    pub abuse: f32,
    pub misogyny: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Category {
    pub name: Arc<str>,
    pub threshold: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rules {
    /// For the signals at the encoder's exit, and for those after its last layer.
    pub early: Combiner,
    pub late: Combiner,
    /// A passage whose early `abuse` is lower keeps its early scores.
    pub exit_below: f32,
    /// What a sentence loses in log odds when it is judged apart from its post, since the rest may
    /// show it to be harmless.
    pub part_discount: f32,
    /// For each of [`Sensitivity::ALL`].
    pub levels: [Level; 3],
    pub extreme_from: f32,
    pub categories: Vec<Category>,
}

/// The probability of each of [`SCORES`], then of each category. `extreme` supposes that the post
/// is abusive, and the categories that it is misogynistic.
#[derive(Clone, Debug)]
pub struct Scores(pub Vec<f32>);

impl Scores {
    pub fn new(combiner: &Combiner, signals: &Signals) -> Self {
        Self(
            (0..combiner.outputs())
                .map(|output| combiner.probability(output, signals))
                .collect(),
        )
    }

    pub(super) fn zero(outputs: usize) -> Self {
        Self(vec![0.0; outputs])
    }

    pub(super) fn discounted(mut self, log_odds: f32) -> Self {
        for score in &mut self.0[ABUSE..=MISOGYNY] {
            *score /= *score + (1.0 - *score) * log_odds.exp();
        }
        self
    }

    /// Misogyny is abuse, so its score is never the higher.
    pub fn abuse(&self) -> f32 {
        self.0[self.cause()]
    }

    pub fn misogyny(&self) -> f32 {
        self.0[MISOGYNY]
    }

    /// The output that `abuse` comes from.
    pub(super) fn cause(&self) -> usize {
        if self.0[MISOGYNY] > self.0[ABUSE] {
            MISOGYNY
        } else {
            ABUSE
        }
    }

    /// Severity follows the most abusive passage, and categories the most misogynistic.
    pub(super) fn keep_worst(&mut self, other: &Self) {
        if other.abuse() > self.abuse() {
            (self.0[ABUSE], self.0[EXTREME]) = (other.abuse(), other.0[EXTREME]);
        }
        if other.misogyny() > self.misogyny() {
            self.0[MISOGYNY] = other.misogyny();
            self.0[SCORES.len()..].copy_from_slice(&other.0[SCORES.len()..]);
        }
    }
}

impl Rules {
    fn level(&self, policy: Policy) -> Level {
        self.levels[policy.sensitivity as usize]
    }

    /// The scores of a passage whose `early` signals let it leave at the encoder's exit.
    pub fn scores_at_exit(&self, early: &Signals) -> Option<Scores> {
        Some(Scores::new(&self.early, early)).filter(|scores| scores.abuse() < self.exit_below)
    }

    pub fn flags(&self, scores: &Scores, policy: Policy) -> bool {
        let level = self.level(policy);
        scores.abuse() >= level.abuse
            && (policy.only.is_none() || scores.misogyny() >= level.misogyny)
    }

    pub(super) fn could_flag(&self, scores: &Scores) -> bool {
        self.levels
            .iter()
            .any(|level| scores.abuse() >= level.abuse)
    }

    pub(super) fn always_flags(&self, scores: &Scores) -> bool {
        self.levels
            .iter()
            .all(|level| scores.abuse() >= level.abuse)
    }

    pub fn is_extreme(&self, scores: &Scores) -> bool {
        scores.0[EXTREME] >= self.extreme_from
    }

    /// The categories of a flagged post, likeliest first. One that is not misogynistic has none.
    pub fn categories_of(&self, scores: &Scores, policy: Policy) -> Vec<Arc<str>> {
        if scores.misogyny() < self.level(policy).misogyny {
            return Vec::new();
        }
        let scored = self.categories.iter().zip(&scores.0[SCORES.len()..]);
        let mut found: Vec<_> = scored
            .filter(|(category, score)| **score >= category.threshold)
            .collect();
        found.sort_by(|a, b| b.1.total_cmp(a.1));
        found
            .into_iter()
            .map(|(category, _)| category.name.clone())
            .collect()
    }

    pub(super) fn validate(&self, scripts: usize, signals: usize) -> Result<()> {
        let outputs = SCORES.len() + self.categories.len();
        let fits = |combiner: &Combiner| combiner.has_shape(outputs, scripts, signals);
        require(
            fits(&self.early) && fits(&self.late),
            "the combiner does not match the readers",
        )?;
        let weights = self.early.0.iter().chain(&self.late.0).flatten().flatten();
        require_in_range("the combiner", weights)?;
        require(
            self.part_discount.exp().is_normal(),
            "part_discount is out of range",
        )
    }
}
