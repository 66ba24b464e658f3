//! The variables of a template: the fields of the model, and `data`.

use std::fmt;
use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::{Enumerator, Object, Serde};

use crate::backend::ModelExport;
use crate::model::Model;

const DATA_NAME: &str = "data";

/// Converting the model's members to values takes longer than parsing them, so each list is converted on first use.
pub(super) struct TemplateContext {
    pub(super) model: Model,
    data: Option<Value>,
    /// Every field of the model, with `instructions`, `kinds` and `sets` empty.
    fields: Value,
    instructions: OnceLock<Value>,
    kinds: OnceLock<Value>,
    sets: OnceLock<Value>,
}

impl TemplateContext {
    pub(super) fn new(model: Model, data: Option<Value>) -> Self {
        let fields = Serde(ModelExport::from_model_without_members(&model)).into();
        Self { model, data, fields, instructions: OnceLock::new(), kinds: OnceLock::new(), sets: OnceLock::new() }
    }
}

impl Object for TemplateContext {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let model = &self.model;
        match key.as_str()? {
            DATA_NAME => self.data.clone(),
            "instructions" => {
                Some(self.instructions.get_or_init(|| Serde(ModelExport::export_instructions(model)).into()).clone())
            }
            "kinds" => Some(self.kinds.get_or_init(|| Serde(ModelExport::export_kinds(model)).into()).clone()),
            "sets" => Some(self.sets.get_or_init(|| Serde(ModelExport::export_sets(model)).into()).clone()),
            _ => self.fields.as_object()?.get_value(key),
        }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let field_names = self.fields.try_iter().into_iter().flatten();
        Enumerator::Values(field_names.chain(self.data.as_ref().map(|_| DATA_NAME.into())).collect())
    }
}

impl fmt::Debug for TemplateContext {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("TemplateContext").finish_non_exhaustive()
    }
}
