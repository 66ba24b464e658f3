//! Checks grammars against every rule.

mod checker;
mod inputs;
mod rules;
mod set_headers;
mod since;

use std::borrow::Cow;
use std::str::FromStr;

use inputs::LintInputs;
use since::CheckedGrammars;

use crate::backend::{self, Context, Options, Target, Targets};
use crate::diagnostic::{DiagnosticCollector, Diagnostics, Enforcement, Rule, RuleSet};
use crate::error::{Error, Result};
use crate::loader::{Grammar, Loader};
use crate::model::Model;

/// Findings are filtered before they are listed, so more are recorded than a report lists. The rest are only counted.
const MAX_RECORDED_PER_RULE: usize = 100_000;

/// What [`lint`] checks. The default is every rule that is not advisory, for upstream's targets.
#[derive(Clone, Debug, Default)]
pub struct LintOptions {
    /// Names and values are checked as these targets write them. Set headers are always checked.
    pub targets: Targets,
    /// These rules are not reported, except where [`generate`](crate::generate) would reject the input.
    pub allowed_rules: Vec<Rule>,
    /// Also run the [advisory](Enforcement::Advisory) rules.
    pub pedantic: bool,
    /// Run every rule, and report only the findings that this earlier grammar does not have.
    ///
    /// It is read with the subset and the allowed keys of the first grammar that is checked.
    pub since: Option<Grammar>,
}

/// Finds everything that [`generate`](crate::generate) would reject, and the mistakes that it would accept.
///
/// The file of an extended set is checked against the core grammar that is given from the same directory, or else the
/// first one given, or else the bundled one. A generated `spirv.json` is skipped.
///
/// Findings are the result: an error means that a file could not be checked at all.
pub fn lint(grammars: &[Grammar], options: &LintOptions) -> Result<Diagnostics> {
    let enforcement =
        if options.pedantic || options.since.is_some() { Enforcement::Advisory } else { Enforcement::Lint };
    let mut loader =
        create_loader(enforcement.collect_rules() - options.allowed_rules.iter().copied().collect::<RuleSet>());
    let inputs = LintInputs::from_grammars(grammars, &mut loader)?;

    let (mut models, mut has_target_findings) = (Vec::new(), false);
    for input in &inputs.cores {
        let Some(model) = loader.load_model(&input.grammar, input.scope)? else { continue };
        let finding_count = loader.diagnostics.get_recorded().len();
        let mut subset_model = Cow::Borrowed(&model);
        if input.grammar.is_subset() {
            loader.apply_subset(&input.grammar.subset, &mut [subset_model.to_mut()])?;
        }
        check_targets(&subset_model, &options.targets, &mut loader.diagnostics)?;
        has_target_findings |= loader.diagnostics.get_recorded().len() > finding_count;
        check_model(&model, &input.grammar, &inputs, &mut loader)?;
        models.push(model);
    }
    inputs.remove_incidental_findings(&mut loader);
    if let Some(base) = &options.since {
        let targets = has_target_findings.then_some(&options.targets);
        since::remove_known_findings(
            base,
            CheckedGrammars { inputs: &inputs, models: &models, targets, loader: &mut loader },
        )?;
    }
    Ok(loader.take_diagnostics())
}

fn create_loader(enabled_rules: RuleSet) -> Loader {
    let mut loader = Loader::new(enabled_rules);
    loader.diagnostics.set_max_recorded_per_rule(MAX_RECORDED_PER_RULE);
    loader
}

/// Runs the enabled rules that depend on no target. `model` is that of `grammar`, without its subset.
fn check_model(model: &Model, grammar: &Grammar, inputs: &LintInputs, loader: &mut Loader) -> Result<()> {
    inputs.report_probable_overlays(model, &mut loader.diagnostics);
    checker::run_checks(model, &mut loader.diagnostics);
    set_headers::check_set_headers(model, &grammar.files, loader)
}

/// Reports the names and values of `model` that `targets`, or the header of a set, cannot express.
fn check_targets(model: &Model, targets: &Targets, diagnostics: &mut DiagnosticCollector) -> Result<()> {
    let options = Options::default();
    let mut selection = targets.select_targets(options.as_of);
    if !selection.0.contains(&Target::ExtInst) {
        selection.0.push(Target::ExtInst);
    }
    selection.build_files(&Context::new(model, &options), diagnostics)?;
    backend::validate_unnamed_sets(model, diagnostics)
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self> {
        let rules = || Self::ALL.iter().copied();
        rules().find(|rule| rule.id() == id).ok_or_else(|| Error::from_unknown_name("rule", id, rules().map(Self::id)))
    }
}
