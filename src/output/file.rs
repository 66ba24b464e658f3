//! One output file, rendered on demand.

use std::io::{self, Write};
use std::path::Path;
use std::{fmt, fs};

use askama::Template;

/// Touching fresh memory costs more than rendering, so files are streamed through a buffer of this size.
const CHUNK_BYTES: usize = 32 << 10;

/// A path, and a function that renders the contents.
pub(crate) struct OutputFile<'a> {
    /// Relative to the output directory, with `/` between its components.
    pub(crate) path: String,
    render: Box<Render<'a>>,
    overwrite_guard: Option<OverwriteGuard>,
}

/// Receives the text of an existing file, and returns the reason if it must not be replaced.
type OverwriteGuard = fn(&str) -> Option<&'static str>;

/// Every file is rendered into this one concrete type, so that the optimiser can inline a template's writes.
type Render<'a> = dyn Fn(&mut ChunkWriter<'_>) -> fmt::Result + Send + Sync + 'a;

impl<'a> OutputFile<'a> {
    /// `render` must fail only when its writer does.
    pub(crate) fn new(
        path: impl Into<String>,
        render: impl Fn(&mut dyn fmt::Write) -> fmt::Result + Send + Sync + 'a,
    ) -> Self {
        Self { path: path.into(), render: Box::new(move |writer| render(writer)), overwrite_guard: None }
    }

    pub(crate) fn from_template(path: impl Into<String>, view: impl Template + Send + Sync + 'a) -> Self {
        Self::new(path, move |writer| view.render_into(writer).map_err(|_| fmt::Error))
    }

    pub(crate) fn with_overwrite_guard(self, guard: OverwriteGuard) -> Self {
        Self { overwrite_guard: Some(guard), ..self }
    }

    /// Fails if the guard protects the existing file at `path`.
    pub(super) fn check_overwrite(&self, path: &Path) -> io::Result<()> {
        let Some(guard) = self.overwrite_guard else { return Ok(()) };
        guard(&String::from_utf8_lossy(&fs::read(path)?)).map_or(Ok(()), |reason| Err(io::Error::other(reason)))
    }

    /// Appends the contents to `text`.
    pub(crate) fn append_text(&self, text: &mut String) {
        let mut bytes = std::mem::take(text).into_bytes();
        self.write_contents(&mut bytes).expect("writing to memory cannot fail");
        *text = String::from_utf8(bytes).expect("only strings were written");
    }

    pub(crate) fn render_text(&self) -> String {
        let mut text = String::new();
        self.append_text(&mut text);
        text
    }

    /// Streams the contents to `writer`, and stops at its first error.
    pub(super) fn write_contents(&self, mut writer: impl Write) -> io::Result<()> {
        let mut chunks = ChunkWriter { buffer: [0; CHUNK_BYTES], length: 0, writer: &mut writer, result: Ok(()) };
        let _ = (self.render)(&mut chunks).and_then(|()| chunks.flush_chunk());
        chunks.result.and_then(|()| writer.flush())
    }
}

/// Passes text to an `io::Write` in chunks of exactly `CHUNK_BYTES`, and keeps the error that `fmt::Error` lacks.
///
/// `BufWriter` flushes before its buffer is full, and the page cache takes such unaligned writes a quarter slower.
struct ChunkWriter<'w> {
    buffer: [u8; CHUNK_BYTES],
    length: usize,
    writer: &'w mut dyn Write,
    result: io::Result<()>,
}

impl ChunkWriter<'_> {
    fn flush_chunk(&mut self) -> fmt::Result {
        self.result = self.writer.write_all(&self.buffer[..std::mem::take(&mut self.length)]);
        self.result.as_ref().map_err(|_| fmt::Error).copied()
    }

    #[inline(always)]
    fn write_bytes(&mut self, bytes: &[u8]) -> fmt::Result {
        let Some(destination) = self.buffer.get_mut(self.length..self.length + bytes.len()) else {
            return self.write_across_chunks(bytes);
        };
        self.length += bytes.len();
        destination.copy_from_slice(bytes);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn write_across_chunks(&mut self, bytes: &[u8]) -> fmt::Result {
        let (head, rest) = bytes.split_at(CHUNK_BYTES - self.length);
        self.write_bytes(head)?;
        rest.chunks(CHUNK_BYTES).try_for_each(|chunk| self.flush_chunk().and_then(|()| self.write_bytes(chunk)))
    }
}

impl fmt::Write for ChunkWriter<'_> {
    #[inline(always)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write_bytes(text.as_bytes())
    }

    #[inline(always)]
    fn write_char(&mut self, character: char) -> fmt::Result {
        if character.is_ascii() {
            self.write_bytes(&[character as u8])
        } else {
            self.write_str(character.encode_utf8(&mut [0; 4]))
        }
    }
}
