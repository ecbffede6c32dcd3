//! Splits a word into written syllables.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::text::{Script, script_of};

const TAMIL_PULLI: char = '\u{bcd}';

/// Aksharas in South Asian scripts, vowel groups in Latin, and graphemes in any other.
/// Put together, they give `word` again.
pub fn syllables(word: &str) -> impl Iterator<Item = &str> {
    let mut starts = match script_of(word) {
        Script::Latin => vowel_group_starts(word),
        _ => akshara_starts(word),
    };
    starts.push(word.len());
    (1..starts.len()).map(move |end| &word[starts[end - 1]..starts[end]])
}

fn akshara_starts(word: &str) -> Vec<usize> {
    let graphemes = word.grapheme_indices(true);
    let starts = graphemes.filter(|&(at, next)| at == 0 || !continues(&word[..at], next));
    starts.map(|(at, _)| at).collect()
}

/// Unicode's graphemes already hold the conjuncts of Devanagari, Bengali, Gujarati, Odia, Telugu
/// and Malayalam. These are the joins that they miss.
fn continues(before: &str, next: &str) -> bool {
    let ends_with = |endings: &[&str]| endings.iter().any(|end| before.ends_with(end));
    match script_of(next) {
        Script::Gurmukhi => before.ends_with('\u{a4d}'),
        Script::Kannada => ends_with(&["\u{ccd}", "\u{ccd}\u{200d}"]),
        // Without a joiner, Sinhala's virama is drawn and makes no conjunct.
        Script::Sinhala => ends_with(&["\u{dca}\u{200d}", "\u{200d}\u{dca}"]),
        // A consonant with a pulli closes the syllable before it, or else opens the word's first.
        Script::Tamil => next.ends_with(TAMIL_PULLI) || before.chars().skip(1).eq([TAMIL_PULLI]),
        // Bodo's tone mark.
        _ => next == "ʼ",
    }
}

/// A syllable starts at the last consonant before its vowels, where "th" and its like count as one.
fn vowel_group_starts(word: &str) -> Vec<usize> {
    let base = |grapheme: &str| {
        let mut letters = grapheme.nfd();
        letters.next().unwrap_or_default().to_ascii_lowercase()
    };
    let graphemes = word.grapheme_indices(true);
    let letters: Vec<(usize, char)> = graphemes.map(|(at, text)| (at, base(text))).collect();
    let is_one_of = |at: usize, set: &str| letters.get(at).is_some_and(|l| set.contains(l.1));
    let is_vowel = |at| is_one_of(at, "aeiou") || is_one_of(at, "y") && !is_one_of(at + 1, "aeiou");
    let mut starts = vec![0];
    let vowels = (0..letters.len()).filter(|&at| is_vowel(at));
    for vowel in vowels.skip(1).filter(|&at| !is_vowel(at - 1)) {
        let is_digraph = is_one_of(vowel - 1, "h") && is_one_of(vowel - 2, "bcdgjkpstw");
        starts.push(letters[vowel - 1 - usize::from(is_digraph)].0);
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::syllables;

    #[test]
    fn splits_each_script_by_its_own_rules() {
        let cases = [
            "स्त्रि-यों",
            "ल-ड़-की",
            "ল-ক্ষ্মী",
            "ਪ੍ਰੇ-ਮ",
            "ವಿ-ದ್ಯಾ-ರ್ಥಿ",
            "వి-ద్యా-ర్థి",
            "ന-മ-സ്കാ-രം",
            "வ-ணக்-கம்",
            "ஸ்ரீ",
            "වි-ද්\u{200d}යා-ව",
            "අ-ම්-මා",
            "Beau-ti-ful",
            "mo-ther",
            "ka-mi-ne",
            "hap-py",
            "ga-ya",
            "ca-fé",
            "psst",
            "4-2",
        ];
        for case in cases {
            let word = case.replace('-', "");
            assert_eq!(syllables(&word).collect::<Vec<_>>().join("-"), case);
        }
        assert_eq!(syllables("").count(), 0);
    }
}
