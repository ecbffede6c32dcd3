//! Spreadsheets. A sheet is read whole; its format caps it at about a million rows.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use calamine::{Data, ExcelDateTime, Ods, Reader, Sheets, Xls, XlsOptions, Xlsx, XlsxError};

use super::{Contents, Row, Rows, damage, header, is_blank};

/// The library holds an xls file as full rectangles, at 32 bytes for each cell, empty or not.
const MAX_XLS_CELLS: usize = 10_000_000;

type Workbook = Sheets<BufReader<File>>;

/// Reads the first sheet that has the text column, or else the one with the most columns, which
/// the error then lists.
pub fn read(path: &Path, extension: &str, text_column: &str) -> Result<Contents> {
    let file = BufReader::new(File::open(path)?);
    let mut workbook = damage::caught(|| open(file, extension))
        .with_context(|| format!("it does not open as {extension}; save it again, or as CSV"))?;
    let mut fallback: Option<Contents> = None;
    for name in workbook.sheet_names() {
        let mut rows = damage::caught(|| Sheet::read(&mut workbook, &name))?.into_rows();
        let Ok(columns) = header::find(&mut rows, text_column) else {
            continue;
        };
        let contents = Contents { columns, rows };
        if header::position(&contents.columns, text_column).is_ok() {
            return Ok(contents);
        }
        if fallback
            .as_ref()
            .is_none_or(|widest| widest.columns.len() < contents.columns.len())
        {
            fallback = Some(contents);
        }
    }
    fallback.context("it is empty")
}

fn open(file: BufReader<File>, extension: &str) -> Result<Workbook> {
    Ok(match extension {
        "xls" => {
            let mut options = XlsOptions::default();
            options.max_cells = MAX_XLS_CELLS;
            Sheets::Xls(Xls::new_with_options(file, options)?)
        }
        "ods" => Sheets::Ods(Ods::new(file)?),
        _ => Sheets::Xlsx(Xlsx::new(file)?),
    })
}

/// Only the filled cells, so that a stray one in a far corner costs no more than any other.
#[derive(Default)]
struct Sheet {
    rows: BTreeMap<u32, Vec<(u32, String)>>,
    columns: BTreeSet<u32>,
}

impl Sheet {
    fn read(workbook: &mut Workbook, name: &str) -> Result<Sheet> {
        let mut sheet = Sheet::default();
        if let Sheets::Xlsx(workbook) = workbook {
            let mut cells = match workbook.worksheet_cells_reader(name) {
                // A chart on a tab of its own.
                Err(XlsxError::NotAWorksheet(_)) => return Ok(sheet),
                cells => cells?,
            };
            while let Some(cell) = cells.next_cell()? {
                sheet.put(cell.get_position(), &cell.get_value().clone().into());
            }
        } else {
            let range = workbook.worksheet_range(name)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.put((top + row as u32, left + column as u32), value);
            }
        }
        Ok(sheet)
    }

    fn put(&mut self, (row, column): (u32, u32), value: &Data) {
        let text = match value {
            Data::DateTime(time) if time.as_f64() >= 0.0 => readable(time),
            other => other.to_string(),
        };
        if !text.is_empty() {
            self.rows.entry(row).or_default().push((column, text));
            self.columns.insert(column);
        }
    }

    fn into_rows(self) -> Rows {
        let columns = Vec::from_iter(self.columns);
        let rows = self.rows.into_iter().map(move |(index, filled)| {
            let mut cells = vec![String::new(); columns.len()];
            for (column, text) in filled {
                cells[columns.partition_point(|&earlier| earlier < column)] = text;
            }
            let line = u64::from(index) + 1;
            Row { line, cells }
        });
        let filled = rows.filter(|row| !row.cells.iter().all(|cell| is_blank(cell)));
        Box::new(filled.map(Ok))
    }
}

/// Excel stores a date as a count of days, and the library would write that number.
fn readable(time: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
    let fraction = match milli {
        0 => String::new(),
        _ => format!(".{milli:03}"),
    };
    let clock = |hour: u64| format!("{hour:02}:{minute:02}:{second:02}{fraction}");
    if time.is_duration() || time.as_f64() < 1.0 {
        let days = (time.as_f64() - f64::from(hour) / 24.0).round() as u64;
        return clock(days.saturating_mul(24).saturating_add(hour.into()));
    }
    let date = format!("{year}-{month:02}-{day:02}");
    match (hour, minute, second, milli) {
        (0, 0, 0, 0) => date,
        _ => format!("{date} {}", clock(hour.into())),
    }
}
