//! Copies of short rows amid ordinary text, which teach that such text hides nothing.

use super::pool::{Draw, Row};

const MOST_WORDS: usize = 16;
const PADDING_WORDS: std::ops::Range<usize> = 12..44;

/// Harmless rows are padded as abusive ones are, or padding itself would come to mean abuse.
pub fn padded_copies<'a>(rows: &[Row<'a>], share: f32, seed: u64) -> Vec<Row<'a>> {
    let words = |post: &str| post.split_whitespace().count();
    let side = |is_held_out| {
        let own = rows
            .iter()
            .filter(move |row| row.is_held_out == is_held_out);
        own.filter(|row| row.is_ordinary()).collect::<Vec<_>>()
    };
    let fillers = [side(false), side(true)];
    let mut rng = fastrand::Rng::with_seed(seed);
    let chosen = rows.iter().filter(|row| {
        row.draw(Draw::Pad) < share && row.abuse().is_some() && words(&row.post) <= MOST_WORDS
    });
    let pad = |row: &Row<'a>| {
        let fillers = &fillers[usize::from(row.is_held_out)];
        let (mut post, wanted) = (
            row.post.clone(),
            words(&row.post) + rng.usize(PADDING_WORDS),
        );
        while words(&post) < wanted {
            let filler = &rng.choice(fillers)?.post;
            post = if rng.bool() {
                format!("{post} {filler}")
            } else {
                format!("{filler} {post}")
            };
        }
        Some(row.padded_to(post))
    };
    chosen.filter_map(pad).collect()
}
