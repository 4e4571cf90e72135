//! Applying folds and patterns until none has anything left to do.

mod blocks;
mod driver;
mod worklist;

use std::any::type_name;

use ir_attrs::Result;

use super::pattern::{Matched, PatternTable};
use crate::def::{OpDef, OpKind};
use crate::{Module, OpId, Pass, Rewriter};

type PatternFn<'a> = dyn Fn(&mut Rewriter<'_, '_>, OpId) -> Result<()> + 'a;
type Pattern<'a> = Box<PatternFn<'a>>;

/// A set of patterns, and the driver that applies them until none changes anything.
///
/// A pattern is a function of a rewriter and an op. The insertion point is before the op, and new
/// ops get its location. One that does not match returns without an edit: the driver hears of every
/// edit, so it needs no answer. The latest pattern for an op is tried first.
///
/// The driver also [folds](crate::fold), shares constants, and erases dead ops and blocks. It
/// revisits only the ops around a change, so its cost follows the number of rewrites.
///
/// ```
/// use ir_attrs::{Result, WideInt};
/// use ir_ops::dialects::arith::{AddIOp, MulIOp};
/// use ir_ops::{Matched, Patterns, Rewriter, fold};
///
/// fn double_by_adding(rewriter: &mut Rewriter<'_, '_>, op: Matched<MulIOp>) -> Result<()> {
///     let (x, factor) = (op.view(rewriter).lhs(), op.view(rewriter).rhs());
///     if fold::uniform(rewriter, factor).and_then(|it: WideInt| it.to_i64()) != Some(2) {
///         return Ok(());
///     }
///     let sum = AddIOp::build(rewriter.context(), x, x).value(rewriter)?;
///     rewriter.replace_op(op.id(), sum)
/// }
///
/// let mut ctx = ir_attrs::Context::new();
/// ir_ops::dialects::register_all(&mut ctx);
/// let text = "func.func @f(%x: i32) -> i32 {
///     %two = arith.constant 2 : i32
///     %y = arith.muli %two, %x : i32
///     return %y : i32
/// }";
/// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
/// Patterns::new().add(double_by_adding).apply(&mut module)?;
/// assert!(module.to_string().contains("%0 = arith.addi %arg0, %arg0 : i32\n    return %0"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Debug, Default)]
#[doc(alias = "RewritePatternSet", alias = "applyPatternsGreedily", alias = "OpRewritePattern")]
pub struct Patterns<'a> {
    table: PatternTable<Pattern<'a>>,
    is_canonical: bool,
    skips_folding: bool,
    max_rewrites: Option<usize>,
}

impl<'a> Patterns<'a> {
    /// No patterns yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The patterns that dialects give their ops under [`canonicalize`](crate::def::Hooks::canonicalize).
    /// Those that are added are tried before them.
    #[doc(alias = "getCanonicalizationPatterns")]
    pub fn canonical() -> Self {
        Self { is_canonical: true, ..Self::default() }
    }

    /// Adds a pattern for the kind of op that it takes.
    pub fn add<O: OpKind, F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(&mut Rewriter<'_, '_>, Matched<O>) -> Result<()> + 'a,
    {
        let untyped: Pattern<'a> = Box::new(move |at, op| pattern(at, Matched::__new(op)));
        self.table.add(Some(&[O::DEF]), type_name::<F>(), untyped);
        self
    }

    /// Adds a pattern for the ops that have one of these rows, such as `AddIOp::DEF`.
    pub fn add_for<F>(&mut self, rows: &[&'static OpDef], pattern: F) -> &mut Self
    where
        F: Fn(&mut Rewriter<'_, '_>, OpId) -> Result<()> + 'a,
    {
        self.table.add(Some(rows), type_name::<F>(), Box::new(pattern));
        self
    }

    /// Adds a pattern that is tried on every op, unknown ones too. It suits an interface.
    #[doc(alias = "MatchAnyOpTypeTag", alias = "OpInterfaceRewritePattern")]
    pub fn add_for_any<F>(&mut self, pattern: F) -> &mut Self
    where
        F: Fn(&mut Rewriter<'_, '_>, OpId) -> Result<()> + 'a,
    {
        self.table.add(None, type_name::<F>(), Box::new(pattern));
        self
    }

    /// Makes the driver only apply patterns and erase dead ops.
    pub fn without_folding(&mut self) -> &mut Self {
        self.skips_folding = true;
        self
    }

    /// Sets after how many rewrites and new ops, counted together, the patterns are taken to fight.
    /// By default that is 100,000, and 32 more for each op or result that they start from.
    pub fn max_rewrites(&mut self, count: usize) -> &mut Self {
        self.max_rewrites = Some(count);
        self
    }

    /// Rewrites all that lies inside the root, and tells whether anything changed.
    ///
    /// # Errors
    ///
    /// That of a pattern, at its op. Or, if the rewrites do not end, one that names the patterns which
    /// fight. The module is then as it was.
    pub fn apply(&self, module: &mut Module<'_>) -> Result<bool> {
        self.apply_inside(module, module.root().id())
    }

    /// As [`Patterns::apply`], for the ops inside `scope`. No other op is visited.
    pub fn apply_inside(&self, module: &mut Module<'_>, scope: OpId) -> Result<bool> {
        module.transaction(|module| driver::run(self, module, scope, None))
    }

    /// As [`Patterns::apply`], but starts from `ops`, and visits others only as changes reach them.
    #[doc(alias = "applyOpPatternsGreedily")]
    pub fn apply_to(&self, module: &mut Module<'_>, ops: &[OpId]) -> Result<bool> {
        module.transaction(|module| driver::run(self, module, module.root().id(), Some(ops)))
    }
}

impl Pass for Patterns<'_> {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        driver::run(self, module, module.root().id(), None).map(drop)
    }
}
