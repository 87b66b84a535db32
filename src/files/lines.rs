//! The one reader of text, for files and for pipes.

use std::io::{self, Read};

use super::decoded::{Decoded, NOT_TEXT};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How many bytes of an unreadable line are kept, to tell what it was meant to be.
const KEPT_START: usize = 64;

/// A line without its ending. Blank lines and white space are the caller's to judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

/// Why a line could not be read. Reading may go on after any cause but `Io`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LineError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {number} is too long, expected at most {limit} bytes")]
    TooLong { number: usize, start: String, limit: usize },
    #[error("line {number} is not text, expected UTF-8, or UTF-16 with a byte-order mark")]
    NotText { number: usize, start: String },
}

/// The lines of UTF-8 text, or of UTF-16 with a byte-order mark, ending in LF, CRLF or CR.
///
/// It never waits for a byte past the end of the line that it returns. A line is refused as soon
/// as it passes the limit, so an endless one is neither held nor waited for.
pub(crate) struct Lines<'a> {
    source: Decoded<'a>,
    limit: usize,
    lines_read: usize,
    after_carriage_return: bool,
    /// The rest of a line that was too long has yet to be skipped.
    mid_line: bool,
    ended: bool,
}

impl<'a> Lines<'a> {
    /// `limit` is the longest line in bytes of UTF-8. Nothing is read until the first `next`.
    pub(crate) fn new(source: impl Read + Send + 'a, limit: usize) -> Lines<'a> {
        Lines {
            source: Decoded::new(source),
            limit,
            lines_read: 0,
            after_carriage_return: false,
            mid_line: false,
            ended: false,
        }
    }

    /// The next line's bytes, cut a little past the limit.
    fn next_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        let most = self.limit.saturating_add(BYTE_ORDER_MARK.len() + 1);
        let mut line = Vec::new();
        while !self.ended {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            self.ended = buffer.is_empty();
            if std::mem::take(&mut self.after_carriage_return) && buffer.first() == Some(&b'\n') {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            if !self.mid_line {
                line.extend_from_slice(&buffer[..length.min(most - line.len())]);
            }
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if self.mid_line {
                self.mid_line = end.is_none();
            } else if end.is_some() || line.len() == most {
                self.mid_line = end.is_none();
                return Ok(Some(line));
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }

    fn judge(&self, mut bytes: Vec<u8>) -> Result<Line, LineError> {
        // Files that were joined together have a mark on later lines too.
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        let (number, limit) = (self.lines_read, self.limit);
        if bytes.len() > limit {
            return Err(LineError::TooLong { number, start: lossy_start(&bytes), limit });
        }
        // A NUL of the source's own is no text either: it means binary, or UTF-16 with no mark.
        if bytes.contains(&NOT_TEXT) {
            return Err(LineError::NotText { number, start: lossy_start(&bytes) });
        }
        Ok(Line { number, text: String::from_utf8(bytes).map_err(io::Error::other)? })
    }
}

fn lossy_start(bytes: &[u8]) -> String {
    let bytes = bytes.trim_ascii_start();
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_START)]);
    start.replace(char::from(NOT_TEXT), "\u{fffd}")
}

impl Iterator for Lines<'_> {
    type Item = Result<Line, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.next_bytes() {
            Ok(bytes) => {
                let bytes = bytes?;
                self.lines_read += 1;
                Some(self.judge(bytes))
            }
            Err(error) => {
                self.ended = true;
                Some(Err(error.into()))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte at a time, and fails where a pipe would wait.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            assert!(!self.0.is_empty(), "read past the line's end");
            self.0.read(&mut buffer[..1])
        }
    }

    fn encodings(text: &str) -> [Vec<u8>; 4] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    }

    #[test]
    fn every_encoding_and_line_ending_reads_the_same() {
        for ending in ["\n", "\r\n", "\r"] {
            for last in ["", ending] {
                for bytes in encodings(&format!("é 𝄞{ending}{ending}go{last}")) {
                    let lines = Lines::new(&bytes[..], 7).map(Result::unwrap);
                    let lines: Vec<_> = lines.map(|l| format!("{}:{}", l.number, l.text)).collect();
                    assert_eq!(lines, ["1:é 𝄞", "2:", "3:go"]);
                }
            }
        }
    }

    #[test]
    fn a_line_needs_no_byte_after_its_end() {
        for text in ["\n", "d\n", "d\r"] {
            for bytes in encodings(text) {
                let line = Lines::new(Trickle(&bytes), 9).next().unwrap().unwrap();
                assert_eq!(line.text, text.trim());
            }
        }
    }

    #[test]
    fn a_long_line_is_refused_before_its_end() {
        let line = Lines::new(Trickle(&[b'x'; 20]), 9).next().unwrap();
        assert!(matches!(line, Err(LineError::TooLong { number: 1, .. })));
    }

    #[test]
    fn a_replacement_character_is_text_and_a_cut_character_is_not() {
        let bytes = "\u{fffd}\né".as_bytes();
        let lines: Vec<_> = Lines::new(&bytes[..bytes.len() - 1], 9).collect();
        assert_eq!(lines[0].as_ref().unwrap().text, "\u{fffd}");
        assert!(matches!(lines[1..], [Err(LineError::NotText { number: 2, .. })]));
    }

    #[test]
    fn reading_goes_on_after_a_bad_line() {
        let bytes = [&[b'x'; 20_000][..], b"\n go \xff\ng\0o\0\nfine"].concat();
        let lines: Vec<_> = Lines::new(&bytes[..], 100).collect();
        assert!(matches!(lines[0], Err(LineError::TooLong { number: 1, .. })));
        assert!(
            matches!(&lines[1], Err(LineError::NotText { start, .. }) if start == "go \u{fffd}")
        );
        assert!(matches!(lines[2], Err(LineError::NotText { number: 3, .. })));
        assert_eq!(lines[3].as_ref().unwrap().text, "fine");
    }
}
