//! An encoder and a linear model that read one plain spelling of a post, and the rules that join them.

mod assess;
mod combiner;
mod passages;
mod readers;
mod rules;

use serde::{Deserialize, Serialize};

use super::container::Arrays;
use super::neural::NeuralHeader;
use super::{LinearModel, NeuralModel};
use crate::error::{Error, Result, require};
use crate::features::NgramSettings;
use crate::text::{Lexicon, Scripts};
pub use assess::{Assessment, Assessor};
pub use combiner::{Combiner, Signals, sigmoid};
pub use readers::{Outcome, Readers, prepare};
pub use rules::{
    ABUSE, Category, Level, MISOGYNY, Policy, Rules, SCORES, Scores, Sensitivity, Target,
};

#[derive(Clone, Debug)]
pub struct Ensemble {
    pub lexicon: Lexicon,
    pub readers: Readers,
    pub rules: Rules,
}

#[derive(Serialize, Deserialize)]
pub struct EnsembleHeader {
    neural: NeuralHeader,
    ngrams: NgramSettings,
    linear_questions: usize,
    rules: Rules,
}

impl Ensemble {
    pub(super) fn save(&self, arrays: &mut Arrays) -> Result<EnsembleHeader> {
        let Readers { neural, linear } = &self.readers;
        arrays.put_list("lexicon", self.lexicon.lines().as_bytes());
        neural.save(arrays)?;
        linear.save(arrays);
        arrays.round_to_bytes("linear.weights")?;
        arrays.round_to_bytes("ngrams.idf")?;
        Ok(EnsembleHeader {
            neural: neural.header(),
            ngrams: linear.tfidf.settings(),
            linear_questions: linear.biases.len(),
            rules: self.rules.clone(),
        })
    }

    pub(super) fn load(header: EnsembleHeader, scripts: &Scripts, arrays: &Arrays) -> Result<Self> {
        require(
            header.neural.encoder.exit.is_some(),
            "the encoder has no exit",
        )?;
        require(
            header.linear_questions > 0,
            "the linear model answers no question",
        )?;
        let questions = header.neural.encoder.labels;
        let readers = Readers {
            neural: NeuralModel::load(header.neural, questions, arrays)?,
            linear: LinearModel::load(header.ngrams, header.linear_questions, arrays)?,
        };
        header
            .rules
            .validate(scripts.names().len(), readers.signal_count())?;
        let lines = String::from_utf8(arrays.bytes("lexicon")?.into()).map_err(Error::invalid)?;
        Ok(Self {
            lexicon: Lexicon::from_lines(lines)?,
            readers,
            rules: header.rules,
        })
    }
}
