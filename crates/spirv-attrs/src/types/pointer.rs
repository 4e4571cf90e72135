//! Pointers.

use ir_attrs::{Context, DialectType, Entity, Parser, Printer, Result, Type};

use super::{check_element, next_case};
use crate::enums::StorageClass;

/// `!spirv.ptr<f32, Function>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PointerType {
    /// What it points to.
    pub pointee: Type,
    /// Where that lives.
    pub storage_class: StorageClass,
}

impl DialectType for PointerType {
    const NAME: &'static str = "spirv.ptr";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.delimited("<", ">", |p| Ok(Self { pointee: p.ty()?, storage_class: next_case(p)? }))
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").ty(self.pointee).text(", ").text(self.storage_class.as_str()).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        visit(self.pointee.into());
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        check_element(ctx, self.pointee)
    }
}
