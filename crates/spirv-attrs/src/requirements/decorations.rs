//! What attributes need: enum cases, decorations and built-ins.

use ir_attrs::{Attr, AttrView, Context, Dictionary, NamedAttr};

use super::Requirements;
use crate::Availability;
use crate::attrs::Linkage;
use crate::enums::{BuiltIn, Decoration, MemorySemantics};
use crate::grammar::{self, Entry, Kind, Operand};

impl Requirements {
    /// Adds what the enum cases in an attribute need.
    pub(super) fn add_cases(&mut self, ctx: &Context, attr: Attr) {
        if let Some(semantics) = attr.downcast::<MemorySemantics>(ctx) {
            // GLSL's barriers name atomic counters even for Vulkan, which forbids their capability.
            let flags = semantics.without(MemorySemantics::ATOMIC_COUNTER_MEMORY);
            flags.iter().for_each(|flag| self.add(flag.availability()));
        } else if let Some(linkage) = attr.downcast::<Linkage>(ctx) {
            self.add(linkage.linkage_type.availability());
        } else {
            self.incomplete |= is_unknown(ctx, attr);
            Availability::of_attr(ctx, attr, |case| self.add(case));
        }
    }

    /// Adds what an attribute needs, whose name may be that of a decoration.
    pub(super) fn add_named(&mut self, ctx: &Context, attr: &NamedAttr) {
        if let Some(decoration) = decoration_named(ctx, attr) {
            return self.add_decoration(ctx, decoration, Some(attr.value));
        }
        let name = attr.name.to_string_lossy(ctx);
        if let Some(entry) = crate::generic::decoration_named(&name) {
            self.add_entry(entry);
            self.add_value(ctx, entry, attr.value);
        }
    }

    /// Adds what the value of a decoration needs, if it is a case that the dialect lacks.
    fn add_value(&mut self, ctx: &Context, decoration: &Entry, value: Attr) {
        if let [Operand { kind: Kind::Enum(table), .. }] = decoration.operands() {
            self.add_spelled(ctx, table, value);
        }
    }

    pub(super) fn add_all_named(&mut self, ctx: &Context, decorations: Dictionary) {
        decorations.entries(ctx).iter().for_each(|it| self.add_named(ctx, it));
    }

    pub(super) fn add_decoration(&mut self, ctx: &Context, it: Decoration, value: Option<Attr>) {
        self.add(it.availability());
        match value {
            Some(value) if it == Decoration::BuiltIn => match built_in(ctx, value) {
                Some(built_in) if counts_only_if_used(built_in) => {}
                Some(built_in) => self.add(built_in.availability()),
                None if value.as_str(ctx).is_some() || value.as_integer(ctx).is_some() => {
                    self.add_spelled(ctx, grammar::built_ins(), value);
                }
                None => self.incomplete = true,
            },
            Some(value) => self.add_cases(ctx, value),
            None => {}
        }
    }
}

/// Whether an attribute is the dialect's, but was kept as text.
pub(super) fn is_unknown(ctx: &Context, attr: Attr) -> bool {
    matches!(attr.view(ctx), AttrView::Opaque(it) if it.dialect() == crate::ops::DIALECT.name)
}

pub(super) fn decoration_named(ctx: &Context, attr: &NamedAttr) -> Option<Decoration> {
    let name = attr.name.to_string_lossy(ctx);
    Decoration::ALL.iter().copied().find(|decoration| is_spelled(decoration.as_str(), &name))
}

/// MLIR splits acronyms in two ways, as in `per_vertex_khr` and `per_vertex_k_h_r`.
fn is_spelled(decoration: &str, attr_name: &str) -> bool {
    let letters = attr_name.bytes().filter(|&byte| byte != b'_');
    letters.eq(decoration.bytes().map(|byte| byte.to_ascii_lowercase()))
}

/// The value of a `BuiltIn` decoration: a name on a variable, and a number on a struct's member.
pub(super) fn built_in(ctx: &Context, value: Attr) -> Option<BuiltIn> {
    match value.view(ctx) {
        AttrView::String(name, _) => name.to_string_lossy(ctx).parse().ok(),
        AttrView::Integer(number) => BuiltIn::from_bits(number.to_i64()?.try_into().ok()?),
        _ => value.downcast(ctx).copied(),
    }
}

/// Every `gl_PerVertex` block declares these, whether or not the shader has their capabilities.
pub(super) fn counts_only_if_used(built_in: BuiltIn) -> bool {
    matches!(built_in, BuiltIn::ClipDistance | BuiltIn::CullDistance)
}
