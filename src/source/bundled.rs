//! The files in `grammar/`, embedded as the default input.

use std::sync::Arc;

use super::{GrammarDirectory, GrammarFiles, SourceFile};
use crate::error::Result;

/// The SPIRV-Headers release that [`Grammar::bundled`](crate::Grammar::bundled) is from.
pub const BUNDLED_GRAMMAR: &str = "vulkan-sdk-1.4.350.0";

macro_rules! embed_files {
    ($($file_name:literal,)*) => { &[$(($file_name, include_bytes!(concat!("../../grammar/", $file_name))),)*] };
}

static FILES: &[(&str, &[u8])] = embed_files![
    "extinst.arm.motion-engine.100.grammar.json",
    "extinst.debuginfo.grammar.json",
    "extinst.glsl.std.450.grammar.json",
    "extinst.nonsemantic.clspvreflection.grammar.json",
    "extinst.nonsemantic.debugbreak.grammar.json",
    "extinst.nonsemantic.debugprintf.grammar.json",
    "extinst.nonsemantic.shader.debuginfo.100.grammar.json",
    "extinst.nonsemantic.shader.debuginfo.grammar.json",
    "extinst.nonsemantic.vkspreflection.grammar.json",
    "extinst.opencl.debuginfo.100.grammar.json",
    "extinst.opencl.std.100.grammar.json",
    "extinst.spv-amd-gcn-shader.grammar.json",
    "extinst.spv-amd-shader-ballot.grammar.json",
    "extinst.spv-amd-shader-explicit-vertex-parameter.grammar.json",
    "extinst.spv-amd-shader-trinary-minmax.grammar.json",
    "extinst.tosa.001000.1.grammar.json",
    "spirv.core.grammar.json",
    "spir-v.xml",
];

#[derive(Debug)]
struct BundledDirectory;

impl GrammarFiles {
    pub(crate) fn from_bundle() -> Self {
        Self::search_directory("bundled", |_| Ok(BundledDirectory)).expect("the core grammar is embedded")
    }
}

impl GrammarDirectory for BundledDirectory {
    fn list_file_names(&self) -> Result<Vec<String>> {
        Ok(FILES.iter().map(|(file_name, _)| (*file_name).to_owned()).collect())
    }

    fn open_file(&self, relative_path: &str) -> Result<Option<Arc<SourceFile>>> {
        let file = FILES.iter().find(|(file_name, _)| *file_name == relative_path.trim_prefix("../"));
        Ok(file.map(|(file_name, bytes)| SourceFile::from_bytes(format!("bundled/{file_name}"), *bytes)))
    }
}
