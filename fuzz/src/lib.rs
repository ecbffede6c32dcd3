//! What the fuzz targets share with each other and with Pehra's tests.

pub mod mutate;
#[path = "../../tests/native/promises.rs"]
pub mod promises;
#[path = "../../tests/native/unsealed.rs"]
pub mod unsealed;
