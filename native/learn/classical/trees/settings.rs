//! What can be set for each kind of tree learner.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

const MOST_TREES: usize = 100_000;

/// The defaults are those of scikit-learn's `DecisionTreeClassifier`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TreeSettings {
    /// The most splits between the root and a leaf. Unset, there is no limit.
    pub depth: Option<usize>,
    /// The fewest rows in a leaf.
    pub leaf_rows: usize,
}

impl Default for TreeSettings {
    fn default() -> Self {
        Self {
            depth: None,
            leaf_rows: 1,
        }
    }
}

impl TreeSettings {
    pub fn validate(&self) -> Result<()> {
        validate_shape(self.depth, self.leaf_rows)
    }
}

/// The defaults are those of scikit-learn's `RandomForestClassifier`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ForestSettings {
    pub trees: usize,
    /// The most splits between the root and a leaf. Unset, there is no limit.
    pub depth: Option<usize>,
    /// The fewest rows in a leaf. A row drawn twice counts twice.
    pub leaf_rows: usize,
    /// The share of the features that a split looks at. Unset, the square root of their number.
    pub feature_share: Option<f64>,
}

impl Default for ForestSettings {
    fn default() -> Self {
        Self {
            trees: 100,
            depth: None,
            leaf_rows: 1,
            feature_share: None,
        }
    }
}

impl ForestSettings {
    pub fn validate(&self) -> Result<()> {
        ensure!(
            (1..=MOST_TREES).contains(&self.trees),
            "`trees` must be from 1 to {MOST_TREES}"
        );
        ensure!(
            self.feature_share.is_none_or(is_share),
            "`feature_share` must be above 0 and at most 1"
        );
        validate_shape(self.depth, self.leaf_rows)
    }
}

/// The defaults are those of XGBoost's `XGBClassifier`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BoostingSettings {
    /// A round adds one tree for two labels, and one for each label if there are more.
    pub rounds: usize,
    pub depth: usize,
    pub learning_rate: f32,
    /// The penalty on squared leaf scores: XGBoost's `reg_lambda`.
    pub l2: f32,
    /// The least curvature of the loss in a leaf: XGBoost's `min_child_weight`.
    pub leaf_weight: f32,
}

impl Default for BoostingSettings {
    fn default() -> Self {
        Self {
            rounds: 100,
            depth: 6,
            learning_rate: 0.3,
            l2: 1.0,
            leaf_weight: 1.0,
        }
    }
}

impl BoostingSettings {
    pub fn validate(&self) -> Result<()> {
        ensure!(
            (1..=MOST_TREES).contains(&self.rounds),
            "`rounds` must be from 1 to {MOST_TREES}"
        );
        ensure!(self.depth > 0, "`depth` must be at least 1");
        ensure!(
            is_share(self.learning_rate.into()),
            "`learning_rate` must be above 0 and at most 1"
        );
        for (key, value) in [("l2", self.l2), ("leaf_weight", self.leaf_weight)] {
            ensure!(
                value.is_finite() && value >= 0.0,
                "`{key}` must be 0 or more"
            );
        }
        Ok(())
    }
}

fn is_share(value: f64) -> bool {
    value > 0.0 && value <= 1.0
}

fn validate_shape(depth: Option<usize>, leaf_rows: usize) -> Result<()> {
    ensure!(depth != Some(0), "`depth` must be at least 1");
    ensure!(leaf_rows > 0, "`leaf_rows` must be at least 1");
    Ok(())
}
