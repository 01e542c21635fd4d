use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::{Blaming, Error, Problem};

/// A text that a user wrote: a file, or the value of a flag.
#[derive(Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// The whole of `text`, known in messages as `name`.
    pub fn inline(name: impl Into<String>, text: impl Into<String>) -> Place {
        let source = Self { name: name.into(), text: text.into() };
        Place { span: 0..source.text.len(), source: Arc::new(source) }
    }

    /// The whole of a file in UTF-8, or in UTF-16 with a byte-order mark. Every line ends in `\n`.
    pub fn read(path: &Path, most_mebibytes: u64) -> Result<Place, Error> {
        let name = path.display().to_string();
        let unreadable = |cause: String| Problem::Unreadable { path: name.clone(), cause };
        let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
        File::open(path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(error.to_string()))?;
        if bytes.len() as u64 > most {
            return Err(
                unreadable(format!("it is larger than {most_mebibytes} MiB, the limit")).into()
            );
        }
        let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
        let whole = Self::inline(&name, text.replace("\r\n", "\n").replace('\r', "\n"));
        match whole
            .text()
            .find([char::REPLACEMENT_CHARACTER, '\0'])
            .filter(|at| damaged || whole.text()[*at..].starts_with('\0'))
        {
            Some(at) => {
                Err(unreadable("it is not UTF-8 text; save it as UTF-8".into())
                    .at(&whole.part(at..at)))
            }
            None => Ok(whole),
        }
    }
}

/// A stretch of something that a user wrote.
#[derive(Clone)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

impl Place {
    /// The name of the file or flag.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The text of the stretch.
    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    /// The line and column where it starts, each from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.span.start];
        (
            before.matches('\n').count() + 1,
            before.chars().rev().take_while(|c| *c != '\n').count() + 1,
        )
    }

    /// The line on which this stretch starts.
    pub(crate) fn line(&self) -> &str {
        let (before, after) = self.source.text.split_at(self.span.start);
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        &self.source.text[start..self.span.start + after.find('\n').unwrap_or(after.len())]
    }

    /// Where `word` first stands by itself in this stretch, or else the whole stretch.
    pub(crate) fn find(&self, word: &str) -> Self {
        let text = self.text();
        let alone = |at: &usize| {
            !text[..*at].ends_with(char::is_alphanumeric)
                && !text[at + word.len()..].starts_with(char::is_alphanumeric)
        };
        let found =
            text.match_indices(word).map(|(at, _)| at).find(alone).filter(|_| !word.is_empty());
        found.map_or_else(|| self.clone(), |at| self.part(at..at + word.len()))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.name())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What parsers and reports need of a place.
#[easy_ext::ext(Spans)]
pub impl Place {
    /// The whole text of the file or flag, and the bytes of it that the stretch covers.
    fn context(&self) -> (&str, Range<usize>) {
        (&self.source.text, self.span.clone())
    }

    /// The given bytes of this stretch, or as near as characters allow.
    fn part(&self, span: Range<usize>) -> Self {
        let at = |offset: usize| self.span.start + self.text().floor_char_boundary(offset);
        Self {
            source: Arc::clone(&self.source),
            span: at(span.start)..at(span.end.max(span.start)),
        }
    }

    /// The stretches between separators, without the empty ones.
    fn split(&self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Place> {
        let text = self.text();
        let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        words.map(move |word| self.part(offset(word)..offset(word) + word.len()))
    }

    /// The inside of a TOML string, which maps byte for byte onto its value unless it has escapes.
    fn unquoted(&self) -> Self {
        let text = self.text();
        let Some(quote) =
            ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| text.starts_with(quote))
        else {
            return self.clone();
        };
        let line_break =
            ["\r\n", "\n"].into_iter().find(|end| text[quote.len()..].starts_with(end));
        self.part(quote.len() + line_break.map_or(0, str::len)..text.len() - quote.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_lines_and_characters() {
        let whole = Source::inline("f", "é = 1\nà = '''\nAB A'''");
        assert_eq!(whole.find("1").to_string(), "f:1:5");
        let string = whole.part(12..99).unquoted();
        assert_eq!((string.text(), string.find("A").to_string()), ("AB A", "f:3:4".into()));
    }
}
