//! Ops that name a global, a function or an alias.

use ir_attrs::{Result, Type};
use ir_ops::interfaces::BuildInterface;
use ir_ops::{Op, OpId};
use llvm_dl::{AddressSpace, PointerType};
use rustc_hash::{FxHashMap, FxHashSet};

use super::unfit;
use crate::llvm::constraints::is;
use crate::llvm::{AddressOfOp, AliasOp, DSOLocalEquivalentOp, FuncOp, GlobalOp, IFuncOp, Linkage};

pub(super) static BUILD_ADDRESS: BuildInterface = BuildInterface::new().result_types(|op| {
    let space = op.symbol(AddressOfOp::GLOBAL_NAME.as_str()).and_then(space_of);
    Some(vec![op.context().intern_type(PointerType::new(space.unwrap_or_default())).ok()?])
});

fn pointer_space(op: Op<'_>, ty: Type) -> Option<AddressSpace> {
    ty.downcast(op.context()).map(PointerType::address_space)
}

/// The address space of a global or an alias.
fn space_of(symbol: Op<'_>) -> Option<AddressSpace> {
    match GlobalOp::cast(symbol) {
        Some(global) => global.addr_space().ok().map(AddressSpace::from),
        None => {
            pointer_space(symbol, symbol.module().value_type(AliasOp::cast(symbol)?.aliasee()?))
        }
    }
}

pub(super) fn verify_address(op: AddressOfOp<'_>) -> Result<()> {
    let has_address = |symbol: Op<'_>| {
        matches!(symbol.name(), GlobalOp::NAME | FuncOp::NAME | AliasOp::NAME | IFuncOp::NAME)
    };
    let cast = |symbol| Some(symbol).filter(|&it: &Op<'_>| it.info().is_some() && has_address(it));
    let symbol =
        op.expect_symbol(op.global_name()?, "a global, function, alias or ifunc of `llvm`", cast)?;
    let ty = op.result_types()[0];
    match symbol.and_then(space_of) {
        Some(space) if pointer_space(op.op(), ty) != Some(space) => {
            let complaint =
                format_args!("names a symbol in address space {}, but gives", space.get());
            Err(unfit(op.op(), complaint, ty))
        }
        _ => Ok(()),
    }
}

/// The symbols whose addresses an alias is computed from.
fn named_by(alias: AliasOp<'_>) -> impl Iterator<Item = Op<'_>> {
    let addresses = alias.initializer().ops().filter_map(AddressOfOp::cast);
    addresses.filter_map(move |address| alias.lookup_symbol(address.global_name().ok()?))
}

pub(super) fn verify_local_equivalent(op: DSOLocalEquivalentOp<'_>) -> Result<()> {
    let cast = |symbol| match AliasOp::cast(symbol) {
        Some(alias) => {
            Some((alias.linkage(), named_by(alias).any(|it| GlobalOp::cast(it).is_some())))
        }
        None => Some((FuncOp::cast(symbol)?.linkage(), false)),
    };
    match op.expect_symbol(op.function_name()?, "a function or an alias", cast)? {
        Some((_, true)) => Err(op.error("names an alias of a global, and not of a function")),
        Some((Ok(Linkage::ExternWeak), _)) => {
            Err(op.error("cannot name a symbol that is `extern_weak`"))
        }
        _ => Ok(()),
    }
}

/// For each alias, where the chain of aliases from it ends.
#[derive(Default)]
struct Ends(FxHashMap<OpId, Option<OpId>>);

/// The symbol that `start` stands for through any aliases, unless one is computed or they loop.
fn behind_aliases<'m>(start: Op<'m>, known: &mut Ends) -> Option<Op<'m>> {
    let (module, mut passed, mut current) = (start.module(), FxHashSet::default(), Some(start));
    while let Some(alias) = current.and_then(AliasOp::cast) {
        if let Some(end) = known.0.get(&alias.id()) {
            current = end.map(|end| module.op(end));
        } else if passed.insert(alias.id()) {
            let address =
                alias.aliasee().and_then(|value| AddressOfOp::cast(module.defining_op(value)?));
            current = address.and_then(|address| alias.lookup_symbol(address.global_name().ok()?));
        } else {
            current = None;
        }
    }
    known.0.extend(passed.into_iter().map(|alias| (alias, current.map(Op::id))));
    current
}

pub(super) fn verify_resolver(op: IFuncOp<'_>) -> Result<()> {
    let named = op.expect_symbol(op.resolver()?, "a symbol", Some)?;
    let end = op.module().with_verifier_notes(|known: &mut Ends| behind_aliases(named?, known));
    let Some(resolver) = end.and_then(FuncOp::cast) else {
        let is_doubtful = end.is_some_and(Op::is_unrecognized);
        return if is_doubtful {
            Ok(())
        } else {
            Err(op.error("needs a function as its resolver"))
        };
    };
    if resolver.is_declaration() || resolver.linkage()? == Linkage::AvailableExternally {
        return Err(op.error("needs its resolver to be defined in this module"));
    }
    let (result, stated) = (resolver.signature()?.result(), op.resolver_type()?);
    if !is::<PointerType>(op.context(), result) {
        return Err(unfit(op.op(), "needs its resolver to return a pointer, not", result));
    }
    if pointer_space(op.op(), stated) != Some(op.address_space()?.into()) {
        let complaint = "needs its resolver's type to be a pointer into its own address space, not";
        return Err(unfit(op.op(), complaint, stated));
    }
    Ok(())
}
