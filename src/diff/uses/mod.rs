//! Finds where a project's source files use what changed.
//!
//! The search is lexical. A first pass collects what each file declares for other files, and a second pass
//! matches each identifier against the backends' spellings.

mod declarations;
mod macros;
mod matcher;
mod patterns;
mod tokens;

use std::path::{Path, PathBuf};

use declarations::Declarations;
use foldhash::{HashMap, HashSet};
use macros::MacroTable;
use matcher::Matcher;
use patterns::PatternIndex;
use serde::Serialize;

use super::change::Change;
use super::patch::is_binary;
use super::sides::Sides;
use crate::backend::{Backend, Feature, Options, Target, Targets};
use crate::diagnostic::LineCursor;
use crate::error::{Error, Result};
use crate::model::KnownSet;
use crate::parser::{FileClass, Language, Lexer};
use crate::source::SourceFile;
use crate::source::tree::{get_extension, list_source_files};

/// The extensions of the C and C++ files that no other file includes.
const TRANSLATION_UNIT_EXTENSIONS: [&str; 8] = ["c", "c++", "cc", "cpp", "cu", "cxx", "m", "mm"];
/// The languages in which an alias of an enum may be declared in another file.
const EXPORTING_LANGUAGES: [Language; 5] =
    [Language::C, Language::CSharp, Language::D, Language::Kotlin, Language::Rust];

/// A position at which source code refers to what a [`Change`] affects.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Use {
    /// The path, starting with one of [`DiffOptions::source_paths`](crate::DiffOptions::source_paths).
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The identifier at that position, without its qualifiers.
    pub identifier: String,
    /// Whether the identifier is known to refer to it.
    pub certainty: Certainty,
    /// The identifier to write instead, after a rename.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replacement: Option<String>,
    /// The text of the line before and after the identifier.
    #[serde(skip)]
    pub(super) context: [String; 2],
}

/// How certain a [`Use`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Certainty {
    /// The code has a complete spelling of the name.
    Exact,
    /// The code has a part of the name, which a macro or an import may complete, or a name that may be its own.
    Possible,
}

/// One source file that is neither binary nor generated.
struct SourceCode<'t> {
    text: &'t str,
    extension: &'t str,
    language: Language,
}

/// The language of each file name extension that occurs.
type LanguageTable<'e> = HashMap<&'e str, Language>;

/// Sets `uses` in each of `changes`. Returns the number of source files that were searched.
pub(super) fn find_uses(roots: &[PathBuf], sides: &Sides, options: &Options, changes: &mut [Change]) -> Result<usize> {
    let mut backends = select_backends(options);
    let paths =
        list_source_files(roots, &backends.iter().flat_map(|backend| backend.source_extensions).copied().collect())?;
    let extensions: HashSet<String> = paths.iter().filter_map(|path| get_extension(path)).collect();
    backends.retain(|backend| backend.source_extensions.iter().any(|&extension| extensions.contains(extension)));
    let mut index = PatternIndex::from_changes(changes, sides, &backends, options);

    let languages: LanguageTable<'_> =
        extensions.iter().map(|extension| (extension.as_str(), select_language(extension, &index))).collect();

    let (mut shared_declarations, mut macros) = (HashMap::<_, Declarations>::default(), MacroTable::default());
    let exports_names = |path: &&PathBuf| {
        get_extension(path).is_some_and(|extension| EXPORTING_LANGUAGES.contains(&languages[extension.as_str()]))
    };
    for path in paths.iter().filter(exports_names).filter(|_| !index.patterns.is_empty()) {
        read_source(path, &languages, |code| {
            if code.language == Language::C {
                macros.add_definitions(code.text);
            }
            if !TRANSLATION_UNIT_EXTENSIONS.contains(&code.extension) {
                shared_declarations.entry(code.language).or_default().add_shared_file(code, &index);
            }
        })?;
    }
    let macros = macros.resolve_pastes(&mut index);
    let matcher = Matcher::new(&index, &shared_declarations, &macros);

    changes.iter_mut().for_each(|change| change.uses = Some(Vec::new()));
    let mut file_count = 0;
    for path in &paths {
        read_source(path, &languages, |code| {
            file_count += 1;
            let file = path.strip_prefix(".").unwrap_or(path).to_string_lossy();
            let mut cursor = LineCursor::new(&file, code.text);
            matcher.find_matches(code, |identifier, pattern, certainty| {
                let range = code.text.substr_range(identifier).expect("a token is a slice of the text");
                let location = cursor.locate_range(range.start..range.end);
                changes[pattern.change_index].uses.get_or_insert_default().push(Use {
                    context: [&location.excerpt[..location.marked.start], &location.excerpt[location.marked.end..]]
                        .map(str::to_owned),
                    file: location.file,
                    line: location.line,
                    column: location.column,
                    identifier: identifier.to_owned(),
                    certainty,
                    // A macro's argument is only a part of the name.
                    replacement: pattern
                        .replacement
                        .clone()
                        .filter(|_| pattern.spelling.is_approximate || identifier == pattern.spelling.identifier),
                });
            });
        })?;
    }
    if file_count == 0 {
        return Err(Error::Usage(
            "there is no source file to search: each one is a generated header or a binary file".to_owned(),
        ));
    }
    Ok(file_count)
}

/// Returns every backend unless the caller named targets. The backends of set headers are always included.
fn select_backends(options: &Options) -> Vec<&'static Backend> {
    let selection = options.select_targets();
    let is_searched = |target: &&Target| {
        options.targets == Targets::default()
            || selection.0.contains(target)
            || !target.get_backend().features.contains(Feature::CoreMembers)
    };
    Target::ALL.iter().filter(is_searched).map(|target| target.get_backend()).collect()
}

/// A language without a variant of its own is read as C or, if its backend qualifies names with `.`, as Java.
fn select_language(extension: &str, index: &PatternIndex<'_>) -> Language {
    let mut patterns = index.patterns.iter().filter(|pattern| pattern.applies_to(extension));
    match Language::from_extension(extension) {
        Language::C if patterns.any(|pattern| pattern.spelling.separator == ".") => Language::Java,
        language => language,
    }
}

/// Calls `visit_code` with the file at `path`, unless it is binary, generated, or a hand-written header of upstream's.
fn read_source(path: &Path, languages: &LanguageTable<'_>, visit_code: impl FnOnce(&SourceCode<'_>)) -> Result<()> {
    let file = SourceFile::from_path(path);
    let (text, _) = file.read_text()?;
    let text = Lexer::normalize_line_ends(&text);
    let is_set_header = KnownSet::get_all().iter().any(|known| known.header_file == file.file_name);
    let extension = get_extension(path).unwrap_or_default();
    let language = languages[extension.as_str()];
    if !is_set_header
        && !is_binary(text.as_bytes())
        && FileClass::from_source_code(&text, language) != FileClass::GeneratedOutput
    {
        visit_code(&SourceCode { text: &text, extension: &extension, language });
    }
    Ok(())
}
