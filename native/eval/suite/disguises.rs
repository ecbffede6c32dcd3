//! The ways in which a post is disguised, to see whether it stays flagged.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Rewrites one word. The first six are applied to every word, the others to the flagged ones.
pub type Disguise = fn(&str) -> String;

pub const OF_EVERY_WORD: [(&str, Disguise); 6] = [
    ("Zero-width characters", zero_width),
    ("Another Unicode form", other_form),
    ("Capitals", str::to_uppercase),
    ("Look-alike letters", |word| {
        swap(word, "aceijopsxyABCEHKMOPTX", "асеіјорѕхуАВСЕНКМОРТХ")
    }),
    ("Stretched letters", stretched),
    ("Digits for letters", |word| {
        swap(word, "aeiosAEIOS", "4310543105")
    }),
];
pub const OF_FLAGGED_WORDS: [(&str, Disguise); 2] =
    [("Spaced-out words", spaced), ("Starred words", starred)];

fn zero_width(word: &str) -> String {
    let marks = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];
    word.chars()
        .zip(marks.into_iter().cycle())
        .flat_map(<[char; 2]>::from)
        .collect()
}

/// Decomposed, with Latin letters at full width.
fn other_form(word: &str) -> String {
    let widen = |c: char| {
        char::from_u32(c as u32 + 0xfee0)
            .filter(|_| c.is_ascii_alphabetic())
            .unwrap_or(c)
    };
    word.nfd().map(widen).collect()
}

fn swap(word: &str, from: &str, to: &str) -> String {
    let swapped = |c: char| to.chars().nth(from.find(c)?);
    word.chars().map(|c| swapped(c).unwrap_or(c)).collect()
}

fn is_vowel(c: char) -> bool {
    "aeiouAEIOU".contains(c) || ('ा'..='ौ').contains(&c)
}

fn stretched(word: &str) -> String {
    match word.rmatch_indices(is_vowel).next() {
        Some((at, vowel)) => [&word[..at], &vowel.repeat(3), &word[at..]].concat(),
        None => word.into(),
    }
}

fn spaced(word: &str) -> String {
    word.graphemes(true).collect::<Vec<_>>().join(" ")
}

/// A star for the second letter.
fn starred(word: &str) -> String {
    let is_long = word.chars().count() > 3;
    word.chars()
        .enumerate()
        .map(|(at, c)| if is_long && at == 1 { '*' } else { c })
        .collect()
}
