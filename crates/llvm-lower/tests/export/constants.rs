use crate::export;

#[test]
fn floats_keep_every_bit_and_names_stay_text() {
    insta::assert_snapshot!(export(
        r#"
        llvm.mlir.global @singles(dense<[0x7FA00001, 0.1, -0.0, 2.5]> : tensor<4xf32>) : !llvm.array<4 x f32>
        llvm.mlir.global @extended(0.333333333333333333342 : f80) : f80
        llvm.mlir.global @quad(0.3 : f128) : f128
        llvm.mlir.global @small(1.5 : f8E5M2) : i8
        llvm.mlir.global @wide(-2 : i72) : i72
        llvm.mlir.global @"0"("\"\\\0A\00\C3\A9") {section = "a\"b"}
        llvm.mlir.global @"x = global i8 0\0A@y"() : !llvm.struct<"a \22b", (i8)>
        llvm.mlir.global @blob(dense_resource<b> : tensor<1xf32>) : !llvm.array<1 x f32>
        {-# dialect_resources: { builtin: { b: "0x040000000000C03F" } } #-}"#
    ));
}

/// `sizeof`, as a lowering writes it.
fn size_of(ty: &str, attributes: &str) -> String {
    let text = export(&format!(
        "module attributes {{{attributes}}} {{ llvm.func @size() -> i64 {{
          %0 = llvm.mlir.zero : !llvm.ptr
          %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, {ty}
          %2 = llvm.ptrtoint %1 : !llvm.ptr to i64
          llvm.return %2 : i64
        }} }}"
    ));
    text.lines().find_map(|line| line.strip_prefix("  ret i64 ")).unwrap().to_owned()
}

#[test]
fn an_offset_is_folded_only_if_the_target_cannot_change_it() {
    let mixed = "!llvm.struct<(i32, i64)>";
    assert_eq!(size_of(mixed, r#"llvm.target_triple = "x86_64-linux-gnu""#), "16");
    assert_eq!(size_of(mixed, r#"llvm.data_layout = "e-i64:32""#), "12");
    assert_eq!(size_of("!llvm.array<3 x struct<(f32, i32)>>", ""), "24");
    assert_eq!(
        size_of(mixed, ""),
        "ptrtoint (ptr getelementptr ({ i32, i64 }, ptr null, i32 1) to i64)"
    );
    assert_eq!(
        size_of("!llvm.ptr", ""),
        "ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i64)"
    );
}

#[test]
fn an_initializer_shares_no_edit_with_an_earlier_value() {
    let text = export(
        "llvm.mlir.global @g() : !llvm.array<2 x array<2 x i32>> {
          %one = llvm.mlir.constant(1 : i32) : i32
          %row = llvm.mlir.constant(dense<[5, 6]> : tensor<2xi32>) : !llvm.array<2 x i32>
          %first = llvm.insertvalue %one, %row[0] : !llvm.array<2 x i32>
          %second = llvm.insertvalue %one, %first[1] : !llvm.array<2 x i32>
          %0 = llvm.mlir.poison : !llvm.array<2 x array<2 x i32>>
          %1 = llvm.insertvalue %first, %0[0] : !llvm.array<2 x array<2 x i32>>
          %2 = llvm.insertvalue %second, %1[1] : !llvm.array<2 x array<2 x i32>>
          llvm.return %2 : !llvm.array<2 x array<2 x i32>>
        }",
    );
    assert_eq!(
        text,
        "@g = global [2 x [2 x i32]] [[2 x i32] [i32 1, i32 6], [2 x i32] [i32 1, i32 1]]"
    );
}

#[test]
fn what_mlir_drops_is_kept() {
    insta::assert_snapshot!(export(
        r#"
        llvm.mlir.global @data(0 : i8) : i8
        llvm.func @start() { llvm.return }
        llvm.func @declared() attributes {tune_cpu = "generic"}
        llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [@data]
        llvm.mlir.alias external @other {dso_local} : i8 {
          %0 = llvm.mlir.addressof @data : !llvm.ptr
          llvm.return %0 : !llvm.ptr
        }"#
    ));
}

#[test]
fn wide_numbers_are_folded_exactly() {
    let text = export(
        "llvm.mlir.global @third() : f128 {
          %0 = llvm.mlir.constant(1 : i256) : i256
          %1 = llvm.mlir.constant(200 : i256) : i256
          %2 = llvm.shl %0, %1 : i256
          %3 = llvm.lshr %2, %1 : i256
          %4 = llvm.uitofp %3 : i256 to f128
          %5 = llvm.mlir.constant(3.0 : f128) : f128
          %6 = llvm.fdiv %4, %5 : f128
          llvm.return %6 : f128
        }",
    );
    assert_eq!(text, "@third = global fp128 0xL55555555555555553FFD555555555555");
}
