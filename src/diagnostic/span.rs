//! Byte ranges of input text.

/// A byte range in the source map, in which every file has its own range of offsets.
///
/// The default is the span of something that no file contains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) const NONE: Self = Self { start: 0, end: 0 };
}
