//! The capabilities and extensions that `#spirv.vce` cannot name, and that a module lists apart.

use ir_ops::{Op, OpId};

use super::demands::{AnyOf, Demand, Demands};
use super::{Item, Need};
use crate::enums::{Capability, Extension};
use crate::generic::{OTHER_CAPABILITIES, OTHER_EXTENSIONS, listed};
use crate::grammar::{self, Entry};
use crate::ops::ModuleOp;
use crate::requirements::{Requirements, Target};

/// A capability or extension that MLIR's dialect lacks, and that a module declares or needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OtherNeed {
    /// `capability` or `extension`, as [`Item::kind`] gives them.
    pub kind: &'static str,
    /// Its name.
    pub name: String,
    /// The first op that needs it. `None` if it is declared, and nothing is known to need it.
    pub op: Option<OpId>,
    /// Whether the module fails to declare it.
    pub missing: bool,
    /// Whether it counts as needed only because the module declares it, as [`Need::presumed`].
    pub presumed: bool,
}

const CAPABILITY: &str = "capability";
const EXTENSION: &str = "extension";
/// Each kind, and the attribute of a module that lists it.
pub(crate) const LISTS: [(&str, &str); 2] =
    [(CAPABILITY, OTHER_CAPABILITIES), (EXTENSION, OTHER_EXTENSIONS)];

/// Only the prose of their specifications says when these are needed, and no rule here follows that.
const WITHOUT_RULE: &[&str] = &[
    "ImageBasic",
    "ImageReadWrite",
    "ImageMipmap",
    "AtomicStorageOps",
    "Float16ImageAMD",
    "LongVectorEXT",
    "Float8CooperativeMatrixEXT",
    "StorageTensorArrayDynamicIndexingARM",
    "StorageTensorArrayNonUniformIndexingARM",
    "Int4TypeINTEL",
    "Int4CooperativeMatrixINTEL",
    "FloatingPointModeINTEL",
    "VectorAnyINTEL",
    "ArbitraryPrecisionIntegersINTEL",
    "DebugInfoModuleINTEL",
];

/// What the dialect lacks, and the grammar does not list as an alternative to a capability.
const STAND_INS: [(Capability, &str); 3] = [
    (Capability::Vector16, "LongVectorEXT"),
    (Capability::Float16, "SPV_AMD_gpu_shader_half_float"),
    (Capability::Int16, "SPV_AMD_gpu_shader_int16"),
];

/// Whether a module that declares this capability is taken at its word.
pub(super) fn has_no_rule(name: &str) -> bool {
    WITHOUT_RULE.contains(&name)
}

/// Settles what the ops of `module` have asked for beyond the dialect.
pub(super) fn settle(demands: &mut Demands, module: ModuleOp<'_>) {
    let (ctx, ir, mut others) = (module.context(), module.module(), Vec::new());
    for (kind, list) in LISTS {
        for name in listed(module, list).unwrap_or_default() {
            let name = name.to_string_lossy(ctx).into_owned();
            others.push(OtherNeed { kind, name, op: None, missing: false, presumed: false });
        }
    }
    for (op, entry) in std::mem::take(&mut demands.beyond_dialect) {
        let (op, needs, mut own) = (ir.op(op), entry.needs(), Requirements::default());
        let names = Vec::from_iter(needs.other_capabilities.iter().map(|it| it.name));
        if !pick(&mut others, CAPABILITY, &names, op, needs.capabilities.is_empty()) {
            own.add_capability(&needs.capabilities);
        }
        add_provider(&mut own, &mut others, entry, op);
        demands.add(op, &own);
    }
    if let Some(declared) = Target::declared_by(module) {
        take_amd_ballot(demands, &declared);
        take_over(demands, &mut others, &declared);
    }
    presume(demands, &mut others, module, CAPABILITY);
    let needed = others.iter().filter(|it| it.kind == CAPABILITY);
    let needed = needed.filter_map(|it| Some((grammar::capabilities().named(&it.name)?, it.op?)));
    for (capability, op) in Vec::from_iter(needed) {
        let (op, mut own) = (ir.op(op), Requirements::default());
        for entry in capability.with_implied() {
            let implied = entry.needs().capabilities.iter();
            implied.for_each(|it| own.add_capability(std::slice::from_ref(it)));
            add_provider(&mut own, &mut others, entry, op);
        }
        demands.add(op, &own);
    }
    presume(demands, &mut others, module, EXTENSION);
    demands.others.append(&mut others);
}

/// Keeps what is declared, unless it is known that nothing needs it.
fn presume(demands: &mut Demands, others: &mut [OtherNeed], module: ModuleOp<'_>, kind: &str) {
    for other in others.iter_mut().filter(|it| it.kind == kind && it.op.is_none()) {
        let name = other.name.as_str();
        let is_known = match kind {
            CAPABILITY => grammar::capabilities().named(name).is_some(),
            _ => grammar::has_extension(name),
        };
        if kind == CAPABILITY && !is_known {
            demands.add(module.op(), &Requirements { incomplete: true, ..Default::default() });
        }
        let own = (!is_known || has_no_rule(name)).then(|| module.id());
        other.op = demands.unexplained.or(own);
        other.presumed = other.op.is_some();
    }
}

/// The dialect's tables leave out the alternatives that it has no name for, as `MeshShadingNV` is to
/// `MeshShadingEXT`. This drops each demand that the module meets only with one of those.
fn take_over(demands: &mut Demands, others: &mut [OtherNeed], declared: &Target) {
    let mut relieved = Vec::new();
    demands.all.retain(|demand| {
        if others.is_empty() || is_met(demand, declared) {
            return true;
        }
        let names = alternatives_to(demand);
        let found = others.iter_mut().find(|it| !it.missing && names.contains(&it.name.as_str()));
        let Some(other) = found else { return true };
        other.op.get_or_insert(demand.op);
        relieved.push(demand.op);
        false
    });
    // Such a version was that of the dialect's extension.
    demands.all.retain(|it| {
        !matches!(it.any_of[0], Item::Version(_))
            || !relieved.contains(&it.op)
            || is_met(it, declared)
    });
}

/// AMD's extension grants the group operations that else take a capability.
fn take_amd_ballot(demands: &mut Demands, declared: &Target) {
    let extension = Extension::SPV_AMD_shader_ballot;
    let marks = [Capability::Kernel, Capability::GroupNonUniformBallot].map(Item::Capability);
    for demand in demands.all.iter_mut().filter(|_| declared.lists_extension(extension)) {
        if marks.iter().all(|it| demand.any_of.contains(it)) && !is_met(demand, declared) {
            demand.any_of = AnyOf::from_elem(Item::Extension(extension), 1);
        }
    }
}

fn is_met(demand: &Demand, target: &Target) -> bool {
    demand.any_of.iter().any(|item| item.is_offered_by(target))
}

/// The names that the grammar lists beside all the items of `demand`.
fn alternatives_to(demand: &Demand) -> Vec<&'static str> {
    let stand_ins = STAND_INS.iter().filter(|it| demand.any_of.contains(&Item::Capability(it.0)));
    let mut names = Vec::from_iter(stand_ins.map(|it| it.1));
    for needs in grammar::all_entries().map(Entry::needs) {
        let is_listed = |item: &Item| match item {
            Item::Capability(it) => needs.capabilities.contains(it),
            Item::Extension(it) => needs.extensions.contains(it),
            Item::Version(_) => false,
        };
        match demand.any_of[0] {
            _ if !demand.any_of.iter().all(is_listed) => {}
            Item::Capability(_) => names.extend(needs.other_capabilities.iter().map(|it| it.name)),
            _ => names.extend(&needs.other_extensions),
        }
    }
    names
}

fn add_provider(
    own: &mut Requirements,
    others: &mut Vec<OtherNeed>,
    entry: &'static Entry,
    op: Op<'_>,
) {
    let needs = entry.needs();
    let is_only_way = needs.extensions.is_empty() && needs.first_version.is_none();
    if !pick(others, EXTENSION, &needs.other_extensions, op, is_only_way) {
        own.add_provider(needs);
    }
}

/// Marks one of `names` that is declared as needed by `op`. If there is none and it `must`, the
/// first is missing. Says whether it took one.
fn pick(
    others: &mut Vec<OtherNeed>,
    kind: &'static str,
    names: &[&str],
    op: Op<'_>,
    must: bool,
) -> bool {
    let is_one =
        |other: &&mut OtherNeed| other.kind == kind && names.contains(&other.name.as_str());
    match (others.iter_mut().find(is_one), names.first()) {
        (Some(other), _) => _ = other.op.get_or_insert(op.id()),
        (None, Some(&name)) if must => {
            others.push(OtherNeed {
                kind,
                name: name.to_owned(),
                op: Some(op.id()),
                missing: true,
                presumed: false,
            });
        }
        (None, _) => return false,
    }
    true
}

/// Drops the need for an extension if the module declares a newer one that provides the same
/// capability, as `SPV_KHR_compute_shader_derivatives` does for NVIDIA's.
pub(super) fn stand_in(needs: &mut Vec<Need>, others: &mut [OtherNeed]) {
    if others.is_empty() {
        return;
    }
    let capabilities = Vec::from_iter(needs.iter().filter_map(|need| match need.item {
        Item::Capability(capability) => grammar::capabilities().get(Capability::bits(capability)),
        _ => None,
    }));
    needs.retain(|need| {
        let Item::Extension(extension) = need.item else { return true };
        let replaces = |other: &&mut OtherNeed| {
            capabilities.iter().map(|it| it.needs()).any(|it| {
                it.extensions.contains(&extension)
                    && it.other_extensions.contains(&other.name.as_str())
            })
        };
        others.iter_mut().find(replaces).map(|other| other.op.get_or_insert(need.op)).is_none()
    });
}
