//! What backends share: identifiers, reserved words, comments and the enum view.

mod comment;
mod enums;
mod identifier;
mod listing;
mod reserved;
mod validator;

pub(super) use comment::{Comment, CommentSyntax, GENERATED_NOTICE, find_first_delimiter};
pub(super) use enums::{EnumMember, EnumStyle, EnumView};
pub(super) use identifier::{Identifier, Literal};
pub(super) use listing::Listing;
pub(super) use reserved::ReservedWords;
pub(crate) use validator::IdentifierValidator;
pub(super) use validator::{Origin, Scope};
