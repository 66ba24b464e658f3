//! The rules about `spir-v.xml`.

use super::list_findings;
use crate::common::{TINY_GRAMMAR, TestDirectory, edit_tiny_grammar};

pub(super) const REGISTRY: &str = r#"<registry>
  <ids type="vendor" start="0" end="0xFFFF">
    <id value="0" vendor="Khronos"/>
    <id value="1" vendor="LunarG"/>
    <unused start="2" end="0xFFFF"/>
  </ids>
  <ids type="opcode" start="0" end="4095" vendor="Khronos"/>
  <ids type="opcode" start="4096" end="4999" vendor="Intel"/>
  <ids type="opcode" start="5000" end="5063" vendor="Nvidia"/>
  <ids type="opcode" start="5064" end="65535"/>
  <ids type="enumerant" start="0" end="5063" vendor="Khronos"/>
  <ids type="MemoryOperand" start="0" end="15" vendor="Khronos"/>
  <ids type="MemoryOperand" start="16" end="16" vendor="Acme, Inc."/>
</registry>
"#;

pub(super) fn create_checkout(grammar: &str, registry: &str) -> TestDirectory {
    let directory = TestDirectory::new();
    directory
        .write_file("include/spirv/unified1/spirv.core.grammar.json", grammar)
        .write_file("include/spirv/spir-v.xml", registry);
    directory
}

#[test]
fn mistakes_in_the_registry_are_located() {
    assert_eq!(list_findings(&create_checkout(TINY_GRAMMAR, REGISTRY), ". --pedantic"), [""; 0]);
    for (old, new, expected) in [
        (r#"start="5064""#, r#"start="5000""#, "registry-overlap spir-v.xml:10"),
        (r#"start="5000""#, r#"start="4999""#, "registry-overlap spir-v.xml:9"),
        (r#"value="1""#, r#"value="0x0""#, "registry-overlap spir-v.xml:4"),
        (r#"start="2""#, r#"start="1""#, "registry-overlap spir-v.xml:5"),
        (r#"end="4999""#, r#"end="49 99""#, "invalid-xml spir-v.xml:8"),
        (r#""Intel"/>"#, r#""Intel/>"#, "invalid-xml spir-v.xml:9"),
        ("</registry>", "", "invalid-xml spir-v.xml:13"),
        ("<registry>", "\n<!DOCTYPE registry><registry>", "invalid-xml spir-v.xml:2"),
    ] {
        let directory = create_checkout(TINY_GRAMMAR, &REGISTRY.replace(old, new));
        assert_eq!(list_findings(&directory, "."), [expected], "{new}");
        directory.run_bindgen("lint .").assert_exit_code(1);
        directory.run_bindgen("generate . -o out").assert_exit_code(0);
    }
}

#[test]
fn elements_that_tools_would_misread_are_reported() {
    for (old, new, line) in [
        (r#"type="opcode" start="5000""#, r#"type="opcodes" start="5000""#, 9),
        (r#"type="opcode" start="5000""#, r#"start="5000""#, 9),
        (r#"ids type="opcode" start="5000""#, r#"id type="opcode" start="5000""#, 9),
        (r#"vendor="Nvidia""#, r#"vender="Nvidia""#, 9),
        (r#"end="65535""#, r#"end="65536""#, 10),
        (r#"type="MemoryOperand" start="16""#, r#"type="MemoryAccess" start="16""#, 13),
        (r#"end="16""#, r#"end="32""#, 13),
        (r#"id value="1""#, r#"ids value="1""#, 4),
        (r#"value="1""#, r#"value="65536""#, 4),
        (r#"vendor="LunarG""#, "", 4),
    ] {
        let directory = create_checkout(TINY_GRAMMAR, &REGISTRY.replace(old, new));
        assert_eq!(list_findings(&directory, "."), [format!("malformed-reservation spir-v.xml:{line}")], "{new}");
    }
}

#[test]
fn values_are_checked_against_the_ranges_of_their_enumeration() {
    let set_opcode = |name: &str, opcode: u32| {
        edit_tiny_grammar(r#""OpPeekKHR", "opcode": 5000"#, &format!(r#""{name}", "opcode": {opcode}"#))
    };
    let add_enumerant = |after: &str, name: &str, value: u32| {
        let enumerant = format!(
            r#"{{ "enumerant": "{name}", "value": {value}, "version": "None", "extensions": ["SPV_ACME_a"] }}"#
        );
        edit_tiny_grammar(after, &format!("{after}, {enumerant}"))
    };
    let (last_bit, last_shape) = (r#""LiteralInteger" }] }"#, r#""lastVersion": "1.3" }"#);
    for (grammar, expected) in [
        (set_opcode("OpPeekINTEL", 4999), None),
        (set_opcode("OpPeekALTERA", 4096), None),
        (set_opcode("OpPeekEXT", 4096), None),
        // Its alias is `OpPeekNV`.
        (set_opcode("OpPeekINTEL", 5000), None),
        (set_opcode("OpPeekAMD", 4999), Some("vendor-range-mismatch")),
        (set_opcode("OpPeekINTEL", 4095), Some("vendor-range-mismatch")),
        (set_opcode("OpPeekKHR", 5064), Some("unreserved-value")),
        (add_enumerant(last_bit, "FarACME", 1 << 16), None),
        (add_enumerant(last_bit, "FarINTEL", 1 << 16), Some("vendor-range-mismatch")),
        (add_enumerant(last_bit, "FarACME", 1 << 17), Some("unreserved-value")),
        (add_enumerant(last_shape, "OvalACME", 8), Some("vendor-range-mismatch")),
        (add_enumerant(last_shape, "OvalACME", 5064), Some("unreserved-value")),
        (
            edit_tiny_grammar(r#""2x2", "value": 0, "version": "1.0""#, r#""2x2NV", "value": 0, "version": "None""#),
            None,
        ),
        (add_enumerant(last_bit, "FarACME", 1 << 17).replace("MemoryAccess", "Flags"), None),
    ] {
        let findings = list_findings(&create_checkout(&grammar, REGISTRY), ". --pedantic");
        let rules: Vec<&str> = findings.iter().filter_map(|finding| finding.split(' ').next()).collect();
        assert_eq!(rules, expected.as_slice(), "{grammar}");
    }
}

#[test]
fn unknown_suffix_may_use_the_range_of_a_vendor_that_has_no_other_suffix() {
    let ranges = r#"<ids type="opcode" start="5064" end="5099" vendor="Samsung"/>
        <ids type="opcode" start="5100" end="5199" vendor="N/A"/>"#;
    let registry = REGISTRY.replace(r#"<ids type="opcode" start="5064" end="65535"/>"#, ranges);
    for (suffix, opcode, expected_count) in
        [("SEC", 5064, 0), ("SEC", 5063, 1), ("SEC", 5100, 1), ("ACME", 5064, 1), ("AMD", 5064, 1)]
    {
        let overlay = format!(
            r#"{{ "instructions": [{{ "opname": "OpSpin{suffix}", "opcode": {opcode}, "class": "Memory",
                "version": "None", "extensions": ["SPV_{suffix}_spin"] }}] }}"#
        );
        let directory = create_checkout(TINY_GRAMMAR, &registry);
        let findings = list_findings(directory.write_file("o.json", overlay), ". --pedantic --overlay o.json");
        assert_eq!(findings, vec!["vendor-range-mismatch o.json:1"; expected_count], "{suffix} {opcode}");
    }
}
