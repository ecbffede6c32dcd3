//! Knowing a post again, so that no test row is trained on.

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::native::data::{self, Corpus, Split};
use crate::text::{Text, TokenKind};

/// The same for posts that differ only in case, punctuation, links or mentions.
pub fn fingerprint(post: &Text) -> u64 {
    let mut words = String::with_capacity(post.as_str().len());
    for (token, spelling) in post.tokens().iter().zip(post.spellings()) {
        if token.kind != TokenKind::Punctuation {
            words.push_str(spelling);
        }
    }
    words.make_ascii_lowercase();
    xxh3_64(words.as_bytes())
}

pub fn test_fingerprints<'a>(names: impl Iterator<Item = &'a str>) -> Result<FxHashSet<u64>> {
    let mut fingerprints = FxHashSet::default();
    for name in names.collect::<FxHashSet<_>>() {
        let corpus = Corpus::named(name)?;
        if corpus.has(Split::Test) {
            let examples = corpus.load(&data::root(), Split::Test)?.examples;
            fingerprints.par_extend(
                examples
                    .par_iter()
                    .map(|example| fingerprint(&Text::new(&example.text))),
            );
        }
    }
    Ok(fingerprints)
}
