//! A model in a few words.

use serde::Serialize;

use super::ensemble::{SCORES, Sensitivity};
use super::{Body, LinearModel, Model, NeuralModel};

/// What a model picker needs to show.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    pub name: &'a str,
    pub kind: &'static str,
    pub description: String,
    pub labels: Vec<&'a str>,
    pub flagged: Vec<&'a str>,
    /// The keys of a result's scores.
    pub scores: Vec<&'a str>,
    pub categories: Vec<&'a str>,
    pub sensitivities: &'static [Sensitivity],
    pub scripts: Vec<&'static str>,
}

impl Model {
    pub fn summary(&self) -> Summary<'_> {
        let labels = || self.about.labels.iter();
        let names: Vec<_> = labels().map(|label| &*label.name).collect();
        let plain = |kind, description| Summary {
            name: &self.about.name,
            kind,
            description,
            labels: names.clone(),
            flagged: labels()
                .filter(|label| label.flagged)
                .map(|label| &*label.name)
                .collect(),
            scores: names.clone(),
            categories: Vec::new(),
            sensitivities: &[],
            scripts: self.about.scripts.names(),
        };
        match &self.body {
            Body::Linear(model) => plain("linear", describe_linear(model)),
            Body::Encoder(model) => plain("encoder", describe_encoder(model)),
            Body::Ensemble(model) => {
                let encoder = describe_encoder(&model.readers.neural);
                let linear = describe_linear(&model.readers.linear);
                Summary {
                    scores: SCORES[..2].to_vec(),
                    categories: model.rules.categories.iter().map(|it| &*it.name).collect(),
                    sensitivities: &Sensitivity::ALL,
                    ..plain("ensemble", format!("{encoder}, and {linear}"))
                }
            }
        }
    }
}

fn describe_linear(model: &LinearModel) -> String {
    format!("TF-IDF + SVM over {} n-grams", model.tfidf.keys().len())
}

fn describe_encoder(model: &NeuralModel) -> String {
    let config = model.encoder.config();
    let precision = model
        .encoder
        .bits()
        .map_or("float".into(), |bits| format!("{}-bit", bits as u8));
    let (layers, pieces) = (config.layers, config.vocabulary);
    format!("{layers}-layer {precision} transformer with {pieces} pieces")
}
