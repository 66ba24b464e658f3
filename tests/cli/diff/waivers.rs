//! `--allow`.

use super::{create_diff_inputs, get_changes};
use crate::common::{TINY_GRAMMAR, assert_contains_all, edit_tiny_grammar};

#[test]
fn waiver_matches_by_change_and_name() {
    let directory = create_diff_inputs(&edit_tiny_grammar("Round", "Rounded"));
    for (waivers, exit_code) in [
        ("renamed", 0),
        ("renamed:Round", 0),
        ("renamed:Rounded", 0),
        ("renamed:Shape.Round", 0),
        ("renamed:Shape", 0),
        ("renumbered,renamed", 0),
        ("renamed:Capability.Round", 1),
        ("renamed:Roun", 1),
        ("removed", 1),
        ("renamed:", 2),
    ] {
        directory
            .run_bindgen(&format!("diff g.json new.json --fail-on source --allow {waivers}"))
            .assert_exit_code(exit_code);
    }
    assert_contains_all(
        &directory.run_bindgen("diff g.json new.json --allow renmaed").assert_exit_code(2).stderr,
        &["`renamed`"],
    );
}

#[test]
fn allowed_change_is_still_reported_and_hides_no_other() {
    let directory =
        create_diff_inputs(&TINY_GRAMMAR.replace("\"Shape\"", "\"Form\"").replace("\"opcode\": 20", "\"opcode\": 21"));
    let arguments = "g.json new.json --allow kind-renamed:Shape";
    let changes = get_changes(&directory, arguments);
    let unwaived: Vec<_> =
        changes.iter().filter(|change| change["severity"] != "compatible" && change["allowed"] != true).collect();
    assert!(matches!(unwaived[..], [change] if change["name"] == "OpTypeBool"), "{unwaived:?}");
    directory.run_bindgen(&format!("diff {arguments} --fail-on source")).assert_exit_code(1);
    for format in ["text", "markdown", "html"] {
        let report = directory.run_successfully(&format!(
            "spirv-bindgen diff {arguments} --allow renumbered --fail-on source --format {format}"
        ));
        assert_contains_all(&report, &["1 binary break (allowed), 1 source break (allowed)"]);
        assert_eq!(report.matches("(allowed)").count(), 4, "{report}");
    }
}
