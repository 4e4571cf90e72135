//! What the rows of the ops leave to code.

mod access;
mod aggregate;
mod alloca;
mod branch;
mod bundles;
mod call;
mod callee;
mod cast;
mod compare;
mod constant;
mod dictionary;
mod exceptions;
mod function;
mod gep;
mod global;
mod intrinsics;
mod keywords;
mod module_level;
mod parameters;
mod references;

pub use bundles::Bundle;
pub use exceptions::Clause;
pub use gep::GEPIndex;
use ir_attrs::{Error, Type};
use ir_ops::Op;
use ir_ops::def::{Directive, Hooks};
pub(super) use parameters::verify_signature_attribute;

use super::generated::ops::*;

pub(super) const DIRECTIVES: &[Directive] = &[
    aggregate::MEMBER_TYPE,
    aggregate::SHUFFLED_TYPE,
    branch::CASES,
    branch::TARGETS,
    bundles::BUNDLES,
    gep::INDICES,
    keywords::LINKAGE,
];

pub(super) const HOOKS: &[Hooks] = ir_ops::hooks! {
    ICmpOp { parse: compare::parse_integer, print: compare::print_integer }
    FCmpOp { parse: compare::parse_float, print: compare::print_float }
    SExtOp | ZExtOp { verify: cast::verify_extension }
    BitcastOp { verify: cast::verify_bitcast }
    IntToPtrOp { verify: cast::verify_int_to_ptr }
    ConstantOp { verify: constant::verify, interface: &constant::BUILD }
    ZeroOp { verify: constant::verify_zero }
    ExtractValueOp { verify: aggregate::verify_extract, interface: &aggregate::BUILD_EXTRACT }
    InsertValueOp { verify: aggregate::verify_insert }
    ShuffleVectorOp { verify: aggregate::verify_shuffle, interface: &aggregate::BUILD_SHUFFLE }

    AllocaOp { parse: alloca::parse, print: alloca::print, verify: alloca::verify }
    AllocaOp { warn: alloca::warn, interface: &alloca::BUILD }
    GEPOp { verify: gep::verify, interface: &gep::BUILD }
    LoadOp { verify: access::verify_load, effects: access::load_effects }
    StoreOp { verify: access::verify_store, effects: access::store_effects }
    AtomicRMWOp { verify: access::verify_update }
    AtomicCmpXchgOp { verify: access::verify_exchange }
    FenceOp { verify: access::verify_fence }

    BrOp { interface: &branch::JUMP }
    CondBrOp { verify: branch::verify_conditional, interface: &branch::TWO_WAYS }
    SwitchOp { verify: branch::verify_switch, interface: &branch::MANY_WAYS }
    IndirectBrOp { interface: &branch::ANY_WAY }
    BlockTagOp { verify: branch::verify_tag }
    BlockAddressOp { verify: branch::verify_address }

    FuncOp { parse: function::parse, print: function::print, verify: function::verify }
    FuncOp { verify_regions: function::verify_body, interface: &function::CALLABLE }
    FuncOp { interface: &function::BUILD }
    ReturnOp { verify: function::verify_return }
    CallOp { parse: call::parse_call, print: call::print_call }
    CallOp { verify: |op: CallOp<'_>| op.bundles().map(drop) }
    CallOp { verify_symbol_uses: callee::verify_call }
    InvokeOp { parse: call::parse_invoke, print: call::print_invoke }
    InvokeOp { verify: exceptions::verify_invoke, interface: &exceptions::TWO_WAYS }
    CallOp | InvokeOp { interface: &callee::CALL }
    CallOp | InvokeOp { interface: &callee::BUILD }
    CallIntrinsicOp { parse: call::parse_intrinsic, print: call::print_intrinsic }
    CallIntrinsicOp { verify: intrinsics::verify_call }
    LandingpadOp { parse: exceptions::parse, print: exceptions::print, verify: exceptions::verify }
    ResumeOp { verify: exceptions::verify_resume }
    InlineAsmOp { verify: intrinsics::verify_assembly, effects: intrinsics::assembly_effects }

    GlobalOp { parse: global::parse, print: global::print, verify: global::verify }
    GlobalOp { verify_regions: global::verify_initializer }
    AliasOp { parse: global::parse_alias, print: global::print_alias }
    AliasOp { verify: global::verify_alias, verify_regions: global::verify_aliasee }
    IFuncOp { verify: global::verify_ifunc, verify_symbol_uses: references::verify_resolver }
    AddressOfOp { verify_symbol_uses: references::verify_address }
    AddressOfOp { interface: &references::BUILD_ADDRESS }
    DSOLocalEquivalentOp { verify_symbol_uses: references::verify_local_equivalent }
    GlobalCtorsOp { verify: module_level::verify_constructors }
    GlobalCtorsOp { verify_symbol_uses: module_level::find_constructors }
    GlobalDtorsOp { verify: module_level::verify_destructors }
    GlobalDtorsOp { verify_symbol_uses: module_level::find_destructors }
    ComdatOp { verify_regions: module_level::verify_selectors }
    LinkerOptionsOp { verify: module_level::verify_place }
    ModuleFlagsOp { verify: module_level::verify_flags }

    AssumeOp { verify: |op: AssumeOp<'_>| op.bundles().map(drop) }
    SincosOp { verify: intrinsics::verify_sincos }
    MaskedGatherOp { verify: intrinsics::verify_gather }
    MaskedScatterOp { verify: intrinsics::verify_scatter }
};

/// The error for `what`, a part of `op`, which has the type `found` in place of `wanted`.
#[cold]
fn mismatch(op: Op<'_>, what: impl std::fmt::Display, found: Type, wanted: Type) -> Error {
    let [shown, right] = [found, wanted].map(|ty| ty.display(op.context()).brief());
    op.type_error([found, wanted], format_args!("needs {what} to be {right}, not {shown}"))
}

/// The error for an op that `complaint`, followed by a type.
#[cold]
fn unfit(op: Op<'_>, complaint: impl std::fmt::Display, ty: Type) -> Error {
    op.type_error([ty], format_args!("{complaint} {}", ty.display(op.context()).brief()))
}
