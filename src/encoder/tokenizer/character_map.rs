//! Opening SentencePiece's table of replacements. `spm_precompiled` trusts every length and index
//! in it, so they are checked first.

use spm_precompiled::Precompiled;

use crate::error::{Error, Result, require};

/// The trie is a double array. A node's children lie in one block of this many units.
const BLOCK: usize = 256;
const IS_VALUE: u32 = 1 << 31;
const HAS_VALUE: u32 = 1 << 8;
const HAS_FAR_CHILDREN: u32 = 1 << 9;

pub fn open(bytes: &[u8]) -> Result<Precompiled> {
    let is_whole = check(bytes).is_some();
    require(is_whole, "the tokenizer's character map is broken")?;
    Precompiled::from(bytes).map_err(Error::invalid)
}

/// Every node's children must lie within the trie, and every value must start a character.
fn check(bytes: &[u8]) -> Option<()> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (trie, replacements) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    let replacements = str::from_utf8(replacements).ok()?;
    let unit = |at: usize| trie.as_chunks().0.get(at).copied().map(u32::from_le_bytes);
    if !trie.len().is_multiple_of(BLOCK * size_of::<u32>()) || unit(0)? & IS_VALUE != 0 {
        return None;
    }
    let units = (0..).map_while(unit).enumerate();
    for (at, node) in units.filter(|(_, unit)| unit & IS_VALUE == 0) {
        let shift = if node & HAS_FAR_CHILDREN == 0 { 0 } else { 8 };
        let value = unit(at ^ (node >> 10 << shift) as usize)? & !IS_VALUE;
        if node & HAS_VALUE != 0 && !replacements.is_char_boundary(value as usize) {
            return None;
        }
    }
    Some(())
}
