//! The rules of attributes that the types of their fields do not state.

use ir_attrs::{Attr, AttrKind, Context, Error, Result};

use crate::llvm::{
    AliasScopeAttr, ConstantRangeAttr, ModuleFlagAttr, ModuleFlagCGProfileEntryAttr,
    ModuleFlagProfileSummaryAttr, TargetFeaturesAttr,
};

impl AliasScopeAttr {
    pub(in crate::llvm) fn check(&self, _: &Context) -> Result<()> {
        match self.id.kind() {
            AttrKind::String | AttrKind::Distinct => Ok(()),
            _ => Err(Error::invalid("the `id` of an alias scope must be a string or `distinct`")),
        }
    }
}

impl ConstantRangeAttr {
    pub(in crate::llvm) fn check(&self, ctx: &Context) -> Result<()> {
        let ty = self.lower.attr().ty(ctx).filter(|ty| ty.is_signless_integer());
        if ty.is_none() || ty != self.upper.attr().ty(ctx) {
            return Err(Error::invalid("the bounds of a range need one signless integer type"));
        }
        Ok(())
    }
}

impl ModuleFlagAttr {
    pub(in crate::llvm) fn check(&self, ctx: &Context) -> Result<()> {
        let is_entry = |item: &Attr| item.downcast::<ModuleFlagCGProfileEntryAttr>(ctx).is_some();
        let (key, value) = (self.key.as_bytes(ctx), self.value);
        let (fits, wanted) = match key {
            b"CG Profile" => (
                value.as_array(ctx).is_some_and(|items| items.iter().all(is_entry)),
                "an array of `#llvm.cgprofile_entry`",
            ),
            b"ProfileSummary" => (
                value.downcast::<ModuleFlagProfileSummaryAttr>(ctx).is_some(),
                "a `#llvm.profile_summary`",
            ),
            _ => (
                matches!(value.kind(), AttrKind::Integer | AttrKind::String),
                "an integer or a string",
            ),
        };
        if fits {
            return Ok(());
        }
        Err(Error::invalid(format!("the module flag \"{}\" needs {wanted}", key.escape_ascii())))
    }
}

impl TargetFeaturesAttr {
    pub(in crate::llvm) fn check(&self, ctx: &Context) -> Result<()> {
        let is_valid = |text: &&[u8]| matches!(text, [b'+' | b'-', ..]) && !text.contains(&b',');
        match self.features.iter().map(|it| it.as_bytes(ctx)).find(|text| !is_valid(text)) {
            None => Ok(()),
            Some(text) => Err(Error::invalid(format!(
                "the target feature \"{}\" must start with `+` or `-`, and hold no comma",
                text.escape_ascii()
            ))),
        }
    }
}
