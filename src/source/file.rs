//! One input file, read when it is first needed.

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::error::{Error, MAX_INPUT_BYTES, Result};

type ContentReader = Box<dyn Fn() -> io::Result<Vec<u8>> + Send + Sync + RefUnwindSafe + UnwindSafe>;

/// A file on disk or in memory. It is shared through `Arc`, so that it is read only once.
pub(crate) struct SourceFile {
    /// How messages refer to the file.
    pub(crate) display_name: String,
    pub(crate) file_name: String,
    /// `None` if the file is not on disk.
    pub(crate) path: Option<PathBuf>,
    /// Supplies the contents of a file that is not on disk and not yet in memory.
    reader: Option<ContentReader>,
    /// A failure is cached too, because a pipe cannot be read again.
    bytes: OnceLock<Result<Cow<'static, [u8]>, Arc<io::Error>>>,
}

impl SourceFile {
    pub(crate) fn from_path(path: &Path) -> Arc<Self> {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let display_name = path.display().to_string();
        Arc::new(Self { display_name, file_name, path: Some(path.to_owned()), reader: None, bytes: OnceLock::new() })
    }

    pub(crate) fn from_bytes(display_name: String, bytes: impl Into<Cow<'static, [u8]>>) -> Arc<Self> {
        Arc::new(Self { bytes: Ok(bytes.into()).into(), ..Self::from_reader(display_name, None) })
    }

    /// Creates a file that is not on disk. `reader` is called at most once, when the contents are first needed.
    pub(super) fn from_reader(display_name: String, reader: Option<ContentReader>) -> Self {
        let file_name = display_name.rsplit(['/', '\\', ':']).next().unwrap_or_default().to_owned();
        Self { display_name, file_name, path: None, reader, bytes: OnceLock::new() }
    }

    pub(crate) fn read_bytes(&self) -> Result<&[u8]> {
        let path = self.path.as_deref().unwrap_or(Path::new(&self.display_name));
        let read_contents = || self.reader.as_ref().map_or_else(|| read_limited_file(path), |reader| reader());
        match self.bytes.get_or_init(|| Ok(read_contents()?.into())) {
            Ok(bytes) if bytes.len() as u64 <= MAX_INPUT_BYTES => Ok(bytes),
            Err(error) if error.kind() != io::ErrorKind::FileTooLarge => {
                Err(Error::Read { path: path.to_owned(), source: io::Error::new(error.kind(), Arc::clone(error)) })
            }
            _ => Err(Error::TooLarge(self.display_name.clone())),
        }
    }

    /// Returns the text, decoded by its byte order mark or else as UTF-8, and whether any bytes were malformed.
    pub(crate) fn read_text(&self) -> Result<(Cow<'_, str>, bool)> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(self.read_bytes()?);
        Ok((text, is_malformed))
    }
}

fn read_limited_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_INPUT_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // A pipe has no size, so the limit also bounds the read.
    file.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display_name.fmt(formatter)
    }
}
