//! The capabilities and extensions that `#spirv.vce` cannot name, and that a module lists apart.

use ir_ops::{Op, OpId};

use super::demands::Demands;
use super::{Item, Need};
use crate::enums::Capability;
use crate::generic::{OTHER_CAPABILITIES, OTHER_EXTENSIONS, listed};
use crate::grammar::{self, Entry};
use crate::ops::ModuleOp;
use crate::requirements::Requirements;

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
}

const CAPABILITY: &str = "capability";
const EXTENSION: &str = "extension";
/// Each kind, and the attribute of a module that lists it.
pub(crate) const LISTS: [(&str, &str); 2] =
    [(CAPABILITY, OTHER_CAPABILITIES), (EXTENSION, OTHER_EXTENSIONS)];

/// Settles what the ops of `module` have asked for beyond the dialect.
pub(super) fn settle(demands: &mut Demands, module: ModuleOp<'_>) {
    let (ctx, first) = (module.context(), demands.others.len());
    for (kind, list) in LISTS {
        for name in listed(module, list).unwrap_or_default() {
            let name = name.to_string_lossy(ctx).into_owned();
            demands.others.push(OtherNeed { kind, name, op: None, missing: false });
        }
    }
    let mut others = demands.others.split_off(first);
    for (op, entry) in std::mem::take(&mut demands.beyond_dialect) {
        let (op, needs, mut own) = (module.module().op(op), entry.needs(), Requirements::default());
        let names = Vec::from_iter(needs.other_capabilities.iter().map(|it| it.name));
        if !pick(&mut others, CAPABILITY, &names, op, needs.capabilities.is_empty()) {
            own.add_capability(&needs.capabilities);
        }
        add_provider(&mut own, &mut others, entry, op);
        demands.add(op, &own);
    }
    // The module keeps these capabilities, so it needs what they need.
    let mut next = 0;
    while let Some(other) = others.get(next) {
        let (op, mut own) =
            (other.op.map_or(module.op(), |it| module.module().op(it)), Requirements::default());
        let entry = grammar::capabilities().named(&other.name).filter(|_| other.kind == CAPABILITY);
        own.incomplete = other.kind == CAPABILITY && entry.is_none();
        if let Some(entry) = entry {
            entry
                .needs()
                .capabilities
                .iter()
                .for_each(|it| own.add_capability(std::slice::from_ref(it)));
            add_provider(&mut own, &mut others, entry, op);
        }
        demands.add(op, &own);
        next += 1;
    }
    demands.others.append(&mut others);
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
