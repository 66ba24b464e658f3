//! Compares two grammars: what a change means, what it does to the headers, and which source code it affects.

mod change;
mod compare;
mod members;
mod new_kinds;
mod patch;
mod registry;
mod report;
mod sides;
mod uses;
mod waiver;

use std::path::PathBuf;

pub use change::{Change, ChangeKind, Severity};
use report::Outline;
use sides::{Sides, Subject};
pub use uses::{Certainty, Use};
pub use waiver::Waiver;

use crate::backend::Options;
use crate::diagnostic::Diagnostics;
use crate::error::{Error, Result};
use crate::loader::{Grammar, Loader};

/// The form of a report. The default is plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportFormat {
    /// For a terminal.
    Text {
        /// Add ANSI styles.
        colour: bool,
        /// List the changes and uses that are otherwise only counted.
        verbose: bool,
    },
    /// For a pull request comment, within GitHub's limit on its length.
    Markdown,
    /// Every change, for programs.
    Json,
    /// One self-contained page, with the differences of each file.
    Html,
    /// What `git diff` would print in SPIRV-Headers after the headers were regenerated.
    Patch {
        /// Git's default. `false` is its `--no-indent-heuristic`.
        indent_heuristic: bool,
    },
    /// GitHub Actions workflow commands, which annotate the new grammar or, with source paths, the uses.
    Github,
}

impl Default for ReportFormat {
    fn default() -> Self {
        Self::Text { colour: false, verbose: false }
    }
}

/// The parameters of [`diff`]. Construct it with `..Default::default()`, because later versions may add fields.
#[derive(Clone, Debug, Default)]
pub struct DiffOptions {
    /// The options with which users generate their headers. They decide which changes break source code.
    pub generation: Options,
    /// The form of [`Comparison::report`].
    pub format: ReportFormat,
    /// The files and directories in which to find the [`uses`](Change::uses) of each change.
    pub source_paths: Vec<PathBuf>,
    /// The changes to mark as [`allowed`](Change::allowed).
    pub waivers: Vec<Waiver>,
    /// The core grammar for a side that is an overlay or an extended set. The default is the other side's, if it
    /// has one, and otherwise the bundled one.
    pub base: Option<Grammar>,
}

/// The result of [`diff`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// Every semantic change.
    pub changes: Vec<Change>,
    /// The report in [`DiffOptions::format`].
    pub report: String,
    /// The warnings about both sides. They include the errors of the old side that leave it usable.
    pub warnings: Diagnostics,
}

impl Comparison {
    /// Returns the highest severity of a change that is not allowed and, if source code was searched, has a use.
    pub fn worst(&self) -> Option<Severity> {
        let is_counted = |change: &&Change| !change.allowed && change.uses.as_ref().is_none_or(|uses| !uses.is_empty());
        self.changes.iter().filter(is_counted).map(|change| change.severity).max()
    }
}

/// Compares two grammars. A side may also be the file of an extended set, an overlay, or a core header.
///
/// When one side is a single file, only that file's counterpart on the other side is compared.
pub fn diff(old: &Grammar, new: &Grammar, options: &DiffOptions) -> Result<Comparison> {
    let DiffOptions { generation, format, source_paths, waivers, base } = options;
    let mut loader = Loader::for_generation();
    let patch_targets =
        matches!(format, ReportFormat::Patch { .. } | ReportFormat::Html).then(|| generation.select_targets());
    let sides = Sides::load_grammars([old, new], base.as_ref(), patch_targets.as_ref(), &mut loader)?;
    let (patches, validation) = match (patch_targets, format) {
        (_, ReportFormat::Patch { .. }) if sides.subject == Subject::NamesAndValues => {
            return Err(Error::Usage("a patch needs a grammar on both sides, but one side is a header".to_owned()));
        }
        (Some(targets), _) if sides.subject != Subject::NamesAndValues => {
            let indent_heuristic = *format != ReportFormat::Patch { indent_heuristic: false };
            patch::compute_patches(&sides, &targets, generation, indent_heuristic, &mut loader)?
        }
        _ => (Vec::new(), loader.finish_validation()?),
    };

    let mut changes = compare::list_changes(&sides, generation);
    waiver::apply_waivers(waivers, &mut changes);
    let source_file_count = (!source_paths.is_empty())
        .then(|| uses::find_uses(source_paths, &sides, generation, &mut changes))
        .transpose()?;

    let outline = Outline::from_changes(&changes, source_file_count);
    let report = match *format {
        ReportFormat::Text { colour, verbose } => report::render_text(&outline, colour, verbose),
        ReportFormat::Markdown => report::render_markdown(&outline),
        ReportFormat::Json => report::render_json(&outline, &changes),
        ReportFormat::Html => {
            report::render_html(&outline, &patches, [old, new].map(|side| side.files.main.display_name.as_str()))
        }
        ReportFormat::Patch { .. } => patches.iter().flat_map(|patch| [&*patch.header, &patch.hunks]).collect(),
        ReportFormat::Github => report::render_github(&outline, &loader),
    };
    Ok(Comparison { changes, report, warnings: validation.warnings })
}

/// Returns the best common ancestor of two revisions in the git repository of the current directory.
pub fn merge_base(a: &str, b: &str) -> Result<String> {
    crate::source::git::find_merge_base(a, b)
}
