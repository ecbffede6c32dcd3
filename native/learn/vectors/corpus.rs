//! Sentences as the numbers of their words.

use rustc_hash::FxHashMap;

use super::commonest;

/// Below this many tokens, even the words seen once are worth keeping.
const SMALL_CORPUS: usize = 100_000;

pub struct Corpus<'a> {
    /// From the commonest down.
    pub words: Vec<&'a str>,
    pub counts: Vec<usize>,
    /// Only those with two words or more: a lone word has no context.
    pub sentences: Vec<Vec<usize>>,
}

impl<'a> Corpus<'a> {
    pub fn new(sentences: &[Vec<&'a str>]) -> Self {
        let mut counts = FxHashMap::<&str, usize>::default();
        for word in sentences.iter().flatten() {
            *counts.entry(word).or_default() += 1;
        }
        if counts.values().sum::<usize>() >= SMALL_CORPUS {
            counts.retain(|_, count| *count > 1);
        }
        let (words, counts): (Vec<_>, _) = commonest(counts, usize::MAX).into_iter().unzip();
        let numbers: FxHashMap<&str, usize> = words.iter().copied().zip(0..).collect();
        let sentences = sentences.iter().map(|sentence| {
            let known = sentence.iter().filter_map(|word| numbers.get(word));
            known.copied().collect::<Vec<_>>()
        });
        Self {
            sentences: sentences.filter(|sentence| sentence.len() > 1).collect(),
            words,
            counts,
        }
    }

    pub fn tokens(&self) -> usize {
        self.counts.iter().sum()
    }
}
