//! The properties of registered ops in the order of their rows, so that reading one takes no search.
//!
//! An op's run starts with its whole dictionary. Each declared property follows or, for an op that
//! has no row, its name.

use ir_attrs::{Attr, Dictionary};

use super::ids::narrow;
use super::storage::OpData;
use super::{Module, OpName};
use crate::def::AttrForm;

/// One property that an op's row declares.
#[derive(Clone, Copy, Debug, Default)]
pub struct Declared {
    pub(crate) attr: Option<Attr>,
    /// Its number, if the row says that it is an enum and it is.
    pub(crate) case: Option<u32>,
}

/// Where an op's run of [`Declared`] starts in its module. Runs never change, so ops share them.
#[derive(Clone, Copy)]
pub(crate) struct DeclaredRun(u32);

impl DeclaredRun {
    /// Lies beyond any pool.
    const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn shifted(self, by: u32) -> Self {
        Self(self.0.saturating_add(by))
    }
}

impl<'c> Module<'c> {
    /// Adds the run for an op with these properties.
    pub(crate) fn declare(&mut self, name: OpName<'_>, properties: Dictionary) -> DeclaredRun {
        let (ctx, start) = (self.context(), narrow(self.declared.len()));
        let plain = |attr: Attr| Declared { attr: Some(attr), case: None };
        let info = match name {
            OpName::Known(_) if properties.is_empty() => return DeclaredRun::EMPTY,
            OpName::Known(info) => info,
            OpName::Unknown(name) => {
                self.declared.extend([plain(properties.into()), plain(name.into())]);
                return DeclaredRun(start);
            }
        };
        self.declared.push(plain(properties.into()));
        let properties = properties.view(ctx);
        self.declared.extend(info.names(ctx).iter().enumerate().map(|(index, &name)| {
            let attr = properties.get(name);
            let case = match info.def().attrs.get(index).map(|def| def.constraint.form()) {
                Some(AttrForm::Enum(def)) => attr.and_then(|attr| def.read(ctx, attr)),
                _ => None,
            };
            Declared { attr, case }
        }));
        DeclaredRun(start)
    }

    #[inline]
    fn entry(&self, run: DeclaredRun, index: usize) -> Declared {
        self.declared.get((run.0 as usize).saturating_add(index)).copied().unwrap_or_default()
    }

    #[inline]
    pub(super) fn properties_in(&self, run: DeclaredRun) -> Dictionary {
        self.entry(run, 0).attr.and_then(Attr::as_dictionary).unwrap_or_default()
    }

    /// `index` is a position in the op's own row.
    #[inline]
    pub(super) fn declared_in(&self, run: DeclaredRun, index: usize) -> Declared {
        self.entry(run, index + 1)
    }

    #[inline]
    pub(super) fn name_of(&self, op: &OpData<'c>) -> OpName<'c> {
        op.info.map(OpName::Known).unwrap_or_else(|| {
            let name = self.entry(op.declared, 1).attr.and_then(|it| it.as_string(self.context()));
            OpName::Unknown(name.expect("the run of an unknown op has its name"))
        })
    }
}
