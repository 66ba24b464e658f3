//! Makes an undefined value an error in the output, in filters and in methods.
//!
//! MiniJinja's strict mode covers only a value that is itself undefined. It writes one inside a list or map as
//! `undefined`, and many of its filters treat one as empty.

use std::sync::LazyLock;

use minijinja::value::{Kwargs, Rest, ValueKind, ValueOrKwargs};
use minijinja::{
    AutoEscape, Environment, Error, ErrorKind, State, UndefinedBehavior, Value, escape_formatter, filters,
};

use super::error::create_error;
use super::limits::{BYTES_PER_STEP, MAX_JSON_INDENT, MAX_STEPS, MAX_VALUE_DEPTH, consume_fuel_for_length};

/// How much of its arguments a filter reads. An undefined value is an error there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReadDepth {
    /// Each argument.
    Arguments,
    /// Also the items of a list or map.
    Items,
    /// Every nested value, because the filter converts them to text.
    Text,
}

pub(super) fn enable_strict_mode(environment: &mut Environment<'_>) {
    use ReadDepth::{Arguments, Items, Text};
    // Each filter, how much it reads, and the index of its positional `attribute` argument.
    let builtin_filters = [
        ("batch", Value::from_function(filters::batch), Arguments, None),
        ("capitalize", Value::from_function(filters::capitalize), Text, None),
        ("chain", Value::from_function(filters::chain), Arguments, None),
        ("e", Value::from_function(filters::escape), Text, None),
        ("escape", Value::from_function(filters::escape), Text, None),
        ("format", Value::from_function(filters::format), Text, None),
        ("groupby", Value::from_function(filters::groupby), Arguments, Some(1)),
        ("indent", import_builtin_filter("indent"), Text, None),
        ("join", Value::from_function(filters::join), Text, Some(2)),
        ("lower", Value::from_function(filters::lower), Text, None),
        ("map", Value::from_function(filters::map), Arguments, None),
        ("max", Value::from_function(filters::max), Items, None),
        ("min", Value::from_function(filters::min), Items, None),
        ("pprint", Value::from_function(filters::pprint), Text, None),
        ("reject", Value::from_function(filters::reject), Arguments, None),
        ("rejectattr", Value::from_function(filters::rejectattr), Arguments, Some(1)),
        ("replace", import_builtin_filter("replace"), Text, None),
        ("round", Value::from_function(filters::round), Arguments, None),
        ("safe", Value::from_function(filters::safe), Text, None),
        ("select", Value::from_function(filters::select), Arguments, None),
        ("selectattr", Value::from_function(filters::selectattr), Arguments, Some(1)),
        ("slice", Value::from_function(filters::slice), Arguments, None),
        ("sort", Value::from_function(filters::sort), Items, None),
        ("split", Value::from_function(filters::split), Text, None),
        ("string", Value::from_function(filters::string), Text, None),
        ("sum", Value::from_function(filters::sum), Text, Some(1)),
        ("title", Value::from_function(filters::title), Text, None),
        ("tojson", Value::from_function(format_json), Text, None),
        ("trim", Value::from_function(filters::trim), Text, None),
        ("unique", Value::from_function(filters::unique), Items, None),
        ("upper", Value::from_function(filters::upper), Text, None),
        ("zip", Value::from_function(filters::zip), Arguments, None),
    ];
    for (name, filter, depth, attribute_index) in builtin_filters {
        add_strict_filter(environment, name, filter, depth, attribute_index);
    }
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_formatter(|output, state, value| {
        check_printed_value(state, value)?;
        escape_formatter(output, state, value)
    });
    environment.set_unknown_method_callback(|state, value, method, arguments| {
        let depth = if value.kind() == ValueKind::String { Text } else { Items };
        arguments.iter().try_for_each(|argument| check_argument(state, argument, depth))?;
        if let ("format", Some(pattern)) = (method, value.as_str()) {
            state.consume_fuel(count_padding_bytes(pattern) / BYTES_PER_STEP as u64)?;
        }
        minijinja_contrib::pycompat::unknown_method_callback(state, value, method, arguments)
    });
}

pub(super) fn add_strict_filter(
    environment: &mut Environment<'_>,
    name: &'static str,
    filter: Value,
    depth: ReadDepth,
    attribute_index: Option<usize>,
) {
    environment.add_filter(name, move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        let arguments = arguments.into_values();
        let attribute_paths = find_attribute_paths(&arguments, attribute_index);
        for (index, argument) in arguments.iter().enumerate() {
            match attribute_paths.as_ref().and_then(Value::as_str).filter(|_| index == 0) {
                Some(paths) => check_attributes(state, argument, paths, depth)?,
                None => check_argument(state, argument, depth)?,
            }
        }
        filter.call(state, &arguments)
    });
}

/// Returns the built-in filter `name`. For these, the function that MiniJinja exports does not limit its result's size.
fn import_builtin_filter(name: &'static str) -> Value {
    static BUILTINS: LazyLock<Environment<'static>> = LazyLock::new(|| {
        let mut environment = Environment::new();
        environment.set_fuel(Some(MAX_STEPS));
        for name in ["plain", "escaped.html"] {
            environment.add_template(name, "").expect("an empty template is valid");
        }
        environment
    });
    Value::from_function(move |state: &mut State, arguments: Rest<ValueOrKwargs>| {
        let template =
            BUILTINS.get_template(if *state.auto_escape() == AutoEscape::None { "plain" } else { "escaped.html" })?;
        template.new_state().apply_filter(name, &arguments.into_values())
    })
}

/// MiniJinja's `tojson`, which has no limit of its own on `indent`.
fn format_json(value: &Value, indent: Option<Value>, keywords: Kwargs) -> Result<Value, Error> {
    match indent.clone().or(keywords.peek("indent")?).and_then(|width| width.as_usize()) {
        Some(width) if width > MAX_JSON_INDENT => {
            Err(create_error(format!("the indent {width} is over the limit of {MAX_JSON_INDENT}")))
        }
        _ => filters::tojson(value, indent, keywords),
    }
}

/// Returns the sum of the widths and precisions in `pattern`. MiniJinja's `str.format` allocates them without a limit.
fn count_padding_bytes(pattern: &str) -> u64 {
    let fields = pattern.split("{{").flat_map(|text| text.split('{').skip(1));
    let specifications = fields.filter_map(|field| Some(field.split('}').next()?.split_once(':')?.1));
    let numbers =
        specifications.flat_map(|specification| specification.split(|character: char| !character.is_ascii_digit()));
    numbers.filter_map(|digits| digits.parse().ok()).fold(0, u64::saturating_add)
}

/// Checks the contents of a list or map that is converted to text. MiniJinja itself checks any other value.
pub(super) fn check_printed_value(state: &State, value: &Value) -> Result<(), Error> {
    if value.as_object().is_some() { check_nested_values(state, value, 0) } else { Ok(()) }
}

fn check_argument(state: &mut State, argument: &Value, depth: ReadDepth) -> Result<(), Error> {
    match depth {
        // `a if b` without `else` is undefined too, but strict mode formats it as empty text.
        _ if argument.is_undefined() => state.format(argument.clone()).map(drop),
        _ if argument.is_kwargs() => {
            argument.try_iter()?.try_for_each(|key| check_argument(state, &argument.get_item(&key)?, depth))
        }
        ReadDepth::Arguments => consume_fuel_for_length(state, argument),
        ReadDepth::Items => visit_items(state, argument, &mut require_defined),
        ReadDepth::Text => check_nested_values(state, argument, 0),
    }
}

fn require_defined(value: &Value) -> Result<(), Error> {
    if value.is_undefined() { Err(ErrorKind::UndefinedError.into()) } else { Ok(()) }
}

/// Fails if `value` contains an undefined value, is cyclic, or would take more steps to convert to text than are left.
fn check_nested_values(state: &State, value: &Value, depth: usize) -> Result<(), Error> {
    if depth > MAX_VALUE_DEPTH {
        return Err(create_error(format!("the value is over the limit of {MAX_VALUE_DEPTH} levels of nesting")));
    }
    require_defined(value)?;
    consume_fuel_for_length(state, value)?;
    visit_items(state, value, &mut |item| check_nested_values(state, item, depth + 1))
}

/// Calls `visit` with each item of a list, or each key and value of a map. Each item is one step.
fn visit_items(state: &State, value: &Value, visit: &mut dyn FnMut(&Value) -> Result<(), Error>) -> Result<(), Error> {
    for item in value.as_object().and_then(|object| object.try_iter()).into_iter().flatten() {
        state.consume_fuel(1)?;
        visit(&item)?;
        if value.kind() == ValueKind::Map {
            visit(&value.get_item(&item)?)?;
        }
    }
    Ok(())
}

/// Returns the `attribute` argument, unless the call expects that items lack the attribute.
fn find_attribute_paths(arguments: &[Value], attribute_index: Option<usize>) -> Option<Value> {
    let keywords = arguments.last().filter(|last| last.is_kwargs());
    let get_keyword = |name| keywords?.get_attr(name).ok().filter(|value| !value.is_undefined());
    let tests_definedness = arguments.iter().skip(2).any(|test| matches!(test.as_str(), Some("defined" | "undefined")));
    let paths = get_keyword("attribute").or_else(|| arguments.get(attribute_index?).cloned());
    paths.filter(|_| !tests_definedness && get_keyword("default").is_none())
}

/// Fails if no item has one of the comma-separated `paths`. If they are converted to text, every item must have them.
fn check_attributes(state: &mut State, items: &Value, paths: &str, depth: ReadDepth) -> Result<(), Error> {
    check_argument(state, items, if depth == ReadDepth::Text { ReadDepth::Items } else { depth })?;
    for path in paths.split(',').map(str::trim) {
        let mut values = items.try_iter()?.map(|item| get_attribute(item, path)).peekable();
        if depth == ReadDepth::Text {
            values.try_for_each(|value| check_nested_values(state, &value, 0))?;
        } else if values.peek().is_some() {
            require_defined(&values.find(|value| !value.is_undefined()).unwrap_or_default())?;
        }
    }
    Ok(())
}

fn get_attribute(item: Value, path: &str) -> Value {
    path.split('.').fold(item, |item, part| {
        part.parse().map_or_else(|_| item.get_attr(part), |index| item.get_item_by_index(index)).unwrap_or_default()
    })
}
