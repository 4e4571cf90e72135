#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#void = #llvm.di_basic_type<name = "void">
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", baseType = #int, sizeInBits = 64, alignInBits = 8, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #void>
#range = #llvm.di_subrange<count = 4 : i64, lowerBound = 1 : i64>
#deref = #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(0, 32)]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, name = "row", file = #file, line = 3, scope = #file, baseType = #pointer, flags = Vector, sizeInBits = 128, alignInBits = 32, rank = #deref, elements = #range, #int>
#space = #llvm.di_namespace<name = "n", scope = #unit, exportSymbols = true>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #array>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, file = #file, line = 2, name = "i", elements = #int>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 5, scopeLine = 6, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 7, column = 8>
#part = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 9>
#global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "_g", file = #file, line = 1, type = #int, isLocalToUnit = true, alignInBits = 16>

module attributes {
  a.debug = [
    #llvm.di_local_variable<scope = #part, name = "x", file = #file, line = 7, arg = 1, alignInBits = 32, type = #int, flags = Artificial>,
    #llvm.di_label<scope = #block, name = "l", file = #file, line = 9>,
    #llvm.di_global_variable_expression<var = #global, expr = <>>,
    #llvm.di_subroutine_type<>,
    #llvm.di_subprogram<name = "d", annotations = #llvm.di_annotation<name = "k", value = "v">>,
    #llvm.loop_annotation<disableNonforced = false, unroll = <count = 2 : i32>, mustProgress = true, startLoc = loc(fused<#block>["a.c":7:8]), parallelAccesses = <id = distinct[2]<>>>
  ],
  a.quantized = [
    !quant.any<i8>, !quant.any<u4<1:7>:f16>, !quant.calibrated<f32<-1.0:2.5>>, !quant.uniform<u8:f32, 0.5:128>,
    !quant.uniform<i8<-127:127>:bf16:1, {0.25:-3,2.0}>,
    !quant.uniform<i4:f32:{0:1, 1:2}, {{0.5:-8, 1.5}, {2.5:7, 3.5:1}}>
  ]
} {
  llvm.func @native(%p: !llvm.ptr loc(unknown), %i: i32 loc(unknown)) {
    %0 = llvm.add %i, %i overflow<nsw> : i32 loc(unknown)
    %1 = llvm.getelementptr inbounds|nuw %p[%0] : (!llvm.ptr, i32) -> !llvm.ptr, i8 loc(unknown)
    llvm.call @native(%1, %0) : (!llvm.ptr, i32) -> () loc("a.c":8:1)
    llvm.return loc(unknown)
  } loc(fused<#function>["a.c":5:1])
} loc(unknown)
