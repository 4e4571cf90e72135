//! Gathers what the ops of a module ask for, before any choice among alternatives.

use ir_attrs::{Attr, Type};
use ir_ops::def::Traits;
use ir_ops::{Op, OpId};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::in_module::Setting;
use super::{Item, OtherNeed, VersionLimit, entry_points, others};
use crate::enums::Version;
use crate::generic::{Declaration, is_generic};
use crate::grammar::Entry;
use crate::ops::*;
use crate::requirements::of_generic::rule_name;
use crate::requirements::of_type::TypeWalk;
use crate::requirements::widths::Place;
use crate::requirements::{Requirements, Target};
use crate::types::PointerType;

pub(super) type AnyOf = SmallVec<[Item; 4]>;

/// Items of one kind, of which the module must have one.
pub(super) struct Demand {
    pub any_of: AnyOf,
    /// The first op that asks for it.
    pub op: OpId,
    pub presumed: bool,
}

pub(super) struct Demands {
    /// Each once, so there are at most a few hundred.
    pub all: Vec<Demand>,
    pub limit: Option<VersionLimit>,
    pub not_understood: Option<OpId>,
    /// What the ops of the present module have asked that [`others`] settles, each once.
    pub beyond_dialect: Vec<(OpId, &'static Entry)>,
    pub others: Vec<OtherNeed>,
    seen: FxHashSet<AnyOf>,
    /// The first op of the present module that is not understood.
    pub unexplained: Option<OpId>,
}

impl Demands {
    pub(super) fn of(root: Op<'_>, target: Option<&Target>) -> Self {
        let mut demands = Self {
            all: Vec::new(),
            limit: None,
            not_understood: None,
            beyond_dialect: Vec::new(),
            others: Vec::new(),
            seen: FxHashSet::default(),
            unexplained: None,
        };
        let mut types = TypeWalk::default();
        // Elsewhere every pointer is counted where it is made.
        let takes_pointers = !root.has_trait(Traits::ISOLATED_FROM_ABOVE);
        for (op, setting) in inner_first(root) {
            let mut needs = Requirements::of_op(op);
            for_each_type(op, takes_pointers, |ty, place| {
                types.add(&mut needs, op.context(), ty, place);
            });
            setting.inspect(|setting| setting.add(&mut needs, op, target));
            demands.add(op, &needs);
            if let Some(module) = ModuleOp::cast(op) {
                entry_points::add(&mut demands, module);
                others::settle(&mut demands, module);
                demands.keep_declared(module, target);
            }
        }
        // Outside a module, nothing says which of these it would declare.
        demands.not_understood =
            demands.not_understood.or(demands.beyond_dialect.first().map(|it| it.0));
        demands
    }

    pub(super) fn add(&mut self, op: Op<'_>, needs: &Requirements) {
        self.ask(op.id(), needs.min_version.map(Item::Version), false);
        for any_of in &needs.extensions {
            self.ask(op.id(), any_of.iter().copied().map(Item::Extension), false);
        }
        for any_of in &needs.capabilities {
            self.ask(op.id(), any_of.iter().copied().map(Item::Capability), false);
        }
        if let Some(last) = needs.max_version {
            self.end_at(last, op, None);
        }
        for &entry in &needs.beyond_dialect {
            if self.beyond_dialect.iter().all(|it| it.1 != entry) {
                self.beyond_dialect.push((op.id(), entry));
            }
        }
        if needs.incomplete {
            self.not_understood.get_or_insert(op.id());
            self.unexplained.get_or_insert(op.id());
        }
    }

    pub(super) fn end_at(&mut self, version: Version, op: Op<'_>, rule: Option<&'static str>) {
        if version < self.last_version() {
            self.limit = Some(VersionLimit { version, op: op.id(), rule });
        }
    }

    pub(super) fn last_version(&self) -> Version {
        self.limit.map_or(Version::ALL[Version::ALL.len() - 1], |limit| limit.version)
    }

    fn ask(&mut self, op: OpId, any_of: impl IntoIterator<Item = Item>, presumed: bool) {
        let any_of = AnyOf::from_iter(any_of);
        if !any_of.is_empty() && !self.seen.contains(&any_of) {
            self.seen.insert(any_of.clone());
            self.all.push(Demand { any_of, op, presumed });
        }
    }

    /// An op that is not understood may need anything that its module declares. Any module may need
    /// an item for which there is no rule.
    fn keep_declared(&mut self, module: ModuleOp<'_>, target: Option<&Target>) {
        let (unexplained, Ok(Some(vce))) = (self.unexplained.take(), module.vce_triple()) else {
            return;
        };
        let capabilities = vce.capabilities.iter().copied().map(Item::Capability);
        let extensions = vce.extensions.iter().copied().map(Item::Extension);
        for item in [Item::Version(vce.version)].into_iter().chain(capabilities).chain(extensions) {
            let is_trusted = others::has_no_rule(&item.to_string())
                && target.is_none_or(|target| item.is_offered_by(target));
            if let Some(op) = unexplained.or(is_trusted.then(|| module.id())) {
                self.ask(op, [item], true);
            }
        }
    }
}

/// Visits the types that an op uses, with those that it keeps in an attribute or a block.
fn for_each_type(op: Op<'_>, takes_pointers: bool, mut visit: impl FnMut(Type, Place)) {
    let ctx = op.context();
    let pointer = |ty: Type| ty.downcast::<PointerType>(ctx);
    let accessed = op.operand_types().next().and_then(pointer);
    let name = rule_name(op);
    let place = match name {
        FConvertOp::NAME | SConvertOp::NAME | UConvertOp::NAME | "spirv.CopyObject" => {
            Place::Passing
        }
        // A kernel may point to halves that it may not load.
        LoadOp::NAME | StoreOp::NAME
            if accessed.is_some_and(|it| Place::behind(ctx, it) != Place::KernelBuffer) =>
        {
            Place::Passing
        }
        _ => Place::General,
    };
    for ty in op.operand_types().filter(|&ty| takes_pointers || pointer(ty).is_none()) {
        visit(ty, place);
    }
    // A pointer into a block no longer says what kind of block that is.
    if takes_pointers || !matches!(name, AccessChainOp::NAME | PtrAccessChainOp::NAME) {
        op.result_types().iter().for_each(|&ty| visit(ty, place));
    }

    let mut general = |ty| visit(ty, Place::General);
    if let Some(copied) = accessed.filter(|_| name == CopyMemoryOp::NAME) {
        general(copied.pointee);
    }
    if let Some(value) = SpecConstantOp::cast(op).and_then(|it| it.default_value().ok()) {
        value.ty(ctx).into_iter().for_each(&mut general);
    }
    for ty in op.properties().entries(ctx).iter().filter_map(|it| it.value.as_type(ctx)) {
        match ty.as_function(ctx) {
            Some(it) => it.inputs().iter().chain(it.results()).copied().for_each(&mut general),
            None => general(ty),
        }
    }
    let declarations = ModuleOp::cast(op).and_then(|it| Declaration::all_of(it).ok());
    declarations.into_iter().flatten().for_each(|it| general(it.ty));
    if is_generic(op) {
        let mut pending = vec![Attr::from(op.properties())];
        while let Some(attr) = pending.pop() {
            pending.extend(attr.as_array(ctx).into_iter().flatten());
            pending.extend(
                attr.as_dictionary().into_iter().flat_map(|it| it.entries(ctx)).map(|it| it.value),
            );
            attr.ty(ctx).into_iter().for_each(&mut general);
        }
    }
    let blocks = op.regions().flat_map(|region| region.blocks());
    blocks.flat_map(|block| block.argument_types()).for_each(general);
}

/// The ops under `root`, each after those inside it, and with the setting of its module.
fn inner_first(root: Op<'_>) -> Vec<(Op<'_>, Option<Setting>)> {
    let around = root.ancestors().find_map(Setting::of);
    let (mut done, mut open) = (Vec::new(), Vec::<(Op<'_>, _)>::new());
    for op in root.walk() {
        let parent = op.parent().map(Op::id);
        while let Some(finished) = open.pop_if(|(last, _)| Some(last.id()) != parent) {
            done.push(finished);
        }
        let inherited = open.last().map_or(around, |&(_, setting)| setting);
        open.push((op, Setting::of(op).or(inherited)));
    }
    done.extend(open.into_iter().rev());
    done
}
