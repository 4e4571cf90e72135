//! The order in which an op's properties are stored. They have no names there.

use ir_attrs::{Attr, Context, Name};
use ir_ops::assemble::Kind;
use ir_ops::def::{AttrDef, OpDef, Presence, Traits};
use ir_ops::dialects::builtin::ModuleOp;

use super::since;

/// How one property is stored.
#[derive(Clone, Copy)]
pub(crate) enum Stored {
    Required(&'static AttrDef),
    Optional(&'static AttrDef),
    Native(&'static AttrDef),
    /// The sizes of this many groups, as an attribute.
    SizesAttr(usize),
    /// The same, as numbers.
    Sizes(usize),
}

impl Stored {
    /// Whether the property can have this value, in this release of MLIR or a later one.
    pub fn accepts(self, ctx: &Context, value: Attr) -> bool {
        match self {
            Self::Required(def) | Self::Optional(def) | Self::Native(def) => {
                let is_case = def.constraint.enumeration().is_some() && value.as_i64(ctx).is_some();
                def.constraint.accepts(ctx, value) || ctx.holds_unknown_name(value) || is_case
            }
            Self::Sizes(count) | Self::SizesAttr(count) => {
                value.as_dense_array_slice::<i32>(ctx).is_some_and(|sizes| sizes.len() == count)
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub name: Name,
    pub stored: Stored,
}

pub(crate) struct Layout {
    pub op: &'static str,
    pub slots: Vec<Slot>,
}

impl Layout {
    /// That of the op of this name. Every file has a `builtin.module`, which needs no registering.
    pub fn named(ctx: &Context, name: &[u8], version: u32) -> Option<Self> {
        let registered = Kind::named(ctx, name).info().map(|info| info.def());
        let def = registered.or((name == ModuleOp::NAME.as_bytes()).then_some(ModuleOp::DEF))?;
        Some(Self::of(ctx, def, version))
    }

    /// Attributes go by name, and native properties follow in the order of the row. Segment sizes
    /// come last, but in version 5 where their names before MLIR 17 put them.
    fn of(ctx: &Context, def: &'static OpDef, version: u32) -> Self {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        enum Place {
            ByName(&'static str),
            Last,
        }
        let attrs = def.attrs.iter().map(|attr| match attr.presence {
            _ if attr.is_native => (Place::Last, attr.name, Stored::Native(attr)),
            Presence::Required => (Place::ByName(attr.name), attr.name, Stored::Required(attr)),
            _ => (Place::ByName(attr.name), attr.name, Stored::Optional(attr)),
        });
        let mut all = Vec::from_iter(attrs);
        for (has, groups, name, old_name) in [
            (
                Traits::OPERAND_SEGMENTS,
                def.operands,
                "operandSegmentSizes",
                "operand_segment_sizes",
            ),
            (Traits::RESULT_SEGMENTS, def.results, "resultSegmentSizes", "result_segment_sizes"),
        ] {
            all.extend(def.traits.contains(has).then_some(match version {
                since::INLINE_SEGMENT_SIZES.. => (Place::Last, name, Stored::Sizes(groups.len())),
                _ => (Place::ByName(old_name), name, Stored::SizesAttr(groups.len())),
            }));
        }
        all.sort_by(|a, b| a.0.cmp(&b.0));
        let slots = all.into_iter().map(|(_, name, stored)| Slot { name: ctx.name(name), stored });
        Self { op: def.name, slots: slots.collect() }
    }
}
