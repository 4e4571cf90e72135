//! What follows from the target.

use llvm_lower::ConvertToLlvm;

use crate::{after, lowered};

const BUFFERS: &str = "memref.global @count : memref<index> = dense<-1>
    func.func @f(%n: index) -> index {
        %count = memref.get_global @count : memref<index>
        %stack = memref.alloca() : memref<index>
        %heap = memref.alloc(%n) : memref<?xvector<3xf64>>
        memref.copy %count, %stack : memref<index> to memref<index>
        %width = index.sizeof
        return %width : index
    }";

fn on(target: &str, text: &str) -> String {
    after(&ConvertToLlvm::new().with_target(target).unwrap(), text)
}

#[test]
fn amdgcn_has_its_stack_and_its_globals_in_spaces_of_their_own() {
    insta::assert_snapshot!(on("amdgcn-amd-amdhsa", BUFFERS));
}

#[test]
fn wasm32_has_an_index_of_32_bits() {
    insta::assert_snapshot!(on("wasm32-unknown-unknown", BUFFERS));
}

#[test]
fn with_no_target_llvm_works_out_the_sizes() {
    insta::assert_snapshot!(lowered(BUFFERS));
}

#[test]
fn the_module_can_state_the_target() {
    let stating = |attributes: &str| format!("module attributes {{{attributes}}} {{ {BUFFERS} }}");
    let spec = r#"dlti.dl_spec = #dlti.dl_spec<index = 16, "dlti.alloca_memory_space" = 7 : ui64>"#;
    for (attributes, parts) in [
        (r#"llvm.data_layout = "p:32:32-A3""#, ["@f(%arg0: i32)", "-> !llvm.ptr<3>"]),
        (
            r#"llvm.target_triple = "i686-linux-gnu""#,
            ["@f(%arg0: i32)", "data_layout = \"e-m:e-p:32:32"],
        ),
        (spec, ["@f(%arg0: i16)", "-> !llvm.ptr<7>"]),
        (spec, ["@malloc(i64)", "A7\""]),
    ] {
        let printed = lowered(&stating(attributes));
        assert!(parts.iter().all(|part| printed.contains(part)), "{printed}");
    }
    let replaced = on("amdgcn-amd-amdhsa", &stating(spec));
    assert!(replaced.contains("@f(%arg0: i64)") && !replaced.contains("7 : ui64"), "{replaced}");
}

#[test]
fn nibbles_fill_a_byte_from_the_low_bits_on_a_big_endian_target_too() {
    let text = "func.func @f(%bytes: vector<2xi8>) -> vector<4xi4> {
        %nibbles = vector.bitcast %bytes : vector<2xi8> to vector<4xi4>
        return %nibbles : vector<4xi4>
    }";
    assert!(on("powerpc64-linux-gnu", text).contains("[3, 2, 1, 0] : vector<4xi4>"));
    assert!(!on("powerpc64le-linux-gnu", text).contains("shufflevector"));
}

#[test]
fn scalable_vectors_are_lowered() {
    let text = "func.func @f(%m: memref<?xf32>, %i: index, %four: vector<4xf32>) -> (index, vector<4xf32>) {
        %zero = arith.constant 0.0 : f32
        %all = vector.transfer_read %m[%i], %zero : memref<?xf32>, vector<[4]xf32>
        %changed = vector.scalable.insert %four, %all[0] : vector<4xf32> into vector<[4]xf32>
        %twice = vector.interleave %all, %changed : vector<[4]xf32> -> vector<[8]xf32>
        %even, %odd = vector.deinterleave %twice : vector<[8]xf32> -> vector<[4]xf32>
        %first = vector.scalable.extract %odd[0] : vector<4xf32> from vector<[4]xf32>
        %scale = vector.vscale
        return %scale, %first : index, vector<4xf32>
    }";
    insta::assert_snapshot!(on("aarch64-linux-gnu", text));
}

#[test]
fn the_memories_of_a_gpu_have_its_numbers() {
    for (space, on_amd, on_nvidia) in
        [("global", "<1>", "<1>"), ("workgroup", "<3>", "<3>"), ("private", "<5>", "")]
    {
        let text = format!("func.func private @f(memref<f32, #gpu.address_space<{space}>>)");
        assert!(on("amdgcn-amd-amdhsa", &text).contains(&format!("@f(!llvm.ptr{on_amd},")));
        assert!(on("nvptx64-nvidia-cuda", &text).contains(&format!("@f(!llvm.ptr{on_nvidia},")));
    }
}
