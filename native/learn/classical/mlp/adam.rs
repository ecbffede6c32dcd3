//! Adam (Kingma and Ba, 2015) for a matrix of which each step touches only some lines.
//!
//! A line that was left alone would have gone on moving under its momentum. That drift is a
//! geometric series, so it is made up in one go when the line is next needed.

const FIRST_DECAY: f32 = 0.9;
const SECOND_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of a dead unit clear of slow subnormal floats.
const LEAST_SLOPE: f32 = 1e-15;

/// How many steps were taken, and how long the next is.
#[derive(Clone, Copy)]
pub struct Time {
    steps: u32,
    rate: f32,
}

impl Time {
    pub fn after(steps: u32, rate: f32) -> Self {
        let filled = |decay: f32| 1.0 - decay.powf(steps as f32 + 1.0);
        let rate = rate * filled(SECOND_DECAY).sqrt() / filled(FIRST_DECAY);
        Self { steps, rate }
    }
}

pub struct Adam {
    width: usize,
    first: Vec<f32>,
    second: Vec<f32>,
    /// How many steps each line has accounted for.
    steps: Vec<u32>,
}

impl Adam {
    pub fn new(lines: usize, width: usize) -> Self {
        Self {
            width,
            first: vec![0.0; lines * width],
            second: vec![0.0; lines * width],
            steps: vec![0; lines],
        }
    }

    /// Each of a line's weights, with its two moments.
    #[inline(always)]
    fn line<'a>(
        &'a mut self,
        matrix: &'a mut [f32],
        line: usize,
    ) -> impl Iterator<Item = (&'a mut f32, (&'a mut f32, &'a mut f32))> {
        let range = line * self.width..(line + 1) * self.width;
        let first = self.first[range.clone()].iter_mut();
        let moments = first.zip(&mut self.second[range.clone()]);
        matrix[range].iter_mut().zip(moments)
    }

    #[inline(always)]
    pub fn catch_up(&mut self, matrix: &mut [f32], line: usize, time: Time) {
        let missed = time.steps - std::mem::replace(&mut self.steps[line], time.steps);
        if missed == 0 {
            return;
        }
        let first_left = FIRST_DECAY.powf(missed as f32).max(LEAST_SLOPE);
        let second_left = SECOND_DECAY.powf(missed as f32);
        let reach = time.rate * FIRST_DECAY * (1.0 - first_left) / (1.0 - FIRST_DECAY);
        for (weight, (first, second)) in self.line(matrix, line) {
            *weight -= reach * *first / (second.sqrt() + EPSILON);
            *first *= first_left;
            *second *= second_left;
        }
    }

    /// Takes a step on a line that has caught up. `penalty` is that of L2.
    #[inline(always)]
    pub fn step(
        &mut self,
        matrix: &mut [f32],
        line: usize,
        slopes: &[f32],
        penalty: f32,
        time: Time,
    ) {
        self.steps[line] = time.steps + 1;
        for ((weight, (first, second)), slope) in self.line(matrix, line).zip(slopes) {
            let slope = slope + penalty * *weight;
            let slope = if slope.abs() < LEAST_SLOPE {
                LEAST_SLOPE
            } else {
                slope
            };
            *first = FIRST_DECAY * *first + (1.0 - FIRST_DECAY) * slope;
            *second = SECOND_DECAY * *second + (1.0 - SECOND_DECAY) * slope * slope;
            *weight -= time.rate * *first / (second.sqrt() + EPSILON);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn catching_up_matches_steps_with_no_gradient() {
        let (mut adam, mut weights) = (Adam::new(2, 1), [0.0; 2]);
        let time = |steps| Time { steps, rate: 0.01 };
        adam.step(&mut weights, 0, &[0.5], 0.0, time(0));
        for steps in 0..20 {
            let slope = if steps == 0 { 0.5 } else { 0.0 };
            adam.step(&mut weights, 1, &[slope], 0.0, time(steps));
        }
        adam.catch_up(&mut weights, 0, time(20));
        assert!((weights[0] / weights[1] - 1.0).abs() < 0.01, "{weights:?}");
    }
}
