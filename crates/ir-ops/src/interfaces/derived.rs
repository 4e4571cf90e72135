//! A discardable attribute in which MLIR keeps what follows from an op's properties.

use ir_attrs::{Attr, Context, Dictionary, NamedAttrList, Result};

use crate::def::OpInfo;

type Derive = fn(&Context, &OpInfo, Dictionary) -> Option<Attr>;

/// An op that is made without the attribute gets it, and a change of a property renews it.
#[derive(Clone, Copy, Debug)]
pub struct DerivedAttribute {
    name: &'static str,
    derive: Derive,
}

impl DerivedAttribute {
    /// `derive` takes the properties, which have not been verified.
    pub const fn new(name: &'static str, derive: Derive) -> Self {
        Self { name, derive }
    }
}

impl OpInfo {
    pub(crate) fn with_derived(
        &self,
        ctx: &Context,
        properties: Dictionary,
        attributes: Dictionary,
    ) -> Result<Dictionary> {
        let table = self.interface::<DerivedAttribute>();
        let Some(table) = table.filter(|it| attributes.get(ctx, it.name).is_none()) else {
            return Ok(attributes);
        };
        let mut list = NamedAttrList::from(attributes);
        if let Some(value) = (table.derive)(ctx, self, properties) {
            list.set(ctx, ctx.name(table.name), value)?;
        }
        Ok(list.into())
    }

    pub(crate) fn without_derived(&self, ctx: &Context, attributes: Dictionary) -> Dictionary {
        let Some(table) = self.interface::<DerivedAttribute>() else { return attributes };
        let mut list = NamedAttrList::from(attributes);
        list.remove(ctx, table.name);
        list.into()
    }
}
