//! Asks `spirv-val` whether a module's deduced needs are enough, and no more than enough.

use std::collections::BTreeSet;

use spirv_attrs::attrs::Vce;
use spirv_attrs::enums::{Capability, Extension, Version};
use spirv_attrs::requirements::{Item, Survey, Target};

use super::binary::Binary;
use super::{join, probes, spelled};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Row};
use crate::reference::khronos;

/// What the specifications demand and `spirv-val` does not check: the end of an item's name, and
/// the texts that a module must all hold for the demand to apply.
const UNCHECKED: &[(&str, &[&str])] = &[
    // Only the environments for shaders, or for kernels, have these instruction sets.
    ("Shader", &["spirv.GL."]),
    ("Kernel", &["spirv.CL."]),
    // It checks these only for a type that the module cannot also compute with.
    ("StorageBuffer8BitAccess", &["i8", "StorageBuffer>"]),
    ("UniformAndStorageBuffer8BitAccess", &["i8", "Uniform>"]),
    ("StoragePushConstant8", &["i8", "PushConstant>"]),
    ("Layout8BitAccessKHR", &["i8", "Block>, Workgroup>"]),
    ("StorageBuffer16BitAccess", &["16", "StorageBuffer>"]),
    ("StorageBuffer16BitAccess", &["16", "BufferBlock>"]),
    ("StorageUniform16", &["16", " Block>, Uniform>"]),
    ("StoragePushConstant16", &["16", "PushConstant>"]),
    ("StorageInputOutput16", &["16", "put>"]),
    ("Layout16BitAccessKHR", &["16", "Block>, Workgroup>"]),
    // It checks these only in a module that suits Vulkan in every other way.
    ("ReadWithoutFormat", &["spirv.ImageRead", "Unknown>"]),
    ("WriteWithoutFormat", &["spirv.ImageWrite", "Unknown>"]),
    // It does not check these at all.
    ("RayTracingKHR", &["<ShaderCallKHR>"]),
    ("SPV_KHR_ray_tracing", &["<ShaderCallKHR>"]),
    ("SPV_EXT_shader_atomic_float_add", &["spirv.EXT.AtomicFAdd", "f16"]),
    ("ClipDistance", &["\"ClipDistance\"", "spirv.Load"]),
    ("ClipDistance", &["BuiltIn=3", "spirv.AccessChain"]),
    ("CullDistance", &["\"CullDistance\"", "spirv.Load"]),
    ("CullDistance", &["BuiltIn=4", "spirv.AccessChain"]),
    ("SampledCubeArray", &["Cube, NoDepth, Arrayed"]),
];

#[derive(Clone, Copy)]
pub enum Rules {
    Universal,
    Vulkan,
}

pub enum Verdict {
    /// It holds the items that only the specification justifies.
    Right(Vec<Item>),
    Wrong(String),
    /// No declaration makes the module valid. It holds the fault that ours leaves.
    Invalid(String),
    /// MLIR cannot read it or write it.
    Unwritable,
}

pub struct Judge<'a> {
    harness: &'a Harness,
    text: &'a str,
    binary: Binary,
}

impl<'a> Judge<'a> {
    /// The judge of the module in `text`, if MLIR can serialize that.
    pub fn of(harness: &'a Harness, text: &'a str) -> Result<Option<Self>> {
        Ok(Binary::serialize(harness, text)?.map(|binary| Self { harness, text, binary }))
    }

    /// The validator's complaint, if it has one.
    pub fn fault(&self, vce: &Vce, rules: Rules) -> Result<Option<String>> {
        let environment = match rules {
            Rules::Universal => "spv1.6",
            Rules::Vulkan => "vulkan1.3",
        };
        let flags = ["--scalar-block-layout", "--target-env", environment, "-"];
        let output = self.harness.reference.run(
            &khronos::validator()?,
            &flags,
            self.binary.declaring(vce),
        )?;
        Ok(output
            .into_result()
            .err()
            .map(|it| it.to_string().lines().next().unwrap_or_default().into()))
    }

    pub fn accepts(&self, vce: &Vce) -> Result<bool> {
        Ok(self.fault(vce, Rules::Universal)?.is_none())
    }

    pub fn survey(&self, survey: &Survey) -> Result<Verdict> {
        let vce = survey.vce();
        let wrong =
            |reason: String| Ok(Verdict::Wrong(format!("{reason}, with `{}`", spelled(&vce))));
        if let Some(fault) = self.fault(&vce, Rules::Universal)? {
            return match self.generous_declaration(None)? {
                Some(_) => wrong(fault),
                None => Ok(Verdict::Invalid(fault)),
            };
        }
        let vulkan = self.fault(&vce, Rules::Vulkan)?;
        if let Some(fault) = vulkan.filter(|fault| asks_for_a_capability(fault)) {
            return wrong(fault);
        }

        let newest = Version::ALL[Version::ALL.len() - 1];
        let last = survey.version_limit().map_or(newest, |limit| limit.version);
        let at = |version| self.accepts(&Vce { version, ..vce.clone() });
        if last < vce.version
            || !at(last)?
            || Version::from_bits(last.bits() + 1).map_or(Ok(false), at)?
        {
            return wrong(format!("the last valid version is not {last}"));
        }
        for need in survey.needs() {
            for other in
                need.alternatives.iter().copied().chain(need.core_version.map(Item::Version))
            {
                if !self.accepts(&with(without(&vce, need.item), other))? {
                    return wrong(format!("{other} cannot stand for {}", need.item));
                }
            }
        }
        let surplus = self.surplus(&vce)?;
        match surplus.iter().find(|&&item| !self.specification_demands(item, &vce)) {
            Some(item) => wrong(format!("{item} is not needed")),
            None => Ok(Verdict::Right(surplus)),
        }
    }

    /// The items of a valid declaration without which it still is, for Vulkan too if it was.
    pub fn surplus(&self, vce: &Vce) -> Result<Vec<Item>> {
        let suits_vulkan = self.fault(vce, Rules::Vulkan)?.is_none();
        let mut surplus = Vec::new();
        for item in items(vce) {
            let less = without(vce, item);
            let is_implied =
                matches!(item, Item::Capability(it) if Target::new(&less).has_capability(it));
            if less != *vce
                && !is_implied
                && self.accepts(&less)?
                && (!suits_vulkan || self.fault(&less, Rules::Vulkan)?.is_none())
            {
                surplus.push(item);
            }
        }
        Ok(surplus)
    }

    pub fn specification_demands(&self, item: Item, vce: &Vce) -> bool {
        // That extension's own text asks for this version.
        let is_for_rays = item == Item::Version(Version::V1_4)
            && vce.extensions.contains(&Extension::SPV_KHR_ray_tracing);
        is_for_rays
            || UNCHECKED.iter().any(|(name, marks)| {
                item.to_string().ends_with(name)
                    && marks.iter().all(|mark| self.text.contains(mark))
            })
    }

    /// A valid declaration of nearly everything that `target` offers, if there is one.
    pub fn generous_declaration(&self, target: Option<&Target>) -> Result<Option<Vce>> {
        for vce in self.generous_declarations(target) {
            if self.accepts(&vce)? {
                return Ok(Some(vce));
            }
        }
        Ok(None)
    }

    fn generous_declarations(&self, target: Option<&Target>) -> Vec<Vce> {
        use Capability::{
            BindlessTextureNV, CooperativeMatrixKHR, GraphARM, Kernel, Shader, VulkanMemoryModel,
        };
        // The dialect lacks the extension of the first. The others put demands on the module.
        let mut barred = vec![Capability::LongConstantCompositeINTEL, BindlessTextureNV];
        barred.extend((!self.text.contains("spirv.ARM.Graph")).then_some(GraphARM));
        if !self.text.contains(" Vulkan ") {
            barred.extend([VulkanMemoryModel, CooperativeMatrixKHR]);
        }
        let newest = target.map_or(Version::V1_6, Target::version);
        let versions =
            BTreeSet::from([newest, newest.min(Version::V1_3), newest.min(Version::V1_5)]);
        let kinds = [&[Kernel][..], &[Shader], &[]].map(|other| [&barred, other].concat());
        let each = |version| kinds.iter().map(move |barred| all_but(barred, version, target));
        versions.into_iter().flat_map(each).collect()
    }
}

/// All that the target offers and the version allows, except what implies a `barred` capability.
fn all_but(barred: &[Capability], version: Version, target: Option<&Target>) -> Vce {
    let mut vce = Vce { version, capabilities: Vec::new(), extensions: Extension::ALL.to_vec() };
    vce.extensions
        .retain(|&it| it.min_version() <= version && target.is_none_or(|t| t.has_extension(it)));
    let is_declarable = |capability: &Capability| {
        let alone = Target::new(&Vce { capabilities: vec![*capability], ..vce.clone() });
        target.is_none_or(|target| target.has_capability(*capability))
            && !barred.iter().any(|&it| alone.has_capability(it))
            && Capability::ALL
                .iter()
                .filter(|&&it| alone.has_capability(it))
                .all(|it| alone.check(&it.availability().into()).is_ok())
    };
    let capabilities = Capability::ALL.iter().copied().filter(is_declarable).collect();
    Vce { capabilities, ..vce }
}

/// A generous declaration that was itself invalid would excuse every wrong answer.
pub fn check_generous_declarations(harness: &Harness) -> Result<()> {
    for models in [probes::SHADER, probes::VULKAN, probes::KERNEL] {
        let text = format!("spirv.module {models} {{\n}}\n");
        let judge = Judge::of(harness, &text)?.ok_or("MLIR cannot write an empty module")?;
        let own = if models == probes::KERNEL { Capability::Kernel } else { Capability::Shader };
        for vce in
            judge.generous_declarations(None).iter().filter(|it| it.capabilities.contains(&own))
        {
            if let Some(fault) = judge.fault(vce, Rules::Universal)? {
                return Err(
                    format!("a generous declaration for {models} is invalid: {fault}").into()
                );
            }
        }
    }
    Ok(())
}

/// Vulkan has many rules that no declaration can meet. Only those that one could are faults here.
fn asks_for_a_capability(fault: &str) -> bool {
    fault.to_lowercase().contains("capabilit") && !fault.contains("is not allowed by Vulkan")
}

pub fn items(vce: &Vce) -> impl Iterator<Item = Item> {
    let capabilities = vce.capabilities.iter().copied().map(Item::Capability);
    let extensions = vce.extensions.iter().copied().map(Item::Extension);
    [Item::Version(vce.version)].into_iter().chain(capabilities).chain(extensions)
}

/// Taking away a version leaves the one before it.
fn without(vce: &Vce, item: Item) -> Vce {
    let mut vce = vce.clone();
    match item {
        Item::Version(it) => vce.version = Version::ALL[it.bits().saturating_sub(1) as usize],
        Item::Capability(it) => vce.capabilities.retain(|&other| other != it),
        Item::Extension(it) => vce.extensions.retain(|&other| other != it),
    }
    vce
}

pub fn with(mut vce: Vce, item: Item) -> Vce {
    match item {
        Item::Version(it) => vce.version = vce.version.max(it),
        Item::Capability(it) => vce.capabilities.push(it),
        Item::Extension(it) => vce.extensions.push(it),
    }
    vce
}

pub fn record(row: &mut Row, cases: &[Case], verdicts: Vec<Result<Verdict>>) -> Result<()> {
    let (mut unchecked, mut unchecked_cases) = (BTreeSet::new(), 0);
    for (case, verdict) in cases.iter().zip(verdicts) {
        let outcome = match verdict.map_err(|error| format!("{}: {error}", case.name))? {
            Verdict::Right(items) => {
                unchecked_cases += usize::from(!items.is_empty());
                unchecked.extend(items.iter().map(Item::to_string));
                Outcome::identical()
            }
            Verdict::Wrong(reason) => Outcome::wrong(reason),
            Verdict::Invalid(fault) => never_valid(&fault),
            Verdict::Unwritable => Outcome::new(Grade::NotCovered, "MLIR cannot translate it"),
        };
        row.record(case, outcome);
    }
    row.note(format!(
        "{unchecked_cases} need what only the specifications demand: {}",
        join(unchecked)
    ));
    Ok(())
}

pub fn never_valid(fault: &str) -> Outcome {
    Outcome::new(Grade::NotCovered, format!("never valid: {fault}"))
}
