//! Which attributes and types from another release of MLIR make a known op an unrecognized one.
//!
//! An op of another dialect can carry such a value as it carries any opaque one, if its row lets it.
//! The code of the value's own dialect would look inside, and misjudge it.

use ir_attrs::{Attr, Context, Dictionary, Entity, Type};
use smallvec::{SmallVec, smallvec};

use super::{AttrForm, OpInfo};

impl OpInfo {
    /// Whether a declared property has a value that the op's code cannot be trusted with.
    pub(crate) fn has_newer_property(&self, ctx: &Context, properties: Dictionary) -> bool {
        if properties.is_empty() {
            return false;
        }
        let is_newer = |(attr, &name): (&super::AttrDef, _)| {
            properties.view(ctx).get(name).is_some_and(|value: Attr| {
                !attr.constraint.accepts(ctx, value) && ctx.holds_unknown_name(value)
                    || self.has_own_unknown_name(ctx, value.into())
            })
        };
        self.unknown_cases(ctx, properties).next().is_some()
            || ctx.holds_unknown_name(properties)
                && self.def.attrs.iter().zip(self.names(ctx)).any(is_newer)
    }

    /// The name of the enum and the number, for each property with an integer beyond its cases.
    pub(crate) fn unknown_cases<'a>(
        &'a self,
        ctx: &'a Context,
        properties: Dictionary,
    ) -> impl Iterator<Item = (&'a str, u64)> {
        self.def.attrs.iter().zip(self.names(ctx)).filter_map(move |(attr, &name)| {
            let def = match attr.constraint.form() {
                AttrForm::Array(element) => element.enumeration()?,
                _ => attr.constraint.enumeration()?,
            };
            let value = properties.view(ctx).get(name)?;
            let number = match (attr.constraint.form(), value.as_array(ctx)) {
                (AttrForm::Array(_), items) => {
                    items?.iter().find_map(|&it| def.unknown_number(ctx, it))
                }
                _ => def.unknown_number(ctx, value),
            };
            Some((def.name(), number?))
        })
    }

    /// Whether an operand or a result has a type that the op's code cannot be trusted with.
    pub(crate) fn is_newer_type(&self, ctx: &Context, ty: Type) -> bool {
        let mut groups = self.def.operands.iter().chain(self.def.results);
        ctx.holds_unknown_name(ty)
            && (self.has_own_unknown_name(ctx, ty.into())
                || !groups.any(|group| group.constraint.accepts(ctx, ty)))
    }

    fn has_own_unknown_name(&self, ctx: &Context, value: Entity) -> bool {
        /// A value with more parts is taken to have one, so that each op costs constant time.
        const MOST_PARTS: usize = 256;
        let own = self.name().split('.').next();
        let mut parts: SmallVec<[Entity; 8]> = smallvec![value];
        let mut next = 0;
        while let Some(&part) = parts.get(next).filter(|&&part| ctx.holds_unknown_name(part)) {
            let dialect = match part {
                Entity::Attr(attr) => attr.as_opaque(ctx).map(|text| text.dialect()),
                Entity::Type(ty) => ty.as_opaque(ctx).map(|text| text.dialect()),
            };
            if dialect == own || parts.len() > MOST_PARTS {
                return true;
            }
            part.for_each_child(ctx, |child| {
                parts.extend(ctx.holds_unknown_name(child).then_some(child));
            });
            next += 1;
        }
        false
    }
}
