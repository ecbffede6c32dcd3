//! The best split of one node's rows among given columns.

use rayon::prelude::*;

use super::columns::{BINS, Binned, Entry};
use super::criterion::Criterion;

/// Columns filled together, so that runs of one bin do not wait on each other.
const GROUP: usize = 4;
/// Less work than this is not worth waking a thread for.
const WORK_PER_THREAD: usize = 1 << 17;

#[derive(Clone, Copy)]
pub enum Cut {
    /// After this bin of the binned column at this index.
    Binned {
        column: usize,
        bin: u8,
    },
    Rare {
        feature: u32,
        threshold: f32,
    },
}

pub struct Search<'a, C> {
    criterion: &'a C,
    whole: &'a [f32],
    salt: u64,
    part: Vec<f32>,
    /// The merit of `best`, and a lot that settles ties whatever the order of the search.
    standing: (f32, u64),
    pub best: Option<Cut>,
}

impl<'a, C: Criterion> Search<'a, C> {
    pub fn new(criterion: &'a C, whole: &'a [f32], merit_to_beat: f32, salt: u64) -> Self {
        Self {
            criterion,
            whole,
            salt,
            part: vec![0.0; whole.len()],
            standing: (merit_to_beat, u64::MAX),
            best: None,
        }
    }

    fn offer(&mut self, merit: f32, feature: u32, cut: Cut) {
        let standing = (merit, lot(feature, self.salt));
        if standing > self.standing {
            (self.standing, self.best) = (standing, Some(cut));
        }
    }

    pub fn scan_histogram(&mut self, column: usize, binned: &Binned, histogram: &[f32]) {
        let width = self.criterion.width();
        let (part, whole) = (&mut self.part[..width], &self.whole[..width]);
        part.fill(0.0);
        let (mut best, mut bin) = (0.0, 0);
        let below_last = histogram.chunks_exact(width).take(binned.bounds.len() - 1);
        for (at, sums) in below_last.enumerate() {
            part.iter_mut().zip(sums).for_each(|(a, b)| *a += b);
            let merit = self.criterion.merit(part, whole);
            if merit > best {
                (best, bin) = (merit, at as u8);
            }
        }
        self.offer(best, binned.feature, Cut::Binned { column, bin });
    }

    /// `entries` are the node's own, by feature and then by value.
    pub fn scan_entries(&mut self, entries: &[Entry]) {
        if entries.len() < 2 * WORK_PER_THREAD {
            return self.scan_columns(entries);
        }
        let column_start = |at: usize| match entries.get(at) {
            Some(entry) => entries.partition_point(|other| other.feature < entry.feature),
            None => entries.len(),
        };
        let pieces = (0..entries.len()).into_par_iter().step_by(WORK_PER_THREAD);
        let searches = pieces.map(|at| {
            let mut search = Self::new(self.criterion, self.whole, self.standing.0, self.salt);
            search.standing = self.standing;
            search.scan_columns(&entries[column_start(at)..column_start(at + WORK_PER_THREAD)]);
            (search.standing, search.best)
        });
        for (standing, best) in searches.collect::<Vec<_>>() {
            if standing > self.standing {
                (self.standing, self.best) = (standing, best);
            }
        }
    }

    fn scan_columns(&mut self, entries: &[Entry]) {
        for column in entries.chunk_by(|a, b| a.feature == b.feature) {
            let negatives = column.iter().take_while(|entry| entry.value < 0.0).count();
            if negatives > 0 {
                self.sweep(column[..negatives].iter());
            }
            self.sweep(column[negatives..].iter().rev());
        }
    }

    /// Takes values of one sign from the far end towards zero, where the other rows lie.
    #[inline(always)]
    fn sweep<'e>(&mut self, mut entries: impl Iterator<Item = &'e Entry>) {
        let Some(mut entry) = entries.next() else {
            return;
        };
        let width = self.criterion.width();
        let (part, whole) = (&mut self.part[..width], &self.whole[..width]);
        part.fill(0.0);
        let (mut best, mut gap) = (0.0, (0.0, 0.0));
        loop {
            C::add(self.criterion.item(entry.row), part);
            let next = entries.next();
            let inner = next.map_or(0.0, |next| next.value);
            let merit = self.criterion.merit(part, whole);
            if merit >= self.standing.0 && merit > best && inner != entry.value {
                (best, gap) = (merit, (entry.value, inner));
            }
            let Some(next) = next else { break };
            entry = next;
        }
        if best > 0.0 {
            let (feature, threshold) = (entry.feature, between(gap.0.min(gap.1), gap.0.max(gap.1)));
            self.offer(best, feature, Cut::Rare { feature, threshold });
        }
    }
}

/// A threshold from `low` up to, but never at, `high`.
pub fn between(low: f32, high: f32) -> f32 {
    let middle = low.midpoint(high);
    if middle < high { middle } else { low }
}

/// A random number for a feature, by the finaliser of SplitMix64.
#[inline(always)]
pub fn lot(feature: u32, salt: u64) -> u64 {
    let x = (u64::from(feature) ^ salt).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    (x ^ (x >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB)
}

/// The sums of `rows` in each bin of each column.
pub fn histograms<C: Criterion>(criterion: &C, columns: &[&Binned], rows: &[u32]) -> Vec<f32> {
    if columns.is_empty() {
        return Vec::new();
    }
    let size = BINS * criterion.width();
    let mut histograms = vec![0.0; columns.len() * size];
    let items: Vec<C::Item> = rows.iter().map(|&row| criterion.item(row)).collect();
    let fill_group = |(group, sums): (&[&Binned], &mut [f32])| match group.try_into() {
        Ok(group) => fill::<C, GROUP>(criterion, group, rows, &items, sums),
        Err(_) => {
            for (&column, sums) in group.iter().zip(sums.chunks_mut(size)) {
                fill(criterion, [column], rows, &items, sums);
            }
        }
    };
    if rows.len() * columns.len() < 2 * WORK_PER_THREAD {
        let groups = columns.chunks(GROUP);
        (groups.zip(histograms.chunks_mut(GROUP * size))).for_each(fill_group);
    } else {
        let groups = columns.par_chunks(GROUP);
        (groups.zip(histograms.par_chunks_mut(GROUP * size))).for_each(fill_group);
    }
    histograms
}

#[inline(never)]
fn fill<C: Criterion, const N: usize>(
    criterion: &C,
    columns: [&Binned; N],
    rows: &[u32],
    items: &[C::Item],
    sums: &mut [f32],
) {
    // Lengths the compiler can see leave one bounds check for each row.
    let (width, length) = (criterion.width(), columns[0].bins.len());
    let bins: [&[u8]; N] = std::array::from_fn(|at| &columns[at].bins[..length]);
    let sums = &mut sums[..N * BINS * width];
    for (&row, &item) in rows.iter().zip(items) {
        for (column, bins) in bins.iter().enumerate() {
            let at = (column * BINS + usize::from(bins[row as usize]) % BINS) * width;
            C::add(item, &mut sums[at..at + width]);
        }
    }
}
