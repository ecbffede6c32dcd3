//! A long post as several short ones.

use std::ops::Range;

use crate::text::Text;

/// Nearly every tweet fits in one passage, and so keeps the context that makes a quoted slur harmless.
const LONGEST_WHOLE_POST: usize = 64;
const LONGEST_PASSAGE: usize = 40;
/// Where no sentence ends in time, passages share this many tokens, so no phrase is seen only in halves.
const OVERLAP: usize = 10;

/// Ranges of tokens that cover the post, and end with a sentence where they can.
pub fn of(post: &Text) -> Vec<Range<usize>> {
    let ends_sentence = |spelling| matches!(spelling, "." | "!" | "?" | "।" | "॥" | "|");
    let is_end: Vec<bool> = post.spellings().map(ends_sentence).collect();
    let (total, mut start, mut passages) = (is_end.len(), 0, Vec::new());
    while total > LONGEST_WHOLE_POST && total - start > LONGEST_PASSAGE {
        let limit = start + LONGEST_PASSAGE;
        let end = (start + OVERLAP + 1..=limit)
            .rev()
            .find(|&end| is_end[end - 1]);
        passages.push(start..end.unwrap_or(limit));
        start = end.unwrap_or(limit - OVERLAP);
    }
    passages.push(start..total);
    passages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_end_with_sentences_or_else_overlap() {
        let of_post = |post: String| of(&Text::new(&post));
        assert_eq!(of_post("a b . ".repeat(21)), vec![(0..63)]);
        assert_eq!(of_post("a b . ".repeat(30)), [0..39, 39..78, 78..90]);
        assert_eq!(of_post("a ".repeat(90)), [0..40, 30..70, 60..90]);
    }
}
