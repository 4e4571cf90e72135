use crate::export;

#[test]
fn a_recursive_type_is_one_node_and_a_static_member_says_so() {
    insta::assert_snapshot!(export(
        r#"
        #file = #llvm.di_file<"a.cpp" in "/src">
        #unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C_plus_plus, file = #file, isOptimized = false, emissionKind = Full>
        #stub = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
        #member = #llvm.di_derived_type<tag = DW_TAG_variable, name = "instance", baseType = #stub>
        #class = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_class_type, name = "C", elements = #member>
        #f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #class, name = "f", file = #file, subprogramFlags = Definition, type = <>>
        #x = #llvm.di_local_variable<scope = #f, name = "x", arg = 1, type = #class>
        llvm.func @f(%x: !llvm.ptr) {
          llvm.intr.dbg.declare #x = %x : !llvm.ptr loc("a.cpp":3:9)
          llvm.return loc(callsite(fused<#f>["a.cpp":4:1] at "a.cpp":5:2))
        } loc(fused<#f>["a.cpp":3:1])"#
    ));
}
