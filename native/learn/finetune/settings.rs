use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// docs/training.md explains each of these.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FineTuneSettings {
    /// A hub name or a folder.
    pub base: String,
    pub layers: Option<usize>,
    pub vocabulary: Option<usize>,
    pub window: usize,
    pub epochs: usize,
    pub batch_size: usize,
    pub learning_rate: f32,
    /// For the word embeddings, most of which are seen only a few times. Zero freezes them.
    pub embedding_learning_rate: f32,
    /// This many of the lowest layers stay as they were pretrained, and the embeddings with them.
    #[serde(skip_serializing_if = "is_zero")]
    pub frozen_layers: usize,
    /// The share of all steps over which the rate rises. It then falls to zero.
    pub warm_up: f32,
    pub weight_decay: f32,
    pub dropout: f32,
    pub class_balance: f32,
    /// The share of rows held out for early stopping and calibration.
    pub validation: f32,
    /// Training stops after this many epochs without a gain.
    pub patience: usize,
    /// Whether matrix products may use fewer bits where that is faster.
    pub mixed_precision: bool,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Default for FineTuneSettings {
    fn default() -> Self {
        Self {
            base: String::new(),
            layers: None,
            vocabulary: None,
            window: 256,
            epochs: 3,
            batch_size: 32,
            learning_rate: 5e-5,
            embedding_learning_rate: 5e-4,
            frozen_layers: 0,
            warm_up: 0.1,
            weight_decay: 0.01,
            dropout: 0.1,
            class_balance: 0.5,
            validation: 0.1,
            patience: 2,
            mixed_precision: true,
        }
    }
}

impl FineTuneSettings {
    pub fn validate(&self) -> Result<()> {
        ensure!(
            !self.base.is_empty(),
            "name the checkpoint to start from with `base` or --base"
        );
        for (name, count) in [
            ("epochs", self.epochs),
            ("batch_size", self.batch_size),
            ("patience", self.patience),
        ] {
            ensure!(count > 0, "{name} must be at least 1");
        }
        let shares = [
            ("embedding_learning_rate", self.embedding_learning_rate),
            ("warm_up", self.warm_up),
            ("weight_decay", self.weight_decay),
            ("class_balance", self.class_balance),
        ];
        for (name, share) in shares {
            ensure!((0.0..=1.0).contains(&share), "{name} must be from 0 to 1");
        }
        ensure!(
            (0.0..=0.9).contains(&self.dropout),
            "dropout must be from 0 to 0.9"
        );
        ensure!(
            self.learning_rate > 0.0 && self.learning_rate < 1.0,
            "learning_rate must be between 0 and 1"
        );
        ensure!(
            self.validation > 0.0 && self.validation <= 0.5,
            "validation must be above 0 and at most 0.5"
        );
        Ok(())
    }

    /// The learning rate of the weight called `name`. Zero freezes it.
    pub fn rate_of(&self, name: &str) -> f32 {
        let mut parts = name.split('.');
        match (
            parts.next(),
            parts.next().and_then(|part| part.parse::<usize>().ok()),
        ) {
            (Some("embedding"), _) if self.frozen_layers > 0 => 0.0,
            (Some("layer"), Some(layer)) if layer < self.frozen_layers => 0.0,
            _ if name == super::WORDS => self.embedding_learning_rate,
            _ => self.learning_rate,
        }
    }

    /// What the learning rates are multiplied by at `step`, counted from 0.
    pub fn schedule(&self, step: usize, steps: usize) -> f32 {
        let warm = (self.warm_up * steps as f32).ceil().max(1.0);
        let rising = (step + 1) as f32 / warm;
        rising.min((steps - step) as f32 / (steps as f32 - warm + 1.0))
    }
}
