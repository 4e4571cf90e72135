//! Programs whose meaning or validity a pass could easily lose.

use ir_ops::Pass;
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::{assert_has, context, read, run};

fn in_bytes(text: &str) -> String {
    run(&EmulateNarrowTypes::default(), text)
}

fn each_pass(text: &str) -> [String; 4] {
    [&FoldAliasOps as &dyn Pass, &Flatten, &EmulateNarrowTypes::default(), &EraseDeadAllocs]
        .map(|pass| run(pass, text))
}

#[test]
fn a_widened_argument_gets_all_its_words() {
    let text = "func.func @f(%part: memref<2xi4, strided<[1], offset: 4>>, %i: index) -> i4 {
          %all = memref.reinterpret_cast %part to offset: [0], sizes: [9], strides: [1]
            : memref<2xi4, strided<[1], offset: 4>> to memref<9xi4>
          %x = memref.load %all[%i] : memref<9xi4>
          return %x : i4
        }";
    assert_has(
        &in_bytes(text),
        &["offset: [0], sizes: [5]", "load %reinterpret_cast[%0] : memref<5xi8>"],
    );
}

#[test]
fn realloc_takes_just_the_words_of_its_source() {
    for (view, words) in [("%all : memref<8xi4>", 4), ("%start : memref<3xi4>", 2)] {
        let text = format!(
            "func.func @f(%base: memref<i4>) -> memref<16xi4> {{
               %all = memref.reinterpret_cast %base to offset: [0], sizes: [8], strides: [1] : memref<i4> to memref<8xi4>
               %start = memref.subview %all[0] [3] [1] : memref<8xi4> to memref<3xi4>
               %grown = memref.realloc {view} to memref<16xi4>
               return %grown : memref<16xi4>
             }}"
        );
        assert_has(&in_bytes(&text), &[&format!(": memref<{words}xi8> to memref<8xi8>")]);
    }
}

#[test]
fn an_overlapping_copy_reads_before_it_writes() {
    let copy = |length: u32, from: &str, to: &str| {
        let [from, to] =
            [from, to].map(|offset| format!("memref<{length}xi4, strided<[1], offset: {offset}>>"));
        in_bytes(&format!(
            "func.func @f(%a: {from}, %b: {to}) {{ memref.copy %a, %b : {from} to {to}  return }}"
        ))
    };
    assert_has(&copy(7, "0", "1"), &["scf.for", "((-s0 + 7) floordiv 2)"]);
    assert!(!copy(7, "1", "0").contains("-s0"), "that one runs forwards");
    assert_has(&copy(7, "?", "?"), &["arith.cmpi slt, %arg2, %arg3", "(-s0 + 6)", "arith.select"]);
    assert_has(&copy(8, "0", "2"), &["scf.for", "((-s0 + 7) floordiv 2)"]);
    assert_has(&copy(8, "0", "8"), &["memref.copy"]);
}

#[test]
fn a_transfer_stays_for_its_wait() {
    let text = "func.func @f(%from: memref<4xf32>, %tag: memref<1xi32>, %n: index) {
          %to = memref.alloc() : memref<4xf32, 1>
          affine.dma_start %from[0], %to[0], %tag[0], %n : memref<4xf32>, memref<4xf32, 1>, memref<1xi32>
          affine.dma_wait %tag[0], %n : memref<1xi32>
          return
        }";
    assert_has(&run(&EraseDeadAllocs, text), &["memref.alloc", "affine.dma_start"]);
}

#[test]
fn no_pass_takes_an_unknown_op_for_an_affine_scope() {
    let text = r#"func.func @f(%m: memref<8x8xi4>, %rows: memref<1xindex>, %x: i4) {
          "other.region"() ({
            %i = affine.load %rows[0] : memref<1xindex>
            %v = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<8x8xi4> to memref<8xi4, strided<[1], offset: ?>>
            affine.for %j = 0 to 7 {
              affine.store %x, %v[%j + 1] : memref<8xi4, strided<[1], offset: ?>>
              affine.prefetch %v[%j], read, locality<1>, data : memref<8xi4, strided<[1], offset: ?>>
            }
            "other.end"() : () -> ()
          }) : () -> ()
          return
        }"#;
    for output in each_pass(text) {
        let known =
            output.replace("other.region", "scf.execute_region").replace("other.end", "scf.yield");
        read(&context(), &known).expect(&known);
    }
}

#[test]
fn a_prefetch_never_divides_by_zero() {
    let text = "func.func @f(%m: memref<?x?xf32>, %i: index) {
          %row = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
          memref.prefetch %row[%i], read, locality<3>, data : memref<?xf32>
          return
        }";
    let output = run(&FoldAliasOps, text);
    assert_has(&output, &["#map = affine_map<()[s0] -> (s0, 1)>", "%0 = affine.max #map()[%dim]"]);
    assert!(
        output.lines().all(|line| !line.contains("affine.apply") || line.ends_with("[%arg1, %0]")),
        "{output}"
    );
}

#[test]
fn a_size_that_was_a_symbol_stays_one() {
    let text = "func.func @f(%n: index, %bytes: memref<?xi8>) {
          %c0 = arith.constant 0 : index
          %m = memref.alloc(%n) : memref<?x3xi4>
          %v = memref.transpose %m (i, j) -> (j, i) : memref<?x3xi4> to memref<3x?xi4, strided<[1, 3]>>
          affine.for %i = 0 to 2 {
            %picked = memref.dim %v, %i : memref<3x?xi4, strided<[1, 3]>>
            affine.for %j = 0 to %picked {}
            %floats = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?x2xf32>
            %listed = memref.dim %floats, %c0 : memref<?x2xf32>
            affine.for %j = 0 to %listed {}
          }
          return
        }";
    for output in each_pass(text) {
        assert_has(&output, &["affine.for %arg3 = 0 to %dim "]);
    }
    let unneeded = text.replace("affine.for %j = 0 to %picked {}", "");
    assert!(!run(&EraseDeadAllocs, &unneeded).contains("memref.alloc"));
}

#[test]
fn a_loop_variable_never_becomes_a_symbol() {
    let text = "func.func @f(%out: memref<index>) {
          %c0 = arith.constant 0 : index
          affine.for %i = 1 to 3 {
            %m = memref.alloc(%i) : memref<?x2xi4>
            %size = memref.dim %m, %c0 : memref<?x2xi4>
            %square = affine.apply affine_map<()[n] -> (n * n)>()[%size]
            memref.store %square, %out[] : memref<index>
          }
          return
        }";
    for output in &each_pass(text)[1..] {
        assert_has(output, &["arith.addi %arg1, %c0"]);
    }
}

#[test]
fn a_size_is_a_symbol_through_any_number_of_casts() {
    let cast = |n| format!("%m{} = memref.cast %m{n} : memref<?xf32> to memref<?xf32>\n", n + 1);
    let casts: String = (0..2000).map(cast).collect();
    for (size, is_valid) in [("%n", true), ("%i", false)] {
        let text = format!(
            "func.func @f(%n: index) {{ affine.for %i = 0 to 2 {{
               %c0 = arith.constant 0 : index
               %m0 = memref.alloc({size}) : memref<?xf32>
               {casts}
               %size = memref.dim %m2000, %c0 : memref<?xf32>
               affine.for %j = 0 to %size {{}}
             }} return }}"
        );
        assert_eq!(read(&context(), &text).is_ok(), is_valid);
    }
}

#[test]
fn sparse_initial_values_stay_sparse() {
    let text = "memref.global @a : memref<1000000000000xi4> = sparse<[[1]], [3]>
        memref.global @b : memref<2x3xi4> = sparse<[[1, 2], [0, 0], [1, 1], [0, 0]], [1, 2, 3, 4]>
        memref.global @c : memref<9xi1> = sparse<>
        memref.global @d : memref<9xi2> = sparse<[[8], [1]], 3>
        memref.global @e : memref<0xi4> = dense<>";
    let wanted = [
        "@a : memref<500000000000xi8> = sparse<0, 48>",
        "@b : memref<3xi8> = sparse<[[0], [2]], [2, 19]>",
        "@c : memref<2xi8> = sparse<>",
        "@d : memref<3xi8> = sparse<[[0], [2]], [12, 3]>",
        "@e : memref<0xi8> = dense<>",
    ];
    assert_has(&in_bytes(text), &wanted);
    assert_has(
        &run(&EmulateNarrowTypes::new(32).unwrap(), text),
        &["@b : memref<1xi32> = sparse<0, 1245186>"],
    );
}

#[test]
fn high_ranks_fit_the_default_limits_and_give_linear_output() {
    let lengths = [100, 300].map(|rank| {
        let (ty, all) = (format!("memref<{}i4>", "?x".repeat(rank)), Vec::from_iter(0..rank));
        let indices = vec!["%i"; rank].join(", ");
        let text = format!(
            "func.func @f(%m: {ty}, %other: {ty}, %i: index, %x: i4) {{
               %row = memref.collapse_shape %m [{all:?}] : {ty} into memref<?xi4>
               memref.store %x, %row[%i] : memref<?xi4>
               memref.store %x, %other[{indices}] : {ty}
               memref.copy %m, %other : {ty} to {ty}
               return
             }}"
        );
        let [folded, flat, packed, _] = each_pass(&text);
        assert!(!folded.contains("collapse") && !flat.contains(&format!("] : {ty}\n")));
        [folded.len(), flat.len(), packed.len()]
    });
    for (small, large) in lengths[0].into_iter().zip(lengths[1]) {
        assert!(large < 5 * small, "{lengths:?}");
    }
}

#[test]
fn ops_from_a_newer_release_are_not_understood() {
    let text = r#"func.func @f(%x: f32, %i: index) {
          %m = memref.alloc() : memref<2x2xf32>
          %v = memref.subview %m[1, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<2xf32, strided<[1], offset: 2>>
          "memref.store"(%x, %v, %i) <{volatile}> : (f32, memref<2xf32, strided<[1], offset: 2>>, index) -> ()
          return
        }"#;
    for output in each_pass(text) {
        assert_has(&output, &["\"memref.store\"(%arg0, %subview, %arg1) <{volatile}>"]);
    }
    let declaration = r#""func.func"() <{sym_name = "g", function_type = (memref<2xi4>) -> (), newer}> ({}) : () -> ()"#;
    let ctx = context();
    let error = read(&ctx, declaration)
        .unwrap()
        .run_pass(&EmulateNarrowTypes::default(), &Default::default());
    assert_has(error.unwrap_err().message(), &["has no known form for packed elements"]);
}

#[test]
fn globals_that_share_a_resource_share_its_words() {
    let text = r#"memref.global @a : memref<4xi4> = dense_resource<w>
        memref.global @b : memref<2x1x2xi4> = dense_resource<w>
        memref.global @c : memref<2x2xi4, strided<[1, 2]>> = dense_resource<w>
        {-# dialect_resources: { builtin: { w: "0x0100000001020304" } } #-}"#;
    let wanted = [
        "@a : memref<2xi8> = dense_resource<w_packed>",
        "@b : memref<2xi8> = dense_resource<w_packed>",
        "@c : memref<2xi8> = dense_resource<w_packed_1>",
        r#"w_packed: "0x010000002143""#,
        r#"w_packed_1: "0x010000003142""#,
    ];
    assert_has(&in_bytes(text), &wanted);

    // Only `@c` packs the four elements again.
    for (most, fits) in [(4, true), (3, false)] {
        let mut limits = ir_attrs::Limits::default();
        limits.max_expanded_elements = most;
        let mut ctx = ir_attrs::Context::with_limits(limits);
        memref_utils::register(&mut ctx);
        let packed =
            read(&ctx, text).unwrap().run_pass(&EmulateNarrowTypes::default(), &Default::default());
        assert_eq!(packed.is_ok(), fits);
    }
}

#[test]
fn an_access_whose_index_overflows_keeps_its_indices() {
    let text = "func.func @f(%m: memref<8x8xf32>, %x: f32) {
          %far = arith.constant 9223372036854775807 : index
          %one = arith.constant 1 : index
          %a = memref.alloc() : memref<4x4xf32>
          %v = memref.subview %m[1, 0] [2, 2] [2, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[16, 1], offset: 8>>
          memref.store %x, %v[%far, %one] : memref<2x2xf32, strided<[16, 1], offset: 8>>
          affine.store %x, %v[9223372036854775807, 1] : memref<2x2xf32, strided<[16, 1], offset: 8>>
          affine.store %x, %v[symbol(%far) * 2, 1] : memref<2x2xf32, strided<[16, 1], offset: 8>>
          memref.store %x, %v[%one, %one] : memref<2x2xf32, strided<[16, 1], offset: 8>>
          memref.store %x, %a[%far, %one] : memref<4x4xf32>
          return
        }";
    let kept = [
        "%subview[%c9223372036854775807, %c1",
        "%subview[9223372036854775807, 1]",
        "] : memref<4x4xf32>",
    ];
    let (folded, flat) = (run(&FoldAliasOps, text), run(&Flatten, text));
    assert_has(&folded, &kept);
    assert_has(&folded, &["%arg0[%c3, %c1"]);
    assert_has(&flat, &kept);
    assert_has(&flat, &["[%c25] : memref<64xf32>", "memref.alloc() : memref<16xf32>"]);
}
