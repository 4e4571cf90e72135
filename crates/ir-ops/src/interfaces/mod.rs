//! What a pass may ask of an op of any dialect: where it branches, what it calls, and what memory it accesses.
//!
//! An op implements an interface with a static table, such as a [`BranchInterface`], under
//! `interface` in its dialect's [`hooks!`](crate::hooks). A pass reads the op through the matching
//! view, such as [`Branch`], whose `cast` gives `None` for an op with no table. Any crate can add
//! an interface in the same way, with [`Op::interface`](crate::Op::interface).
//!
//! | Table | View | Tells |
//! |---|---|---|
//! | [`BranchInterface`] | [`Branch`] | what a terminator passes to each successor |
//! | [`RegionBranchInterface`], [`RegionTerminatorInterface`] | [`RegionBranch`] | how control and values pass between an op and its regions |
//! | [`CallInterface`] | [`Call`] | what an op calls, and with what |
//! | [`CallableInterface`] | [`Callable`] | a function's type and body |
//! | [`MemoryAccessInterface`] | [`MemoryAccess`] | which place or [`Lanes`] of a memref an op reads or writes, and how to send it to another |
//! | [`BufferInterface`] | | that an op allocates, frees, copies or passes on whole memrefs |
//! | [`CombiningInterface`] | | which shared outputs of a parallel loop an op writes to |
//! | [`BuildInterface`] | | the results and blocks that a [`Builder`](crate::def::Builder) makes |
//!
//! ```
//! use ir_ops::def::prelude::*;
//! use ir_ops::interfaces::{Branch, BranchInterface};
//!
//! ir_ops::define_ops! {
//!     static OPS;
//!
//!     JumpOp = "toy.jump" {
//!         operands { delay: One = INDEX, passed: Variadic = ANY_TYPE }
//!         successors { target: One }
//!         .traits(&[Traits::TERMINATOR])
//!     }
//! }
//! static JUMP: BranchInterface = BranchInterface::new(&["passed"]);
//! static TOY: DialectDef = DialectDef::new("toy", OPS).hooks(ir_ops::hooks! {
//!     JumpOp { interface: &JUMP }
//! });
//!
//! let mut ctx = ir_attrs::Context::new();
//! TOY.register(&mut ctx);
//! let text = r#""a.loop"() ({
//!     ^head(%delay: index, %x: f32): "toy.jump"(%delay, %x) [^tail] : (index, f32) -> ()
//!     ^tail(%y: f32): "a.stop"() : () -> ()
//! }) : () -> ()"#;
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let jump = module.root().walk().find_map(Branch::cast).unwrap();
//! assert_eq!(jump.successor_operands(0), Some(&jump.op().operands()[1..]));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod branch;
mod buffers;
mod build;
mod call;
mod combining;
mod constant;
mod derived;
mod groups;
mod lanes;
mod mapping;
mod memory_access;
mod region_branch;
mod vectors;

pub use branch::{Branch, BranchInterface};
pub use buffers::BufferInterface;
pub use build::{BuildInterface, Outline};
pub use call::{Call, CallInterface, Callable, CallableInterface, Callee};
pub use combining::CombiningInterface;
#[doc(hidden)]
pub use derived::DerivedAttribute;
pub use lanes::{LaneAxis, Lanes, MaskWrapper, Placement, Steering};
pub use mapping::DeviceMapping;
pub use memory_access::{AccessKind, Footprint, MemoryAccess, MemoryAccessInterface};
pub use region_branch::{
    Flow, RegionBranch, RegionBranchInterface, RegionPoint, RegionTerminatorInterface,
};
pub use vectors::{VectorBuilder, VectorJob, VectorRow};
