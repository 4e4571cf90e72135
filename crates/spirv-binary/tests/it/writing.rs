//! Text that no binary reads as, and text that has no binary.

use crate::{opcodes, to_binary, to_text};

fn module(body: &str) -> String {
    format!(
        "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {{\n{body}\n}}"
    )
}

fn function(body: &str) -> String {
    module(&format!("spirv.func @f(%c: i1, %x: i32, %y: i32) \"None\" {{\n{body}\n}}"))
}

#[test]
fn what_has_no_form_is_named() {
    let cases = [
        "module {}".to_owned(),
        "spirv.module Logical GLSL450 {}".to_owned(),
        module("") + &module(""),
        function("\"spirv.Newer\"() : () -> ()\nspirv.Return"),
        function("%0 = \"spirv.DPdx\"() : () -> f32\nspirv.Return"),
        function("%0 = \"spirv.DPdx\"(%x) <{fine}> : (i32) -> f32\nspirv.Return"),
        function("%0 = \"spirv.DPdx\"(%x) : (i32) -> index\nspirv.Return"),
        function("%0 = spirv.IAdd %x, %y {relaxed_precison} : i32\nspirv.Return"),
        function(
            "\"spirv.SelectionMerge\"() <{merge_block = 1, selection_control = \"None\"}> : () -> ()\nspirv.Return",
        ),
        function(
            "%0 = spirv.Constant dense<0> : tensor<70000xi32> : !spirv.array<70000 x i32>\nspirv.Return",
        ),
        module("spirv.SpecConstant @\"a\\00b\" = 1 : i32"),
        module(
            "spirv.GlobalVariable @g : !spirv.ptr<!spirv.type<Array, {element_type = f32, length = @g}>, Private>",
        ),
    ];
    insta::assert_snapshot!(cases.map(|case| to_binary(&case).unwrap_err().to_string()).join("\n"));
}

#[test]
fn two_edges_to_one_block_keep_their_values() {
    let text = function(
        "spirv.BranchConditional %c, ^end(%x : i32), ^end(%y : i32)\n^end(%z: i32):\nspirv.Return",
    );
    insta::assert_snapshot!(to_text(&to_binary(&text).unwrap()));
}

#[test]
fn variables_move_to_the_start_and_equal_types_are_shared() {
    let text = function(
        "spirv.Branch ^next\n^next:
        %a = spirv.Variable : !spirv.ptr<ui32, Function>
        %b = spirv.Variable : !spirv.ptr<i32, Function>\nspirv.Return",
    );
    let all = opcodes(&to_binary(&text).unwrap());
    assert_eq!(all.iter().filter(|it| matches!(**it, "TypeInt" | "TypePointer")).count(), 2);
    assert!(all.ends_with(&[
        "Label",
        "Variable",
        "Variable",
        "Branch",
        "Label",
        "Return",
        "FunctionEnd"
    ]));
}

#[test]
fn constants_keep_their_values() {
    let text = function(
        "%0 = spirv.Constant -2 : si16
        %1 = spirv.Constant -2 : i8
        %2 = spirv.Constant -9007199254740993 : i64
        %3 = spirv.Constant 0x7FF8000000000001 : f64
        %4 = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
        %5 = spirv.Constant dense<[[1.0, 2.0]]> : !spirv.arm.tensor<1x2xf16>
        %6 = spirv.EXT.ConstantCompositeReplicate [7 : i32] : vector<3xi32>
        \"spirv.ExtInst\"(%0, %1, %2, %3, %4, %5, %6) <{set = \"NonSemantic.Own\", instruction = 1}>
            : (si16, i8, i64, f64, !spirv.array<2 x !spirv.array<2 x i32>>, !spirv.arm.tensor<1x2xf16>, vector<3xi32>) -> ()
        spirv.Return",
    );
    insta::assert_snapshot!(to_text(&to_binary(&text).unwrap()));
}

#[test]
fn a_loop_header_may_hold_a_selection() {
    let text = function(
        "spirv.mlir.loop control(Unroll) {
          spirv.Branch ^header
        ^header:
          %z = spirv.mlir.selection -> i32 {
            spirv.BranchConditional %c, ^then, ^merge(%x : i32)
          ^then:
            spirv.Branch ^merge(%y : i32)
          ^merge(%chosen: i32):
            spirv.mlir.merge %chosen : i32
          }
          spirv.BranchConditional %c, ^continue, ^merge
        ^continue:
          spirv.Branch ^header
        ^merge:
          spirv.mlir.merge
        }
        spirv.Return",
    );
    let all = opcodes(&to_binary(&text).unwrap());
    let header = ["LoopMerge", "Branch", "Label", "SelectionMerge", "BranchConditional"];
    assert!(all.windows(header.len()).any(|run| run == header), "{all:?}");
}

#[test]
fn only_the_struct_of_a_buffer_becomes_a_block() {
    let inner = "!spirv.struct<(i32 [0])>";
    let text = module(&format!(
        "spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<({inner} [0])>, StorageBuffer>
        spirv.GlobalVariable @b : !spirv.ptr<!spirv.array<2 x !spirv.struct<(f32 [0])>>, Uniform>
        spirv.GlobalVariable @c : !spirv.ptr<!spirv.struct<(i8 [0]), BufferBlock>, Uniform>
        spirv.GlobalVariable @d : !spirv.ptr<!spirv.struct<(f64)>, Private>
        spirv.func @f(%p: !spirv.ptr<{inner}, StorageBuffer>) \"None\" {{ spirv.Return }}"
    ));
    let read = to_text(&to_binary(&text).unwrap());
    assert!(read.contains(&format!("({inner} [0]), Block>")) && read.contains("(f32 [0]), Block>"));
    assert_eq!(read.matches(" Block>").count(), 2);
}

#[test]
fn ops_whose_words_differ_from_their_rows_come_back() {
    let lines = [
        "spirv.GenericCastToPtrExplicit %0 : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>",
        "spirv.EXT.ConstantCompositeReplicate [[1 : i32, 2 : i32]] : !spirv.array<3 x !spirv.array<2 x i32>>",
        "spirv.EXT.ConstantCompositeReplicate [7 : i32] : !spirv.array<3 x !spirv.array<2 x i32>>",
    ];
    for line in lines {
        let text = function(&format!(
            "%0 = spirv.Undef : !spirv.ptr<f32, Generic>\n%1 = {line}
            %2 = \"spirv.CopyObject\"(%1) : ({0}) -> {0}\nspirv.Return",
            &line[line.rfind(if line.contains(" to ") { "to !" } else { " : !" }).unwrap() + 3..]
        ));
        assert!(to_text(&to_binary(&text).unwrap()).contains(line), "{line}");
    }
}

#[test]
fn a_decoration_may_have_the_name_that_khronos_gives_it() {
    let with = |name: &str| {
        to_binary(&module(&format!("spirv.GlobalVariable @g {{{name}}} : !spirv.ptr<i32, Input>")))
    };
    assert_eq!(with("NoPerspective").unwrap(), with("no_perspective").unwrap());
}

#[test]
fn a_continue_block_may_hold_a_selection_and_a_loop() {
    let text = function(
        "spirv.mlir.loop {
          spirv.Branch ^header
        ^header:
          spirv.BranchConditional %c, ^body, ^merge
        ^body:
          %sum = spirv.IAdd %x, %y : i32
          spirv.mlir.selection {
            spirv.BranchConditional %c, ^then, ^end
          ^then:
            spirv.Branch ^end
          ^end:
            spirv.mlir.merge
          }
          spirv.mlir.loop {
            spirv.Branch ^inner(%sum : i32)
          ^inner(%z: i32):
            spirv.BranchConditional %c, ^again, ^done
          ^again:
            spirv.Branch ^inner(%z : i32)
          ^done:
            spirv.mlir.merge
          }
          spirv.Branch ^header
        ^merge:
          spirv.mlir.merge
        }
        spirv.Return",
    );
    let binary = to_binary(&text).unwrap();
    let read = to_text(&binary);
    assert_eq!(read.matches("spirv.mlir.loop").count(), 2, "{read}");
    // The continue target is the block of the addition, both times.
    for binary in [binary, to_binary(&read).unwrap()] {
        let words = Vec::from_iter(binary.as_chunks().0.iter().copied().map(u32::from_le_bytes));
        let at = words.iter().position(|&word| word == 4 << 16 | 246).unwrap();
        assert_eq!(opcodes(&binary).iter().filter(|&&it| it == "Label").count(), 9);
        assert_eq!(words[at + 2], words[at + 6]);
    }
}
