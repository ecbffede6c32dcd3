//! A post's scores are those of its worst stretch, so that harmless padding cannot dilute abuse.

use std::ops::Range;

use super::{Ensemble, Outcome, Scores, passages};
use crate::encoder::Pass;
use crate::error::Result;
use crate::features::Vectorizer;
use crate::text::{Scripts, Text};

/// What an ensemble makes of one post.
pub struct Assessment {
    pub scores: Scores,
    /// For a post that some sensitivity would flag, how much each token added to its `abuse` score.
    pub evidence: Vec<f32>,
}

pub struct Assessor<'a> {
    pub model: &'a Ensemble,
    pub scripts: &'a Scripts,
    pub vectorizer: &'a mut Vectorizer,
    pub pass: Pass<'a>,
}

/// The number of a post, and some of its tokens.
type Stretch = (usize, Range<usize>);

impl Assessor<'_> {
    /// `posts` come from [`super::prepare`].
    pub fn assess(&mut self, posts: &[&Text]) -> Result<Vec<Assessment>> {
        let rules = &self.model.rules;
        let blank = |post: &&Text| Assessment {
            scores: Scores::zero(rules.late.outputs()),
            evidence: vec![0.0; post.tokens().len()],
        };
        let mut assessments: Vec<_> = posts.iter().map(blank).collect();
        let passages = (0..posts.len()).flat_map(|post| {
            passages::of(posts[post])
                .into_iter()
                .map(move |range| (post, range))
        });
        let mut unsure = self.add(posts, passages.collect(), 0.0, &mut assessments)?;
        unsure.retain(|(post, _)| !rules.always_flags(&assessments[*post].scores));
        let parts = unsure.into_iter().flat_map(|(post, passage)| {
            passages::parts(posts[post], passage)
                .into_iter()
                .map(move |range| (post, range))
        });
        self.add(
            posts,
            parts.collect(),
            rules.part_discount,
            &mut assessments,
        )?;
        Ok(assessments)
    }

    /// Judges each stretch on its own, and returns those that were not plainly harmless.
    fn add(
        &mut self,
        posts: &[&Text],
        stretches: Vec<Stretch>,
        discount: f32,
        assessments: &mut [Assessment],
    ) -> Result<Vec<Stretch>> {
        let Ensemble { readers, rules, .. } = self.model;
        let texts: Vec<_> = stretches
            .iter()
            .map(|(post, range)| posts[*post].excerpt(range.clone(), |_| true))
            .collect();
        let exit = |early: &_| rules.scores_at_exit(early);
        let readings = readers.read(&texts, self.scripts, exit, self.vectorizer, self.pass)?;
        let mut unsure = Vec::new();
        for (((post, range), text), reading) in stretches.into_iter().zip(&texts).zip(readings) {
            let assessment = &mut assessments[post];
            let signals = match reading.outcome {
                Outcome::Late(ref signals) => signals,
                Outcome::Exit(scores) => {
                    assessment.scores.keep_worst(&scores.discounted(discount));
                    continue;
                }
            };
            let scores = Scores::new(&rules.late, signals).discounted(discount);
            if rules.could_flag(&scores) {
                let slopes = rules.late.slopes(scores.cause(), &signals.shares);
                let evidence = readers.evidence(text, &reading, &slopes, self.vectorizer);
                for (most, own) in assessment.evidence[range.clone()].iter_mut().zip(evidence) {
                    *most = most.max(own);
                }
            }
            assessment.scores.keep_worst(&scores);
            unsure.push((post, range));
        }
        Ok(unsure)
    }
}
