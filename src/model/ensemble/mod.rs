//! An encoder and a linear model that read one plain spelling of a post, and the rules that join them.

mod combiner;
mod passages;
mod readers;
mod rules;

use serde::{Deserialize, Serialize};

use super::container::Arrays;
use super::neural::NeuralHeader;
use super::{LinearModel, NeuralModel};
use crate::encoder::Pass;
use crate::error::{Error, Result, require};
use crate::features::{NgramSettings, Vectorizer};
use crate::text::{Lexicon, Scripts, Text};
pub use combiner::{Combiner, Signals, sigmoid};
pub use readers::{Readers, prepare};
pub use rules::{Category, Level, Policy, Rules, SCORES, Scores, Sensitivity, Target};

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

/// What an ensemble makes of one post.
pub struct Assessment {
    pub scores: Scores,
    /// For a post that some sensitivity would flag, how much each token added to its `abuse` score.
    pub evidence: Vec<f32>,
}

impl Ensemble {
    /// `posts` come from [`prepare`]. A long one is judged by its worst passage, so that harmless
    /// padding cannot dilute abuse.
    pub fn assess(
        &self,
        posts: &[&Text],
        scripts: &Scripts,
        vectorizer: &mut Vectorizer,
        pass: Pass,
    ) -> Result<Vec<Assessment>> {
        let Rules { early, late, .. } = &self.rules;
        let mut assessments: Vec<_> = posts
            .iter()
            .map(|post| Assessment {
                scores: Scores::zero(late.outputs()),
                evidence: vec![0.0; post.tokens().len()],
            })
            .collect();
        let (mut places, mut passages) = (Vec::new(), Vec::new());
        for (index, post) in posts.iter().enumerate() {
            for range in passages::of(post) {
                places.push((index, range.start));
                passages.push(post.excerpt(range, |_| true));
            }
        }
        let is_easy =
            |signals: &Signals| Scores::new(early, signals).abuse() < self.rules.exit_below;
        let readings = self
            .readers
            .read(&passages, scripts, is_easy, vectorizer, pass)?;
        for (((post, start), passage), reading) in places.into_iter().zip(&passages).zip(readings) {
            let scores = match &reading.late {
                Some(signals) => Scores::new(late, signals),
                None => Scores::new(early, &reading.early),
            };
            let assessment = &mut assessments[post];
            if let Some(signals) = reading
                .late
                .as_ref()
                .filter(|_| self.rules.could_flag(&scores))
            {
                let slopes = late.slopes(scores.cause(), &signals.shares);
                let evidence = self
                    .readers
                    .evidence(passage, &reading, &slopes, vectorizer);
                for (most, own) in assessment.evidence[start..].iter_mut().zip(evidence) {
                    *most = most.max(own);
                }
            }
            assessment.scores.keep_worst(&scores);
        }
        Ok(assessments)
    }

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
