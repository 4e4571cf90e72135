//! Branches, regions and calls, as passes see them.

use ir_attrs::Type;
use ir_ops::def::{self, Traits};
use ir_ops::interfaces::{
    Branch, BranchInterface, Call, CallInterface, Callable, CallableInterface, Callee,
    RegionBranch, RegionBranchInterface,
};
use ir_ops::{Op, VerifyOptions};

use crate::{context, custom, read};

const BRANCHES: &str = "
    func.func @f(%c: i1, %n: i32, %x: f32, %y: f32) {
      cf.cond_br %c, ^pick, ^one(%x : f32)
    ^pick:
      cf.switch %n : i32, [default: ^none, 4: ^two(%x, %y : f32, f32), 7: ^one(%y : f32)]
    ^two(%a: f32, %b: f32):
      cf.br ^one(%b : f32)
    ^one(%z: f32):
      return
    ^none:
      return
    }";

#[test]
fn a_branch_tells_and_changes_what_it_passes() {
    let ctx = context();
    let mut module = read(&ctx, BRANCHES).unwrap();
    let branches = Vec::from_iter(module.root().walk().filter_map(Branch::cast));
    let &[_, _, x, y] = branches[0].op().block().unwrap().arguments() else { panic!() };
    let passed = |at: usize| [0, 1, 2, 3].map(|index| branches[at].successor_operands(index));
    assert_eq!(passed(0), [Some(&[][..]), Some(&[x]), None, None]);
    assert_eq!(passed(1), [Some(&[][..]), Some(&[x, y]), Some(&[y]), None]);

    assert!(
        branches[1].edges().unwrap().iter().map(|edge| Some(edge.1)).eq(passed(1)[..3].to_vec())
    );

    let taken = |at: usize, text| branches[at].taken_successor(ctx.parse_attr(text).ok());
    assert_eq!(["true", "false", ""].map(|text| taken(0, text)), [Some(0), Some(1), None]);
    assert_eq!(["4 : i32", "7 : i32", "5 : i32"].map(|text| taken(1, text)), [1, 2, 0].map(Some));
    assert_eq!(taken(2, ""), Some(0));

    let switch = branches[1].op().id();
    let &[none, two, _] = module.op(switch).successors() else { panic!() };
    module.set_successor(switch, 0, two);
    module.set_successor(switch, 1, none);
    Branch::set_successor_operands(&mut module, switch, 0, &[y, x]).unwrap();
    Branch::set_successor_operands(&mut module, switch, 1, &[]).unwrap();
    assert!(Branch::set_successor_operands(&mut module, switch, 3, &[]).is_err());
    assert!(module.set_operand_group(switch, "flag", &[x, y]).is_err());
    module.verify(&VerifyOptions::default()).unwrap();
    let text = custom(&module).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        text.contains("^bb2(%arg3, %arg2 : f32, f32), 4: ^bb4, 7: ^bb3(%arg3 : f32)"),
        "{text}"
    );
}

#[test]
fn values_flow_between_an_op_and_its_regions() {
    let ctx = context();
    let text = r#"func.func @f(%c: i1, %n: index, %x: f32) {
        %0 = scf.while (%a = %x) : (f32) -> index { scf.condition(%c) %n : index }
            do { ^bb0(%b: index): scf.yield %x : f32 }
        scf.if %c {}
        %1 = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 { affine.yield %a : f32 }
        %2 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> f32 { affine.yield %x : f32 }
        %3 = scf.execute_region -> f32 { cf.br ^next ^next: scf.yield %x : f32 }
        %4 = scf.execute_region -> f32 { "a.leave"(%x) : (f32) -> () }
        return
    }"#;
    let module = read(&ctx, text).unwrap();
    let describe = |op: RegionBranch<'_>| {
        let flows = op.flows()?.into_iter().map(|flow| {
            assert!(module.types_of(flow.operands).eq(module.types_of(flow.inputs)));
            format!("{} -{}-> {:?}", flow.from.name(), flow.operands.len(), flow.to)
        });
        Some(flows.collect::<Vec<_>>().join(", "))
    };
    let found = module.root().walk().filter_map(RegionBranch::cast).map(describe);
    insta::assert_snapshot!(Vec::from_iter(found.map(|it| it.unwrap_or("?".into()))).join("\n"), @r"
    scf.while -1-> Region(0), scf.condition -1-> Region(1), scf.condition -1-> Parent, scf.yield -1-> Region(0)
    scf.if -0-> Region(0), scf.if -0-> Parent, scf.yield -0-> Parent
    affine.for -1-> Region(0), affine.for -1-> Parent, affine.yield -1-> Region(0), affine.yield -1-> Parent
    affine.parallel -0-> Region(0), affine.parallel -0-> Parent, affine.yield -0-> Region(0), affine.yield -0-> Parent
    scf.execute_region -0-> Region(0), scf.yield -1-> Parent
    ?
    ");
}

#[test]
fn a_call_is_resolved_and_redirected() {
    let ctx = context();
    let text = "func.func private @g(i8) func.func private @h()
        func.func @f(%x: i8, %p: (i8) -> ()) {
          call @g(%x) : (i8) -> ()
          call_indirect %p(%x) : (i8) -> ()
          return
        }";
    let mut module = read(&ctx, text).unwrap();
    let calls = Vec::from_iter(module.root().walk().filter_map(Call::cast));
    let &[x, pointer] = calls[0].op().block().unwrap().arguments() else { panic!() };
    assert_eq!((calls[0].arguments(), calls[1].arguments()), (&[x][..], &[x][..]));
    assert_eq!(calls[1].callee(), Some(Callee::Value(pointer)));
    let g = calls[0].resolve().unwrap();
    assert_eq!((g.signature().unwrap().inputs(), g.body()), (&[Type::I8][..], None));

    let [g, direct, indirect] = [g.op(), calls[0].op(), calls[1].op()].map(Op::id);
    let h = Callee::Symbol(ctx.parse_attr("@h").unwrap());
    assert!(Call::set_callee(&mut module, indirect, h).is_err());
    assert!(Call::set_callee(&mut module, direct, Callee::Value(pointer)).is_err());
    Call::set_callee(&mut module, direct, h).unwrap();
    Call::set_arguments(&mut module, direct, &[]).unwrap();
    Callable::set_type(&mut module, g, ctx.parse_type("() -> f32").unwrap()).unwrap();
    module.verify(&VerifyOptions::default()).unwrap();
    let text = custom(&module);
    assert!(text.contains("call @h() : () -> ()") && text.contains("@g() -> f32"), "{text}");
}

#[test]
fn every_op_that_is_marked_as_having_an_interface_has_its_table() {
    let ctx = context();
    let rows = def::dialects(&ctx).iter().flat_map(|dialect| dialect.ops);
    for info in rows.map(|row| def::lookup_op(&ctx, row.name).unwrap()) {
        let tables = [
            (Traits::BRANCH, info.interface::<BranchInterface>().is_some()),
            (Traits::REGION_BRANCH, info.interface::<RegionBranchInterface>().is_some()),
            (Traits::CALL, info.interface::<CallInterface>().is_some()),
            (Traits::FUNCTION, info.interface::<CallableInterface>().is_some()),
        ];
        for (mark, has_table) in tables {
            assert!(has_table || !info.traits().contains(mark), "{info:?} lacks {mark:?}");
        }
    }
}
