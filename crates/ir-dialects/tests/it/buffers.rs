//! The memref passes, on buffers that `vector` and `gpu` ops use.

use ir_attrs::Result;
use ir_ops::Pass;
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::support::{context, print, read};

const USES: &str = include_str!("inputs/buffers.mlir");

fn run(pass: &dyn Pass, text: &str) -> Result<String> {
    let ctx = context();
    let mut module = read(&ctx, text).unwrap();
    module.run_pass(pass, &Default::default())?;
    Ok(print(&module))
}

#[test]
fn buffers_stay_if_a_vector_reads_them_or_their_release_waits() {
    insta::assert_snapshot!(run(&EraseDeadAllocs, USES).unwrap());
}

#[test]
fn vector_accesses_leave_their_views_and_keep_their_padding() {
    let views = include_str!("inputs/vector_views.mlir");
    insta::assert_snapshot!("folded", run(&FoldAliasOps, views).unwrap());
    insta::assert_snapshot!("flattened", run(&Flatten, views).unwrap());
}

#[test]
fn vectors_kernels_and_casts_are_packed() {
    for (name, text) in [
        ("packed_vectors", include_str!("inputs/packed_vectors.mlir")),
        ("packed_kernels", include_str!("inputs/packed_kernels.mlir")),
        ("packed_casts", include_str!("inputs/packed_casts.mlir")),
    ] {
        insta::assert_snapshot!(name, run(&EmulateNarrowTypes::default(), text).unwrap());
    }
}

#[test]
fn many_rows_take_few_ops() {
    let text = "func.func @f(%m: memref<4096x16xi4>, %i: index) {
          %v = vector.load %m[%i, %i] : memref<4096x16xi4>, vector<4000x3xi4>
          vector.store %v, %m[%i, %i] : memref<4096x16xi4>, vector<4000x3xi4>
          return
        }";
    for pass in [&Flatten as &dyn Pass, &EmulateNarrowTypes::default()] {
        let text = run(pass, text).unwrap();
        assert!(text.contains("vector.gather") && text.lines().count() < 100, "{text}");
    }
}

#[test]
#[cfg(feature = "linalg")]
fn a_buffer_that_only_linalg_writes_is_dead() {
    let both = |body: &str, rest: &str| {
        let text = format!(
            "#same = affine_map<(i) -> (i)>
             func.func @f(%x: f32, %out: memref<4xf32>) {{
               %a = memref.alloc() : memref<4xf32>
               %b = memref.alloc() : memref<4xf32>
               linalg.fill ins(%x : f32) outs(%a : memref<4xf32>)
               linalg.generic {{indexing_maps = [#same, #same], iterator_types = [\"parallel\"]}}
                   outs(%a, %b : memref<4xf32>, memref<4xf32>) {{
                 ^bb0(%p: f32, %q: f32): {body} linalg.yield %q, %p : f32, f32
               }}
               {rest}
               return
             }}"
        );
        run(&EraseDeadAllocs, &text).unwrap().matches("memref.alloc").count()
    };
    assert_eq!(both("", ""), 0);
    assert_eq!(both("vector.print %p : f32", ""), 2);
    assert_eq!(both("", "linalg.copy ins(%b : memref<4xf32>) outs(%out : memref<4xf32>)"), 2);
}

#[test]
#[cfg(feature = "llvm")]
fn what_packing_would_change_is_refused() {
    let uses = [
        ("%0 = vector.type_cast %m : memref<7xi4> to memref<vector<7xi4>>", "no known form"),
        ("gpu.memcpy %m, %m : memref<7xi4>, memref<7xi4>", "may hold other elements"),
        ("%0 = vector.load %grid[%i, %i] : memref<?x?xi4>, vector<[2]x2xi4>", "scalable"),
        ("%0 = memref.view %bytes[%i][] : memref<?xi8> to memref<8xi4>", "words of 8 bits"),
        (
            "%0 = builtin.unrealized_conversion_cast %grid : memref<?x?xi4> to memref<?x?xi32>",
            "do not follow from this cast",
        ),
        (
            "%p = builtin.unrealized_conversion_cast %m : memref<7xi4> to !llvm.ptr
             %0 = llvm.load %p : !llvm.ptr -> i4",
            "`llvm.load` is already lowered",
        ),
    ];
    for (ops, cause) in uses {
        let text = format!(
            "func.func @f(%m: memref<7xi4>, %grid: memref<?x?xi4>, %bytes: memref<?xi8>, %i: index) {{
               {ops}
               return
             }}"
        );
        let error = run(&EmulateNarrowTypes::new(32).unwrap(), &text).expect_err(ops);
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
#[cfg(feature = "llvm")]
fn a_byte_view_takes_no_wide_words_on_a_big_endian_target() {
    let spec = |order| format!(r#"dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "{order}">"#);
    let (big, little) = (spec("big"), spec("little"));
    for (outer, inner, is_big) in [
        ("", "", false),
        ("", &*little, false),
        ("", &*big, true),
        (&*big, "", true),
        (&*big, "dlti.dl_spec = #dlti.dl_spec<index = 32>", true),
        ("", r#"llvm.data_layout = "E-p:32:32""#, true),
        ("", r#"llvm.target_triple = "powerpc64""#, true),
        (r#"llvm.data_layout = "E""#, r#"llvm.target_triple = "nvptx64""#, false),
    ] {
        let text = format!(
            "module attributes {{{outer}}} {{ module attributes {{{inner}}} {{
               func.func @f(%bytes: memref<4xi8>, %c: index) -> i4 {{
                 %c0 = arith.constant 0 : index
                 %view = memref.view %bytes[%c0][] : memref<4xi8> to memref<8xi4>
                 %0 = memref.load %view[%c] : memref<8xi4>
                 return %0 : i4
               }}
             }} }}"
        );
        run(&EmulateNarrowTypes::default(), &text).unwrap();
        match run(&EmulateNarrowTypes::new(32).unwrap(), &text) {
            Ok(_) => assert!(!is_big, "{text}"),
            Err(error) => {
                assert!(is_big && error.message().contains("big-endian"), "{error}\n{text}");
                assert_eq!(error.offset(), text.find("memref.view"));
            }
        }
    }
}
