//! Numbered lines of valid text, each handed over as soon as it has arrived.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limits;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub struct Line {
    pub number: u64,
    pub text: String,
}

pub struct Lines {
    input: Box<dyn BufRead + Send>,
    lines_read: u64,
    /// Settled by the first line. Old Mac files end lines with a bare CR, but in any other
    /// file that is part of a post: pandas leaves it unquoted.
    cr_ends_lines: bool,
    after_cr: bool,
}

impl Lines {
    pub fn open(path: &Path) -> Result<Lines> {
        let bytes: Box<dyn Read + Send> = if is_stdin(path) {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        // The decoder waits for three bytes, which would stall a pipe whose first line is shorter.
        let may_have_bom = matches!(bytes.fill_buf()?, [0xEF | 0xFE | 0xFF, ..]);
        let input: Box<dyn BufRead + Send> = if may_have_bom {
            let mut decoder = DecodeReaderBytesBuilder::new();
            Box::new(BufReader::new(
                decoder.utf8_passthru(true).strip_bom(true).build(bytes),
            ))
        } else {
            Box::new(bytes)
        };
        Ok(Lines {
            input,
            lines_read: 0,
            cr_ends_lines: true,
            after_cr: false,
        })
    }

    /// The number of the line that the next byte belongs to.
    pub fn current_number(&self) -> u64 {
        self.lines_read + 1
    }

    pub fn looks_like_json(&mut self) -> io::Result<bool> {
        let start = self.input.fill_buf()?.trim_ascii_start();
        Ok(matches!(start, [b'{' | b'[', ..]))
    }

    /// Moves to the next byte that is not white space and returns it, unread.
    pub fn skip_blank_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf()?.first().copied() {
                Some(byte) if byte.is_ascii_whitespace() => self.read_exact(&mut [0])?,
                other => return Ok(other),
            }
        }
    }

    fn read_line(&mut self) -> Result<Option<Line>> {
        if std::mem::take(&mut self.after_cr) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
            self.cr_ends_lines &= self.lines_read > 1;
        }
        let number = self.current_number();
        let mut bytes = Vec::new();
        loop {
            let available = self.input.fill_buf()?;
            if available.is_empty() {
                if bytes.is_empty() {
                    return Ok(None);
                }
                break;
            }
            let end = available
                .iter()
                .position(|&byte| byte == b'\n' || (byte == b'\r' && self.cr_ends_lines));
            let length = end.unwrap_or(available.len());
            bytes.extend_from_slice(&available[..length]);
            limits::check_bytes(number, bytes.len())?;
            if let Some(end) = end {
                self.after_cr = available[end] == b'\r';
                self.cr_ends_lines &= self.after_cr || number > 1;
                self.input.consume(end + 1);
                break;
            }
            self.input.consume(length);
        }
        self.lines_read += 1;
        bytes.pop_if(|byte| *byte == b'\r');
        // NUL is valid UTF-8, but it marks a binary file or UTF-16 that lacks its BOM.
        match String::from_utf8(bytes) {
            Ok(text) if text.contains('\0') => {
                bail!("line {number} holds a NUL byte; remove it, or save the file as UTF-8")
            }
            Ok(text) => Ok(Some(Line { number, text })),
            Err(_) => bail!("line {number} is not UTF-8 text; save the file as UTF-8"),
        }
    }
}

impl Iterator for Lines {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        self.read_line().transpose()
    }
}

/// For a JSON array, which may be one enormous line. Line numbers are kept up to date.
impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let line_feeds = buffer[..count].iter().filter(|&&byte| byte == b'\n');
        self.lines_read += line_feeds.count() as u64;
        Ok(count)
    }
}
