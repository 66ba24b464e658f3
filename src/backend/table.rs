//! The table of targets.

use super::{Backend, decoder, export, haskell, khronos, rust, xmacro};

macro_rules! define_targets {
    ($($variant:ident $name:literal $backend:path, $doc:literal)*) => {
        /// A language or format that [`generate`](crate::generate) writes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Target {
            $(#[doc = $doc] $variant,)*
        }

        impl Target {
            /// Every target.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Returns the name from which [`Targets`](crate::Targets) parses it.
            pub fn get_name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub(crate) fn get_backend(self) -> &'static Backend {
                match self { $(Self::$variant => &$backend,)* }
            }
        }
    };
}

define_targets! {
    C "c" khronos::c::BACKEND, "`spirv.h`"
    Cpp "cpp" khronos::cpp::PLAIN_BACKEND, "`spirv.hpp`"
    Cpp11 "cpp11" khronos::cpp::SCOPED_BACKEND, "`spirv.hpp11`"
    Json "json" khronos::json::BACKEND, "`spirv.json`"
    Lua "lua" khronos::lua::BACKEND, "`spirv.lua`"
    Python "python" khronos::python::BACKEND, "`spirv.py`"
    CSharp "csharp" khronos::csharp::BACKEND, "`spirv.cs`"
    Java "java" khronos::java::BACKEND, "`org/khronos/spv/Spv.java`"
    D "d" khronos::d::BACKEND, "`spv.d`"
    Beef "beef" khronos::beef::BACKEND, "`spirv.bf`"
    ExtInst "extinst" khronos::extinst::BACKEND, "The C header of each extended instruction set that has one"
    Rust "rust" rust::BACKEND, "`spirv.rs`"
    Haskell "haskell" haskell::BACKEND, "`Language/SpirV/*.hs`"
    XMacro "xmacro" xmacro::BACKEND, "`spirv.inl`"
    Cypher "cypher" export::cypher::BACKEND, "`spirv.cypher`"
    Dot "dot" export::dot::BACKEND, "`spirv.dot`"
    Model "model" export::model::BACKEND, "`spirv.model.json`"
    Grammar "grammar" export::grammar::BACKEND, "`spirv.core.grammar.json`"
    CDecoder "c-decoder" decoder::c::BACKEND, "`spirv_decoder.h`"
    RustDecoder "rust-decoder" decoder::rust::BACKEND, "`spirv_decoder.rs`"
}
