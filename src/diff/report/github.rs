//! The report as GitHub Actions annotations.

use foldhash::HashSet;

use super::outline::{ChangeCategory, Outline};
use crate::diagnostic::{Location, Span, format_github_annotation};
use crate::loader::Loader;
use crate::source::git::split_revision;

/// Annotates each use or, without any, the line of the new side. GitHub shows only the first few of each level.
pub(in crate::diff) fn render_github(outline: &Outline<'_>, loader: &Loader) -> String {
    let sections = outline.sections.iter().filter(|section| section.category != ChangeCategory::Wording);
    let groups = sections.flat_map(|section| section.groups.iter().map(|group| (section.category, group)));
    let items: Vec<_> =
        groups.flat_map(|(category, group)| group.iter_items().map(move |item| (category, item))).collect();
    let locations = loader.sources.locate_spans(&items.iter().map(|(_, item)| item.change.span).collect::<Vec<_>>());
    let paths_on_disk: HashSet<String> = loader.inputs.iter().map(|path| path.display().to_string()).collect();

    let mut report = String::new();
    for ((category, item), location) in items.iter().zip(locations) {
        let command = match category {
            _ if item.change.allowed => "notice",
            ChangeCategory::Possible => "warning",
            _ if category.is_breaking() => "error",
            _ => "notice",
        };
        let (title, text) = (item.change.change.get_id(), format!("{}: {item}", item.change.get_title()));
        for code_use in &item.uses {
            let location = Location {
                file: code_use.file.clone(),
                line: code_use.line,
                column: code_use.column,
                ..location.clone()
            };
            let certainty = if *category == ChangeCategory::Possible { "This may be a use. " } else { "" };
            let advice =
                code_use.replacement.as_ref().map_or_default(|replacement| format!("\nUse {replacement} instead."));
            report += &format_github_annotation(command, Some(&location), title, &format!("{certainty}{text}{advice}"));
        }
        if item.uses.is_empty() {
            // A file at a revision is annotated under its path, and the bundled grammar has none.
            let file =
                if paths_on_disk.contains(&location.file) { &location.file } else { split_revision(&location.file).1 }
                    .to_owned();
            let has_location = !file.is_empty() && item.change.span != Span::NONE && !outline.has_uses();
            let advice = item.get_fix().map_or_default(|fix| format!("\nTo keep the name: {fix}"));
            report += &format_github_annotation(
                command,
                has_location.then_some(&Location { file, ..location }),
                title,
                &(text + &advice),
            );
        }
    }
    report
}
