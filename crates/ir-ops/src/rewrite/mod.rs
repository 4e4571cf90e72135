//! Changing a module: a cursor that makes and replaces operations, and passes.

mod pass;

use std::ops::{Deref, DerefMut};

use ir_attrs::{Result, Type};
pub use pass::Pass;

use crate::{BlockId, InsertPoint, Loc, Module, OpId, OpState, RegionId, Value};

/// Makes operations at an insertion point, and replaces and erases others.
///
/// Operations come out in the order in which they are made. It dereferences to its module.
///
/// ```
/// use ir_attrs::{Context, Type};
/// use ir_ops::{OpState, ParseOptions, Rewriter};
///
/// let ctx = Context::new();
/// let text = r#"%0 = "demo.old"() : () -> i32  "demo.use"(%0) : (i32) -> ()"#;
/// let mut module = ir_ops::parse(&ctx, text, &ParseOptions::default())?;
/// let old = module.root().walk().find(|op| op.name() == "demo.old").unwrap().id();
///
/// let mut rewriter = Rewriter::before(&mut module, old);
/// let mut state = OpState::new(&ctx, "demo.new");
/// state.result_types.push(Type::I32);
/// let new = rewriter.create(state)?;
/// let value = rewriter.op(new).result(0);
/// rewriter.replace_op(old, &[value])?;
/// assert_eq!(module.users(value).next().unwrap().name(), "demo.use");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Debug)]
#[doc(alias = "OpBuilder", alias = "IRRewriter")]
pub struct Rewriter<'m, 'c> {
    module: &'m mut Module<'c>,
    point: InsertPoint,
    loc: Loc,
}

impl<'m, 'c> Rewriter<'m, 'c> {
    /// A rewriter that inserts at `point`.
    pub fn new(module: &'m mut Module<'c>, point: InsertPoint) -> Self {
        Self { module, point, loc: Loc::UNKNOWN }
    }

    /// A rewriter that inserts before `op`, and gives new operations its origin.
    pub fn before(module: &'m mut Module<'c>, op: OpId) -> Self {
        let loc = module.op(op).loc();
        Self { module, point: InsertPoint::Before(op), loc }
    }

    /// The module being changed.
    pub fn module(&self) -> &Module<'c> {
        self.module
    }

    /// Where the next operation goes.
    pub fn insertion_point(&self) -> InsertPoint {
        self.point
    }

    /// Says where the next operation goes.
    pub fn set_insertion_point(&mut self, point: InsertPoint) {
        self.point = point;
    }

    /// The origin of new operations that state none.
    pub fn default_loc(&self) -> Loc {
        self.loc
    }

    /// Sets the origin of new operations that state none.
    pub fn set_default_loc(&mut self, loc: Loc) {
        self.loc = loc;
    }

    /// Makes an operation at the insertion point.
    ///
    /// # Errors
    ///
    /// As for [`Module::create_op`] and [`Module::insert_op`].
    pub fn create(&mut self, mut state: OpState<'c>) -> Result<OpId> {
        if state.loc == Loc::UNKNOWN {
            state.loc = self.loc;
        }
        // First, as an op that is made but not placed would count as a user of its operands.
        self.module.block_at(self.point)?;
        let op = self.module.create_op(state)?;
        self.place(op).map(|()| op)
    }

    /// Adds a block to the end of `region`, and moves the insertion point into it.
    #[doc(alias = "createBlock")]
    pub fn start_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let block = self.module.create_block(argument_types);
        self.module.link_block(region, block);
        self.point = InsertPoint::End(block);
        block
    }

    /// Moves an operation, such as a fresh copy, to the insertion point.
    ///
    /// # Errors
    ///
    /// As for [`Module::insert_op`].
    pub fn place(&mut self, op: OpId) -> Result<()> {
        self.module.insert_op(op, self.point)?;
        if let InsertPoint::After(_) | InsertPoint::Start(_) = self.point {
            self.point = InsertPoint::After(op);
        }
        Ok(())
    }

    /// Makes the users of `op`'s results use `values`, and erases it.
    ///
    /// # Errors
    ///
    /// If there is not one value for each result, or one is defined by or inside `op`.
    pub fn replace_op(&mut self, op: OpId, values: &[Value]) -> Result<()> {
        let old = self.module.op(op);
        let (wanted, given) = (old.results().len(), values.len());
        if wanted != given {
            return Err(old.error(format_args!("has {wanted} results to replace, not {given}")));
        }
        let holder =
            |&value: &Value| self.defining_op(value).or_else(|| self.value_block(value)?.parent());
        if values.iter().filter_map(holder).any(|holder| old.contains(holder)) {
            return Err(old.error("cannot be replaced by a value of its own"));
        }
        for (index, &value) in values.iter().enumerate() {
            self.module.replace_all_uses(self.module.op(op).result(index), value);
        }
        self.erase_op(op)
    }

    /// Erases an operation. An insertion point next to it or inside it moves to where it was.
    ///
    /// # Errors
    ///
    /// As for [`Module::erase_op`].
    pub fn erase_op(&mut self, op: OpId) -> Result<()> {
        let doomed = self.module.op(op);
        let anchor = match self.point {
            InsertPoint::Before(anchor) | InsertPoint::After(anchor) => Some(self.op(anchor)),
            InsertPoint::Start(block) | InsertPoint::End(block) => self.block(block).parent(),
        };
        let gap = doomed.next().map(|next| InsertPoint::Before(next.id()));
        let gap = gap.or(doomed.block().map(|block| InsertPoint::End(block.id())));
        let moved = gap.filter(|_| anchor.is_some_and(|anchor| doomed.contains(anchor)));
        self.module.erase_op(op)?;
        self.point = moved.unwrap_or(self.point);
        Ok(())
    }
}

impl<'c> Deref for Rewriter<'_, 'c> {
    type Target = Module<'c>;

    fn deref(&self) -> &Module<'c> {
        self.module
    }
}

impl<'c> DerefMut for Rewriter<'_, 'c> {
    fn deref_mut(&mut self) -> &mut Module<'c> {
        self.module
    }
}
