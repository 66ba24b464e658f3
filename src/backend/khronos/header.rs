//! What every core header has: a banner, five constants and the enums.

use askama::Template;

use super::AsOf;
use crate::backend::Context;
use crate::backend::common::{
    Comment, CommentSyntax, EnumStyle, EnumView, Identifier, IdentifierValidator, Literal, Origin, ReservedWords, Scope,
};
use crate::diagnostic::{Rule, SpanDiagnostic};
use crate::model::{Model, Name, SpirvVersion};
use crate::text::quote_text;

/// Upstream's headers state revision 1 for the whole of this version.
const VERSION_WITH_FIXED_REVISION: SpirvVersion = SpirvVersion { major: 1, minor: 6 };

/// The two blocks of the banner that follow the grammar's `copyright`.
#[derive(Template)]
#[template(path = "khronos/notice.txt")]
struct Notice {
    as_of: AsOf,
}

pub(super) struct Header<'m> {
    pub(super) constants: [Constant; 5],
    pub(super) version: u32,
    pub(super) revision: u32,
    pub(super) enums: Vec<EnumView<'m>>,
    model: &'m Model,
    as_of: AsOf,
    notice: &'m str,
    style: EnumStyle,
}

pub(super) struct Constant {
    pub(super) name: Identifier<'static>,
    pub(super) value: Literal,
}

impl<'m> Header<'m> {
    pub(super) fn new(context: &'m Context<'_>, style: EnumStyle) -> Self {
        let (model, version) = (context.model, context.model.version.to_word());
        let revision =
            if model.version == VERSION_WITH_FIXED_REVISION && !context.options.corrected { 1 } else { model.revision };
        let constants = [
            ("MagicNumber", Literal::from_hex(model.magic_number, 8)),
            ("Version", Literal::from_hex(version, 8)),
            ("Revision", Literal::from_decimal(revision)),
            ("OpCodeMask", Literal::from_hex(0xffff, 4)),
            ("WordCountShift", Literal::from_decimal(16)),
        ];
        let prefix = style.flat_prefix.unwrap_or_default();
        let constants =
            constants.map(|(name, value)| Constant { name: Identifier { prefix, name, suffix: "" }, value });
        let as_of = context.options.as_of;
        let notice = context.notice.get_or_init(|| Notice { as_of }.to_string());
        Self {
            constants,
            version,
            revision,
            enums: style.build_views(context.get_listings()),
            model,
            as_of,
            notice,
            style,
        }
    }

    pub(super) fn list_banner_blocks(&self) -> Vec<Vec<&'m str>> {
        let Self { model, as_of, notice, .. } = *self;
        let trim_line = |line: &'m Name| if as_of.trims_copyright() { line.trim_end() } else { line };
        let notice_blocks = notice.splitn(2, "\n\n").map(|block| block.lines().collect());
        let copyright = (!model.copyright.is_empty()).then(|| model.copyright.iter().map(trim_line).collect());
        copyright.into_iter().chain(notice_blocks).collect()
    }

    pub(super) fn build_banner(
        &self,
        syntax: &'static CommentSyntax,
        validator: &mut IdentifierValidator,
    ) -> Comment<'m> {
        let blocks = self.list_banner_blocks();
        let lines: Vec<Name> =
            self.model.copyright.iter().zip(&blocks[0]).map(|(line, text)| Name::new(text, line.span)).collect();
        syntax.validate_lines(&lines, validator);
        Comment { syntax, blocks }
    }

    /// Validates the outer scope, to which `declare_others` adds the template's own identifiers, and the scope of
    /// each enum, which also has `member_builtins`.
    pub(super) fn validate_identifiers(
        &self,
        validator: &mut IdentifierValidator,
        reserved_words: &ReservedWords,
        member_builtins: &str,
        declare_others: impl FnOnce(&mut Scope<'_, 'm>),
    ) {
        let is_flat = self.style.flat_prefix.is_some();
        validator.validate_scope(reserved_words, |scope| {
            scope.reserve_capacity(self.enums.len() * if is_flat { 12 } else { 2 });
            self.constants.iter().for_each(|constant| scope.declare_identifier(constant.name, Origin::Builtin));
            for view in &self.enums {
                scope.declare_identifier(view.name, Origin::from_type(view.enumeration));
            }
            declare_others(scope);
            if is_flat {
                EnumView::declare_flat_members(&self.enums, scope);
            }
        });
        if !is_flat {
            self.validate_members(validator, reserved_words, member_builtins);
        }
    }

    pub(super) fn validate_members(
        &self,
        validator: &mut IdentifierValidator,
        reserved_words: &ReservedWords,
        member_builtins: &str,
    ) {
        for view in &self.enums {
            validator.validate_scope(reserved_words, |scope| {
                scope.declare_builtins(member_builtins);
                view.declare_scoped_members(scope);
            });
        }
    }

    /// Reports the values that do not fit an enum of signed 32-bit `int`.
    pub(super) fn validate_signed_values(&self, validator: &mut IdentifierValidator) {
        for enumeration in self.model.iter_core_enumerations() {
            for member in enumeration.iter_members().rev().take_while(|member| member.value > i32::MAX as u32) {
                let message = format!(
                    "{} is {}, over the {} that an enum holds",
                    quote_text(member.name),
                    member.value,
                    i32::MAX
                );
                validator.report_violation(SpanDiagnostic::new(
                    Rule::ValueTooLarge,
                    member.provenance.value_span,
                    message,
                ));
            }
        }
    }
}
