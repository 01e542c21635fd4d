//! Reads JSON records one at a time, from JSON Lines or from one JSON list.

use std::io::{BufRead, BufReader, Read};

use hanoi_rules::decoded;
use serde::Deserialize;
use serde_json::Value;

const MAX_RECORD_BYTES: u64 = 64 << 20;
/// Files that were joined have one at the start of each.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Records that were copied from a chat stand between two lines that begin with this.
const FENCE: &[u8] = b"```";

/// A record's line, or its place in a list, and the record if it is JSON.
type Numbered = (u64, serde_json::Result<Value>);

/// Every error is a reason to read no further.
pub(super) struct RecordFile<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    /// Whether the file is one list. It is `None` until the first sign has shown that.
    is_list: Option<bool>,
    number: u64,
    /// The line breaks that `peek` has gone past.
    lines_passed: u64,
}

fn unreadable(error: std::io::Error) -> String {
    format!("it cannot be read: {error}")
}

fn is_filler(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.strip_prefix(FENCE).map_or(line.is_empty(), |language| {
        language.len() < 10 && language.iter().all(u8::is_ascii_alphabetic)
    })
}

impl<'a> RecordFile<'a> {
    /// `has_lists_as_records` says that a bracket opens a record, and not a list of them.
    pub(super) fn new(file: impl Read + 'a, has_lists_as_records: bool) -> Self {
        Self {
            bytes: BufReader::new(decoded(file)),
            is_list: has_lists_as_records.then_some(false),
            number: 0,
            lines_passed: 0,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Numbered>, String> {
        if self.is_list.is_none() {
            let is_list = self.peek()? == Some(b'[');
            self.is_list = Some(is_list);
            self.number = if is_list { 0 } else { self.lines_passed };
        }
        if self.is_list == Some(true) { self.next_item() } else { self.next_line() }
    }

    fn next_line(&mut self) -> Result<Option<Numbered>, String> {
        let mut line = Vec::new();
        while is_filler(&line) {
            line.clear();
            self.number += 1;
            if self
                .bytes
                .by_ref()
                .take(MAX_RECORD_BYTES)
                .read_until(b'\n', &mut line)
                .map_err(unreadable)?
                == 0
            {
                return Ok(None);
            }
        }
        match self.number {
            number if line.len() as u64 == MAX_RECORD_BYTES => {
                Err(format!("line {number} is longer than 64 MiB"))
            }
            number if line.contains(&0) => Err(format!("line {number} is not text")),
            number => Ok(Some((
                number,
                serde_json::from_slice(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line)),
            ))),
        }
    }

    /// The next byte that is neither blank nor part of a fence, which is left in place.
    fn peek(&mut self) -> Result<Option<u8>, String> {
        loop {
            match self.bytes.fill_buf().map_err(unreadable)?.first() {
                Some(byte) if byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(byte) => {
                    self.lines_passed += u64::from(*byte == b'\n');
                    self.bytes.consume(1)
                }
                Some(b'`') => {
                    let mut line = Vec::new();
                    self.bytes
                        .by_ref()
                        .take(80)
                        .read_until(b'\n', &mut line)
                        .map_err(unreadable)?;
                    if !is_filler(&line) {
                        return Err("a line that is no JSON begins with a backquote".into());
                    }
                    self.lines_passed += 1;
                }
                byte => return Ok(byte.copied()),
            }
        }
    }

    fn next_item(&mut self) -> Result<Option<Numbered>, String> {
        let faulty = |number: u64, fault: &dyn std::fmt::Display| {
            format!("record {number} of the list is no JSON: {fault}")
        };
        if self.peek()? == Some(if self.number == 0 { b'[' } else { b',' }) {
            self.bytes.consume(1);
        }
        self.number += 1;
        match self.peek()? {
            Some(b']') => {
                self.bytes.consume(1);
                self.peek()?
                    .map_or(Ok(None), |_| Err("more follows the end of the JSON list".into()))
            }
            // The parser stops at an object's closing brace, and so leaves the rest of the list.
            Some(b'{') => {
                let mut parser = serde_json::Deserializer::from_reader(
                    self.bytes.by_ref().take(MAX_RECORD_BYTES),
                );
                let record =
                    Value::deserialize(&mut parser).map_err(|error| faulty(self.number, &error))?;
                Ok(Some((self.number, Ok(record))))
            }
            _ => Err(faulty(
                self.number,
                &"expected an object of up to 64 MiB, or the end of the list",
            )),
        }
    }
}
