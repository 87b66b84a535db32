//! Bytes as text, without waiting for more of them than a character needs.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

/// Stands for bytes that are no text. The usual U+FFFD would not do, since a record may hold one.
pub(super) const NOT_TEXT: u8 = 0;

/// A source as UTF-8.
pub(super) struct Decoded<'a> {
    source: BufReader<Box<dyn Read + Send + 'a>>,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    text: Vec<u8>,
    consumed: usize,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(source: impl Read + Send + 'a) -> Decoded<'a> {
        let source = BufReader::new(Box::new(source) as Box<dyn Read + Send>);
        Decoded { source, decoder: Some(UTF_8.new_decoder()), text: Vec::new(), consumed: 0 }
    }

    /// The text that has arrived, which is empty only at the end.
    pub(super) fn fill_buf(&mut self) -> io::Result<&[u8]> {
        const ROOM: usize = 4096;
        // JavaScript passes only UTF-8, and the decoder's tables would be a fifth of the download.
        if cfg!(js_worker) {
            return self.source.fill_buf();
        }
        while let Some(decoder) = self.decoder.as_mut().filter(|_| self.consumed == self.text.len())
        {
            let bytes = self.source.fill_buf()?;
            let is_last = bytes.is_empty();
            self.text.resize(ROOM, 0);
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut self.text, is_last);
            self.source.consume(read);
            self.text.truncate(written);
            self.consumed = 0;
            match result {
                DecoderResult::Malformed(..) => self.text.push(NOT_TEXT),
                DecoderResult::InputEmpty if is_last => self.decoder = None,
                DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
            }
        }
        Ok(&self.text[self.consumed..])
    }

    pub(super) fn consume(&mut self, bytes: usize) {
        if cfg!(js_worker) { self.source.consume(bytes) } else { self.consumed += bytes }
    }
}
