//! What makes a split good. Both criteria judge a set of rows by a few sums over them.

pub trait Criterion: Sync {
    /// What one row adds to the sums.
    type Item: Copy + Sync;

    /// How many sums there are.
    fn width(&self) -> usize;
    fn item(&self, row: u32) -> Self::Item;
    fn add(item: Self::Item, sums: &mut [f32]);
    fn can_be_leaf(&self, sums: &[f32]) -> bool;
    /// The merit that a split of these rows has to exceed, if they may be split at all.
    fn merit_to_beat(&self, sums: &[f32]) -> Option<f32>;
    /// The merit of splitting `part` off `whole`: 0 if either side cannot be a leaf.
    fn merit(&self, part: &[f32], whole: &[f32]) -> f32;

    fn sum(&self, rows: impl Iterator<Item = u32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.width()];
        rows.for_each(|row| Self::add(self.item(row), &mut sums));
        sums
    }
}

#[derive(Clone, Copy)]
pub struct Vote {
    label: u32,
    pub weight: f32,
}

impl Vote {
    pub fn new(label: usize, weight: f32) -> Self {
        let label = label as u32;
        Self { label, weight }
    }
}

/// Gini impurity, from the count of each label.
pub struct Gini {
    votes: Vec<Vote>,
    labels: usize,
    leaf_rows: f32,
}

impl Gini {
    pub fn new(votes: Vec<Vote>, labels: usize, leaf_rows: usize) -> Self {
        Self {
            votes,
            labels,
            leaf_rows: leaf_rows.max(1) as f32,
        }
    }

    /// The rows that have a say.
    pub fn voters(&self) -> Vec<u32> {
        let rows = 0..self.votes.len() as u32;
        rows.filter(|&row| self.item(row).weight > 0.0).collect()
    }
}

impl Criterion for Gini {
    type Item = Vote;

    fn width(&self) -> usize {
        self.labels
    }

    #[inline(always)]
    fn item(&self, row: u32) -> Vote {
        self.votes[row as usize]
    }

    #[inline(always)]
    fn add(vote: Vote, counts: &mut [f32]) {
        counts[vote.label as usize] += vote.weight;
    }

    fn can_be_leaf(&self, counts: &[f32]) -> bool {
        counts.iter().sum::<f32>() >= self.leaf_rows
    }

    /// Any split of mixed rows will do: one that gains nothing may open the way to one that does.
    fn merit_to_beat(&self, counts: &[f32]) -> Option<f32> {
        let is_mixed = counts.iter().filter(|&&count| count > 0.0).count() > 1;
        (is_mixed && counts.iter().sum::<f32>() >= 2.0 * self.leaf_rows).then_some(0.0)
    }

    #[inline(always)]
    fn merit(&self, part: &[f32], whole: &[f32]) -> f32 {
        let (mut sizes, mut squares) = ([0.0; 2], [0.0; 2]);
        for (&part, &whole) in part.iter().zip(whole) {
            for (side, count) in [part, whole - part].into_iter().enumerate() {
                sizes[side] += count;
                squares[side] += count * count;
            }
        }
        let merit = squares[0] / sizes[0] + squares[1] / sizes[1];
        let fits = (sizes[0] >= self.leaf_rows) & (sizes[1] >= self.leaf_rows);
        if fits { merit } else { 0.0 }
    }
}

/// The fall in a loss to second order, from the sums of its slopes and curvatures: equation 7 of
/// Chen and Guestrin, "XGBoost: A Scalable Tree Boosting System" (2016).
pub struct Newton {
    pub derivatives: Vec<[f32; 2]>,
    pub l2: f32,
    /// Above 0, or rounding could pass off an empty side as a leaf.
    pub leaf_weight: f32,
}

impl Newton {
    /// The score that minimises the loss in a leaf.
    pub fn step(&self, sums: &[f32]) -> f32 {
        -sums[0] / (sums[1].max(self.leaf_weight) + self.l2)
    }
}

impl Criterion for Newton {
    type Item = [f32; 2];

    #[inline(always)]
    fn width(&self) -> usize {
        2
    }

    #[inline(always)]
    fn item(&self, row: u32) -> [f32; 2] {
        self.derivatives[row as usize]
    }

    #[inline(always)]
    fn add([slope, curvature]: [f32; 2], sums: &mut [f32]) {
        let added = [sums[0] + slope, sums[1] + curvature];
        sums[..2].copy_from_slice(&added);
    }

    fn can_be_leaf(&self, sums: &[f32]) -> bool {
        sums[1] >= self.leaf_weight
    }

    fn merit_to_beat(&self, sums: &[f32]) -> Option<f32> {
        const LEAST_GAIN: f32 = 1e-6;
        (sums[1] >= 2.0 * self.leaf_weight).then(|| LEAST_GAIN - sums[0] * self.step(sums))
    }

    #[inline(always)]
    fn merit(&self, part: &[f32], whole: &[f32]) -> f32 {
        let rest = [whole[0] - part[0], whole[1] - part[1]];
        let (near, far) = (part[1] + self.l2, rest[1] + self.l2);
        let merit = (part[0] * part[0] * far + rest[0] * rest[0] * near) / (near * far);
        let fits = (part[1] >= self.leaf_weight) & (rest[1] >= self.leaf_weight);
        if fits { merit } else { 0.0 }
    }
}
