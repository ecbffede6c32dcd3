//! TF-IDF over character and word n-grams.

mod ngrams;
mod tfidf;

pub use ngrams::{LONGEST_NGRAM, NgramSettings, Spelling};
pub use tfidf::{TfIdf, Vectorizer};
