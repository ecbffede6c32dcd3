//! One encoding for each way a token can look.

use unicode_normalization::UnicodeNormalization;

use super::chars::{Class, class_of};

const JOINER: char = '\u{200d}';
const SINHALA_VIRAMA: char = '\u{dca}';
const MALAYALAM_VIRAMA: char = '\u{d4d}';

/// Appends `token` in NFKC, without invisible characters or skin tones.
///
/// Vowel signs, virama and nukta all stay. NFKC writes every nukta letter as base + nukta, so both
/// ways of typing one end up the same.
pub fn push_normalised(token: &str, out: &mut String) {
    let mut visible = String::with_capacity(token.len());
    let mut chars = token.chars();
    while let Some(c) = chars.next() {
        match c {
            JOINER => push_joiner(&mut visible, chars.as_str()),
            '’' => visible.push('\''),
            '\u{1f3fb}'..='\u{1f3ff}' => {}
            _ if class_of(c) == Class::Invisible => {}
            _ => visible.push(c),
        }
    }
    // Some marks decompose to a space and a mark, which may then compose with the letter before.
    out.extend(visible.nfkd().filter(|c| !c.is_whitespace()).nfc());
}

/// A joiner is spelling in Sinhala conjuncts, Marathi's eyelash ra and Malayalam's chillu letters.
/// Anywhere else it changes no word, and serves to slip past filters.
fn push_joiner(word: &mut String, rest: &str) {
    if is_sinhala_conjunct(word, rest) {
        word.push(JOINER);
    } else if word.ends_with("र्") && rest.starts_with(['य', 'ह']) {
        // Unicode gives the eyelash ra two encodings; this one needs no joiner.
        word.truncate(word.len() - "र्".len());
        word.push_str("ऱ्");
    } else if let Some(stem) = word.strip_suffix(MALAYALAM_VIRAMA)
        && let Some((at, consonant)) = stem.char_indices().next_back()
        && let Some(chillu) = chillu_of(consonant)
    {
        word.truncate(at);
        word.push(chillu);
    }
}

/// The joiner follows a consonant's virama, or comes before the virama between two consonants.
fn is_sinhala_conjunct(before: &str, after: &str) -> bool {
    let is_consonant = |c| ('ක'..='ෆ').contains(&c);
    match (
        before.strip_suffix(SINHALA_VIRAMA),
        after.strip_prefix(SINHALA_VIRAMA),
    ) {
        (Some(before), _) => before.ends_with(is_consonant),
        (_, Some(after)) => before.ends_with(is_consonant) && after.starts_with(is_consonant),
        _ => false,
    }
}

fn chillu_of(consonant: char) -> Option<char> {
    let mut pairs = "ണനരലളക".chars().zip("ൺൻർൽൾൿ".chars());
    pairs.find(|pair| pair.0 == consonant).map(|pair| pair.1)
}
