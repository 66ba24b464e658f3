//! The reports, which are all rendered from one outline of the changes.

mod github;
mod html;
mod item;
mod json;
mod markdown;
mod outline;
mod text;

pub(super) use github::render_github;
pub(super) use html::render_html;
pub(super) use json::render_json;
pub(super) use markdown::render_markdown;
pub(super) use outline::Outline;
pub(super) use text::render_text;
