//! Looks up a name or number in a grammar.

mod affixes;
mod description;
mod registry;
mod search;

use askama::Template;
use description::{Describer, SymbolDescription};
use search::Query;

use crate::diagnostic::RuleSet;
use crate::error::{Error, Result};
use crate::loader::{Grammar, Loader, ModelScope};
use crate::text::quote_text;

#[derive(Template)]
#[template(path = "show.txt")]
struct Report {
    descriptions: Vec<SymbolDescription>,
}

/// Describes every instruction, enumerant, operand kind, extended set, extension and vendor that `query` matches.
///
/// `query` is a number, a name in any letter case, `Kind.Name`, or an identifier of generated code such as
/// `SpvCapabilityShader`. For an unused value, the result names the vendor that has reserved it. If nothing matches,
/// the error suggests the most similar names.
pub fn show(grammar: &Grammar, query: &str) -> Result<String> {
    let text = query.trim();
    let query = Query::new(text);
    let mut loader = Loader::new(RuleSet::empty());
    let mut model = loader.load_model(grammar, ModelScope::Everything)?.ok_or_else(|| loader.take_error())?;

    // A value that the subset drops is still in use, so these precede it.
    let mut registry_descriptions = registry::describe_unused_values(&model, &query);
    registry_descriptions.extend(registry::describe_vendor(&model, text));
    let is_in_whole_grammar = grammar.is_subset() && !query.find_matches(&model).is_empty();
    loader.apply_subset(&grammar.subset, &mut [&mut model])?;
    loader.finish_validation()?;

    let describer = Describer::new(&model);
    let matches = query.find_matches(&model).into_iter();
    let descriptions: Vec<_> =
        matches.map(|found| describer.describe_match(found)).chain(registry_descriptions).collect();
    if descriptions.is_empty() {
        let hint = if is_in_whole_grammar {
            "the whole grammar has it: look it up there to see what it requires".to_owned()
        } else {
            query.suggest_correction(&model)
        };
        return Err(Error::Usage(format!("{} has no {}; {hint}", grammar.describe_scope(), quote_text(text))));
    }
    Ok(Report { descriptions }.to_string())
}
