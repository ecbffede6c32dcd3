//! Changes to a model file that get past its checksum. Nothing here knows a kind of model.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};

use crate::unsealed::Unsealed;

/// The most bytes by which one change lengthens a string or a tensor.
const GROWTH: usize = 64;
const COUNTS: [u64; 7] = [0, 1, 2, 255, 1 << 31, u32::MAX as u64, u64::MAX];
const FLOATS: [f32; 9] = [
    0.0,
    -1.0,
    1e-30,
    100.0,
    1e19,
    f32::MAX,
    f32::MIN,
    f32::INFINITY,
    f32::NAN,
];

pub fn alter(file: &mut Unsealed, rng: &mut Rng) {
    if rng.u8(..3) == 0 {
        return alter_within(&mut file.header, rng);
    }
    let Some(name) = rng.choice(file.tensors.keys()).cloned() else {
        return;
    };
    let (dtype, bytes) = file.tensors.get_mut(&name).unwrap();
    let (floats, _) = bytes.as_chunks_mut();
    let float = rng.choice(FLOATS).unwrap().to_le_bytes();
    match rng.u8(..16) {
        0 => drop(file.tensors.remove(&name)),
        1 => bytes.truncate(rng.usize(..=bytes.len())),
        2 | 3 => floats.fill(float),
        4..8 if *dtype == safetensors::Dtype::F32 && !floats.is_empty() => {
            floats[rng.usize(..floats.len())] = float;
        }
        8..11 => alter_bytes(bytes, GROWTH),
        _ => {
            let length = bytes.len();
            alter_bytes(bytes, 1);
            bytes.resize(length, 0);
        }
    }
}

fn alter_bytes(bytes: &mut Vec<u8>, growth: usize) {
    let length = bytes.len();
    bytes.resize(length + growth, 0);
    let length = fuzzer_mutate(bytes, length, length + growth);
    bytes.truncate(length);
}

/// Walks down to some part of `value`, most often a leaf, and alters that.
fn alter_within(value: &mut Value, rng: &mut Rng) {
    let mut children: Vec<_> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if children.is_empty() || rng.u8(..12) == 0 {
        return alter_value(value, rng);
    }
    alter_within(children.swap_remove(rng.usize(..children.len())), rng);
}

fn alter_value(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Bool(flag) => *flag = !*flag,
        Value::String(text) => {
            let mut bytes = std::mem::take(text).into_bytes();
            alter_bytes(&mut bytes, GROWTH);
            *text = String::from_utf8_lossy(&bytes).into_owned();
        }
        Value::Array(items) if !items.is_empty() => match (rng.u8(..3), rng.usize(..items.len())) {
            (0, at) => items.push(items[at].clone()),
            (1, at) => drop(items.remove(at)),
            (_, at) => items.truncate(at),
        },
        Value::Object(fields) if !fields.is_empty() => {
            let name = rng.choice(fields.keys()).unwrap().clone();
            fields.remove(&name);
        }
        _ => {
            let count = value.as_u64().unwrap_or(0);
            *value = match rng.u8(..6) {
                0 => json!(count.wrapping_add_signed(rng.i64(-2..=2))),
                1 => json!(rng.u64(..=count.saturating_mul(2).max(8))),
                2 => json!(rng.choice(COUNTS)),
                // As a 32-bit float, this is infinite.
                3 => json!(1e300),
                _ => json!(rng.choice(FLOATS)),
            };
        }
    }
}
