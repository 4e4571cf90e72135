//! `gpu.launch_func`, which names its kernel.

use ir_attrs::{Attr, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs, Traits};
use ir_ops::dialects::builtin::ModuleOp;
use ir_ops::syntax::control_flow::verify_same_types;
use ir_ops::{Op, OpParser, OpPrinter};

use super::{BinaryOp, CONTAINER_MODULE, GPUFuncOp, GPUModuleOp, LaunchFuncOp, is_kernel};
use crate::checks::require;

/// The arguments are the type of the sizes, the first size of a cluster, and the types of all three.
pub(super) fn parse_size_type(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let ty = if p.eat(":") { p.ty()? } else { Type::INDEX };
    args.push_type(0, ty);
    if !args.operands(1).is_empty() {
        (2..5).for_each(|argument| args.push_type(argument, ty));
    }
    Ok(())
}

pub(super) fn print_size_type(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = args.op();
    let [size, x, y, z] = [0, 2, 3, 4].map(|at| op.module().types_of(args.values(at)).next());
    let is_shown = [[None; 3], [size; 3]].contains(&[x, y, z]);
    require(op, is_shown, "has a cluster that its custom form cannot show")?;
    if let Some(ty) = size.filter(|&ty| ty != Type::INDEX) {
        p.text(": ").ty(ty);
    }
    Ok(())
}

pub(super) fn parse_args(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if !p.eat_keyword("args") {
        return Ok(());
    }
    p.list("(", ")", |p| {
        args.push_operand(0, p.operand()?);
        args.push_type(1, p.colon_type()?);
        Ok(())
    })
}

pub(super) fn print_args(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    if !args.values(0).is_empty() {
        p.text("args(");
        p.separated(args.values(0), |p, &value| {
            p.operand(value);
            p.text(" : ");
            p.value_types(&[value]);
        });
        p.text(")");
    }
    Ok(())
}

fn is_container(op: Op<'_>) -> bool {
    op.name() == ModuleOp::NAME && op.attribute(CONTAINER_MODULE) == Some(Attr::UNIT)
}

pub(super) fn verify(view: LaunchFuncOp<'_>) -> Result<()> {
    let op = view.op();
    let module = op.ancestors().find(|outer| outer.name() == ModuleOp::NAME);
    let message = format_args!("needs the module around it to have `{CONTAINER_MODULE}`");
    require(op, module.is_some_and(is_container), message)?;
    let sizes = [view.cluster_size_x(), view.cluster_size_y(), view.cluster_size_z()];
    let agree = match sizes.map(|size| Some(op.module().value_type(size?))) {
        [Some(x), Some(y), Some(z)] => x == y && y == z,
        _ => true,
    };
    require(op, agree, "needs the sizes of a cluster to have one type")
}

/// As in MLIR, only a launch directly in a function of its module has its kernel checked.
pub(super) fn verify_kernel(view: LaunchFuncOp<'_>) -> Result<()> {
    let (op, ctx, reference) = (view.op(), view.context(), view.kernel()?);
    let Some(module) = op.ancestors().nth(1).filter(|&outer| is_container(outer)) else {
        return Ok(());
    };
    let name = reference.display(ctx).brief();
    let holder = reference.as_symbol_ref(ctx).and_then(|path| module.symbol(path.root()));
    if holder.is_some_and(|holder| holder.name() == BinaryOp::NAME || holder.is_unrecognized()) {
        return Ok(());
    }
    let is_module = holder.is_some_and(|holder| holder.name() == GPUModuleOp::NAME);
    require(
        op,
        is_module,
        format_args!("launches {name}, which is in no `gpu.module` or `gpu.binary`"),
    )?;
    let kernel = module.lookup_symbol(reference).filter(|it| it.might_have_trait(Traits::FUNCTION));
    let kernel = kernel.filter(|&kernel| is_kernel(kernel));
    let kernel =
        kernel.ok_or_else(|| op.error(format_args!("launches {name}, which is no kernel")))?;
    // Another kind of function may have had its types converted already.
    let Some(function) = GPUFuncOp::cast(kernel) else { return Ok(()) };
    let inputs = ("kernel's inputs", function.function()?.ty().inputs().iter().copied());
    verify_same_types(op, ("arguments", op.module().types_of(view.kernel_operands())), inputs)
        .map_err(|error| error.with_note(kernel.note("the kernel is declared here")))
}
