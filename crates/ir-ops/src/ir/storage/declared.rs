//! The properties of registered ops in the order of their rows, so that reading one takes no search.
//!
//! An op's run starts with its whole dictionary. Each declared property follows. An op that has no
//! row has its name there instead, and then any properties that are no dictionary.

use ir_attrs::{Attr, Dictionary, Name, Result};
use rustc_hash::FxHashMap;

use super::{OpData, narrow};
use crate::def::AttrForm;
use crate::ir::{Attributes, OpName};
use crate::{Module, OpId};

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
    pub(crate) const EMPTY: Self = Self(u32::MAX);

    #[inline]
    pub(super) fn shifted(self, by: u32) -> Self {
        Self(self.0.saturating_add(by))
    }
}

/// Only grows, as the context does with the same dictionaries, and so needs no rollback.
#[derive(Clone, Default)]
pub(in crate::ir) struct DeclaredPool<'c> {
    pub(super) entries: Vec<Declared>,
    /// The runs that edits have added. The parser remembers its own.
    pub(super) shared: FxHashMap<(OpName<'c>, Dictionary), DeclaredRun>,
    /// What has become of the attributes of new ops, as most repeat others'.
    pub(super) normalized: FxHashMap<(OpName<'c>, Attributes), Normal<'c>>,
}

/// A name with properties and attributes in their final places.
#[derive(Clone, Copy)]
pub(in crate::ir) struct Normal<'c> {
    pub name: OpName<'c>,
    pub attributes: Attributes,
    pub declared: DeclaredRun,
}

const MOST_REMEMBERED: usize = 4096;

// The entries of an unknown op's run.
const NAME: usize = 1;
const OPAQUE_PROPERTIES: usize = 2;

impl<'c> Module<'c> {
    /// Adds the run for an op with these properties.
    pub(crate) fn declare(&mut self, name: OpName<'_>, properties: Dictionary) -> DeclaredRun {
        let info = match name {
            OpName::Known(_) if properties.is_empty() => return DeclaredRun::EMPTY,
            OpName::Known(info) => info,
            OpName::Unknown(name) => return self.declare_unknown(name, properties, None),
        };
        let (ctx, entries) = (self.context(), &mut self.declared.entries);
        let start = narrow(entries.len());
        entries.push(Declared { attr: Some(properties.into()), case: None });
        let properties = properties.view(ctx);
        entries.extend(info.names(ctx).iter().enumerate().map(|(index, &name)| {
            let attr = properties.get(name);
            let case = match info.def().attrs.get(index).map(|def| def.constraint.form()) {
                Some(AttrForm::Enum(def)) => attr.and_then(|attr| def.read(ctx, attr)),
                _ => None,
            };
            Declared { attr, case }
        }));
        DeclaredRun(start)
    }

    pub(in crate::ir) fn declare_unknown(
        &mut self,
        name: Name,
        properties: Dictionary,
        opaque: Option<Attr>,
    ) -> DeclaredRun {
        let start = narrow(self.declared.entries.len());
        let attrs = [Some(properties.into()), Some(name.into()), opaque];
        self.declared.entries.extend(attrs.map(|attr| Declared { attr, case: None }));
        DeclaredRun(start)
    }

    /// As [`Module::declare`], but adds no run twice.
    pub(in crate::ir) fn share_run(&mut self, name: OpName<'c>, with: Dictionary) -> DeclaredRun {
        if name.info().is_some() && with.is_empty() {
            return DeclaredRun::EMPTY;
        }
        if let Some(&run) = self.declared.shared.get(&(name, with)) {
            return run;
        }
        let run = self.declare(name, with);
        self.declared.shared.insert((name, with), run);
        run
    }

    /// [`Attributes::normalize`], with the run for the outcome.
    #[inline]
    pub(in crate::ir) fn normalize(
        &mut self,
        name: OpName<'c>,
        written: Attributes,
    ) -> Result<Normal<'c>> {
        if let Some(&known) = self.declared.normalized.get(&(name, written)) {
            return Ok(known);
        }
        let (normal_name, attributes) = written.normalize(self.context(), name)?;
        let declared = self.share_run(normal_name, attributes.inherent);
        let normal = Normal { name: normal_name, attributes, declared };
        // Those that recur turn up early.
        if self.declared.normalized.len() < MOST_REMEMBERED {
            self.declared.normalized.insert((name, written), normal);
        }
        Ok(normal)
    }

    /// Gives an unknown op properties that are no dictionary, or an empty one. It has no others.
    pub(crate) fn set_opaque_properties(&mut self, op: OpId, properties: Attr) {
        if let OpName::Unknown(name) = self.op(op).op_name() {
            self.ops[op.slot].declared =
                self.declare_unknown(name, Dictionary::EMPTY, Some(properties));
        }
    }

    #[inline]
    fn entry(&self, run: DeclaredRun, index: usize) -> Declared {
        let position = (run.0 as usize).saturating_add(index);
        self.declared.entries.get(position).copied().unwrap_or_default()
    }

    #[inline]
    pub(in crate::ir) fn properties_in(&self, run: DeclaredRun) -> Dictionary {
        self.entry(run, 0).attr.and_then(Attr::as_dictionary).unwrap_or_default()
    }

    /// `run` is an unknown op's.
    pub(in crate::ir) fn opaque_properties_in(&self, run: DeclaredRun) -> Option<Attr> {
        self.entry(run, OPAQUE_PROPERTIES).attr
    }

    /// `index` is a position in the op's own row.
    #[inline]
    pub(in crate::ir) fn declared_in(&self, run: DeclaredRun, index: usize) -> Declared {
        self.entry(run, index + 1)
    }

    /// Unlike that of a view, this does not borrow the module.
    pub(crate) fn name_of_op(&self, op: OpId) -> OpName<'c> {
        self.name_of(&self.ops[op.slot])
    }

    #[inline]
    pub(in crate::ir) fn name_of(&self, op: &OpData<'c>) -> OpName<'c> {
        op.info.map(OpName::Known).unwrap_or_else(|| {
            let ctx = self.context();
            let name = self.entry(op.declared, NAME).attr.and_then(|name| name.as_string(ctx));
            OpName::Unknown(name.unwrap_or_else(|| ctx.name("<erased>")))
        })
    }
}
