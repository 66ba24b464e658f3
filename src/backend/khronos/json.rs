//! `spirv.json`.

use askama::Template;

use super::header::Header;
use crate::backend::common::{EnumStyle, IdentifierValidator, ReservedWords};
use crate::backend::{Backend, Context};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend =
    Backend { spell_symbol: |symbol, _| STYLE.spell_symbol(symbol, &[], "."), build_files, ..Backend::UPSTREAM };

const STYLE: EnumStyle = EnumStyle { has_max: false, splits_masks: false, ..EnumStyle::SCOPED };

#[derive(Template)]
#[template(path = "khronos/spirv.json.txt")]
struct JsonHeader<'m> {
    /// Each line as a JSON string.
    banner: Vec<Vec<String>>,
    header: Header<'m>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let header = Header::new(context, STYLE);
    // The enums are elements of a list, so only their members can collide.
    header.validate_members(validator, &ReservedWords::for_quoted_names(), "");
    let quote_lines =
        |block: Vec<&str>| block.into_iter().map(|line| serde_json::Value::from(line).to_string()).collect();
    let banner = header.list_banner_blocks().into_iter().map(quote_lines).collect();
    vec![OutputFile::from_template("spirv.json", JsonHeader { banner, header })]
}
