//! Results from an ensemble.

use super::spans::spans;
use super::{Classification, Offsets};
use crate::encoder::Pass;
use crate::error::Result;
use crate::features::Vectorizer;
use crate::model::ensemble::{Assessment, Assessor, Policy, SCORES, prepare};
use crate::model::{About, Ensemble};
use crate::text::Text;

pub struct Judge<'a> {
    pub model: &'a Ensemble,
    pub about: &'a About,
    pub policy: Policy,
    pub offsets: Offsets,
}

impl Judge<'_> {
    pub fn classify(
        &self,
        posts: &[impl AsRef<str>],
        vectorizer: &mut Vectorizer,
        pass: Pass,
    ) -> Result<Vec<Classification>> {
        let scripts = &self.about.scripts;
        let prepared: Vec<_> = posts
            .iter()
            .map(|post| prepare(post.as_ref(), &self.model.lexicon, scripts))
            .collect();
        let open: Vec<_> = prepared
            .iter()
            .map(|(text, _)| text)
            .filter(|text| text.has_content())
            .collect();
        let mut assessor = Assessor {
            model: self.model,
            scripts,
            vectorizer,
            pass,
        };
        let mut assessments = assessor.assess(&open)?.into_iter();
        let results = posts
            .iter()
            .zip(&prepared)
            .map(|(post, (text, is_covered))| {
                match text.has_content().then(|| assessments.next()).flatten() {
                    // Abuse that can be read is flagged, however much unreadable text surrounds it.
                    Some(assessment) if self.model.rules.flags(&assessment.scores, self.policy) => {
                        self.flagged(post.as_ref(), text, &assessment)
                    }
                    _ if !is_covered => Classification::UNSUPPORTED,
                    Some(Assessment { scores, .. }) => {
                        self.labelled(0, [scores.abuse(), scores.misogyny()])
                    }
                    None => self.labelled(0, [0.0; 2]),
                }
            });
        Ok(results.collect())
    }

    fn flagged(&self, post: &str, text: &Text, assessment: &Assessment) -> Classification {
        let (Assessment { scores, evidence }, rules) = (assessment, &self.model.rules);
        Classification {
            categories: rules.categories_of(scores, self.policy),
            spans: spans(post, text, evidence, self.offsets),
            ..self.labelled(
                1 + usize::from(rules.is_extreme(scores)),
                [scores.abuse(), scores.misogyny()],
            )
        }
    }

    fn labelled(&self, label: usize, scores: [f32; 2]) -> Classification {
        Classification::new(
            &self.about.labels[label],
            SCORES.into_iter().map(Into::into).zip(scores),
        )
    }
}
