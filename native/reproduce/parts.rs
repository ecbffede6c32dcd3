//! A study's named parts, which its tables take keys from with `like`.

use anyhow::{Context, Result, ensure};
use toml::{Table, Value};

use super::study::Mode;

/// Gives every table the keys of the parts that it says it is `like`, and then those of its mode.
pub fn expand(value: &mut Value, parts: &Table, mode: Mode, depth: usize) -> Result<()> {
    ensure!(depth < 32, "a part is like itself");
    let table = match value {
        Value::Array(items) => {
            return items
                .iter_mut()
                .try_for_each(|item| expand(item, parts, mode, depth + 1));
        }
        Value::Table(table) => table,
        _ => return Ok(()),
    };
    let names = match table.remove("like") {
        Some(Value::Array(names)) => names,
        one => one.into_iter().collect(),
    };
    let modes = [("cpu", mode.cpu), ("quick", mode.quick)];
    let overrides = modes.map(|(key, is_on)| table.remove(key).filter(|_| is_on));
    table
        .iter_mut()
        .try_for_each(|(_, own)| expand(own, parts, mode, depth + 1))?;
    let mut whole = Value::Table(Table::new());
    for name in names {
        let part = name.as_str().and_then(|name| parts.get(name));
        let mut part = part
            .with_context(|| format!("[parts] has no {name}"))?
            .clone();
        expand(&mut part, parts, mode, depth + 1)?;
        overlay(&mut whole, part);
    }
    for layer in [value.clone()]
        .into_iter()
        .chain(overrides.into_iter().flatten())
    {
        overlay(&mut whole, layer);
    }
    *value = whole;
    Ok(())
}

fn overlay(below: &mut Value, above: Value) {
    match (below, above) {
        (Value::Table(below), Value::Table(above)) => {
            for (key, value) in above {
                overlay(below.entry(key).or_insert(Value::Boolean(false)), value);
            }
        }
        (below, above) => *below = above,
    }
}
