//! The functions behind the methods of typed views.
//!
//! A part of an op is named by its position among the row's operands, results, attributes, regions
//! and successors, counted through in that order.

#![allow(missing_docs)]

use std::marker::PhantomData;

use ir_attrs::{Context, Dictionary, Result};

use super::{Editor, Properties, registered};
use crate::def::OpDef;
use crate::def::groups::tail_range;
use crate::{BlockId, Module, Op, OpId, Region, Value};

#[inline]
pub fn is(op: Op<'_>, def: &'static OpDef) -> bool {
    op.info().is_some_and(|info| std::ptr::eq(info.def, def) && info.fits(op))
}

pub fn editor<'m, 'c, O>(
    module: &'m mut Module<'c>,
    op: OpId,
    def: &'static OpDef,
) -> Result<Editor<'m, 'c, O>> {
    if !module.op(op).info().is_some_and(|info| std::ptr::eq(info.def, def)) {
        return Err(module.op(op).error(format!("is not `{}`", def.name)));
    }
    Ok(Editor { module, op, marker: PhantomData })
}

#[inline]
pub fn properties<'c, O>(
    ctx: &'c Context,
    dictionary: Dictionary,
    def: &'static OpDef,
) -> Result<Properties<'c, O>> {
    Ok(Properties { ctx, info: registered(ctx, def)?, dictionary, marker: PhantomData })
}

#[inline]
fn values(op: Op<'_>, part: usize) -> &[Value] {
    op.info().map_or(&[], |info| info.values(op, part))
}

/// The type of an accessor's result for each arity, and how it is read.
pub mod arity {
    use super::*;

    #[allow(non_snake_case)]
    pub mod One {
        use super::*;

        #[inline]
        pub fn value(op: Op<'_>, part: usize) -> Value {
            op.info().and_then(|info| info.value(op, part)).expect("a view's op fits its row")
        }

        #[inline]
        pub fn region<'m>(op: Op<'m>, def: &OpDef, part: usize) -> Region<'m> {
            op.region(part - first_region(def))
        }

        #[inline]
        pub fn successor(op: Op<'_>, def: &OpDef, part: usize) -> BlockId {
            op.successors()[part - first_region(def) - def.regions.len()]
        }

        #[inline]
        pub fn slice(value: &Value) -> &[Value] {
            std::slice::from_ref(value)
        }
    }

    #[allow(non_snake_case)]
    pub mod Optional {
        use super::*;

        #[inline]
        pub fn value(op: Op<'_>, part: usize) -> Option<Value> {
            values(op, part).first().copied()
        }

        #[inline]
        pub fn slice(value: &Option<Value>) -> &[Value] {
            value.as_slice()
        }
    }

    #[allow(non_snake_case)]
    pub mod Variadic {
        use super::*;
        use crate::def::Arity;

        #[inline]
        pub fn value(op: Op<'_>, part: usize) -> &[Value] {
            values(op, part)
        }

        pub fn region<'m>(
            op: Op<'m>,
            def: &OpDef,
            part: usize,
        ) -> impl ExactSizeIterator<Item = Region<'m>> + Clone + use<'m> {
            let range = tail_range(part - first_region(def), Arity::Variadic, op.region_count());
            range.map(move |index| op.region(index))
        }

        #[inline]
        pub fn successor<'m>(op: Op<'m>, def: &OpDef, part: usize) -> &'m [BlockId] {
            &op.successors()[part - first_region(def) - def.regions.len()..]
        }

        #[inline]
        pub fn slice<'a>(values: &&'a [Value]) -> &'a [Value] {
            values
        }
    }

    #[inline]
    fn first_region(def: &OpDef) -> usize {
        def.value_count() + def.attrs.len()
    }
}
