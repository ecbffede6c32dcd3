//! A post after a pipeline's cleaning steps.

use super::clean::{Cleaned, Step, clean};
use crate::text::Text;

#[derive(Clone, Debug)]
pub struct Post<'a> {
    pub raw: &'a str,
    cleaned: Cleaned,
    /// The cleaned words as tokens.
    pub text: Text,
}

impl<'a> Post<'a> {
    pub fn new(raw: &'a str, steps: &[Step]) -> Self {
        let cleaned = clean(raw, steps);
        Self {
            raw,
            text: Text::new(&cleaned.joined()),
            cleaned,
        }
    }

    pub fn words(&self) -> Vec<&str> {
        self.text.spellings().collect()
    }

    /// Moves a value for each cleaned token to the token of `original` that it came from.
    pub fn trace(&self, values: &[f32], original: &Text) -> Vec<f32> {
        let mut traced = vec![0.0; original.tokens().len()];
        let mut end = 0;
        let ends = self.cleaned.words.iter().map(|word| {
            end += word.text.len() + 1;
            end
        });
        let ends: Vec<_> = ends.collect();
        for (token, value) in self.text.tokens().iter().zip(values) {
            let word = &self.cleaned.words[ends.partition_point(|&end| end <= token.source.start)];
            let origin = original
                .tokens()
                .partition_point(|token| token.source.end <= word.source.start);
            let overlaps = |at: usize| original.tokens()[at].source.start < word.source.end;
            if origin < traced.len() && overlaps(origin) {
                traced[origin] += value;
            }
        }
        traced
    }
}
