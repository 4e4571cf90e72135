//! Branches and calls, as a pass that knows no dialect sees them.

use ir_attrs::Attr;
use ir_ops::interfaces::{Branch, Call};

use crate::{context, in_function, read};

#[test]
fn branches_tell_what_they_pass_and_where_they_go() {
    let ctx = context();
    let text = in_function(
        "spirv.BranchConditional %c, ^choose(%i : i32), ^end(%x : f32)
         ^choose(%n: i32):
           spirv.Switch %n : i32, [default: ^end(%x : f32), 4: ^last, 7: ^choose(%n : i32)]
         ^last:
           spirv.Branch ^end(%x : f32)
         ^end(%y: f32):",
    );
    let (module, _) = read(&ctx, &text).unwrap();
    let branches = Vec::from_iter(module.root().walk().filter_map(Branch::cast));
    let [choice, switch, jump] = branches[..] else { panic!("{branches:?}") };

    assert_eq!(choice.successor_operands(1), Some(&choice.op().operands()[2..]));
    assert_eq!(switch.successor_operands(1), Some(&[][..]));
    assert_eq!(switch.successor_operands(2), Some(&switch.op().operands()[2..]));
    assert_eq!(jump.successor_operands(0), Some(jump.op().operands()));

    let sides = [true, false].map(|it| choice.taken_successor(Some(Attr::bool(it))));
    assert_eq!(sides, [Some(0), Some(1)]);
    let cases = [4, 7, 9].map(|it| switch.taken_successor(Some(Attr::i32(it))));
    assert_eq!(cases, [Some(1), Some(2), Some(0)]);
}

#[test]
fn a_call_leads_to_its_function() {
    let ctx = context();
    let text = r#"spirv.module Logical GLSL450 {
        spirv.func @again(%i: i32) "None" {
          spirv.FunctionCall @again(%i) : (i32) -> ()
          spirv.Return
        }
    }"#;
    let (module, _) = read(&ctx, text).unwrap();
    let call = module.root().walk().find_map(Call::cast).unwrap();
    let function = call.resolve().unwrap();
    assert_eq!(call.arguments(), function.body().unwrap().arguments());
    assert_eq!(function.signature().unwrap().inputs(), [ir_attrs::Type::I32]);
}
