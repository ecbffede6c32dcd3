//! A post as an encoder sees it: pieces, in overlapping windows.

use std::ops::Range;

use super::NeuralModel;
use crate::encoder::Batch;
use crate::encoder::tokenizer::Tokenizer;
use crate::text::Text;

#[derive(Clone, Debug, Default)]
pub struct Pieces {
    pub ids: Vec<u32>,
    /// For each piece, the token of the post that it is part of.
    pub tokens: Vec<usize>,
}

impl Pieces {
    pub fn new(post: &Text, tokenizer: &Tokenizer) -> Self {
        let mut pieces = Self::default();
        for (token, spelling) in post.spellings().enumerate() {
            tokenizer.encode(spelling, &mut pieces.ids);
            pieces.tokens.resize(pieces.ids.len(), token);
        }
        pieces
    }

    /// The fewest equal windows that cover every piece and overlap by an eighth, so that no phrase
    /// is seen only in halves. Each leaves room in `window` for the start and end pieces.
    pub fn windows(&self, window: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let (total, room) = (self.ids.len(), window - 2);
        let overlap = room / 8;
        let fresh = total.saturating_sub(overlap);
        let count = fresh.div_ceil(room - overlap).max(1);
        let length = total.min(fresh.div_ceil(count) + overlap);
        (0..count).map(move |index| {
            let start = (index * (length - overlap.min(length))).min(total - length);
            start..start + length
        })
    }

    /// Appends every window to `batch`, framed, and returns the pieces that each holds.
    pub fn push_windows(&self, model: &NeuralModel, batch: &mut Batch) -> Vec<Range<usize>> {
        let windows: Vec<_> = self.windows(model.encoder.config().window).collect();
        for window in &windows {
            batch.push(self.framed(window.clone(), &model.tokenizer));
        }
        windows
    }

    /// One window's ids between the start and end pieces.
    pub fn framed(&self, window: Range<usize>, tokenizer: &Tokenizer) -> impl Iterator<Item = u32> {
        let config = tokenizer.config();
        let ids = self.ids[window].iter().copied();
        [config.start].into_iter().chain(ids).chain([config.end])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_cover_every_piece_and_overlap() {
        for window in [8, 18, 64] {
            for total in 0..400 {
                let pieces = Pieces {
                    ids: vec![0; total],
                    tokens: Vec::new(),
                };
                let windows: Vec<_> = pieces.windows(window).collect();
                assert_eq!(
                    (windows[0].start, windows[windows.len() - 1].end),
                    (0, total)
                );
                assert_eq!(windows.len() == 1, total <= window - 2);
                assert!(windows.iter().all(|range| range.len() <= window - 2));
                assert!(
                    windows
                        .windows(2)
                        .all(|pair| pair[1].start + (window - 2) / 8 <= pair[0].end)
                );
            }
        }
    }
}
