//! Undoing the disguises that get abuse past a filter.

mod letters;
mod spaced;
mod words;

use std::ops::Range;

use super::{Lexicon, Text, TokenKind};
use letters::PlainLetters;

/// A token on its way to its plain spelling.
#[derive(Clone)]
struct Draft {
    kind: TokenKind,
    spelling: String,
    /// Its bytes in the post's plain letters.
    place: Range<usize>,
}

/// `post` in lower case, with each word as it would be written plainly. Tokens point into `post`.
pub fn unmask(post: &str, lexicon: &Lexicon) -> Text {
    let plain = PlainLetters::new(post);
    let tokens = Text::new(&plain.text);
    let drafts = tokens.tokens().iter().zip(tokens.spellings());
    let drafts = drafts.map(|(token, spelling)| Draft {
        kind: token.kind,
        spelling: spelling.to_owned(),
        place: token.source.clone(),
    });
    let mut drafts = words::attach_symbols(drafts.collect(), &plain.text, lexicon);
    words::restore(&mut drafts, lexicon);
    let (mut text, mut end) = (Text::default(), 0);
    for draft in spaced::join(drafts, &plain.text, lexicon) {
        // One character can hold several tokens, as "½" does, and only the first may point at it.
        let source = plain.source_of(draft.place);
        let start = source.start.max(end);
        end = source.end.max(start);
        text.push_token(draft.kind, &draft.spelling, start..end);
    }
    text
}

#[cfg(test)]
mod tests;
