//! The passes on the accesses of a dialect that they have never heard of.

use ir_attrs::{AffineMap, Context, Result, Type};
use ir_ops::def::prelude::*;
use ir_ops::interfaces::{AccessKind, Footprint, MemoryAccess, MemoryAccessInterface};
use ir_ops::{Module, Op, OpId, Pass};
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::{assert_has, print, read};

ir_ops::define_ops! {
    static OPS;

    GetOp = "toy.get" {
        operands { at: Variadic = INDEX, from: One = MEMREF }
        results { result: One = ANY_TYPE }
        .format("`[` $at `]` $from attr-dict `:` type($from) `->` type($result)")
    }

    PutOp = "toy.put" {
        operands { into: One = MEMREF, at: Variadic = INDEX, value: One = ANY_TYPE, delays: Variadic = INDEX }
        .traits(&[Traits::OPERAND_SEGMENTS])
        .format("$into `[` $at `]` $value `(` $delays `)` attr-dict `:` type($into) `,` type($value)")
    }

    PokeOp = "toy.poke" {
        operands { port: One = MEMREF, at: Variadic = INDEX }
        required { rank RANK: i64 = I64_ATTR }
        .format("$port `[` $at `]` attr-dict `:` type($port)")
    }

    TexelOp = "toy.texel" {
        operands { image: One = MEMREF, at: Variadic = INDEX }
        .format("$image `[` $at `]` attr-dict `:` type($image)")
    }

    StepOp = "toy.step" {
        operands { row: One = MEMREF, at: One = INDEX }
        .format("$row `[` $at `]` attr-dict `:` type($row)")
    }

    WindowOp = "toy.window" {
        operands { image: One = MEMREF, at: Variadic = INDEX }
        .format("$image `[` $at `]` attr-dict `:` type($image)")
    }
}

static GET: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Read, "from", "at").plain();
static PUT: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Write, "into", "at").storing("value").plain();
static POKE: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Write, "port", "at").adjusted_by(note_rank);
static TEXEL: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Read, "image", "at").accepting(is_image);
static STEP: MemoryAccessInterface = MemoryAccessInterface::new(AccessKind::Read, "row", "at");
static WINDOW: MemoryAccessInterface =
    MemoryAccessInterface::new(AccessKind::Read, "image", "at").covering(|_| Footprint::Other);

static TOY: DialectDef = DialectDef::new("toy", OPS).hooks(ir_ops::hooks! {
    GetOp { interface: &GET }
    PutOp { interface: &PUT }
    PokeOp { interface: &POKE }
    TexelOp { interface: &TEXEL }
    StepOp { interface: &STEP }
    WindowOp { interface: &WINDOW }
});

fn note_rank(module: &mut Module<'_>, op: OpId) -> Result<()> {
    let rank = module.op(op).operands().len() as i64 - 1;
    if rank > 2 {
        return Err(module.op(op).error("has too many dimensions"));
    }
    PokeOp::edit(module, op)?.set(PokeOp::RANK, rank).map(drop)
}

fn is_image(op: Op<'_>, ty: Type) -> bool {
    ty.as_shaped(op.context()).and_then(|shaped| shaped.rank()) == Some(2)
}

fn context() -> Context {
    let mut ctx = crate::context();
    TOY.register(&mut ctx);
    ctx
}

/// What `pass` makes of `body`, in which `%tile` is a view of the allocation `%m`.
fn run(pass: &dyn Pass, body: &str) -> Result<String> {
    let text = format!(
        "!tile = memref<2x2xi4, strided<[8, 1], offset: 10>>
         func.func @f(%i: index, %x: i4, %out: memref<i8>) {{
           %m = memref.alloc() : memref<4x8xi4>
           %tile = memref.subview %m[1, 2] [2, 2] [1, 1] : memref<4x8xi4> to !tile
           {body}
           return
         }}"
    );
    let ctx = context();
    let mut module = read(&ctx, &text)?;
    module.run_pass(pass, &Default::default())?;
    Ok(print(&module))
}

const PLAIN: &str = "toy.put %tile[%i, %i] %x (%i) : !tile, i4
    %y = toy.get [%i, %i] %tile : !tile -> i4
    %wide = arith.extui %y : i4 to i8
    memref.store %wide, %out[] : memref<i8>";

#[test]
fn own_accesses_are_folded_and_flattened() {
    insta::assert_snapshot!("folded", run(&FoldAliasOps, PLAIN).unwrap());
    insta::assert_snapshot!("flattened", run(&Flatten, PLAIN).unwrap());
}

#[test]
fn plain_ones_are_packed_and_erased_as_a_memref_op_is() {
    let builtin = PLAIN
        .replace(
            "toy.put %tile[%i, %i] %x (%i) : !tile, i4",
            "memref.store %x, %tile[%i, %i] : !tile",
        )
        .replace("toy.get [%i, %i] %tile : !tile -> i4", "memref.load %tile[%i, %i] : !tile");
    let pack = EmulateNarrowTypes::default();
    assert_eq!(run(&pack, PLAIN).unwrap(), run(&pack, &builtin).unwrap());
    assert_has(&run(&EraseDeadAllocs, PLAIN).unwrap(), &["memref.alloc", "toy.put"]);
    assert!(
        !run(&EraseDeadAllocs, PLAIN.lines().next().unwrap()).unwrap().contains("memref.alloc")
    );
}

#[test]
fn others_are_redirected_but_never_replaced() {
    let poke = "toy.poke %tile[%i, %i] {rank = 2} : !tile";
    assert_has(
        &run(&Flatten, poke).unwrap(),
        &["toy.poke %alloc[%0] {rank = 1 : i64} : memref<32xi4>"],
    );
    assert_has(&run(&EraseDeadAllocs, poke).unwrap(), &["toy.poke %subview"]);
    let error = run(&EmulateNarrowTypes::default(), poke).unwrap_err();
    assert_has(error.message(), &["`toy.poke`", "no known form"]);
}

#[test]
fn an_access_keeps_a_view_that_it_needs() {
    let texel = "toy.texel %tile[%i, %i] : !tile";
    assert_has(&run(&FoldAliasOps, texel).unwrap(), &["toy.texel %alloc[%0, %1]"]);
    let step = "%row = memref.collapse_shape %m [[0, 1]] : memref<4x8xi4> into memref<32xi4>
        toy.step %row[%i] : memref<32xi4>";
    assert_has(&run(&FoldAliasOps, step).unwrap(), &["toy.step %collapse_shape[%arg0]"]);
    assert_has(&run(&Flatten, step).unwrap(), &["toy.step %alloc[%arg0]"]);
    let direct = "toy.texel %m[%i, %i] : memref<4x8xi4>";
    assert_has(&run(&Flatten, direct).unwrap(), &["toy.texel %reinterpret_cast[%arg0, %arg0]"]);
    for pass in [&FoldAliasOps as &dyn Pass, &Flatten] {
        assert_has(&run(pass, "toy.window %tile[%i, %i] : !tile").unwrap(), &[" %subview[%arg0, "]);
    }
}

#[test]
fn a_block_follows_its_view_with_no_dialect_of_vectors() {
    let row = "%v = affine.vector_load %tile[%i, 0] : !tile, vector<2xi4>
        affine.vector_store %v, %m[0, 0] : memref<4x8xi4>, vector<2xi4>";
    assert_has(&run(&FoldAliasOps, row).unwrap(), &["vector_load %alloc[%0, 2]"]);
    assert_has(&run(&Flatten, row).unwrap(), &["vector_load %alloc[%0] : memref<32xi4>"]);
    let error = run(&EmulateNarrowTypes::default(), row).unwrap_err();
    assert_has(error.message(), &["no dialect of vectors is registered"]);
}

#[test]
fn a_redirection_that_fails_changes_nothing() {
    let ctx = context();
    let text = "func.func @f(%flat: memref<4xi4>, %cube: memref<2x2x2xi4>, %i: index) {
          toy.poke %flat[%i] {rank = 1} : memref<4xi4>
          return
        }";
    let mut module = read(&ctx, text).unwrap();
    let poke = module.root().walk().find_map(MemoryAccess::cast).unwrap().op();
    let (&[flat, cube, i], op) = (poke.block().unwrap().arguments(), poke.id()) else {
        unreachable!()
    };
    let (before, map): (_, AffineMap) = (print(&module), ctx.identity_map(1).unwrap());
    let errors = [
        MemoryAccess::redirect(&mut module, op, cube, &[i]),
        MemoryAccess::redirect(&mut module, op, cube, &[i; 3]),
        MemoryAccess::redirect(&mut module, op, i, &[]),
        MemoryAccess::redirect_through(&mut module, op, flat, map, &[i]),
    ];
    let causes = [
        "cannot access memref<2x2x2xi4>",
        "too many dimensions",
        "cannot access index",
        "has no map",
    ];
    for (error, cause) in errors.into_iter().zip(causes) {
        assert_has(error.unwrap_err().message(), &[cause]);
    }
    assert_eq!(print(&module), before);
}
