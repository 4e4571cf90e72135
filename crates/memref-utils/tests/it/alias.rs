//! Views and aliases, of this dialect and of another.

use ir_ops::def::prelude::*;
use memref_utils::alias::{ViewLike, skip_fully_aliasing_ops, skip_view_like_ops};
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::{context, print, read};

#[test]
fn each_view_leads_to_its_buffer() {
    let text = r#"%n = "a.size"() : () -> index
        %c0 = arith.constant 0 : index
        %m = memref.alloc(%n) : memref<?x2xf32>
        %rows = memref.dim %m, %c0 : memref<?x2xf32>
        %0 = memref.subview %m[0, 0] [%n, 2] [1, 1] : memref<?x2xf32> to memref<?x2xf32>
        %1 = memref.subview %m[%c0, 0] [%rows, 2] [1, 1] : memref<?x2xf32> to memref<?x2xf32, strided<[2, 1], offset: ?>>
        %2 = memref.cast %0 : memref<?x2xf32> to memref<*xf32>
        %3 = memref.subview %m[0, 0] [%c0, 2] [1, 1] : memref<?x2xf32> to memref<?x2xf32>
        %4 = memref.transpose %0 (i, j) -> (j, i) : memref<?x2xf32> to memref<2x?xf32, strided<[1, 2]>>
        %5 = memref.collapse_shape %0 [[0, 1]] : memref<?x2xf32> into memref<?xf32>"#;
    let ctx = context();
    let module = read(&ctx, text).unwrap();
    let values: Vec<_> = module.body().unwrap().ops().map(|op| op.result(0)).collect();
    let (buffer, views) = (values[2], &values[4..]);
    assert!(views.iter().all(|&view| skip_view_like_ops(&module, view) == buffer));
    let same: Vec<_> =
        views.iter().map(|&view| skip_fully_aliasing_ops(&module, view) == buffer).collect();
    assert_eq!(same, [true, true, true, false, false, false]);
}

#[test]
fn a_cycle_of_views_ends() {
    let text = "%a = memref.subview %b[0] [4] [1] : memref<4xi4> to memref<4xi4>
        %b = memref.subview %a[0] [4] [1] : memref<4xi4> to memref<4xi4>
        %i = arith.constant 1 : index
        %x = memref.load %a[%i] : memref<4xi4>";
    let ctx = context();
    let mut module = read(&ctx, text).unwrap();
    let views: Vec<_> = module.body().unwrap().ops().take(2).map(|op| op.result(0)).collect();
    assert!(views.contains(&skip_view_like_ops(&module, views[0])));
    assert!(module.run_pass(&EmulateNarrowTypes::default(), &Default::default()).is_err());
    module.run_pass(&FoldAliasOps, &Default::default()).unwrap();
    module.run_pass(&Flatten, &Default::default()).unwrap();
}

ir_ops::define_ops! {
    static OPS;

    WindowOp = "toy.window" {
        operands { start: One = INDEX, source: One = MEMREF }
        results { view: One = MEMREF }
        .traits(&[Traits::KNOWN_EFFECTS])
    }

    ClearOp = "toy.clear" {
        operands { target: One = MEMREF => [Write] }
        .traits(&[Traits::KNOWN_EFFECTS])
    }
}

static SECOND_OPERAND: ViewLike = ViewLike::new(|op, _| Some(op.operand(1)));
static TOY: DialectDef =
    DialectDef::new("toy", OPS).hooks(ir_ops::hooks! { WindowOp { interface: &SECOND_OPERAND } });

#[test]
fn another_dialect_has_views_and_effects() {
    let text = r#"%i = "a.start"() : () -> index
        %m = memref.alloc() : memref<4xf32>
        %v = "toy.window"(%i, %m) : (index, memref<4xf32>) -> memref<2xf32>
        "toy.clear"(%v) : (memref<2xf32>) -> ()"#;
    for is_registered in [false, true] {
        let mut ctx = context();
        if is_registered {
            TOY.register(&mut ctx);
        }
        let mut module = read(&ctx, text).unwrap();
        module.run_pass(&EraseDeadAllocs, &Default::default()).unwrap();
        assert_eq!(print(&module).contains("memref"), !is_registered);
    }
}
