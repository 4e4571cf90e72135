//! The passes that `ashlar` knows.

use ir_attrs::Result;
use ir_ops::Pass;
use ir_ops::passes::{Canonicalize, Cse, ReconcileUnrealizedCasts, StripDebugInfo, SymbolDce};
use llvm_lower::{ConvertScfToCf, ConvertToLlvm, LowerAffine};
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use super::options::PassOptions;

/// A pass with its options set.
pub type BoxedPass = Box<dyn Pass + Send + Sync>;

/// A pass as the command line names it.
#[derive(Debug)]
pub struct NamedPass {
    /// The flag, without its dashes.
    pub name: &'static str,
    /// What it does, in one line.
    pub help: &'static str,
    /// Takes the options that the pass knows.
    build: fn(&mut PassOptions<'_>) -> Result<BoxedPass>,
}

impl NamedPass {
    /// The one of [`PASSES`] that has this name.
    pub fn find(name: &str) -> Option<&'static Self> {
        PASSES.iter().find(|pass| pass.name == name)
    }

    /// The pass with `options`, such as `memref-load-bitwidth=32 disable-atomic-rmw`.
    ///
    /// # Errors
    ///
    /// If an option is unknown or has a bad value.
    pub fn configure(&self, options: &str) -> Result<BoxedPass> {
        let mut options = PassOptions::new(options);
        let pass = (self.build)(&mut options)?;
        options.finish().map(|()| pass)
    }
}

/// Every pass of `ashlar opt`.
pub const PASSES: &[NamedPass] = &[
    NamedPass {
        name: "canonicalize",
        help: "Fold constants, simplify ops, and erase dead ops and blocks",
        build: |options| {
            // These steer how MLIR's driver searches, and pipelines that it prints list them all.
            for key in [
                "max-iterations",
                "max-num-rewrites",
                "region-simplify",
                "test-convergence",
                "top-down",
            ] {
                options.ignore(key);
            }
            Ok(Box::new(Canonicalize))
        },
    },
    NamedPass {
        name: "cse",
        help: "Replace each op by an equal one that comes before it",
        build: |_| Ok(Box::new(Cse)),
    },
    NamedPass {
        name: "symbol-dce",
        help: "Erase private symbols that nothing refers to",
        build: |_| Ok(Box::new(SymbolDce)),
    },
    NamedPass {
        name: "strip-debuginfo",
        help: "Give every op and block argument the unknown location",
        build: |_| Ok(Box::new(StripDebugInfo)),
    },
    NamedPass {
        name: "reconcile-unrealized-casts",
        help: "Remove unrealized_conversion_cast ops that cancel or are unused",
        build: |_| Ok(Box::new(ReconcileUnrealizedCasts)),
    },
    NamedPass {
        name: "test-data-layout-query",
        help: "Write the layout of its result type onto each `test.data_layout_query` op",
        build: |_| Ok(Box::new(dlti::AnnotateQueries)),
    },
    NamedPass {
        name: "fold-memref-alias-ops",
        help: "Make accesses go straight to the source of subview, expand and collapse chains",
        build: |_| Ok(Box::new(FoldAliasOps)),
    },
    NamedPass {
        name: "flatten-memref",
        help: "Make accesses and allocations one-dimensional",
        build: |_| Ok(Box::new(Flatten)),
    },
    NamedPass {
        name: "emulate-narrow-types",
        help: "Pack 1-, 2- and 4-bit elements into words [memref-load-bitwidth=8|16|32|64, disable-atomic-rmw]",
        build: |options| {
            let pass =
                EmulateNarrowTypes::new(options.value("memref-load-bitwidth")?.unwrap_or(8))?;
            Ok(Box::new(pass.with_atomic_stores(!options.switch("disable-atomic-rmw")?)))
        },
    },
    NamedPass {
        name: "erase-dead-allocs",
        help: "Erase allocations that are never read, with their stores and views",
        build: |_| Ok(Box::new(EraseDeadAllocs)),
    },
    NamedPass {
        name: "lower-affine",
        help: "Replace the affine dialect by scf, arith, memref and vector ops",
        build: |_| Ok(Box::new(LowerAffine)),
    },
    NamedPass {
        name: "convert-scf-to-cf",
        help: "Replace the scf dialect by blocks and branches",
        build: |_| Ok(Box::new(ConvertScfToCf)),
    },
    NamedPass {
        name: "convert-to-llvm",
        help: "Lower to the llvm dialect in one step, for the module's own target or another [target=TRIPLE]",
        build: |options| {
            let triple = options.value::<String>("target")?;
            Ok(Box::new(ConvertToLlvm::new().with_target(triple.as_deref())?))
        },
    },
    NamedPass {
        name: "spirv-update-vce",
        help: "Make each spirv.module declare the version, capabilities and extensions that it needs",
        build: |_| Ok(Box::new(spirv_attrs::requirements::UpdateVce)),
    },
];
