//! The in-memory form of operations: flat arenas, read through `Copy` views.

pub mod assemble;
mod edit;
mod errors;
mod ids;
mod loc;
mod module;
mod op;
mod parts;
mod region;
mod state;
mod storage;
mod symbols;
mod value;

pub use edit::{BlockPoint, Edit, InsertPoint, Mapping, OpShape, RowCheck};
pub use errors::ErrorExt;
pub(crate) use ids::Id;
pub use ids::{BlockId, OpId, RegionId, Value};
pub use loc::Loc;
pub(crate) use loc::SourceMap;
pub use module::Module;
pub use op::Op;
pub use region::{Block, Region};
pub use state::OpState;
pub(crate) use state::{Attributes, OpName};
pub(crate) use storage::{Declared, DeclaredRun, Shift};
pub use symbols::Visibility;
pub use value::{Use, ValueDef};
