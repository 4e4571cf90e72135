//! The in-memory form of operations: flat arenas, read through `Copy` views.

mod absorb;
mod build;
mod clone;
mod declared;
mod edit;
mod ids;
mod loc;
mod module;
mod op;
mod region;
mod state;
mod storage;
mod symbols;
mod uses;

pub(crate) use absorb::Shift;
pub use build::InsertPoint;
pub use clone::Mapping;
pub(crate) use declared::{Declared, DeclaredRun};
pub use ids::{BlockId, OpId, RegionId, Value};
pub use loc::Loc;
pub(crate) use loc::SourceMap;
pub use module::{Module, ValueDef};
pub use op::Op;
pub use region::{Block, Region};
pub use state::OpState;
pub(crate) use state::{Attributes, OpName};
pub use symbols::Visibility;
pub use uses::Use;
