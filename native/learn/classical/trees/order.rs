//! The rows of a growing tree, ordered so that each node owns a range of them.

use std::ops::Range;

use super::columns::Columns;
use super::search::{Cut, between};

pub struct Order {
    rows: Vec<u32>,
    /// Where each row is in `rows`; beyond the end if this tree does not use it.
    places: Vec<u32>,
    spare: Vec<u32>,
}

/// A node's rows after a split.
pub struct Parting {
    pub feature: u32,
    pub threshold: f32,
    /// The left child's rows, and the right child's.
    pub sides: [Range<usize>; 2],
}

impl Order {
    pub fn new(rows: Vec<u32>, of: usize) -> Self {
        let mut places = vec![u32::MAX; of];
        for (place, &row) in (0..).zip(&rows) {
            places[row as usize] = place;
        }
        Self {
            rows,
            places,
            spare: Vec::new(),
        }
    }

    pub fn rows(&self, node: &Range<usize>) -> &[u32] {
        &self.rows[node.clone()]
    }

    #[inline(always)]
    pub fn holds(&self, node: &Range<usize>, row: u32) -> bool {
        (self.places[row as usize] as usize).wrapping_sub(node.start) < node.end - node.start
    }

    /// `None` if the cut leaves a side empty, which rounding can hide from a search.
    pub fn part(&mut self, columns: &Columns, node: &Range<usize>, cut: Cut) -> Option<Parting> {
        let mut middle = node.start;
        let parting = match cut {
            Cut::Binned { column, bin } => {
                let binned = &columns.binned[column];
                let bin_of = |row: u32| binned.bins[row as usize];
                let rows = &mut self.rows[node.clone()];
                middle += partition(rows, &mut self.spare, |&row| bin_of(row) <= bin);
                for place in node.clone() {
                    self.places[self.rows[place] as usize] = place as u32;
                }
                let sides = [node.start..middle, middle..node.end];
                let bins = |side| self.rows(side).iter().map(|&row| usize::from(bin_of(row)));
                let (below, above) = (bins(&sides[0]).max()?, bins(&sides[1]).min()?);
                Parting {
                    feature: binned.feature,
                    threshold: between(binned.bounds[below].1, binned.bounds[above].0),
                    sides,
                }
            }
            // Only the few rows on the side away from zero move.
            Cut::Rare { feature, threshold } => {
                let is_zero_right = 0.0 > threshold;
                for entry in columns.rare(feature as usize) {
                    if (entry.value > threshold) != is_zero_right && self.holds(node, entry.row) {
                        let (place, other) = (self.places[entry.row as usize], self.rows[middle]);
                        self.rows.swap(place as usize, middle);
                        self.places.swap(entry.row as usize, other as usize);
                        middle += 1;
                    }
                }
                let mut sides = [node.start..middle, middle..node.end];
                if !is_zero_right {
                    sides.reverse();
                }
                Parting {
                    feature,
                    threshold,
                    sides,
                }
            }
        };
        (node.start < middle && middle < node.end).then_some(parting)
    }
}

/// Moves the items that `is_first` accepts to the front and counts them. It keeps their order, and
/// has no branch to mispredict.
pub fn partition<T: Copy + Default>(
    items: &mut [T],
    spare: &mut Vec<T>,
    is_first: impl Fn(&T) -> bool,
) -> usize {
    if spare.len() < items.len() {
        spare.resize(items.len(), T::default());
    }
    let mut firsts = 0;
    for at in 0..items.len() {
        let item = items[at];
        (items[firsts], spare[at - firsts]) = (item, item);
        firsts += usize::from(is_first(&item));
    }
    let others = items.len() - firsts;
    items[firsts..].copy_from_slice(&spare[..others]);
    firsts
}
