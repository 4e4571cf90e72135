//! A whole compiler: a language of arrays of 4-bit numbers, from its text to LLVM IR.
//!
//! ```sh
//! cargo run -p llvm-lower --example nibbles > nibbles.ll && clang nibbles.ll && ./a.out
//! cargo run -p llvm-lower --example nibbles amdgcn-amd-amdhsa | grep alloca
//! ```
//!
//! On the second target the stack is in address space 5, and nothing here has to know that.

use ir_attrs::{Attr, Context, DialectType, Dim, Result, Signedness, Type};
use ir_ops::def::Predicate;
use ir_ops::def::prelude::*;
use ir_ops::dialects::{arith, func, scf};
use ir_ops::{Conversion, Converter, Matched, Module, OpId, Patterns, Rewriter, Value};
use llvm_lower::ConvertToLlvm;
use memref_utils::ops::{AllocaOp, LoadOp, StoreOp};
use memref_utils::passes::EmulateNarrowTypes;

/// Arithmetic wraps at 16, and an array prints as hexadecimal digits.
pub const PROGRAM: &str = "
    %pi = nib.literal [3, 1, 4, 1, 5, 9, 2] : !nib.array<7>
    %backwards = nib.reverse %pi : !nib.array<7>
    %forwards = nib.reverse %backwards : !nib.array<7>
    %squares = nib.mul %pi, %forwards : !nib.array<7>
    %sums = nib.add %squares, %backwards : !nib.array<7>
    nib.print %squares : !nib.array<7>
    nib.print %sums : !nib.array<7>";

// The dialect.

ir_attrs::define_type! {
    /// `!nib.array<N>`: `N` numbers from 0 to 15.
    struct Array as "nib.array" = "`<` $length `>`" {
        length: u16,
    }
}

const ARRAY: TypeConstraint = TypeConstraint::of("an array", Predicate::IsKind(Array::NAME));

ir_ops::define_ops! {
    static OPS;

    LiteralOp = "nib.literal" {
        results { array: One = ARRAY }
        required { numbers NUMBERS: &'m [i64] = DENSE_I64_ARRAY_ATTR }
        .traits(&[Traits::KNOWN_EFFECTS])
        .format("$numbers attr-dict `:` type($array)")
    }
    AddOp = "nib.add" {
        operands { lhs: One = ARRAY, rhs: One = ARRAY }
        results { sum: One = ARRAY }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_TYPES])
        .format("$lhs `,` $rhs attr-dict `:` type($sum)")
    }
    MulOp = "nib.mul" {
        operands { lhs: One = ARRAY, rhs: One = ARRAY }
        results { product: One = ARRAY }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_TYPES])
        .format("$lhs `,` $rhs attr-dict `:` type($product)")
    }
    ReverseOp = "nib.reverse" {
        operands { array: One = ARRAY }
        results { reversed: One = ARRAY }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::SAME_TYPES])
        .format("$array attr-dict `:` type($reversed)")
    }
    PrintOp = "nib.print" {
        operands { array: One = ARRAY }
        .format("$array attr-dict `:` type($array)")
    }
}

static NIB: DialectDef =
    DialectDef::new("nib", OPS).setup(|ctx| ctx.register_type::<Array>()).hooks(ir_ops::hooks! {
        LiteralOp { verify: verify_literal }
        ReverseOp { fold: fold_reverse }
    });

fn length(module: &Module<'_>, array: Value) -> i64 {
    let ty = module.value_type(array).downcast::<Array>(module.context());
    ty.map_or(0, |ty| ty.length.into())
}

fn verify_literal(op: LiteralOp<'_>) -> Result<()> {
    let (numbers, length) = (op.numbers()?, length(op.module(), op.array()));
    if numbers.len() as i64 != length || numbers.iter().any(|number| !(0..16).contains(number)) {
        return Err(op.error(format!("needs {length} numbers from 0 to 15")));
    }
    Ok(())
}

/// Reversing twice changes nothing.
fn fold_reverse(op: ReverseOp<'_>) -> Option<Value> {
    Some(ReverseOp::cast(op.module().defining_op(op.array())?)?.array())
}

// From arrays to loops over `memref<Nxi4>`.

fn nibble() -> Result<Type> {
    Type::integer(4, Signedness::Signless)
}

fn lower_to_loops(module: &mut Module<'_>) -> Result<()> {
    let ctx = module.context();
    Conversion::new()
        .map_types(|_, ty| match ty.downcast::<Array>(ctx) {
            Some(array) => {
                ctx.memref_type(&[Dim::new(array.length.into())], nibble()?, None, None).map(Some)
            }
            None => Ok(None),
        })
        .add(lower_literal)
        .add(lower_reverse)
        .add(lower_print)
        .add_for(&[AddOp::DEF, MulOp::DEF], lower_arithmetic)
        .illegal_dialect("nib")
        .apply(module, &mut ())
}

/// Room on the stack for the result of `op`.
fn allocate(cv: &mut Converter<'_, '_>, op: OpId) -> Result<Value> {
    let ty = cv.convert_type(cv.op(op).result_types()[0])?;
    AllocaOp::build(cv.context(), &[], &[]).result_types(&[ty]).value(cv)
}

/// A loop that runs `body` on each index below `count`.
fn for_each<'c>(
    at: &mut Rewriter<'_, 'c>,
    count: i64,
    body: impl Fn(&mut Rewriter<'_, 'c>, Value) -> Result<OpId>,
) -> Result<()> {
    let (start, step) = (arith::constant_index(at, 0)?, arith::constant_index(at, 1)?);
    let end = arith::constant_index(at, count)?;
    let each = scf::ForOp::build(at.context(), start, end, step, &[]);
    each.create_with(at, |at, _, arguments| body(at, arguments[0]).map(drop)).map(drop)
}

/// Replaces `op` by a new array, whose numbers `element` computes from their index.
fn tabulate<'c>(
    cv: &mut Converter<'_, 'c>,
    op: OpId,
    element: impl Fn(&mut Rewriter<'_, 'c>, Value) -> Result<Value>,
) -> Result<()> {
    let (ctx, count, array) = (cv.context(), length(cv, cv.op(op).result(0)), allocate(cv, op)?);
    for_each(cv, count, |at, index| {
        StoreOp::build(ctx, element(at, index)?, array, &[index]).create(at)
    })?;
    cv.replace_op(op, array)
}

fn lower_literal(cv: &mut Converter<'_, '_>, op: Matched<LiteralOp>) -> Result<()> {
    let (ctx, array) = (cv.context(), allocate(cv, op.id())?);
    for (index, number) in (0..).zip(op.view(cv).numbers()?.to_vec()) {
        let number = arith::constant(cv, ctx.integer_attr(nibble()?, number)?)?;
        let index = arith::constant_index(cv, index)?;
        StoreOp::build(ctx, number, array, &[index]).create(cv)?;
    }
    cv.replace_op(op.id(), array)
}

fn lower_arithmetic(cv: &mut Converter<'_, '_>, op: OpId) -> Result<()> {
    let (ctx, is_sum) = (cv.context(), AddOp::cast(cv.op(op)).is_some());
    let [lhs, rhs] = cv.converted_operands(op)?;
    tabulate(cv, op, |at, index| {
        let lhs = LoadOp::build(ctx, lhs, &[index]).value(at)?;
        let rhs = LoadOp::build(ctx, rhs, &[index]).value(at)?;
        match is_sum {
            true => arith::AddIOp::build(ctx, lhs, rhs).value(at),
            false => arith::MulIOp::build(ctx, lhs, rhs).value(at),
        }
    })
}

fn lower_reverse(cv: &mut Converter<'_, '_>, op: Matched<ReverseOp>) -> Result<()> {
    let (ctx, count) = (cv.context(), length(cv, op.view(cv).array()));
    let [array] = cv.converted_operands(op.id())?;
    let last = arith::constant_index(cv, count - 1)?;
    tabulate(cv, op.id(), |at, index| {
        let mirrored = arith::SubIOp::build(ctx, last, index).value(at)?;
        LoadOp::build(ctx, array, &[mirrored]).value(at)
    })
}

fn lower_print(cv: &mut Converter<'_, '_>, op: Matched<PrintOp>) -> Result<()> {
    let (ctx, count) = (cv.context(), length(cv, op.view(cv).array()));
    let [array] = cv.converted_operands(op.id())?;
    let put = |character| {
        func::CallOp::build(ctx, &[character], ctx.name("putchar")).result_types(&[Type::I32])
    };
    let mut number = |value: u8| arith::constant(cv, Attr::i32(value.into()));
    let (ten, for_digits, for_letters) = (number(10)?, number(b'0')?, number(b'a' - 10)?);
    let newline = number(b'\n')?;
    for_each(cv, count, |at, index| {
        let narrow = LoadOp::build(ctx, array, &[index]).value(at)?;
        let wide = arith::ExtUIOp::build(ctx, narrow).result_types(&[Type::I32]).value(at)?;
        let is_digit = arith::CmpIOp::build(ctx, wide, ten, arith::CmpIPredicate::Ult).value(at)?;
        let base = arith::SelectOp::build(ctx, is_digit, for_digits, for_letters).value(at)?;
        put(arith::AddIOp::build(ctx, base, wide).value(at)?).create(at)
    })?;
    put(newline).create(cv)?;
    cv.erase_op(op.id())
}

// The compiler.

/// The LLVM IR of a `main` that runs `program`, for a target or else for any with 64-bit pointers.
pub fn compile(program: &str, target: Option<&str>) -> Result<String> {
    let mut ctx = Context::new();
    llvm_lower::register(&mut ctx);
    NIB.register(&mut ctx);

    let source = format!(
        "func.func @main() -> i32 {{ {program}
           %exit.status = arith.constant 0 : i32
           return %exit.status : i32
         }}
         func.func private @putchar(i32) -> i32"
    );
    let mut module = ir_ops::parse(&ctx, &source, &Default::default())?;
    let checks = Default::default();
    module.verify(&checks)?;

    let to_llvm = ConvertToLlvm::new().with_target(target)?;
    module.run_pass(&Patterns::new(), &checks)?; // With no patterns, it folds.
    module.run_pass(&lower_to_loops, &checks)?;
    module.run_pass(&EmulateNarrowTypes::new(8)?, &checks)?; // Two numbers to a byte.
    module.run_pass(&to_llvm, &checks)?;
    llvm_lower::export(&module)
}

fn main() -> Result<()> {
    print!("{}", compile(PROGRAM, std::env::args().nth(1).as_deref())?);
    Ok(())
}

#[test]
fn arrays_are_folded_packed_and_put_on_the_stack_of_the_target() {
    let stack = |target| {
        let text = compile(PROGRAM, Some(target)).unwrap();
        let slots = text.lines().filter_map(|line| line.split_once("alloca "));
        Vec::from_iter(slots.map(|(_, slot)| slot.replace(", align 1", "")))
    };
    // Five arrays less the one that is folded, each in four bytes.
    assert_eq!(stack("x86_64-linux-gnu"), ["i8, i64 4"; 4]);
    assert_eq!(stack("amdgcn-amd-amdhsa"), ["i8, i64 4, addrspace(5)"; 4]);

    let error = compile(&PROGRAM.replace('9', "16"), None).unwrap_err();
    assert_eq!(error.to_string(), "2:11: `nib.literal` needs 7 numbers from 0 to 15");
}
