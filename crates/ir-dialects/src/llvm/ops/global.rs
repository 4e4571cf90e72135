//! Globals, aliases and indirect functions.

use ir_attrs::{AttrKind, Error, Result, Type};
use ir_ops::def::{AttrKey, AttrSlot, Defaulted, Optional, Required, Traits, View};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Region, RegionStyle, Value};
use llvm_dl::{
    ArrayType, LabelType, MetadataType, PointerType, TargetType, TokenType, VoidType,
    is_compatible_outer_type,
};

use super::{constant, dictionary, keywords, mismatch, module_level, unfit};
use crate::llvm::constraints::{is, lacks_zero};
use crate::llvm::{
    AliasOp, GlobalOp, IFuncOp, InlineAsmOp, Linkage, ReturnOp, UnnamedAddr, Visibility,
};

/// The attributes that stand as words before the name of a global or an alias.
struct Words<O> {
    linkage: AttrKey<O, Linkage, Required>,
    visibility: AttrKey<O, Visibility, Defaulted>,
    thread_local: AttrKey<O, bool, Defaulted>,
    unnamed_addr: AttrKey<O, UnnamedAddr, Optional>,
}

macro_rules! words {
    ($view:ident) => {
        Words {
            linkage: $view::LINKAGE,
            visibility: $view::VISIBILITY,
            thread_local: $view::THREAD_LOCAL,
            unnamed_addr: $view::UNNAMED_ADDR,
        }
    };
}

impl<O> Words<O> {
    fn parse(&self, p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
        let ctx = p.context();
        state.set(ctx, self.linkage, keywords::eat(p).unwrap_or(Linkage::External))?;
        state.set(ctx, self.visibility, keywords::eat(p).unwrap_or(Visibility::Default))?;
        state.set(ctx, self.thread_local, p.eat_keyword("thread_local"))?;
        state.set(ctx, self.unnamed_addr, keywords::eat(p).unwrap_or(UnnamedAddr::None))
    }

    /// Gives the attributes that it has written.
    fn print<'m>(
        &self,
        p: &mut OpPrinter<'_>,
        op: impl View<'m, Marker = O> + Copy,
    ) -> Result<[AttrSlot; 4]> {
        keywords::print(p, self.linkage.get(op)?.as_str());
        keywords::print(p, self.visibility.get(op)?.as_str());
        keywords::print(p, if self.thread_local.get(op)? { "thread_local" } else { "" });
        keywords::print(p, self.unnamed_addr.get(op)?.map_or("", UnnamedAddr::as_str));
        Ok([
            self.linkage.slot(),
            self.visibility.slot(),
            self.thread_local.slot(),
            self.unnamed_addr.slot(),
        ])
    }
}

impl GlobalOp<'_> {
    /// What its initializer region returns, if it has one.
    pub fn computed_value(self) -> Option<Value> {
        returned(self.initializer())
    }
}

impl AliasOp<'_> {
    /// The pointer that it stands for. Only an invalid alias has none.
    pub fn aliasee(self) -> Option<Value> {
        returned(self.initializer())
    }
}

fn returned(region: Region<'_>) -> Option<Value> {
    ReturnOp::cast(region.entry()?.last_op()?)?.arg()
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    words!(GlobalOp).parse(p, state)?;
    state.set(ctx, GlobalOp::CONSTANT, p.eat_keyword("constant"))?;
    state.set(ctx, GlobalOp::SYM_NAME, p.symbol_name()?)?;
    let value = p.delimited("(", ")", |p| p.optional_attr(None))?;
    value.into_iter().for_each(|value| state.set_raw(ctx, GlobalOp::VALUE, value));
    if let Some(comdat) = module_level::parse_comdat(p)? {
        state.set_raw(ctx, GlobalOp::COMDAT, comdat);
    }
    dictionary::parse(p, state, &[GlobalOp::GLOBAL_TYPE.as_str()])?;
    let (ty, region) = if p.eat(":") {
        (p.ty()?, p.optional_region(&[])?)
    } else {
        let ty = value.and_then(|value| constant::string_type(ctx, value));
        (ty.ok_or_else(|| p.op_error("needs a type, unless its value is a string"))?, None)
    };
    state.regions.push(region.unwrap_or_else(|| p.empty_region()));
    state.set(ctx, GlobalOp::GLOBAL_TYPE, ty)
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: GlobalOp<'_>) -> Result<()> {
    let (words, value) = (words!(GlobalOp).print(p, op)?, op.value()?);
    keywords::print(p, if op.constant()? { "constant" } else { "" });
    p.text(" ").symbol_name(op.sym_name()?).text("(");
    value.into_iter().for_each(|value| _ = p.attr(value));
    p.text(")");
    module_level::print_comdat(p, op.comdat()?);
    let others = [
        GlobalOp::CONSTANT.slot(),
        GlobalOp::SYM_NAME.slot(),
        GlobalOp::VALUE.slot(),
        GlobalOp::COMDAT.slot(),
        GlobalOp::GLOBAL_TYPE.slot(),
    ];
    p.attr_dict(op.op(), op.elide(&[&words[..], &others].concat()));
    if value.is_none_or(|value| value.kind() != AttrKind::String) {
        print_type_and_region(p, op.global_type()?, op.initializer())?;
    }
    Ok(())
}

fn print_type_and_region(p: &mut OpPrinter<'_>, ty: Type, region: Region<'_>) -> Result<()> {
    if !region.arguments().is_empty() {
        return Err(Error::invalid(
            "the custom syntax has no place for an initializer's arguments",
        ));
    }
    p.text(" : ").ty(ty);
    if !region.is_empty() {
        p.text(" ");
        p.region(region, RegionStyle::BODY);
    }
    Ok(())
}

pub(super) fn parse_alias(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    words!(AliasOp).parse(p, state)?;
    state.set(ctx, AliasOp::SYM_NAME, p.symbol_name()?)?;
    dictionary::parse(p, state, &[AliasOp::ALIAS_TYPE.as_str()])?;
    state.set(ctx, AliasOp::ALIAS_TYPE, p.colon_type()?)?;
    state.regions.push(p.region(&[])?);
    Ok(())
}

pub(super) fn print_alias(p: &mut OpPrinter<'_>, op: AliasOp<'_>) -> Result<()> {
    let words = words!(AliasOp).print(p, op)?;
    p.text(" ").symbol_name(op.sym_name()?);
    let others = [AliasOp::SYM_NAME.slot(), AliasOp::ALIAS_TYPE.slot()];
    p.attr_dict(op.op(), op.elide(&[&words[..], &others].concat()));
    print_type_and_region(p, op.alias_type()?, op.initializer())
}

fn verify_type(op: Op<'_>, ty: Type) -> Result<()> {
    let ctx = op.context();
    let is_no_data = [is::<VoidType>, is::<TokenType>, is::<MetadataType>, is::<LabelType>];
    if !is_compatible_outer_type(ctx, ty) || is_no_data.iter().any(|is| is(ctx, ty)) {
        return Err(unfit(op, "needs a type that LLVM can keep in memory, not", ty));
    }
    Ok(())
}

pub(super) fn verify(op: GlobalOp<'_>) -> Result<()> {
    let (ctx, ty, value) = (op.context(), op.global_type()?, op.value()?);
    verify_type(op.op(), ty)?;
    module_level::verify_place(op.op())?;
    value.into_iter().try_for_each(|value| constant::verify_string(op.op(), value, ty))?;
    module_level::verify_comdat(op.op(), op.comdat()?)?;
    if lacks_zero(ctx, ty) {
        return Err(unfit(op.op(), "cannot have the target's type", ty));
    }
    let fault = match op.linkage()? {
        _ if value.is_some() && is::<TargetType>(ctx, ty) => {
            "has a target's type, and so cannot have a value"
        }
        Linkage::Common if value.is_some_and(|value| !constant::is_zero(ctx, value)) => {
            "has the linkage `common`, and so must be zero"
        }
        Linkage::Appending if !is::<ArrayType>(ctx, ty) => {
            "has the linkage `appending`, and so must be an array"
        }
        _ if op.alignment()?.is_some_and(|bytes| bytes.count_ones() != 1) => {
            "needs an alignment that is a power of two"
        }
        _ => return Ok(()),
    };
    Err(op.error(fault))
}

fn has_effects(op: Op<'_>) -> bool {
    match InlineAsmOp::cast(op) {
        // An op of an unknown dialect may be pure.
        _ if op.info().is_none() => !op.name().contains('.'),
        // MLIR looks no further than this flag.
        Some(assembly) => assembly.has_side_effects() != Ok(false),
        None => {
            op.has_trait(Traits::RECURSIVE_EFFECTS)
                || op.effects().is_none_or(|all| !all.is_empty())
        }
    }
}

/// Checks that the initializer of `owner` is a constant expression. Gives the type of its value.
fn constant_expression(owner: Op<'_>) -> Result<Option<Type>> {
    let region = owner.region(0);
    let Some(end) = region.entry().and_then(|block| ReturnOp::cast(block.last_op()?)) else {
        return Ok(None);
    };
    let ty = end
        .operand_types()
        .next()
        .ok_or_else(|| owner.error("needs its initializer to return a value"))?;
    match region.ops().find(|&op| has_effects(op)) {
        Some(op) => Err(op.error("may touch memory, and so cannot be in an initializer")),
        None => Ok(Some(ty)),
    }
}

pub(super) fn verify_initializer(op: GlobalOp<'_>) -> Result<()> {
    let Some(found) = constant_expression(op.op())? else { return Ok(()) };
    if found != op.global_type()? {
        return Err(mismatch(op.op(), "the result of its initializer", found, op.global_type()?));
    }
    if op.value()?.is_some() {
        return Err(op.error("cannot have both a value and an initializer"));
    }
    Ok(())
}

fn verify_linkage(op: Op<'_>, linkage: Linkage) -> Result<()> {
    use Linkage::{External, Internal, Linkonce, LinkonceOdr, Private, Weak, WeakOdr};
    match linkage {
        External | Internal | Private | Weak | WeakOdr | Linkonce | LinkonceOdr => Ok(()),
        _ => Err(op.error(format_args!("cannot have the linkage `{linkage}`"))),
    }
}

pub(super) fn verify_alias(op: AliasOp<'_>) -> Result<()> {
    verify_type(op.op(), op.alias_type()?)?;
    match op.linkage()? {
        Linkage::AvailableExternally => Ok(()),
        linkage => verify_linkage(op.op(), linkage),
    }
}

pub(super) fn verify_aliasee(op: AliasOp<'_>) -> Result<()> {
    match constant_expression(op.op())? {
        Some(ty) if !is::<PointerType>(op.context(), ty) => {
            Err(unfit(op.op(), "needs its initializer to give a pointer, not", ty))
        }
        _ => Ok(()),
    }
}

pub(super) fn verify_ifunc(op: IFuncOp<'_>) -> Result<()> {
    verify_linkage(op.op(), op.linkage()?)
}
