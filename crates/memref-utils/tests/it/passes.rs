//! What the passes write, refuse and leave alone.

use ir_attrs::Thresholds;
use ir_ops::Pass;
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::{assert_has, context, print, read, run};

#[test]
fn views_become_arithmetic() {
    let plain = EmulateNarrowTypes::new(32).unwrap().with_atomic_stores(false);
    let passes: [(&str, &dyn Pass); 4] = [
        ("fold", &FoldAliasOps),
        ("flatten", &Flatten),
        ("bytes", &EmulateNarrowTypes::default()),
        ("plain_words", &plain),
    ];
    for (name, pass) in passes {
        let text = run(pass, include_str!("inputs/views.mlir"));
        assert_eq!(
            run(pass, &text).lines().count(),
            text.lines().count(),
            "a second run adds nothing"
        );
        insta::assert_snapshot!(name, text);
    }
}

#[test]
fn functions_come_out_the_same_one_by_one_as_together() {
    let function = |number| {
        format!(
            "func.func @f{number}(%m: memref<8x8xf32>, %i: index) {{
               %v = memref.subview %m[{number}, 0] [2, 8] [1, 1]
                 : memref<8x8xf32> to memref<2x8xf32, strided<[8, 1], offset: {}>>
               %x = memref.load %v[%i, %i] : memref<2x8xf32, strided<[8, 1], offset: {0}>>
               %dead = memref.alloc() : memref<2x2xf32>
               memref.store %x, %dead[%i, %i] : memref<2x2xf32>
               return
             }}\n",
            8 * number
        )
    };
    let (text, mut ctx) = (String::from_iter((1..5).map(function)), context());
    ctx.set_thresholds(Thresholds::Tiny);
    let passes: [(&dyn Pass, _); 3] =
        [(&FoldAliasOps, "subview"), (&Flatten, "2x2x"), (&EraseDeadAllocs, "alloc")];
    for (pass, gone) in passes {
        let mut module = read(&ctx, &text).unwrap();
        module.run_pass(pass, &Default::default()).unwrap();
        assert_eq!(print(&module), run(pass, &text));
        assert!(!print(&module).contains(gone), "{module}");
    }
}

#[test]
fn a_buffer_too_large_to_flatten_stays() {
    let text = "%m = memref.alloc() : memref<4294967296x4294967296xf32>";
    assert_has(&run(&Flatten, text), &["memref<4294967296x4294967296xf32>"]);
}

#[test]
fn initial_values_are_packed() {
    let text = "memref.global @a : memref<2x3xi2> = dense<[[1, 2, 3], [0, 1, 1]]>
        memref.global @b : memref<1000000000000xi1> = dense<true>
        memref.global @c : memref<2xf4E2M1FN> = dense<[1.0, -6.0]>
        memref.global @d : memref<2xi4, strided<[-3], offset: 5>> = dense<[1, 2]>
        memref.global @e : memref<3xsi4> = uninitialized";
    let wanted = [
        "@a : memref<2xi8> = dense<[57, 5]>",
        "@b : memref<125000000000xi8> = dense<-1>",
        "@c : memref<1xi8> = dense<-14>",
        "@d : memref<2xi8, strided<[1], offset: 1>> = dense<[2, 16]>",
        "@e : memref<2xi8> = uninitialized",
    ];
    assert_has(&run(&EmulateNarrowTypes::default(), text), &wanted);
}

#[test]
fn rarer_ops_are_packed() {
    let text = "func.func @f(%n: index, %shape: memref<2xi32>, %x: ui4) -> (index, index) {
          %a = memref.alloc() : memref<8xui4>
          %b = memref.realloc %a(%n) : memref<8xui4> to memref<?xui4>
          %c = memref.assume_alignment %b, 8 : memref<?xui4>
          %d, %s = memref.distinct_objects %c, %shape : memref<?xui4>, memref<2xi32>
          %e = memref.reshape %d(%s) : (memref<?xui4>, memref<2xi32>) -> memref<?x?xui4>
          %f = memref.memory_space_cast %e : memref<?x?xui4> to memref<?x?xui4, 1>
          memref.store %x, %f[%n, %n] : memref<?x?xui4, 1>
          memref.prefetch %c[%n], read, locality<1>, data : memref<?xui4>
          %u = memref.cast %e : memref<?x?xui4> to memref<*xui4>
          %size = memref.dim %u, %n : memref<*xui4>
          %rank = memref.rank %u : memref<*xui4>
          return %size, %rank : index, index
        }";
    insta::assert_snapshot!(run(&EmulateNarrowTypes::default(), text));
}

#[test]
fn what_cannot_be_packed_is_located_and_changes_nothing() {
    let ctx = context();
    for culprit in [
        r#""other.use"(%m) : (memref<4xi4>) -> ()"#,
        "%0 = memref.extract_aligned_pointer_as_index %m : memref<4xi4> -> index",
        "memref.store %m, %box[] : memref<memref<4xi4>>",
        "%0 = memref.load %box[] : memref<memref<4xi4>>",
        "%0 = memref.alloc() : memref<4xi4, affine_map<(i) -> (i floordiv 2)>>",
        "%0 = memref.alloc() : memref<4xi4, strided<[-1]>>",
    ] {
        let text = format!(
            "func.func @f(%m: memref<4xi4>, %box: memref<memref<4xi4>>) {{\n{culprit}\nreturn }}"
        );
        let mut module = read(&ctx, &text).unwrap();
        let before = print(&module);
        let error = module
            .run_pass(&EmulateNarrowTypes::default(), &Default::default())
            .expect_err(culprit);
        assert_eq!(error.position().map(|position| position.line), Some(2), "{error}");
        assert_eq!(print(&module), before);
    }
    assert!(EmulateNarrowTypes::new(12).is_err());
}

#[test]
fn buffers_that_only_feed_dead_ones_are_dead() {
    let text = "func.func @f(%n: index, %x: f32, %input: memref<?xf32>) -> index {
          %a = memref.alloc(%n) : memref<?xf32>
          %b = memref.alloca(%n) : memref<?xf32>
          %v = memref.subview %a[0] [%n] [1] : memref<?xf32> to memref<?xf32>
          affine.store %x, %v[0] : memref<?xf32>
          memref.copy %input, %a : memref<?xf32> to memref<?xf32>
          memref.copy %v, %b : memref<?xf32> to memref<?xf32>
          %c0 = arith.constant 0 : index
          %size = memref.dim %v, %c0 : memref<?xf32>
          memref.dealloc %a : memref<?xf32>
          return %size : index
        }";
    assert_has(&run(&EraseDeadAllocs, text), &["index {\n    return %arg0 : index"]);
}

#[test]
fn long_chains_need_no_recursion_and_give_short_output() {
    const LENGTH: usize = 3000;
    let ty = "memref<?xi4, strided<[1], offset: ?>>";
    let link = |n| {
        format!(
            "%{} = memref.subview %{n}[1] [%n] [1] : {ty} to {ty}\n%x{n} = memref.load %{n}[%n] : {ty}\n",
            n + 1
        )
    };
    let links: String = (0..LENGTH).map(link).collect();
    let text = format!(
        "func.func @f(%0: {ty}, %n: index) -> i4 {{\n{links}return %x{} : i4 }}",
        LENGTH - 1
    );
    for pass in [&FoldAliasOps as &dyn Pass, &Flatten, &EmulateNarrowTypes::default()] {
        let output = run(pass, &text);
        assert!(
            output.contains(" + 2999")
                && !output.contains("subview")
                && output.lines().count() < 9 * LENGTH
        );
    }
}
