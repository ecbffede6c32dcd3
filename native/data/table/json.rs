//! JSON Lines and JSON arrays, one object at a time. The first object's keys are the columns.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::limits::{self, MAX_ROW_BYTES};
use super::lines::Lines;
use super::{Contents, Row, header, is_blank};

/// The row's own object is the first level.
const MAX_DEPTH: usize = 128;
/// Enough to recognise a fault by, such as the `NaN` that Python writes.
const BYTES_SHOWN: usize = 16;

/// Values stay raw so that a 19-digit post id is not rounded.
type Fields = IndexMap<String, Box<RawValue>>;

struct Object {
    line: u64,
    fields: Fields,
}

pub fn read(mut lines: Lines, text_column: &str) -> Result<Contents> {
    let mut objects: Box<dyn Iterator<Item = Result<Object>> + Send> =
        if lines.skip_blank_space()? == Some(b'[') {
            let mut before = b'[';
            Box::new(std::iter::from_fn(move || {
                next_in_array(&mut lines, std::mem::replace(&mut before, b',')).transpose()
            }))
        } else {
            Box::new(std::iter::from_fn(move || {
                next_on_line(&mut lines).transpose()
            }))
        };
    let first = objects.next().context("it is empty")??;
    let keys: Vec<String> = first.fields.keys().cloned().collect();
    let columns = keys.iter().map(|key| key.trim().to_owned()).collect();
    let text_column = text_column.to_owned();
    let rows = std::iter::once(Ok(first))
        .chain(objects)
        .map(move |object| to_row(object?, &keys, &text_column));
    Ok(Contents {
        columns,
        rows: Box::new(rows),
    })
}

fn next_on_line(lines: &mut Lines) -> Result<Option<Object>> {
    while let Some(line) = lines.next().transpose()? {
        if !is_blank(&line.text) {
            let fields = serde_json::from_str(&line.text).map_err(|error| {
                let at = line
                    .text
                    .floor_char_boundary(error.column().saturating_sub(1));
                let rest = &line.text[at..];
                let shown = &rest[..rest.floor_char_boundary(BYTES_SHOWN)];
                anyhow!("{}, at {shown:?}", invalid(line.number, &error))
            });
            return within_limits(line.number, fields?).map(Some);
        }
    }
    Ok(None)
}

/// Steps over the `[` or `,` that comes `before` an element, then reads it. serde_json alone would hold the
/// whole array in memory.
fn next_in_array(lines: &mut Lines, before: u8) -> Result<Option<Object>> {
    if !step_over(lines, before)? && lines.skip_blank_space()? != Some(b']') {
        let line = lines.current_number();
        bail!("line {line} lacks the `,` or `]` that must follow an object in an array");
    }
    if step_over(lines, b']')? {
        ensure!(
            lines.skip_blank_space()?.is_none(),
            "line {} goes on after the end of the array",
            lines.current_number()
        );
        return Ok(None);
    }
    let line = lines.current_number();
    let allowance = MAX_ROW_BYTES as u64 + 1;
    let mut bounded = Read::take(lines, allowance);
    let fields = Fields::deserialize(&mut serde_json::Deserializer::from_reader(&mut bounded));
    limits::check_bytes(line, (allowance - bounded.limit()) as usize)?;
    within_limits(line, fields.map_err(|error| invalid(line, &error))?).map(Some)
}

fn step_over(lines: &mut Lines, byte: u8) -> Result<bool> {
    let found = lines.skip_blank_space()? == Some(byte);
    if found {
        lines.read_exact(&mut [0])?;
    }
    Ok(found)
}

fn within_limits(line: u64, fields: Fields) -> Result<Object> {
    limits::check_columns(line, fields.len())?;
    ensure!(
        fields.values().all(|value| depth(value.get()) < MAX_DEPTH),
        "line {line} nests deeper than {MAX_DEPTH} levels, the limit for JSON"
    );
    Ok(Object { line, fields })
}

/// Of valid JSON. serde_json's own limit does not reach into raw values.
fn depth(json: &str) -> usize {
    if !json.starts_with(['[', '{']) {
        return 0;
    }
    let (mut open, mut deepest, mut in_string) = (0, 0, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => open += 1,
            b']' | b'}' if !in_string => open -= 1,
            _ => {}
        }
        deepest = deepest.max(open);
    }
    deepest
}

/// serde_json counts lines from where it started reading, so its own position would mislead.
fn invalid(line: u64, error: &serde_json::Error) -> anyhow::Error {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    anyhow!("line {line} is not a valid JSON object: {cause}")
}

fn to_row(Object { line, fields }: Object, keys: &[String], text_column: &str) -> Result<Row> {
    let cells = keys.iter().map(|key| {
        let value = fields.get(key).or_else(|| {
            let respelt = fields.iter().find(|(name, _)| header::same_name(name, key));
            respelt.map(|(_, value)| value)
        });
        match value.map(|value| value.get()) {
            None if header::same_name(key, text_column) => bail!("line {line} has no \"{key}\""),
            None | Some("null") => Ok(String::new()),
            Some(string) if string.starts_with('"') => {
                serde_json::from_str(string).map_err(|error| invalid(line, &error))
            }
            Some(other) => Ok(other.to_owned()),
        }
    });
    let cells = cells.collect::<Result<_>>()?;
    Ok(Row { line, cells })
}
