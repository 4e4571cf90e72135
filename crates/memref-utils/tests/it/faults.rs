//! Cases that MLIR 22 gets wrong, each with the right answer.

use memref_utils::alias::is_same_view_or_trivial_alias;
use memref_utils::index::{self, Integers, LinearizedDivKind, Packing, Strided};
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::{assert_has, context, read, run};

fn in_bytes(text: &str) -> String {
    run(&EmulateNarrowTypes::default(), text)
}

#[test]
fn a_call_without_results_may_read() {
    let text = "func.func private @use(memref<f32>)
        func.func @f(%x: f32) {
          %m = memref.alloc() : memref<f32>
          memref.store %x, %m[] : memref<f32>
          call @use(%m) : (memref<f32>) -> ()
          return
        }";
    assert_has(&run(&EraseDeadAllocs, text), &["memref.alloc", "memref.store", "call @use"]);
}

#[test]
fn a_buffer_that_is_stored_escapes() {
    let text = "func.func @f(%x: f32, %out: memref<memref<f32>>) {
          %m = memref.alloc() : memref<f32>
          memref.store %x, %m[] : memref<f32>
          memref.store %m, %out[] : memref<memref<f32>>
          return
        }";
    assert_has(&run(&EraseDeadAllocs, text), &["store %arg0, %alloc[]", "store %alloc, %arg1[]"]);
}

#[test]
fn a_column_is_not_a_row() {
    let text = "%m = memref.alloc() : memref<2x2xf32>
        %column = memref.subview %m[0, 0] [2, 1] [1, 1] : memref<2x2xf32> to memref<2xf32, strided<[2]>>
        %row = memref.subview %m[0, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<2xf32, strided<[1]>>";
    let ctx = context();
    let module = read(&ctx, text).unwrap();
    let values: Vec<_> = module.body().unwrap().ops().map(|op| op.result(0)).collect();
    assert!(!is_same_view_or_trivial_alias(&module, values[1], values[2]));
}

#[test]
fn a_dynamic_size_rounds_up() {
    let text = "func.func @f(%n: index) { %m = memref.alloc(%n) : memref<?xi4>  return }";
    assert_has(&in_bytes(text), &["(s0 ceildiv 2)", "memref.alloc(%0) : memref<?xi8>"]);
}

#[test]
fn five_nibbles_from_the_third_take_three_bytes() {
    let text = "func.func @f(%m: memref<16xi4>) -> memref<5xi4, strided<[1], offset: 2>> {
          %v = memref.subview %m[2] [5] [1] : memref<16xi4> to memref<5xi4, strided<[1], offset: 2>>
          return %v : memref<5xi4, strided<[1], offset: 2>>
        }";
    assert_has(
        &in_bytes(text),
        &["(%arg0: memref<8xi8>) -> memref<3xi8, strided<[1], offset: 1>>"],
    );
}

#[test]
fn the_remainder_of_an_offset_carries() {
    let layout = Strided { offset: 3, sizes: &[4], strides: &[1] };
    let place = index::locate(&mut Integers, Packing::new(4, 8).unwrap(), layout, &[1]).unwrap();
    assert_eq!((place.word, place.bit), (2, 0));
    let text = "func.func @f(%m: memref<8xi4>) -> i4 {
          %v = memref.subview %m[3] [4] [1] : memref<8xi4> to memref<4xi4, strided<[1], offset: 3>>
          %x = affine.load %v[1] : memref<4xi4, strided<[1], offset: 3>>
          return %x : i4
        }";
    assert_has(
        &in_bytes(text),
        &["%0 = memref.load %arg0[%c2] : memref<4xi8>", "arith.trunci %0 :"],
    );
}

#[test]
fn a_store_at_rank_0_keeps_its_neighbour() {
    let text = "func.func @f(%m: memref<4xi4>, %x: i4) {
          %v = memref.subview %m[0] [1] [1] : memref<4xi4> to memref<i4>
          memref.store %x, %v[] : memref<i4>
          return
        }";
    assert_has(&in_bytes(text), &["atomic_rmw andi %c-16_i8, %arg0[%c0]", "atomic_rmw ori"]);
}

#[test]
fn rank_0_has_size_1() {
    let packing = Packing::new(4, 8).unwrap();
    let flat = index::linearize_row_major(&mut Integers, packing, 0, &[], LinearizedDivKind::Floor);
    assert_eq!(flat.unwrap().size, 1);
}

#[test]
fn a_dynamic_allocation_flattens() {
    let text = "func.func @f(%n: index) { %m = memref.alloc(%n) : memref<?x3xf32>  return }";
    assert_has(&run(&Flatten, text), &["(s0 * 3)", "memref.alloc(%0) : memref<?xf32>"]);
}

#[test]
fn the_shape_tells_which_dimension_is_dropped() {
    let text = "!source = memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
        !view = memref<1x3xf32, strided<[?, ?], offset: ?>>
        func.func @f(%m: !source) -> f32 {
          %v = memref.subview %m[0, 0, 0] [1, 3, 1] [1, 1, 1] : !source to !view
          %x = affine.load %v[0, 1] : !view
          return %x : f32
        }";
    assert_has(&run(&FoldAliasOps, text), &["affine.load %arg0[0, 1, 0]"]);
}

#[test]
fn the_extent_is_not_the_linearized_size() {
    for (sizes, strides, size, extent) in [
        ([3, 4], [10, 1], 30, 24),
        ([3, 4], [1, 1], 4, 6),
        ([3, 3], [2, 3], 9, 11),
        ([3, 4], [-4, 1], 4, 12),
        ([0, 4], [4, 1], 4, 0),
    ] {
        let (layout, packing) =
            (Strided { offset: 0, sizes: &sizes, strides: &strides }, Packing::new(8, 8).unwrap());
        let flat = index::linearize(&mut Integers, packing, layout, None, LinearizedDivKind::Floor)
            .unwrap();
        assert_eq!((flat.size, index::extent(&mut Integers, layout).unwrap()), (size, extent));
    }
}
