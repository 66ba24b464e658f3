//! The functions that templates get in addition to Jinja's: look-ups by name, and `fail`.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use minijinja::{Environment, Error, Value};

use super::context::TemplateContext;
use super::error::create_error;
use crate::diagnostic::{find_similar_names, format_suggestions};
use crate::text::quote_text;

/// `scope` is how error messages refer to the model.
pub(super) fn register_functions(
    environment: &mut Environment<'_>,
    context: Arc<TemplateContext>,
    scope: &'static str,
) {
    let indices = std::iter::repeat_with(GrammarIndex::default).take(context.model.sets.len() + 1).collect();
    let resolver = Arc::new(Resolver { context, scope, indices });
    let [for_instructions, for_kinds, for_enumerants] = std::array::repeat(Arc::clone(&resolver));
    environment.add_function("instruction", move |name: &str| for_instructions.find_instruction(name));
    environment.add_function("kind", move |name: &str| for_kinds.find_kind(name).map(|kind| kind.value.clone()));
    environment.add_function("enumerant", move |kind: &str, name: &str| for_enumerants.find_enumerant(kind, name));
    environment.add_function("extended_set", move |name: &str| {
        resolver.find_set_index(name).map(|index| resolver.get_grammar(index))
    });
    environment.add_function("fail", |message: String| Err::<Value, _>(create_error(message)));
}

/// Finds the items of the model by name.
struct Resolver {
    context: Arc<TemplateContext>,
    scope: &'static str,
    /// One for each set, and then one for the core grammar.
    indices: Vec<GrammarIndex>,
}

#[derive(Default)]
struct GrammarIndex {
    instructions: NameIndex,
    kinds: NameIndex,
}

/// The items of a list by name and by alias, indexed on first use.
#[derive(Default)]
struct NameIndex(OnceLock<HashMap<String, IndexedItem>>);

struct IndexedItem {
    value: Value,
    /// Only a kind has these.
    enumerants: NameIndex,
}

impl Resolver {
    fn find_instruction(&self, qualified_name: &str) -> Result<Value, Error> {
        let (index, name) = self.split_set_name(qualified_name)?;
        let items = self.indices[index].instructions.get_items(|| get_field(&self.get_grammar(index), "instructions"));
        items
            .get(name)
            .map(|item| item.value.clone())
            .ok_or_else(|| self.create_lookup_error("instruction", qualified_name, name, items.keys()))
    }

    fn find_kind(&self, qualified_name: &str) -> Result<&IndexedItem, Error> {
        let (index, name) = self.split_set_name(qualified_name)?;
        let items = self.indices[index].kinds.get_items(|| get_field(&self.get_grammar(index), "kinds"));
        items.get(name).ok_or_else(|| self.create_lookup_error("kind", qualified_name, name, items.keys()))
    }

    fn find_enumerant(&self, kind_name: &str, name: &str) -> Result<Value, Error> {
        let kind = self.find_kind(kind_name)?;
        let items = kind.enumerants.get_items(|| get_field(&kind.value, "enumerants"));
        items
            .get(name)
            .map(|item| item.value.clone())
            .ok_or_else(|| self.create_lookup_error(kind_name, name, name, items.keys()))
    }

    /// Splits `SET.NAME` or `NAME` into an index of `indices` and the name.
    fn split_set_name<'n>(&self, qualified_name: &'n str) -> Result<(usize, &'n str), Error> {
        match qualified_name.rsplit_once('.') {
            Some((set_name, name)) => Ok((self.find_set_index(set_name)?, name)),
            None => Ok((self.context.model.sets.len(), qualified_name)),
        }
    }

    fn find_set_index(&self, name: &str) -> Result<usize, Error> {
        let model = &self.context.model;
        // The version after an import name such as `NonSemantic.ClspvReflection.` is optional.
        let set = model.find_set(name).or_else(|| model.find_set(&format!("{name}.")));
        set.and_then(|set| model.sets.element_offset(set))
            .ok_or_else(|| self.create_lookup_error("extended set", name, name, model.sets.iter().map(|set| &set.name)))
    }

    /// Returns the template's value of the set at `index`, or of the whole model.
    fn get_grammar(&self, index: usize) -> Value {
        let root = Value::from_dyn_object(Arc::clone(&self.context));
        if index == self.context.model.sets.len() {
            root
        } else {
            get_field(&root, "sets").get_item_by_index(index).unwrap_or_default()
        }
    }

    fn create_lookup_error<'c>(
        &self,
        noun: &str,
        qualified_name: &str,
        name: &str,
        candidates: impl Iterator<Item = &'c (impl AsRef<str> + 'c)>,
    ) -> Error {
        let suggestions = format_suggestions(&find_similar_names(name, candidates.map(AsRef::as_ref)));
        create_error(format!(
            "{} has no {noun} {}{}",
            self.scope,
            quote_text(qualified_name),
            suggestions.map_or_default(|text| format!("; {text}"))
        ))
    }
}

impl NameIndex {
    fn get_items(&self, get_list: impl FnOnce() -> Value) -> &HashMap<String, IndexedItem> {
        self.0.get_or_init(|| {
            let iter_items = |list: Value| list.try_iter().into_iter().flatten();
            let mut items = HashMap::default();
            for value in iter_items(get_list()) {
                for name in iter_items(get_field(&value, "aliases")).chain([get_field(&value, "name")]) {
                    items.insert(name.to_string(), IndexedItem { value: value.clone(), enumerants: Self::default() });
                }
            }
            items
        })
    }
}

fn get_field(object: &Value, name: &str) -> Value {
    object.get_attr(name).unwrap_or_default()
}
