//! Loads the base, and checks as much of it as the current findings require.

use foldhash::HashSet;

use crate::backend::Targets;
use crate::diagnostic::{Level, Rule, RuleSet, SpanDiagnostic};
use crate::error::Result;
use crate::lint::inputs::LintInputs;
use crate::lint::{check_model, check_targets, create_loader};
use crate::loader::{Grammar, Loader};
use crate::model::{KnownSet, Model};
use crate::parser::FileClass;
use crate::source::{SourceFile, parse_set_name};

/// The grammars that were checked, and their findings.
pub(in crate::lint) struct CheckedGrammars<'c> {
    pub(in crate::lint) inputs: &'c LintInputs,
    pub(in crate::lint) models: &'c [Model],
    /// `None` if no finding depends on a target.
    pub(in crate::lint) targets: Option<&'c Targets>,
    pub(in crate::lint) loader: &'c mut Loader,
}

/// Returns the models of `base`, and a loader with its findings. It fails only if `base` has no usable core grammar.
pub(super) fn check_base(base: &Grammar, current: &CheckedGrammars<'_>) -> Result<(Vec<Model>, Loader)> {
    let mut loader =
        create_loader(current.loader.diagnostics.get_recorded().iter().map(|finding| finding.rule).collect());
    let mut base = configure_base(base, current.inputs)?;
    if current.targets.is_none() {
        remove_sets_without_findings(&mut base, current.loader);
    }
    let inputs = LintInputs::from_grammars(&[base], &mut loader)?;
    let mut models = Vec::new();
    for input in &inputs.cores {
        let Some(mut model) = loader.load_model(&input.grammar, input.scope)? else {
            loader.diagnostics.retain_diagnostics(prevents_checking);
            return Err(loader.take_error());
        };
        // Without ranges of its own, every value of the base would seem to be correct.
        if model.registry.is_none() {
            model.registry = current.models.iter().find_map(|model| model.registry.clone());
            loader.diagnostics.disable_rule(Rule::RegistryOverlap);
            loader.diagnostics.disable_rule(Rule::MalformedReservation);
        }
        check_model(&model, &input.grammar, &inputs, &mut loader)?;
        if let Some(targets) = current.targets {
            // The subset may name an extension that the base does not have yet, so it is not validated.
            let mut subset_model = model.clone();
            if input.grammar.is_subset() {
                input.grammar.subset.apply_subset(&mut subset_model, &mut loader.diagnostics);
            }
            check_targets(&subset_model, targets, &mut loader.diagnostics)?;
        }
        models.push(model);
    }
    inputs.remove_incidental_findings(&mut loader);
    loader.diagnostics.retain_diagnostics(|finding| !prevents_checking(finding));
    Ok((models, loader))
}

/// Returns true if the file of `finding` could not be checked, so that it may hide new mistakes.
fn prevents_checking(finding: &SpanDiagnostic) -> bool {
    finding.level == Level::Error && matches!(finding.rule, Rule::InvalidJson | Rule::InvalidXml | Rule::NotAGrammar)
}

/// Returns the grammar that `base` represents. An overlay or a set is the earlier form of one of those in `inputs`.
fn configure_base(base: &Grammar, inputs: &LintInputs) -> Result<Grammar> {
    let Some(current) = inputs.cores.first().map(|input| &input.grammar) else { return Ok(base.clone()) };
    let mut base =
        Grammar { subset: current.subset.clone(), allowed_keys: current.allowed_keys.clone(), ..base.clone() };
    let sets: Vec<_> = inputs.set_files.iter().chain(&current.added_sets).collect();
    if base.files.sets.is_some() || sets.is_empty() && current.overlays.is_empty() {
        return Ok(base);
    }
    let file = base.files.main.clone();
    match (Loader::new(RuleSet::empty()).classify_file(&base, &file)?, &sets[..]) {
        (Some(FileClass::Overlay), _) if !current.overlays.is_empty() => {
            base = current.clone();
            let index = base.overlays.iter().position(|overlay| overlay.file_name == file.file_name);
            base.overlays[index.unwrap_or(current.overlays.len() - 1)] = file;
        }
        // An edited copy of a set may have any file name.
        (Some(FileClass::ExtInstSet | FileClass::Overlay), [set]) if set.file_name != file.file_name => {
            base.files.main = SourceFile::from_bytes(set.file_name.clone(), file.read_bytes()?.to_vec());
        }
        _ => {}
    }
    Ok(base)
}

/// Removes each set from `base` for which `loader` has no finding, in its grammar or in its header.
fn remove_sets_without_findings(base: &mut Grammar, loader: &Loader) {
    let files = loader.diagnostics.get_recorded().iter().filter_map(|finding| loader.sources.find_file(finding.span));
    let file_names: HashSet<&str> = files.map(|(file, _)| file.file_name.as_str()).collect();
    if let Some(sets) = &mut base.files.sets {
        sets.retain(|set| {
            let known_set = parse_set_name(&set.file_name).and_then(KnownSet::find_by_name);
            file_names.contains(&*set.file_name)
                || known_set.is_some_and(|known| file_names.contains(known.header_file))
        });
    }
}
