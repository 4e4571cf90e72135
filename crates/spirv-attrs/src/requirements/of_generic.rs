//! What the instructions, types and cases need that the dialect lacks, by Khronos's grammar.

use ir_attrs::{Attr, Context, Dictionary};
use ir_ops::Op;
use ir_ops::def::lookup_op;

use super::Requirements;
use crate::enums::{Capability as C, Extension, Version};
use crate::generic::{VALUE_OF, WRAPPED, instruction_of, is_generic};
use crate::grammar::{self, Entry, Kind, Needs, Table};
use crate::ops::{AccessChainOp, ImageReadOp};

/// The name of the dialect's op whose rules hold for `op`, or else its own.
pub(super) fn rule_name(op: Op<'_>) -> &str {
    let Some((set, entry)) = is_generic(op).then(|| instruction_of(op)).flatten() else {
        return op.name();
    };
    match entry.name {
        _ if set.is_extended() => op.name(),
        "InBoundsAccessChain" => AccessChainOp::NAME,
        "ImageSparseRead" => ImageReadOp::NAME,
        name => lookup_op(op.context(), &format!("spirv.{name}")).map_or(op.name(), |it| it.name()),
    }
}

impl Requirements {
    /// What a generic op needs for its instruction and its cases. `None` if it is not understood.
    pub(super) fn of_generic(op: Op<'_>) -> Option<Self> {
        let (ctx, mut needs) = (op.context(), Self::default());
        if op.name() == VALUE_OF {
            return Some(needs);
        }
        let (set, entry) = instruction_of(op)?;
        let first = entry.operands().first().and_then(|it| op.property(it.name)?.as_str(ctx));
        match entry.name {
            _ if set.is_extended() => needs.add_set(set.name),
            "ExtInst" | "ExtInstWithForwardRefsKHR" => needs.add_set(first?),
            "SpecConstantOp" => {
                let operands = op.property(WRAPPED)?.as_dictionary()?;
                needs.add_instruction(ctx, grammar::core().named(first?)?, operands);
                if first == Some("UConvert") {
                    needs.start_at(Version::V1_4);
                }
            }
            _ => {}
        }
        needs.add_instruction(ctx, entry, op.properties());
        if entry.name.starts_with("Atomic") {
            needs.add_atomic(op, entry);
        }
        Some(needs)
    }

    fn add_set(&mut self, name: &str) {
        if name.starts_with("NonSemantic.") {
            self.add_extension(&[Extension::SPV_KHR_non_semantic_info]);
        } else if name.starts_with("GLSL") {
            self.add_capability(&[C::Shader]);
        } else if name == "OpenCL.std" {
            self.add_capability(&[C::Kernel]);
        } else if let Some(own) = Extension::ALL.iter().find(|it| it.as_str() == name) {
            self.add_extension(std::slice::from_ref(own));
        }
    }

    /// The width picks one of the capabilities that the grammar offers.
    fn add_atomic(&mut self, op: Op<'_>, entry: &'static Entry) {
        let ty = op.result_types().first().copied().or(op.operand_types().last());
        let Some((ty, width)) = ty.and_then(|ty| Some((ty, ty.bit_width()?))) else { return };
        if ty.as_integer().is_some() && width == 64 {
            self.add_capability(&[C::Int64Atomics]);
        }
        let stem = format!("AtomicFloat{width}");
        let offered = entry.needs().capabilities.iter();
        offered
            .filter(|it| it.as_str().starts_with(&stem))
            .for_each(|it| self.add_capability(std::slice::from_ref(it)));
    }

    pub(super) fn add_instruction(
        &mut self,
        ctx: &Context,
        entry: &'static Entry,
        named: Dictionary,
    ) {
        self.add_entry(entry);
        for operand in entry.operands() {
            if let (Kind::Enum(table), Some(value)) = (operand.kind, named.get(ctx, operand.name)) {
                self.add_spelled(ctx, table, value);
            }
        }
    }

    /// Adds the cases in `"Name"`, `["Name", parameters...]` or a number.
    pub(super) fn add_spelled(&mut self, ctx: &Context, table: &'static Table, value: Attr) {
        let value = value.as_array(ctx).and_then(<[Attr]>::first).copied().unwrap_or(value);
        let number = value.as_i64(ctx).map(|number| number as u32);
        let named = value.as_str(ctx).into_iter().flat_map(|name| table.cases_named(name));
        for case in named.chain(number.into_iter().flat_map(|number| table.cases(number))) {
            match case {
                Some(case) => self.add_entry(case),
                None => self.incomplete = true,
            }
        }
    }

    pub(super) fn add_entry(&mut self, entry: &'static Entry) {
        let needs = entry.needs();
        if needs.other_capabilities.is_empty() && needs.other_extensions.is_empty() {
            self.add_capability(&needs.capabilities);
            self.add_provider(needs);
        } else if !self.beyond_dialect.contains(&entry) {
            self.beyond_dialect.push(entry);
        }
    }

    /// Adds the version or the extension, unless the capability brings those.
    pub(super) fn add_provider(&mut self, needs: &'static Needs) {
        let is_brought =
            needs.capabilities.iter().any(|it| !it.availability().extensions.is_empty());
        let in_core = needs.extensions.iter().filter_map(|it| it.core_version()).min();
        match needs.first_version {
            Some(Version::V1_0) => {}
            Some(first) if needs.extensions.is_empty() && !is_brought => self.start_at(first),
            first if first == in_core || needs.capabilities.is_empty() => {
                self.add_extension(&needs.extensions);
            }
            _ => {}
        }
        needs.last_version.into_iter().for_each(|last| self.end_at(last));
    }
}
