//! The pass that lowers a whole module.

use std::fmt;

use ir_attrs::{Error, Result};
use ir_dialects::llvm;
use ir_ops::def::lookup_op;
use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::dialects::cf;
use ir_ops::{Conversion, Module, Op, Pass, Region};
use llvm_dl::Triple;

use super::lowering::has_memrefs_in_globals;
use super::{State, Target, blame, library, patterns, prepare, types};

/// The dialects that have patterns.
const LOWERED: [&str; 11] =
    ["func", "arith", "math", "index", "ub", "cf", "scf", "affine", "memref", "vector", "complex"];

type Extension = Box<dyn Fn(&mut Conversion<'_, State>) + Send + Sync>;

/// Takes `func`, `arith`, `math`, `index`, `ub`, `cf`, `scf`, `affine`, `memref` and one-dimensional
/// `vector` ops to the `llvm` dialect, with no casts left. So it does with the `complex` ops that only
/// join or part numbers.
///
/// Any other op is an error, unless its dialect is [kept](Self::keep_dialect) or it has a
/// [pattern](Self::extend). [`Module::run_pass`] then leaves the module as it was.
///
/// ```
/// use llvm_lower::ConvertToLlvm;
///
/// let mut ctx = ir_attrs::Context::new();
/// llvm_lower::register(&mut ctx);
/// let text = "func.func @scratch(%x: f32) {
///     %cell = memref.alloca() : memref<f32>
///     memref.store %x, %cell[] : memref<f32>
///     return
/// }";
/// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let pass = ConvertToLlvm::new().with_target("amdgcn-amd-amdhsa")?;
/// module.run_pass(&pass, &Default::default())?;
/// assert!(module.to_string().contains("x f32 : (i64) -> !llvm.ptr<5>"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "ConvertToLLVMPass", alias = "LLVMTypeConverter")]
pub struct ConvertToLlvm {
    triple: Option<Triple>,
    kept: Vec<String>,
    extensions: Vec<Extension>,
}

impl Default for ConvertToLlvm {
    fn default() -> Self {
        let kept = ["llvm", "nvvm", "rocdl"].map(String::from).into();
        Self { triple: None, kept, extensions: Vec::new() }
    }
}

impl ConvertToLlvm {
    /// Lowers for the target that the module states, in its DLTI spec, its `llvm.data_layout` or
    /// its `llvm.target_triple`. If it states none, `index` has 64 bits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lowers for this target, which replaces any that the module states. `None` leaves that one.
    ///
    /// # Errors
    ///
    /// If LLVM has no such target.
    pub fn with_target<'t>(self, triple: impl Into<Option<&'t str>>) -> Result<Self> {
        Ok(Self { triple: triple.into().map(Triple::parse).transpose()?, ..self })
    }

    /// Leaves the ops of a dialect as they are, like those of `llvm`, `nvvm` and `rocdl`.
    #[doc(alias = "addLegalDialect")]
    pub fn keep_dialect(mut self, name: impl Into<String>) -> Self {
        self.kept.push(name.into());
        self
    }

    /// Adds patterns and types, which go before the built-in ones.
    ///
    /// A pattern may make `llvm` ops, or any that this pass lowers. [`Descriptor`](crate::Descriptor)
    /// takes memrefs apart, and [`call_external`](crate::call_external) calls into a library.
    ///
    /// ```
    /// use ir_attrs::Type;
    /// use llvm_lower::{ConvertToLlvm, call_external};
    ///
    /// let mut ctx = ir_attrs::Context::new();
    /// llvm_lower::register(&mut ctx);
    /// let text = r#"func.func @finish(%file: !os.file) {
    ///     "os.close"(%file) : (!os.file) -> ()
    ///     return
    /// }"#;
    /// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
    /// let file = ctx.parse_type("!os.file")?;
    ///
    /// let pass = ConvertToLlvm::new().extend(move |conversion| {
    ///     conversion.map_types(move |_, ty| Ok((ty == file).then_some(Type::I32)));
    ///     conversion.add_for_any(|cv, op| {
    ///         if cv.op(op).name() == "os.close" {
    ///             let [file] = cv.converted_operands(op)?;
    ///             call_external(cv, "close", &[file], Some(Type::I32))?;
    ///             cv.erase_op(op)?;
    ///         }
    ///         Ok(())
    ///     });
    /// });
    /// module.run_pass(&pass, &Default::default())?;
    /// assert!(module.to_string().contains("llvm.call @close(%arg0) : (i32) -> i32"));
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    #[doc(alias = "ConvertToLLVMPatternInterface")]
    pub fn extend(
        mut self,
        add: impl Fn(&mut Conversion<'_, State>) + Send + Sync + 'static,
    ) -> Self {
        self.extensions.push(Box::new(add));
        self
    }

    /// Settles the target, and records it on the modules.
    fn settle_target(&self, module: &mut Module<'_>) -> Result<Target> {
        let root = module.root();
        let modules = root.walk_into(|op| ModuleOp::cast(op).is_some()).filter_map(ModuleOp::cast);
        let stating =
            modules.map(ModuleOp::op).filter(|&op| op == root || Target::is_stated_by(op));
        let (stating, root) = (Vec::from_iter(stating.map(Op::id)), root.id());
        if let Some(triple) = &self.triple {
            let target = Target::named(triple)?;
            return stating
                .into_iter()
                .try_for_each(|op| target.impose(module, op))
                .map(|()| target);
        }
        let stated = |op| Target::of(module.op(op)).map_err(|error| blame(module.op(op), error));
        let target = stated(root)?;
        for op in stating.into_iter().skip(1) {
            if !stated(op)?.agrees_with(&target) {
                let reason = "has another data layout than the module around it, so lower it alone";
                return Err(module.op(op).error(reason));
            }
        }
        target.record_layout(module, root).map(|()| target)
    }

    fn lower(&self, module: &mut Module<'_>) -> Result<()> {
        let (target, taken_names) = (self.settle_target(module)?, library::make_way(module)?);
        prepare::prepare(module, target.index_width())?;
        let mut state = State::new(module, target, taken_names);

        let (mut conversion, kept) = (Conversion::new(), self.kept.clone());
        conversion.map_types(types::convert).forbid_casts().illegal_if(move |op| {
            !kept.iter().any(|name| name == op.dialect()) && ModuleOp::cast(op).is_none()
        });
        patterns::add_all(conversion.explain_illegal(unlowered));
        self.extensions.iter().for_each(|add| add(&mut conversion));
        conversion.run(module, &mut state)?;
        state.finish(module)
    }
}

/// The error for an op that has no pattern.
fn unlowered(op: Op<'_>) -> Error {
    if LOWERED.contains(&op.dialect()) {
        let dialect = op.dialect();
        return op.error(format_args!("cannot be lowered: only other ops of `{dialect}` can"));
    }
    op.error(format_args!("cannot be lowered: first take it to ops of {}", LOWERED.join(", ")))
}

impl Pass for ConvertToLlvm {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let ctx = module.context();
        if [llvm::FuncOp::NAME, cf::BranchOp::NAME].iter().any(|op| lookup_op(ctx, op).is_none()) {
            return Err(Error::invalid("lowering needs the dialects of `llvm_lower::register`"));
        } else if ModuleOp::cast(module.root()).is_none() {
            return Err(module.root().error("cannot be lowered without a module around it"));
        }
        self.lower(module)
    }

    fn run_on_threads(&self, module: &mut Module<'_>, threads: usize) -> Result<()> {
        // These are the symbols that change how other functions are lowered. What a user's patterns
        // look at is not known.
        let root = module.root();
        let is_divisible = threads > 1
            && self.extensions.is_empty()
            && !root.regions().flat_map(Region::ops).any(patterns::may_be_variadic)
            && library::namesakes(root).next().is_none()
            && !has_memrefs_in_globals(root);
        module.run_in_parts(self, if is_divisible { threads } else { 1 })
    }
}

impl fmt::Debug for ConvertToLlvm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ConvertToLlvm").field("triple", &self.triple).finish_non_exhaustive()
    }
}
