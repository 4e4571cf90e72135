//! The names of the C library that lowered code may call, and a module's own symbols of those names.
//!
//! LLVM knows these functions by name. It turns intrinsics and loops into calls of them, and works
//! out what a call of one gives without looking at the body.

use std::sync::LazyLock;

use ir_attrs::{Attr, Name, Result, Type};
use ir_dialects::llvm::{self, Linkage};
use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::dialects::func;
use ir_ops::{Module, Op, OpId, Region, Visibility};
use llvm_dl::PointerType;
use memref_utils::ops as memref;
use rustc_hash::FxHashSet;

use super::patterns::{C_INTERFACE, LINKAGE};

/// Each comes with all of [`FLOAT_SUFFIXES`].
const MATH: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp \
    exp10 exp2 expm1 fabs fdim floor fma fmax fmaximum fmin fminimum fmod frexp hypot ilogb ldexp \
    log log10 log1p log2 logb modf nearbyint nextafter pow remainder remquo rint round roundeven \
    scalbn sin sincos sinh sqrt tan tanh tgamma trunc";
const FLOAT_SUFFIXES: [&str; 4] = ["", "f", "l", "f128"];
const OTHERS: &str = "abort abs calloc fflush ffs ffsl ffsll free isascii isdigit labs llabs malloc \
    memcpy memmove memset printf putchar puts toascii";

static NAMES: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
    let math = MATH.split(' ').flat_map(|stem| FLOAT_SUFFIXES.map(|it| format!("{stem}{it}")));
    math.chain(OTHERS.split(' ').map(String::from)).collect()
});

/// The library's names that are not to be had, each with the symbol table that exports it.
pub(super) type TakenNames = FxHashSet<(OpId, Name)>;

/// The functions and globals that are defined under a name of the library.
pub(super) fn namesakes(root: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    let modules = root.walk_into(|op| ModuleOp::cast(op).is_some());
    modules.filter(|&op| {
        let name = op.symbol_name().and_then(|name| name.as_str(op.context()));
        name.is_some_and(|name| NAMES.contains(name)) && is_definition(op)
    })
}

/// Renames the namesakes that nothing outside can see, and gives the names of the others.
pub(super) fn make_way(module: &mut Module<'_>) -> Result<TakenNames> {
    let (ctx, mut taken) = (module.context(), TakenNames::default());
    let (mut renamed, mut exported) = (Vec::new(), Vec::new());
    for op in namesakes(module.root()) {
        let Some((table, name)) = op.parent().zip(op.symbol_name()) else { continue };
        if is_local(op) {
            let names = (1..).map(|n: u64| ctx.name(format!("{}.{n}", name.to_string_lossy(ctx))));
            let mut free = names.filter(|&name| table.symbol(name).is_none());
            renamed.extend(free.next().map(|name| (op.id(), name)));
        } else if !is_replacement(op) {
            taken.insert((table.id(), name));
            exported.extend(func::FuncOp::cast(op).map(|_| op.id()));
        }
    }
    if !renamed.is_empty() {
        module.rename_symbols(&renamed)?;
    }
    exported.into_iter().try_for_each(|function| mark_as_own(module, function)).map(|()| taken)
}

fn is_definition(op: Op<'_>) -> bool {
    let has_body = op.regions().any(|body: Region<'_>| !body.is_empty());
    match (memref::GlobalOp::cast(op), llvm::GlobalOp::cast(op)) {
        (Some(global), _) => matches!(global.initial_value(), Ok(Some(_))),
        (_, Some(global)) => has_body || matches!(global.value(), Ok(Some(_))),
        _ => has_body && ModuleOp::cast(op).is_none(),
    }
}

fn is_local(op: Op<'_>) -> bool {
    let linkage = op.attribute(LINKAGE).or(op.property(llvm::FuncOp::LINKAGE.as_str()));
    let is_hidden = match linkage.and_then(|it| it.downcast::<Linkage>(op.context())) {
        Some(linkage) => matches!(linkage, Linkage::Private | Linkage::Internal),
        None => op.visibility() != Some(Visibility::Public),
    };
    is_hidden && op.attribute(C_INTERFACE).is_none()
}

/// A function on C's pointers, such as a `malloc`, is written to take the place of the library's.
fn is_replacement(op: Op<'_>) -> bool {
    let ctx = op.context();
    let is_pointer = |ty: &Type| ty.downcast::<PointerType>(ctx).is_some();
    let arguments = op.regions().flat_map(|body| body.arguments());
    let result = match (func::FuncOp::cast(op), llvm::FuncOp::cast(op)) {
        (Some(function), _) => function
            .function_type()
            .ok()
            .and_then(|ty| ty.as_function(ctx)?.results().first().copied()),
        (_, Some(function)) => function.signature().ok().map(|it| it.result()),
        _ => None,
    };
    arguments.map(|&it| op.module().value_type(it)).chain(result).any(|ty| is_pointer(&ty))
}

/// Keeps LLVM from taking calls of a function for calls of the library's.
fn mark_as_own(module: &mut Module<'_>, function: OpId) -> Result<()> {
    let (ctx, key) = (module.context(), llvm::FuncOp::PASSTHROUGH);
    let given = module.op(function).attribute(key.as_str()).and_then(|it| it.as_array(ctx));
    let (given, mark): (&[Attr], _) = (given.unwrap_or_default(), ctx.string_attr("nobuiltin"));
    if given.contains(&mark) {
        return Ok(());
    }
    module.set_attribute(function, key.name(ctx), ctx.array_attr(&[given, &[mark]].concat())?)
}

/// The functions that LLVM may call for the `llvm` op of this name on floats of type `element`.
pub(super) fn behind_instruction(op: &str, element: Type) -> Vec<String> {
    let own = op.strip_prefix("llvm.intr.").unwrap_or(op);
    let stems: &[&str] = match own {
        // These only touch the sign.
        "fabs" | "copysign" => &[],
        "llvm.frem" => &["fmod"],
        "maxnum" | "vector.reduce.fmax" => &["fmax"],
        "minnum" | "vector.reduce.fmin" => &["fmin"],
        "maximum" | "vector.reduce.fmaximum" => &["fmaximum"],
        "minimum" | "vector.reduce.fminimum" => &["fminimum"],
        "sin" | "cos" => &[own, "sincos"],
        "exp2" => &[own, "ldexp"],
        "pow" => &[own, "cbrt", "exp10", "exp2", "ldexp"],
        _ => &[own],
    };
    let suffixes: &[&str] = match element.as_float().map(|format| format.width()) {
        None => &[],
        Some(..=32) => &["f"],
        // LLVM narrows a call whose argument was widened.
        Some(64) => &["", "f"],
        Some(_) => &["l", "f128"],
    };
    stems.iter().flat_map(|stem| suffixes.iter().map(move |it| format!("{stem}{it}"))).collect()
}

/// The functions that a call of `name` may become, or that the library calls for it.
pub(super) fn behind_call(name: &str) -> &'static [&'static str] {
    match name {
        "malloc" => &["calloc"],
        "printf" => &["malloc", "putchar", "puts"],
        "puts" => &["malloc"],
        _ => &[],
    }
}

/// The functions that LLVM may call for any code that writes to memory.
pub(super) const BEHIND_WRITES: [&str; 3] = ["memcpy", "memmove", "memset"];
