//! What keeps a loop from running past its end, or out of stack.

use ir_ops::Pass;
use llvm_lower::{ConvertScfToCf, ConvertToLlvm};

use crate::{after, lowered};

/// An empty `end` or `step` is known only at run time.
fn is_guarded(pass: &impl Pass, end: &str, step: &str) -> bool {
    let value = |number: &str| match number {
        "" => "arith.addi %n, %n : index".to_owned(),
        _ => format!("arith.constant {number} : index"),
    };
    let (end, step) = (value(end), value(step));
    let text = format!(
        "func.func @f(%n: index) {{ %end = {end}  %step = {step}
         scf.for %i = %n to %end step %step {{}}  return }}"
    );
    after(pass, &text).contains("ugt")
}

#[test]
fn only_a_counter_that_may_wrap_is_guarded() {
    let on = |target| ConvertToLlvm::new().with_target(target).unwrap();
    for (end, step, on_64_bits, on_32_bits) in [
        ("", "1", false, false),
        ("1000", "4", false, false),
        ("2147483644", "4", false, false),
        ("2147483645", "4", false, true),
        ("9223372036854775805", "4", true, true),
        ("", "4", true, true),
        ("1000", "", true, true),
    ] {
        assert_eq!(is_guarded(&on("x86_64-linux-gnu"), end, step), on_64_bits, "{end} {step}");
        assert_eq!(is_guarded(&on("i686-linux-gnu"), end, step), on_32_bits, "{end} {step}");
        assert_eq!(is_guarded(&ConvertScfToCf, end, step), on_32_bits, "{end} {step}");
    }
}

#[test]
fn a_descriptor_is_reserved_once_unless_it_may_be_kept() {
    let is_reserved_once = |globals: &str, op: &str| {
        let printed = lowered(&format!(
            "{globals}
            func.func private @look(memref<*xf32>)
            func.func private @keep(memref<*xf32>, memref<memref<*xf32>>)
            func.func @f(%m: memref<4xf32>, %cell: memref<memref<*xf32>>) {{
                affine.for %i = 0 to 9 {{
                    %any = memref.cast %m : memref<4xf32> to memref<*xf32>
                    {op}
                }}
                return
            }}"
        ));
        printed.find("llvm.alloca").unwrap() < printed.find("llvm.br").unwrap()
    };
    let look = "func.call @look(%any) : (memref<*xf32>) -> ()";
    let keep = "func.call @keep(%any, %cell) : (memref<*xf32>, memref<memref<*xf32>>) -> ()";
    assert!(is_reserved_once("memref.global @numbers : memref<2xf32>", look));
    assert!(!is_reserved_once("memref.global @kept : memref<memref<*xf32>>", look));
    assert!(!is_reserved_once("", keep));
    assert!(!is_reserved_once("", "memref.store %any, %cell[] : memref<memref<*xf32>>"));
}
