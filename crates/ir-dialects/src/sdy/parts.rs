//! The parts of meshes, shardings and rules as attributes of their own, as bytecode stores them.

use ir_attrs::{Context, DialectAttr, Entity, Name, Parser, Printer, Result};

use super::mesh::{parse_axis, parse_sub_axis, print_axis, print_sub_axis};
use super::{AxisRef, DimensionMapping, DimensionSharding, TensorMapping};

/// `"x"=2`: the name and the size of one axis of a mesh.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MeshAxis(pub (Name, i64));

/// `(2)4`: the product of the factors of an axis before this one, and its size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SubAxis(pub (i64, i64));

macro_rules! parts {
    ($($part:ident $name:literal: $parse:expr, $print:expr;)*) => {
        $(impl DialectAttr for $part {
            const NAME: &'static str = $name;

            fn parse(p: &mut Parser<'_>) -> Result<Self> {
                let parse: fn(&mut Parser<'_>) -> Result<Self> = $parse;
                parse(p)
            }

            fn print(&self, p: &mut Printer<'_>) {
                let print: for<'p, 'a> fn(&'p mut Printer<'a>, &Self) -> &'p mut Printer<'a> = $print;
                print(p, self);
            }

            fn for_each_child(&self, _: &mut dyn FnMut(Entity)) {}
        })*

        pub fn register(ctx: &mut Context) {
            $(ctx.register_attr::<$part>();)*
        }
    };
}

parts! {
    AxisRef "sdy.axis_ref": Self::parse_bare, Self::print_bare;
    DimensionMapping "sdy.dim_mapping": Self::parse_bare, |p, it| Self::print_bare(p.text(" "), it);
    DimensionSharding "sdy.dimension_sharding": Self::parse_bare, Self::print_bare;
    MeshAxis "sdy.mesh_axis": |p| parse_axis(p).map(Self), |p, it| print_axis(p, &it.0);
    SubAxis "sdy.sub_axis_info": |p| parse_sub_axis(p).map(Self), |p, it| print_sub_axis(p, it.0);
    TensorMapping "sdy.tensor_mapping": Self::parse_bare, Self::print_bare;
}
