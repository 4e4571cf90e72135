//! The attributes of the `dlti` dialect.

mod entry;
mod function_pointer;
mod lists;
mod lookup;

use ir_attrs::Context;

pub(crate) use entry::unsigned;
pub use entry::{Entry, Key};
pub use function_pointer::FunctionPointerAlignment;
pub(crate) use lists::verify_distinct;
pub use lists::{LayoutSpec, Map, TargetDeviceSpec, TargetSystemSpec};
#[cfg(feature = "ops")]
pub(crate) use lookup::entries_of;
pub use lookup::lookup;

use crate::Spec;

pub(crate) fn register(ctx: &mut Context) {
    ctx.register_attr::<Entry>();
    ctx.register_attr::<LayoutSpec>();
    ctx.register_attr::<Map>();
    ctx.register_attr::<TargetDeviceSpec>();
    ctx.register_attr::<TargetSystemSpec>();
    ctx.register_attr::<FunctionPointerAlignment>();
    ctx.register_interface::<LayoutSpec, dyn Spec>(|spec| spec);
    ctx.close_dialect("dlti");
}
