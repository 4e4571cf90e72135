//! Pointers.

use ir_attrs::{Context, Result, Type};

use super::check_element;
use crate::enums::StorageClass;

ir_attrs::define_type! {
    /// `!spirv.ptr<f32, Function>`.
    #[derive(Copy)]
    pub struct PointerType as "spirv.ptr" = "`<` params `>`" {
        /// What it points to.
        pub pointee: Type,
        /// Where that lives.
        pub storage_class: StorageClass,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            check_element(ctx, self.pointee)
        }
    }
}
