//! The enums of a core header, named in one language's style.

use compact_str::CompactString;

use super::listing::{Listing, Row, RowRole};
use super::reserved::is_capitalized;
use super::{Identifier, Literal, Origin, Scope};
use crate::backend::{Spelling, Symbol};
use crate::model::{Enumeration, Name};

/// The most enums of one flat scope whose members are searched instead of declared.
const MAX_SEARCHED_ENUMS: usize = 24;

/// How a language names its enums and their members.
#[derive(Clone, Copy)]
pub(crate) struct EnumStyle {
    /// `Some` if members are in the same scope as their enum. They then start with this prefix and the enum's name.
    pub(crate) flat_prefix: Option<&'static str>,
    /// The prefix of a scoped member that starts with a digit, if that is not the name of its kind.
    pub(crate) digit_prefix: Option<&'static str>,
    pub(crate) has_max: bool,
    /// If true, an enum that would be empty gets `Max` regardless of `has_max`.
    pub(crate) needs_member: bool,
    /// If true, a mask yields a `Shift` and a `Mask` enum. Otherwise it yields one enum of shifts under the kind's name.
    pub(crate) splits_masks: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum EnumForm {
    Values,
    Shifts,
    Masks,
}

impl EnumStyle {
    pub(crate) const SCOPED: Self =
        Self { flat_prefix: None, digit_prefix: None, has_max: true, needs_member: false, splits_masks: true };

    pub(crate) fn build_views<'m>(self, listings: &'m [Listing<'m>]) -> Vec<EnumView<'m>> {
        let mut views =
            Vec::with_capacity(listings.iter().map(|listing| 1 + usize::from(listing.enumeration.is_mask())).sum());
        views.extend(listings.iter().flat_map(|listing| self.iter_views(listing)));
        views
    }

    /// Returns the spellings of a core type or member, qualified by `namespace` and joined by `separator`.
    pub(crate) fn spell_symbol(
        self,
        symbol: Symbol<'_>,
        namespace: &[String],
        separator: &'static str,
    ) -> Vec<Spelling> {
        let enumeration = symbol.get_enumeration();
        let spell_in_view = |view: EnumView<'_>| {
            let (scope, identifier) = match symbol {
                Symbol::Type(_) => (None, view.name),
                Symbol::Member(_, _, 0) if enumeration.is_mask() => return None,
                Symbol::Member(_, name, _) => {
                    (self.flat_prefix.is_none().then(|| view.name.to_string()), view.to_identifier(name))
                }
                Symbol::Sentinel(_) => {
                    let name = if view.is_mask() { "MaskNone" } else { view.has_max.then_some("Max")? };
                    (
                        self.flat_prefix.is_none().then(|| view.name.to_string()),
                        Identifier { prefix: &view.generated_prefix, name, suffix: "" },
                    )
                }
                Symbol::ToStringFunction(_) => return None,
            };
            Some(Spelling {
                namespace: namespace.to_vec(),
                scope,
                identifier: identifier.to_string(),
                separator,
                is_approximate: false,
            })
        };
        let is_declared = enumeration.set.is_none() && enumeration.kind.is_none_or(|kind| kind.is_enum());
        self.iter_views(&Listing::create_empty(enumeration)).filter(|_| is_declared).filter_map(spell_in_view).collect()
    }

    fn iter_views<'m>(self, listing: &'m Listing<'m>) -> impl Iterator<Item = EnumView<'m>> {
        let forms: &[EnumForm] = match (listing.enumeration.is_mask(), self.splits_masks) {
            (false, _) => &[EnumForm::Values],
            (true, false) => &[EnumForm::Shifts],
            (true, true) => &[EnumForm::Shifts, EnumForm::Masks],
        };
        forms.iter().map(move |&form| EnumView::new(listing, form, self))
    }
}

/// One enum of a header.
pub(crate) struct EnumView<'m> {
    pub(crate) name: Identifier<'m>,
    pub(crate) enumeration: Enumeration<'m>,
    has_max: bool,
    form: EnumForm,
    listing: &'m Listing<'m>,
    /// The prefix of `Max` and `MaskNone`.
    generated_prefix: CompactString,
    /// The prefix of the other members in a flat style. Instructions already start with `Op`.
    member_prefix: CompactString,
    member_suffix: &'static str,
    /// `None` in a flat style.
    digit_prefix: Option<&'m str>,
}

/// One member of an `EnumView`.
#[derive(Clone, Copy)]
pub(crate) struct EnumMember<'v, 'm> {
    view: &'v EnumView<'m>,
    row: &'m Row<'m>,
}

impl<'v, 'm> EnumMember<'v, 'm> {
    #[inline(always)]
    pub(crate) fn to_identifier(self) -> Identifier<'v> {
        match self.row.role {
            RowRole::Generated => Identifier { prefix: &self.view.generated_prefix, name: self.row.name, suffix: "" },
            RowRole::ToStringResult | RowRole::OtherName => self.view.to_identifier(self.row.name),
        }
    }

    /// Returns its name in the grammar.
    pub(crate) fn get_name(self) -> &'m Name {
        self.row.name
    }

    #[inline(always)]
    pub(crate) fn to_literal(self) -> Literal {
        let Row { value, role, .. } = *self.row;
        match self.view.form {
            _ if role == RowRole::Generated => Literal::from_value(value, value != 0),
            EnumForm::Shifts => Literal::from_decimal(value.trailing_zeros()),
            form => Literal::from_value(value, form == EnumForm::Masks),
        }
    }

    fn declare_in(self, scope: &mut Scope<'_, 'm>) {
        let is_generated = self.row.role == RowRole::Generated;
        let origin =
            if is_generated { Origin::from_addition(self.view.enumeration) } else { Origin::Declared(self.row.name) };
        scope.declare_identifier(self.to_identifier(), origin);
    }
}

impl<'m> EnumView<'m> {
    fn new(listing: &'m Listing<'m>, form: EnumForm, style: EnumStyle) -> Self {
        let enumeration = listing.enumeration;
        let suffix = match form {
            EnumForm::Shifts if style.splits_masks => "Shift",
            EnumForm::Masks => "Mask",
            _ => "",
        };
        let (name, flat_prefix) = (enumeration.get_name(), style.flat_prefix);
        let kind_prefix = if enumeration.is_opcodes() { "" } else { name };
        Self {
            name: Identifier { prefix: flat_prefix.unwrap_or_default(), name, suffix },
            enumeration,
            has_max: form != EnumForm::Masks && (style.has_max || style.needs_member && listing.names.is_empty()),
            form,
            listing,
            generated_prefix: flat_prefix.map_or_default(|prefix| CompactString::from(prefix) + name),
            member_prefix: flat_prefix.map_or_default(|prefix| CompactString::from(prefix) + kind_prefix),
            member_suffix: if flat_prefix.is_some() { suffix } else { "" },
            digit_prefix: flat_prefix.is_none().then(|| style.digit_prefix.unwrap_or(kind_prefix)),
        }
    }

    /// Returns true if its members are meant to be combined.
    pub(crate) fn is_mask(&self) -> bool {
        self.form == EnumForm::Masks
    }

    pub(crate) fn has_plain_values(&self) -> bool {
        self.form == EnumForm::Values
    }

    /// Returns the number of members that come from the grammar.
    pub(crate) fn count_names(&self) -> usize {
        self.listing.names.len()
    }

    #[inline(always)]
    fn to_identifier<'v>(&'v self, name: &'v str) -> Identifier<'v> {
        match self.digit_prefix {
            Some(digit_prefix) => Identifier::from_enumerant_name(name, digit_prefix),
            None => Identifier { prefix: &self.member_prefix, name, suffix: self.member_suffix },
        }
    }

    pub(crate) fn iter_members(&self) -> impl DoubleEndedIterator<Item = EnumMember<'_, 'm>> {
        let rows =
            &self.listing.rows[usize::from(!self.is_mask())..self.listing.rows.len() - usize::from(!self.has_max)];
        rows.iter().map(|row| EnumMember { view: self, row })
    }

    /// Iterates over the case labels of `ToString`: one member per value.
    pub(crate) fn iter_cases(&self) -> impl Iterator<Item = EnumMember<'_, 'm>> {
        self.listing
            .rows
            .iter()
            .filter(|row| row.role == RowRole::ToStringResult)
            .map(|row| EnumMember { view: self, row })
    }

    /// Declares the members of `views`, which have a flat style. Nothing may be declared in `scope` afterwards.
    ///
    /// A few enums have most of the members. If their prefixes tell them apart, they cannot collide with each other,
    /// so the other identifiers are searched among their names.
    pub(crate) fn declare_flat_members(views: &[Self], scope: &mut Scope<'_, 'm>) {
        let min_name_count = views.iter().map(Self::count_names).sum::<usize>() / MAX_SEARCHED_ENUMS + 1;
        let mut searched_views: Vec<(&Self, CompactString)> = Vec::new();
        for view in views {
            let is_distinct = |prefix: &CompactString| {
                searched_views.iter().all(|(_, other)| prefix.bytes().zip(other.bytes()).any(|(a, b)| a != b))
            };
            let prefix = (view.count_names() >= min_name_count).then(|| view.find_common_prefix());
            if let Some(prefix) = prefix.filter(|prefix| is_capitalized(prefix) && is_distinct(prefix)) {
                view.declare_generated_member(scope);
                searched_views.push((view, prefix));
            } else {
                view.iter_members().for_each(|member| member.declare_in(scope));
            }
        }
        for (view, prefix) in searched_views {
            scope.check_unique_names(|identifier| {
                // Nearly every identifier already differs in the prefix's last byte.
                let is_candidate = identifier.as_bytes().get(prefix.len() - 1) == prefix.as_bytes().last();
                let name = is_candidate.then(|| identifier.strip_prefix(&*view.member_prefix))??;
                view.listing.names.get(name.strip_suffix(view.member_suffix)?).copied()
            });
        }
    }

    /// Returns a prefix of every member of a flat style that comes from the grammar.
    fn find_common_prefix(&self) -> CompactString {
        let kind_name = self.enumeration.get_name();
        let is_repeated =
            self.enumeration.is_opcodes() && self.listing.names.iter().all(|name| name.starts_with(kind_name));
        self.member_prefix.clone() + if is_repeated { kind_name } else { "" }
    }

    /// Declares `Max` or `MaskNone`, if the enum has one.
    fn declare_generated_member(&self, scope: &mut Scope<'_, 'm>) {
        let mut ends = [self.iter_members().next(), self.iter_members().next_back()].into_iter().flatten();
        if let Some(member) = ends.find(|member| member.row.role == RowRole::Generated) {
            member.declare_in(scope);
        }
    }

    /// Declares the members of a scoped style. Nothing may be declared in `scope` afterwards.
    pub(crate) fn declare_scoped_members(&self, scope: &mut Scope<'_, 'm>) {
        self.declare_generated_member(scope);
        for &name in &self.listing.uncapitalized_names {
            match self.to_identifier(name) {
                identifier if identifier.prefix.is_empty() => scope.check_reserved_words(name, Origin::Declared(name)),
                identifier => scope.declare_identifier(identifier, Origin::Declared(name)),
            }
        }
        scope.check_unique_names(|identifier| self.listing.names.get(identifier).copied());
    }
}
