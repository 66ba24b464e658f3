//! `spirv.bf`.

use askama::Template;

use super::AsOf;
use super::csharp::build_class;
use super::header::Header;
use crate::backend::common::{Comment, IdentifierValidator, ReservedWords};
use crate::backend::{Backend, Context};
use crate::output::OutputFile;

pub(in crate::backend) const BACKEND: Backend =
    Backend { is_in_upstream: Some(AsOf::has_beef), source_extensions: &["bf"], build_files, ..super::csharp::BACKEND };

const KEYWORDS: &str = "abstract alignof alloctype append as asm base box break case catch checked class comptype \
    concrete const continue decltype default defer delegate delete do else enum explicit extension extern \
    fallthrough false finally fixed for function if implicit in inline interface internal is isconst let mixin mut \
    nameof namespace new null nullable offsetof operator out override params private protected public readonly ref \
    repeat rettype return scope sealed sizeof stack static strideof struct switch this throw true try typealias \
    typeof unchecked using var virtual volatile when where while yield";
static RESERVED_WORDS: ReservedWords = ReservedWords::new(&[KEYWORDS]);

#[derive(Template)]
#[template(path = "khronos/spirv.bf.txt")]
struct BeefSource<'m> {
    banner: Comment<'m>,
    namespace: String,
    header: Header<'m>,
}

fn build_files<'c>(context: &'c Context<'_>, validator: &mut IdentifierValidator) -> Vec<OutputFile<'c>> {
    let (banner, namespace, header) = build_class(context, validator, &RESERVED_WORDS, "uint32", "");
    vec![OutputFile::from_template("spirv.bf", BeefSource { banner, namespace, header })]
}
