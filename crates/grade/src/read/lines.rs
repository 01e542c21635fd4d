//! A text as lines that are not blank. A record that JSON spreads over several lines becomes one,
//! and a line of any length comes in pieces.

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use hanoi_rules::words::plain;

use super::vocabulary::{self, Label};

/// The pattern of a text is inferred from this much of it.
const SAMPLE_BYTES: usize = 1 << 20;
/// Each line of the sample takes some hundred bytes to study.
const SAMPLE_LINES: usize = 1 << 15;
const READ_BYTES: u64 = 1 << 16;
/// A longer line is cut after a separator, and refused if it has none.
const MAX_PIECE_BYTES: usize = 1 << 18;
const MAX_LINES_OF_A_RECORD: usize = 12;

pub(super) struct Lines<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    bytes: Vec<u8>,
    at: usize,
    number: u64,
    /// Lines that were read in looking for the end of a record.
    ahead: VecDeque<(u64, String)>,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(text: R) -> Self {
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(text);
        Self { source, bytes: Vec::new(), at: 0, number: 1, ahead: VecDeque::new() }
    }

    pub(super) fn sample(&mut self) -> Result<Vec<(u64, String)>, String> {
        let (mut sample, mut bytes, mut line) = (Vec::new(), 0, String::new());
        while bytes < SAMPLE_BYTES
            && sample.len() < SAMPLE_LINES
            && let Some(number) = self.next(&mut line)?
        {
            if line.contains('\0') {
                return Err("this is not text; if it is UTF-16, save it as UTF-8".into());
            }
            bytes += line.len() + 1;
            sample.push((number, line.clone()));
        }
        Ok(sample)
    }

    /// Overwrites `line` with the next one, and gives its number.
    pub(super) fn next(&mut self, line: &mut String) -> Result<Option<u64>, String> {
        let number = match self.ahead.pop_front() {
            Some((number, text)) => {
                *line = text;
                Some(number)
            }
            None => self.physical(line)?,
        };
        if number.is_some() && line.ends_with(['[', '{']) {
            self.join_record(line)?;
        } else if number.is_some()
            && let Some(first) = key_of(line)
        {
            self.join_keys(line, first)?;
        }
        Ok(number)
    }

    /// Appends the lines up to the closing bracket, if it is near and no other bracket opens first.
    fn join_record(&mut self, line: &mut String) -> Result<(), String> {
        for count in 0..MAX_LINES_OF_A_RECORD {
            match self.peek(count)?.unwrap_or("[") {
                text if text.contains(['[', '{']) => break,
                text if text.starts_with([']', '}']) => {
                    self.ahead.drain(..=count).for_each(|(_, text)| line.extend([" ", &text]));
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Appends lines such as `to: C`, as YAML has them, until a key comes again.
    fn join_keys(&mut self, line: &mut String, first: Label) -> Result<(), String> {
        let mut keys = vec![first];
        while let Some(key) = self.peek(0)?.and_then(key_of).filter(|key| !keys.contains(key)) {
            keys.push(key);
            self.ahead.pop_front().into_iter().for_each(|(_, text)| line.extend([" ", &text]));
        }
        Ok(())
    }

    /// The line that is `count` ahead; those before it must have been looked at.
    fn peek(&mut self, count: usize) -> Result<Option<&str>, String> {
        let mut text = String::new();
        if count == self.ahead.len()
            && let Some(number) = self.physical(&mut text)?
        {
            self.ahead.push_back((number, text));
        }
        Ok(self.ahead.get(count).map(|(_, text)| text.as_str()))
    }

    fn physical(&mut self, line: &mut String) -> Result<Option<u64>, String> {
        loop {
            let rest = &self.bytes[self.at..];
            // A carriage return at the very end may be half of a line break.
            let end = memchr::memchr2(b'\n', b'\r', rest)
                .filter(|end| rest[*end] == b'\n' || end + 1 < rest.len());
            let (length, breaks) = match end {
                Some(end) => (end + 1 + usize::from(rest[end..].starts_with(b"\r\n")), 1),
                None if rest.len() > MAX_PIECE_BYTES => {
                    let cut = [&b"}])"[..], b";", b",", b" "]
                        .iter()
                        .find_map(|signs| rest.iter().rposition(|byte| signs.contains(byte)));
                    (
                        cut.ok_or_else(|| {
                            format!(
                                "line {} runs on for {} KiB without a break",
                                self.number,
                                MAX_PIECE_BYTES >> 10
                            )
                        })? + 1,
                        0,
                    )
                }
                None if self.refill()? => continue,
                None if self.bytes.is_empty() => return Ok(None),
                None => (self.bytes.len(), 1),
            };
            line.clear();
            let bytes = &self.bytes[self.at..self.at + length];
            line.push_str(plain(&encoding_rs::UTF_8.decode_without_bom_handling(bytes).0).trim());
            (self.at, self.number) = (self.at + length, self.number + breaks);
            if !line.is_empty() {
                return Ok(Some(self.number - breaks));
            }
        }
    }

    fn refill(&mut self) -> Result<bool, String> {
        self.bytes.drain(..std::mem::take(&mut self.at));
        let count = self.source.by_ref().take(READ_BYTES).read_to_end(&mut self.bytes);
        Ok(count.map_err(|error| format!("it cannot be read: {error}"))? > 0)
    }
}

/// The key of a line that is only `key: value`.
#[inline]
fn key_of(line: &str) -> Option<Label> {
    let (key, value) = Some(line)
        .filter(|line| line.len() < 24 && !line.starts_with(|c: char| c.is_ascii_digit()))?
        .trim_start_matches(['-', ' '])
        .split_once(':')?;
    let is_word = !value.is_empty()
        && value.trim().trim_matches(['"', '\'']).chars().all(char::is_alphanumeric);
    vocabulary::label(&key.to_ascii_lowercase()).filter(|_| is_word)
}
