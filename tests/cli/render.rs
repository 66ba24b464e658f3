//! `render`: user-supplied templates.

use crate::common::{CommandOutput, TINY_GRAMMAR, TestDirectory, assert_contains_all};

fn render_template(template: &str) -> CommandOutput {
    let directory = TestDirectory::with_tiny_grammar();
    directory
        .write_file("t.j2", template)
        .write_file("d.json", "\u{feff}{ \"z\": \"OpPeekNV\", \"a\": \"OpLaod\", \"text\": \"\\\"é??/\\n\" }");
    directory.write_file("part.j2", "\n{{ nothing }}").run_bindgen("render t.j2 --grammar g.json --data d.json")
}

#[test]
fn template_can_access_the_model_data_and_functions() {
    for (template, expected) in [
        ("{{ instructions | map(attribute='opcode') | join(' ') }}\r\n", "0 20 61 400 5000\n"),
        (
            "{{ instructions | selectattr('has_result') | rejectattr('opcode', 'lt', 30) | map(attribute='name') | join }}",
            "OpLoad",
        ),
        ("{% for key, text in data.items() if text.startswith('OpP') %}{{ key }}{% endfor %}", "z"),
        ("{% for key in data %}{{ key }} {% endfor %}", "z a text "),
        (
            "{{ instruction(data.z).name }} {{ enumerant('Capability', 'PeekNV').value }} {{ kind('Shape').category }}",
            "OpPeekKHR 5001 ValueEnum",
        ),
        ("{{ 255 | hex }} {{ 255 | hex(4) }} {{ 'OpLoad' | strip_prefix('Op') }}", "0xff 0x00ff Load"),
        (
            "{% set n = 'OpCopyLogical' %}{{ n | snake_case }} {{ n | shouty_snake_case }} {{ n | kebab_case }} {{ n | camel_case }} {{ 'a_b' | pascal_case }}",
            "op_copy_logical OP_COPY_LOGICAL op-copy-logical opCopyLogical AB",
        ),
        (
            "{{ {'a': ['<']} | tojson }} {{ '<' | e }} {{ '%d' | format(1) }} {{ absent | default(2) }}",
            r#"{"a": ["\u003c"]} &lt; 1 2"#,
        ),
        ("{{ data.text | c_string }}", r#""\"\303\251\?\?/\012""#),
    ] {
        assert_eq!(render_template(template).assert_exit_code(0).stdout, expected);
    }
}

#[test]
fn template_error_has_a_line_number() {
    for (template, expected_messages) in [
        ("\n{{ instruction(data.a).opcode }}", ["t.j2:2:", "did you mean `OpLoad`"]),
        ("\n{{ enumerant('Shape', 'Rond') }}", ["t.j2:2:", "did you mean `Round`"]),
        ("\n\n{{ instructions[0].opcdoe }}", ["t.j2:3:", "undefined"]),
        ("{{ instructions | selectattr('has_reslt') | list }}", ["t.j2:1:", "undefined"]),
        ("{{ [1, data.typo] | join }}", ["t.j2:1:", "undefined"]),
        ("{{ '{}'.format(data.typo) }}", ["t.j2:1:", "undefined"]),
        ("{{ '%s' | format(data.typo) }}", ["t.j2:1:", "undefined"]),
        ("{{ {'a': [data.typo]} | tojson }}", ["t.j2:1:", "undefined"]),
        ("{{ absent | indent }}", ["t.j2:1:", "undefined"]),
        ("{% if absent %}{% endif %}", ["t.j2:1:", "undefined"]),
        ("{{ fail('on purpose') }}", ["t.j2:1:", "on purpose"]),
        ("{{ data.text | identifier }}", ["t.j2:1:", "not an identifier"]),
        ("\n{% for %}", ["t.j2:2:", "syntax error"]),
        ("{% include 'part.j2' %}", ["part.j2:2:", "undefined"]),
    ] {
        let run = render_template(template).assert_exit_code(2);
        assert_contains_all(&run.stderr, &expected_messages);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn rendered_file_supports_output_check_and_depfile() {
    let directory = TestDirectory::with_tiny_grammar();
    directory
        .write_file("t/page.html.j2", "{% include 'part.html' %}")
        .write_file("t/part.html", "{{ data[0] }}")
        .write_file("d.json", r#"["<b>"]"#);
    let arguments = "render t/page.html.j2 --grammar g.json --data d.json -o gen/page.html";
    directory.run_bindgen(&format!("{arguments} --check")).assert_exit_code(1);
    directory.run_bindgen(&format!("{arguments} --depfile deps")).assert_exit_code(0);
    directory.run_bindgen(&format!("{arguments} --check")).assert_exit_code(0);
    assert_eq!(directory.read_file("gen/page.html"), "&lt;b&gt;");
    assert_contains_all(&directory.read_file("deps"), &["page.html.j2", "part.html", "d.json", "g.json"]);

    assert_contains_all(
        &directory.write_file("d.json", "[1,\n]").run_bindgen(arguments).assert_exit_code(2).stderr,
        &["d.json:1:3", "comma"],
    );
    let duplicate_key = r#"[{ "a": 1, "\u0061": 2 }]"#;
    assert_contains_all(
        &directory.write_file("d.json", duplicate_key).run_bindgen(arguments).assert_exit_code(2).stderr,
        &["d.json:1:13", "first given here"],
    );
    assert_eq!(directory.read_file("gen/page.html"), "&lt;b&gt;");
}

#[test]
fn statement_table_fails_on_an_unclassified_or_removed_opcode() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.copy_from_project("examples/templates/statements.inc.j2", "t.j2");
    let render_table =
        |data: &str| directory.write_file("d.json", data).run_bindgen("render t.j2 --grammar g.json --data d.json");
    assert_contains_all(
        &render_table(r#"{ "statement": { "OpNop": true } }"#).assert_exit_code(2).stderr,
        &["OpTypeBool is not classified"],
    );
    assert_contains_all(
        &render_table(r#"{ "default": true, "statement": { "OpPeek": true } }"#).assert_exit_code(2).stderr,
        &["`OpPeekNV`"],
    );
    assert_contains_all(
        &render_table(r#"{ "default": true, "statement": { "OpNop": "false" } }"#).assert_exit_code(2).stderr,
        &["true or false"],
    );
    let conflicting_data = r#"{ "default": true, "statement": { "OpPeekNV": true, "OpPeekKHR": false } }"#;
    assert_contains_all(&render_table(conflicting_data).assert_exit_code(2).stderr, &["classified differently"]);
    let rendered =
        render_table(r#"{ "default": true, "statement": { "OpPeekNV": false } }"#).assert_exit_code(0).stdout;
    assert_contains_all(&rendered, &["\nDECORATE_OP(T, OpNop)\n", "\nDECORATE_OP(F, OpPeekKHR)\n"]);
}

#[test]
fn filter_fails_on_an_undefined_attribute() {
    for (filter, expected) in [
        ("sort(attribute='name, opcode') | map(attribute='opcode') | first", "400"),
        ("groupby('opcode') | length", "5"),
        ("unique(attribute='opcode') | list | length", "5"),
        ("join(' ', 'opcode')", "0 20 61 400 5000"),
        ("sum(attribute='opcode')", "5481"),
        ("min(attribute='opcode') | attr('name')", "OpNop"),
        ("max(attribute='opcode') | attr('name')", "OpPeekKHR"),
        ("map(attribute='opcode') | first", "0"),
        ("rejectattr('opcode') | list | length", "1"),
    ] {
        let template = format!("{{{{ instructions | {filter} }}}}");
        assert_eq!(render_template(&template).assert_exit_code(0).stdout, expected);
        assert_contains_all(
            &render_template(&template.replacen("opcode", "opcod", 1)).assert_exit_code(2).stderr,
            &["t.j2:1:", "undefined"],
        );
    }
    let optional_attribute_template =
        "{{ instructions | selectattr('x', 'defined') | list }}{{ kinds | map(attribute='x', default=1) | sum }}";
    assert_eq!(render_template(optional_attribute_template).assert_exit_code(0).stdout, "[]7");
}

#[test]
fn included_templates_can_access_sets() {
    let directory = TestDirectory::new();
    directory.write_file("part.j2", "{{ sets[0].name }}{% macro first() %}{{ sets[0].name }}{% endmacro %}");
    for template in [
        "{{ sets[0].name }}",
        "{%- include 'part.j2' %}",
        "{%+ extends 'part.j2' %}",
        "{%from 'part.j2' import first %}{{ first() }}",
    ] {
        assert_eq!(
            directory.write_file("t.j2", template).run_successfully("spirv-bindgen render t.j2"),
            "arm.motion-engine.100"
        );
    }
}

#[test]
fn undefined_value_is_an_error_at_any_depth() {
    let expressions = "[nope]; (1, nope); {'a': nope}; {nope: 1}; dict(a=nope); namespace(a=nope); [[[[[[[[[[data.typo]]]]]]]]]]; \
        [1 if false]; [1] + [nope]; [nope] | string; [nope] | pprint; [nope] | upper; [nope] | lower; [nope] | title; \
        [nope] | capitalize; [nope] | trim; [nope] | safe; [nope] | e; [nope] | indent; [nope] | replace('a', 'b'); \
        'a' | replace('a', [nope]); [[nope]] | join; [1, 2] | join(nope); '%s' | format([nope]); '{}'.format([[nope]]); \
        '{a}'.format(a=[nope]); ', '.join([[nope]]); [[[[[[[[[[nope]]]]]]]]]] | tojson; nope | pprint; 1 | hex(nope); \
        [[nope]] | map('string') | join; [{'a': 1}, {}] | map(attribute='a') | list; [{'a': 1}, {}] | join(attribute='a'); \
        [1] | batch(2, nope) | list; 'a' | indent(width=nope); 1.5 | round(nope); \
        'a' ~ [nope]; [nope] ~ 'a'; 'a' ~ ([1] + [nope]) ~ 'b'; 1 ~ {'a': [nope]}.a | list if true else 2; 'a' ~ nope";
    for expression in expressions.split("; ") {
        let output = render_template(&format!("\n{{{{ {expression} }}}}"));
        assert_eq!((output.exit_code, &*output.stdout), (2, ""), "{expression}");
        assert_contains_all(&output.stderr, &["t.j2:2:", "undefined value"]);
    }
    for template in ["{% set text %}{{ [nope] }}{% endset %}", "{% macro m(a) %}{{ [a] }}{% endmacro %}{{ m() }}"] {
        assert_contains_all(&render_template(template).assert_exit_code(2).stderr, &["undefined value"]);
    }
}

#[test]
fn undefined_value_that_is_handled_is_no_error() {
    for (expression, expected) in [
        ("['undefined', none]", "['undefined', None]"),
        ("[nope, 1] | select('defined') | list", "[1]"),
        ("[nope] | map('default', 2) | list", "[2]"),
        ("[{'a': 1, 'b': nope}] | join(attribute='a')", "1"),
        ("'a' if false", ""),
        ("'a' ~ [nope, 1] | select('defined') | list ~ ('b' if false)", "a[1]"),
        ("([nope] + [1]) | last", "1"),
        ("'{{a:9999999999}} {:2}'.format(1)", "{a:9999999999}  1"),
        ("('a' if false) | upper", ""),
    ] {
        assert_eq!(render_template(&format!("{{{{ {expression} }}}}")).assert_exit_code(0).stdout, expected);
    }
}

#[test]
fn wrapped_filters_keep_automatic_escaping() {
    let directory = TestDirectory::with_tiny_grammar();
    directory.write_file(
        "t.html",
        "{{ '<a>' | safe | replace('a', '&') }} {{ ['<', '>' | safe] | join }} {{ '<' | upper }}",
    );
    assert_eq!(directory.run_successfully("spirv-bindgen render t.html --grammar g.json"), "<&amp;> &lt;> &lt;");
}

#[test]
fn loop_over_all_pairs_of_instructions_is_within_the_limit() {
    let template = "{% for a in instructions %}{% for b in instructions %}\
        {% if a.opcode + 1 == b.opcode and a.name == 'OpNop' %}{{ b.name }}{% endif %}{% endfor %}{% endfor %}";
    let directory = TestDirectory::new();
    assert_eq!(directory.write_file("t.j2", template).run_successfully("spirv-bindgen render t.j2"), "OpUndef");
}

#[test]
fn runaway_template_stops_at_a_limit() {
    let repeat = |count: u32, statement: &str| {
        format!("{{% set n = namespace(v='x') %}}{{% for i in range({count}) %}}{statement}{{% endfor %}}")
    };
    for (template, expected) in [
        (repeat(99_999, &"x".repeat(1000)), "the output is over the limit of 64 MiB"),
        (repeat(99, "{% set n.v = n.v ~ n.v %}"), "over the limit of 20000000 steps"),
        (repeat(99_999, "{% set text = 'x' * (i + 1000000) %}"), "over the limit of 20000000 steps"),
        ("{{ 'a\nb' | indent(1400000000) }}".to_owned(), "over the limit of 20000000 steps"),
        ("{{ [1] | tojson(indent=65) }}".to_owned(), "the indent 65 is over the limit of 64"),
        ("{{ '{:1400000000}'.format(1) }}".to_owned(), "over the limit of 20000000 steps"),
        (repeat(99_999, "{% set n.v = [n.v] %}") + "{{ n.v }}", "over the limit of 200 levels"),
        (repeat(1, "{% set n.v = n %}{{ '' ~ n }}"), "over the limit of 200 levels"),
        (
            repeat(1, "{% set n.v = [1] %}") + "{% for i in range(99) %}{% set n.v = n.v + n.v %}{% endfor %}",
            "over the limit of 20000000 steps",
        ),
        (repeat(99, "{% set n.v = n.v | chain(n.v) if i else [1] %}"), "over the limit of 20000000 steps"),
        (repeat(1, "{% set n.v = n %}{{ n }}"), "over the limit of 200 levels"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}".to_owned(), "recursion limit"),
        ("{% include 't.j2' %}".to_owned(), "recursion limit"),
        ("{% for i in [1] recursive %}{{ loop([1]) }}{% endfor %}".to_owned(), "recursion limit"),
    ] {
        let output = render_template(&template);
        assert_eq!((output.exit_code, &*output.stdout), (2, ""), "{template:.200}");
        assert_contains_all(&output.stderr, &[expected]);
    }
}

#[test]
fn inputs_do_not_depend_on_the_text_of_the_template() {
    let directory = TestDirectory::new();
    directory.write_file("in/spirv.core.grammar.json", TINY_GRAMMAR);
    for template in ["text", "offsets"] {
        let arguments = "render t.j2 --grammar in -o out.txt --depfile deps";
        directory.write_file("t.j2", template).write_file("in/extinst.a.grammar.json", r#"{ "instructions": [] }"#);
        directory.run_bindgen(arguments).assert_exit_code(0);
        assert_contains_all(&directory.read_file("deps"), &["extinst.a.grammar.json"]);
        directory.write_file("in/extinst.a.grammar.json", "{").run_bindgen(arguments).assert_exit_code(2);
    }
}

#[test]
fn check_and_depfile_need_an_output_file() {
    let directory = TestDirectory::new();
    directory.write_file("t.j2", "text");
    for flags in ["--check", "--depfile deps", "-o - --check", "-o - --depfile deps"] {
        assert_eq!(directory.run_bindgen(&format!("render t.j2 {flags}")).assert_exit_code(2).stdout, "");
    }
    assert_eq!(directory.run_successfully("spirv-bindgen render t.j2 -o -"), "text");
    assert_eq!(Vec::from_iter(directory.read_all_files().into_keys()), ["t.j2"]);
}

#[test]
fn functions_find_the_members_of_a_set_by_name_or_import_name() {
    let directory = TestDirectory::new();
    let render_expression =
        |expression: &str| directory.write_file("t.j2", format!("{{{{ {expression} }}}}")).run_bindgen("render t.j2");
    for (expression, expected) in [
        ("instruction('glsl.std.450.Sin').opcode", "13"),
        ("instruction('OpenCL.std.sin').opcode", "57"),
        ("instruction('NonSemantic.ClspvReflection.Kernel').opcode", "1"),
        ("instruction('NonSemantic.ClspvReflection.5.Kernel').opcode", "1"),
        ("kind('DebugInfo.DebugInfoFlags').category", "BitEnum"),
        ("enumerant('debuginfo.DebugInfoFlags', 'FlagIsLocal').value", "4"),
        ("extended_set('GLSL.std.450').name", "glsl.std.450"),
    ] {
        assert_eq!(render_expression(expression).assert_exit_code(0).stdout, expected);
    }
    for (expression, expected) in [
        ("instruction('glsl.std.450.Sni')", "no instruction `glsl.std.450.Sni`; did you mean `Sin`"),
        ("instruction('glsl.std.451.Sin')", "no extended set `glsl.std.451`; did you mean `glsl.std.450`"),
        ("instruction('Sin')", "no instruction `Sin`"),
    ] {
        assert_contains_all(&render_expression(expression).assert_exit_code(2).stderr, &[expected]);
    }
}

#[test]
fn documented_filter_examples_have_the_documented_results() {
    let page = include_str!("../../docs/templates.md").replace("\\|", "|");
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` | `"));
    let (expressions, results): (Vec<_>, Vec<_>) = rows
        .filter(|(expression, _)| expression.contains(" | "))
        .map(|(expression, result)| (format!("{{{{ {expression} }}}}"), result.split('`').next().unwrap()))
        .unzip();
    assert!(expressions.len() > 15);
    assert_eq!(render_template(&expressions.join("\n")).assert_exit_code(0).stdout, results.join("\n"));
}

#[test]
fn bit_filters_reject_what_they_cannot_represent() {
    for expression in [
        "1 | shift_left(64)",
        "3 | shift_left(63)",
        "256 | bit_not(8)",
        "1 | bit_not(65)",
        "6 | bit_index",
        "0 | bit_index",
        "(-1) | bit_and(1)",
    ] {
        assert_contains_all(
            &render_template(&format!("{{{{ {expression} }}}}")).assert_exit_code(2).stderr,
            &["t.j2:1:"],
        );
    }
    assert_eq!(render_template("{{ 0 | bit_not(64) | hex }} {{ 1 | shift_right(64) }}").stdout, "0xffffffffffffffff 0");
}

#[test]
fn operand_checks_change_no_result() {
    for (template, expected) in [
        ("{{ 'a' 'b' ~ 'c' 'd' ~ -1 ~ 2 ** 3 ~ 7 // 2 ~ 1e+2 }}", "abcd-183100.0"),
        ("{{ 1 + -2 + data.z | length - 3 }} {{ 'é' ~ instructions[1 + 1].name[2:] ~ 1 is odd }}", "4 éLoadTrue"),
        ("{{ 'a' ~ 1 not in ['a' ~ 2] and 'b' ~\n data.z.lower() if 1 + 1 == 2 else 3 }}", "boppeeknv"),
        ("~ + {# a ~ b #}{% raw %}{{ a ~ b + c }}{% endraw %}{{ '~ +' }}{{+ 1 +}}", "~ + {{ a ~ b + c }}~ +1"),
        (
            "{% macro m(a=1 + 1) %}{{ a }}{% endmacro %}{% for i in [0] + [1] recursive %}{{ m() ~ i }}{% endfor %}",
            "2021",
        ),
    ] {
        assert_eq!(render_template(template).assert_exit_code(0).stdout, expected);
    }
}

#[test]
fn error_is_located_in_the_text_without_operand_checks() {
    for (template, column, message) in [
        ("{{ 1 + 1 + 100 }}{{ 'a' ~ data.z ~ fail('stop') }}", 36, "stop"),
        ("{{ 1 + 1 }}{{ 'a' ~ [nope] }}", 1, "undefined value"),
        ("{{ 1 + 1 }}{{ data.z + 1 }}", 15, "unsupported types"),
        ("{{ 1 + 1 }}{{ 'a' ~ }}", 21, "syntax error"),
        ("{{ ~ 'a' }}", 4, "`~`"),
    ] {
        let message_text = render_template(template).assert_exit_code(2).stderr;
        assert_contains_all(&message_text, &[template, &format!("t.j2:1:{column}\n"), message]);
        assert!(!message_text.contains("__check"), "{message_text}");
    }
}
