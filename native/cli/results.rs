//! Classifications as a table, JSON Lines or CSV.

use std::io::Write;

use anyhow::Result;

use super::printable;
use crate::Classification;
use crate::model::{Labels, Model, Summary};

const EXCERPT_CHARACTERS: usize = 70;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    /// For reading: the score is the probability of abuse
    #[default]
    Table,
    /// One JSON object on each line; offsets count code points
    Jsonl,
    /// The input's columns, then the result's
    Csv,
}

/// A row of the input.
pub struct Post {
    pub cells: Vec<String>,
    pub text_column: usize,
}

impl AsRef<str> for Post {
    fn as_ref(&self) -> &str {
        &self.cells[self.text_column]
    }
}

pub struct Renderer<'a> {
    format: Format,
    labels: &'a Labels,
    summary: Summary<'a>,
    label_width: usize,
}

impl<'a> Renderer<'a> {
    pub fn new(format: Format, model: &'a Model) -> Self {
        let labels = &model.about.labels;
        let label_width = labels
            .iter()
            .map(|label| label.name.chars().count())
            .fold("LABEL".len(), usize::max);
        Self {
            format,
            labels,
            summary: model.summary(),
            label_width,
        }
    }

    pub fn header(&self, columns: &[String]) -> Result<Vec<u8>> {
        match self.format {
            Format::Table => Ok(self.table_line("VERDICT", "LABEL", "SCORE", "POST").into()),
            Format::Jsonl => Ok(Vec::new()),
            Format::Csv => {
                let scores = self
                    .summary
                    .scores
                    .iter()
                    .map(|name| format!("score_{name}"));
                let categories = (!self.summary.categories.is_empty()).then(|| "categories".into());
                let own = ["verdict", "label"]
                    .map(String::from)
                    .into_iter()
                    .chain(scores)
                    .chain(categories)
                    .chain(["words".into()]);
                let unique = own.map(|mut name| {
                    while columns
                        .iter()
                        .any(|column| column.trim().eq_ignore_ascii_case(&name))
                    {
                        name.insert_str(0, "pehra_");
                    }
                    name
                });
                csv_lines([columns.iter().cloned().chain(unique).collect()].into_iter())
            }
        }
    }

    pub fn rows(&self, posts: &[Post], results: &[Classification]) -> Result<Vec<u8>> {
        let pairs = posts.iter().zip(results);
        let mut out = Vec::new();
        match self.format {
            Format::Table => {
                pairs.for_each(|(post, result)| out.extend(self.table_row(post, result).bytes()))
            }
            Format::Jsonl => {
                for result in results {
                    serde_json::to_writer(&mut out, result)?;
                    writeln!(out)?;
                }
            }
            Format::Csv => {
                return csv_lines(pairs.map(|(post, result)| self.csv_row(post, result)));
            }
        }
        Ok(out)
    }

    fn table_line(&self, verdict: &str, label: &str, score: &str, post: &str) -> String {
        let width = self.label_width;
        printable(&format!("{verdict:11}  {label:width$}  {score:>5}  {post}")) + "\n"
    }

    fn table_row(&self, post: &Post, result: &Classification) -> String {
        let score = result.abuse(self.labels);
        let mut excerpt = post.as_ref().to_owned();
        if let Some((end, _)) = excerpt.char_indices().nth(EXCERPT_CHARACTERS) {
            excerpt.replace_range(end.., "…");
        }
        if !result.spans.is_empty() {
            excerpt += &format!("  [{}]", words(result));
        }
        if !result.categories.is_empty() {
            excerpt += &format!("  ({})", result.categories.join(", "));
        }
        let score = score.map_or("-".into(), |score| format!("{score:.2}"));
        self.table_line(
            result.verdict.into(),
            result.label.as_deref().unwrap_or("-"),
            &score,
            &excerpt,
        )
    }

    fn csv_row(&self, post: &Post, result: &Classification) -> Vec<String> {
        let mut cells = post.cells.clone();
        cells.extend(
            [
                result.verdict.into(),
                result.label.as_deref().unwrap_or_default(),
            ]
            .map(String::from),
        );
        let score = |label| {
            result
                .scores
                .get(label)
                .map_or(String::new(), |score: &(_, f32)| format!("{:.4}", score.1))
        };
        cells.extend((0..self.summary.scores.len()).map(score));
        if !self.summary.categories.is_empty() {
            cells.push(result.categories.join(", "));
        }
        cells.push(words(result));
        cells
    }
}

fn words(result: &Classification) -> String {
    result
        .spans
        .iter()
        .map(|span| &*span.text)
        .collect::<Vec<_>>()
        .join(", ")
}

fn csv_lines(rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.into_iter().map(as_plain_text))?;
    }
    Ok(writer.into_inner()?)
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_plain_text(cell: String) -> String {
    let looks_like_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_number = || cell.parse::<f64>().is_ok_and(f64::is_finite);
    if looks_like_formula && !is_number() {
        format!("'{cell}")
    } else {
        cell
    }
}
