//! The groups of flags that several subcommands share.

use std::path::{Path, PathBuf};

use clap::Args;
use spirv_bindgen::{AsOf, Grammar, Namespace, Options, Result, SpirvVersion, Subset, Targets};

#[derive(Args)]
#[command(next_help_heading = "Targets")]
pub(crate) struct TargetArgs {
    #[arg(short, long = "target", value_name = "TARGET,…", default_value = "upstream")]
    #[arg(help = format!("Any of: {}", Targets::names().collect::<Vec<_>>().join(", ")))]
    targets: Vec<String>,
    /// Use upstream's format of a day (2023-04-19) or Vulkan SDK (1.3.250) [default: the newest]
    #[arg(long, value_name = "WHEN")]
    as_of: Option<AsOf>,
    /// The C++ namespace and include guard, and their equivalents in other languages
    #[arg(long, value_name = "NAME")]
    namespace: Option<Namespace>,
    /// Give up byte equality with upstream to fix its known defects
    #[arg(long)]
    corrected: bool,
}

impl TargetArgs {
    pub(crate) fn into_options(self) -> Result<Options> {
        let Self { targets, as_of, namespace, corrected } = self;
        Ok(Options {
            targets: targets.join(",").parse()?,
            as_of: as_of.unwrap_or_default(),
            namespace,
            corrected,
            strict: false,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Overlays, sets and subsets")]
pub(crate) struct GrammarArgs {
    /// Merge a partial grammar over the core grammar; repeatable
    #[arg(long = "overlay", value_name = "FILE")]
    overlays: Vec<PathBuf>,
    /// Add an extended instruction set; repeatable
    #[arg(long = "set", value_name = "FILE")]
    sets: Vec<PathBuf>,
    /// Keep only what this version can use
    #[arg(long, value_name = "1.N")]
    spirv_version: Option<SpirvVersion>,
    /// Keep only what the version and these extensions can use; repeatable
    #[arg(long = "extension", value_name = "NAME", value_delimiter = ',')]
    extensions: Vec<String>,
    /// Drop provisional instructions and enumerants
    #[arg(long)]
    no_provisional: bool,
    /// Accept this unknown key, even if it resembles a known one; repeatable
    #[arg(long = "allow-key", value_name = "KEY")]
    allowed_keys: Vec<String>,
}

impl GrammarArgs {
    /// Opens the grammar at `path`, or the bundled one, and applies the flags to it.
    pub(crate) fn open_grammar(&self, path: Option<&Path>) -> Result<Grammar> {
        Ok(self.configure_grammar(path.map_or_else(|| Ok(Grammar::bundled()), Grammar::open)?))
    }

    pub(crate) fn configure_grammar(&self, grammar: Grammar) -> Grammar {
        let subset = Subset {
            version: self.spirv_version,
            extensions: self.extensions.clone(),
            no_provisional: self.no_provisional,
        };
        let grammar = self.overlays.iter().fold(grammar, Grammar::overlay);
        let grammar = self.sets.iter().fold(grammar, Grammar::add_set);
        self.allowed_keys.iter().fold(grammar, Grammar::allow_key).subset(subset)
    }
}
