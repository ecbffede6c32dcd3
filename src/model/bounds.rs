//! The range of a model's numbers, which keeps every score a number.

use crate::error::{Error, Result};

/// Far above any trained value. A score is a sum of products of three at most, and so stays finite.
const LARGEST: f32 = 1e9;

pub fn require_in_range<'a>(what: &str, values: impl IntoIterator<Item = &'a f32>) -> Result<()> {
    // Without an early stop, this vectorises.
    let values = values.into_iter();
    match values.fold(true, |fits, value| fits & (value.abs() <= LARGEST)) {
        true => Ok(()),
        false => Err(Error::Invalid(format!(
            "a number in {what} is out of range"
        ))),
    }
}
