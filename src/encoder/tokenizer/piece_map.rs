//! Opening the map of pieces. `fst` panics on a malformed map, so its layout is checked first.

use bytes::Bytes;
use fst::Map;

use crate::error::{Error, Result, require};

const VERSION: u64 = 3;
/// Nodes lie end to end between these, the root last, and each is read backwards from its address.
const HEADER: usize = 16;
const FOOTER: usize = 20;
/// A node with more transitions than this has a table of 256 bytes to find them by.
const MOST_UNINDEXED: usize = 32;

pub fn open(bytes: Bytes) -> Result<Map<Bytes>> {
    let is_whole = check(&bytes).is_some();
    require(is_whole, "the tokenizer's map of pieces is broken")?;
    Map::new(bytes).map_err(Error::invalid)
}

/// Every node must lie within the map, and every transition must lead to a node.
fn check(bytes: &[u8]) -> Option<()> {
    let (mut rest, footer) = bytes.split_last_chunk::<FOOTER>()?;
    let root = rest.len().checked_sub(1)?;
    if number(rest.get(..8)?) != VERSION || number(&footer[8..16]) != root as u64 {
        return None;
    }
    let mut is_target = vec![false; rest.len()];
    while rest.len() > HEADER {
        let address = rest.len() - 1;
        for distance in pop_node(&mut rest)?.map(number) {
            // Zero stands for the final node, which is not stored.
            if distance > 0 {
                let target = (rest.len() as u64).checked_sub(distance)?;
                is_target[target as usize] = true;
            }
        }
        if is_target[rest.len()..address].contains(&true) {
            return None;
        }
    }
    (root >= HEADER && rest.len() == HEADER && !is_target[..HEADER].contains(&true)).then_some(())
}

/// Takes the last node off `rest`, and gives the distance back from its start to each target.
fn pop_node<'a>(rest: &mut &'a [u8]) -> Option<std::slice::Chunks<'a, u8>> {
    let mut pop = |length: usize| rest.split_off(rest.len().checked_sub(length)?..);
    let state = pop(1)?[0];
    let (kind, inline) = (state >> 6, state & 0b11_1111);
    // The input of a lone transition, or else the number of them, has a byte if `state` lacks it.
    let spilt = pop(usize::from(inline == 0))?;
    let (transitions, inputs) = match (kind, spilt) {
        (0b11, _) => return Some([1].chunks(1)),
        (0b10, _) => (1, 0),
        (_, [1]) => (256, 256),
        (_, &[count]) => (count.into(), count.into()),
        _ => (inline.into(), inline.into()),
    };
    let widths = usize::from(pop(1)?[0]);
    let (distance_width, id_width) = (widths >> 4, widths & 0b1111);
    if distance_width > 4 || id_width > 4 || (distance_width == 0 && transitions > 0) {
        return None;
    }
    pop(inputs + if inputs > MOST_UNINDEXED { 256 } else { 0 })?;
    let distances = pop(transitions * distance_width)?;
    let is_final = kind == 0b01;
    pop((transitions + usize::from(is_final)) * id_width)?;
    Some(distances.chunks(distance_width.max(1)))
}

fn number(little_endian: &[u8]) -> u64 {
    let digits = little_endian.iter().rev();
    digits.fold(0, |number, &digit| number << 8 | u64::from(digit))
}
