//! A forest's search for a split, among features drawn afresh at each node.

use std::ops::Range;

use fastrand::Rng;

use super::columns::{BINS, Columns, Entry, rank};
use super::criterion::Criterion;
use super::order::Order;
use super::search::{Search, histograms, lot};

/// What it costs to visit a column, in entries read.
const COLUMN_COST: usize = 8;

pub struct Sampler<'a> {
    columns: &'a Columns,
    /// The binned columns, shuffled in place.
    deck: Vec<usize>,
    entries: Vec<Entry>,
    rng: Rng,
}

impl<'a> Sampler<'a> {
    pub fn new(columns: &'a Columns, rng: Rng) -> Self {
        Self {
            columns,
            deck: (0..columns.binned.len()).collect(),
            entries: Vec::new(),
            rng,
        }
    }

    /// Like scikit-learn, looks at more than `share` of the features only until one can split.
    pub fn search<C: Criterion>(
        &mut self,
        search: &mut Search<C>,
        criterion: &C,
        order: &Order,
        node: &Range<usize>,
        mut share: f64,
    ) {
        loop {
            self.search_binned(search, criterion, order.rows(node), share);
            self.search_rare(search, order, node, share);
            if search.best.is_some() || share >= 1.0 {
                return;
            }
            share = (2.0 * share).clamp(f64::EPSILON, 1.0);
        }
    }

    /// Rounds up or down at random, so that every feature has the same chance.
    fn count(&mut self, share: f64, of: usize) -> usize {
        of.min((share * of as f64 + self.rng.f64()) as usize)
    }

    fn search_binned<C: Criterion>(
        &mut self,
        search: &mut Search<C>,
        criterion: &C,
        rows: &[u32],
        share: f64,
    ) {
        let count = self.count(share, self.deck.len());
        for at in 0..count {
            let other = self.rng.usize(at..self.deck.len());
            self.deck.swap(at, other);
        }
        let drawn = &self.deck[..count];
        let binned: Vec<_> = drawn.iter().map(|&at| &self.columns.binned[at]).collect();
        let sums = histograms(criterion, &binned, rows);
        for (at, histogram) in sums.chunks(BINS * criterion.width()).enumerate() {
            search.scan_histogram(drawn[at], binned[at], histogram);
        }
    }

    /// Reads the drawn columns or the node's rows, whichever is less.
    fn search_rare<C: Criterion>(
        &mut self,
        search: &mut Search<C>,
        order: &Order,
        node: &Range<usize>,
        share: f64,
    ) {
        let Columns { rare_rows, .. } = self.columns;
        if rare_rows.stored() == 0 {
            return;
        }
        let by_column = share * (rare_rows.stored() + COLUMN_COST * rare_rows.columns()) as f64;
        let by_row = node.len() as f64 / rare_rows.len() as f64 * rare_rows.stored() as f64;
        if by_column < by_row {
            for _ in 0..self.count(share, rare_rows.columns()) {
                let column = self.columns.rare(self.rng.usize(..rare_rows.columns()));
                let own = column.iter().filter(|entry| order.holds(node, entry.row));
                self.entries.clear();
                self.entries.extend(own);
                search.scan_entries(&self.entries);
            }
            return;
        }
        let (salt, highest_lot) = (self.rng.u64(..), (share * u64::MAX as f64) as u64);
        self.entries.clear();
        for &row in order.rows(node) {
            let all = rare_rows.row(row as usize).entries();
            let drawn = all.filter(|entry| lot(entry.0, salt) <= highest_lot);
            self.entries.extend(drawn.map(|(feature, value)| Entry {
                feature,
                row,
                value,
            }));
        }
        (self.entries).sort_unstable_by_key(|entry| (entry.feature, rank(entry.value)));
        search.scan_entries(&self.entries);
    }
}
