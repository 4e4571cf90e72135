//! Ids that are another module's or are out of date, and the room that erased ops leave.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use ir_attrs::{Attr, Error, Type};
use ir_ops::{InsertPoint, Loc, Mapping, Module, Op, OpId, OpState, Rewriter, Value};

use crate::{context, generic, read};

const PROGRAM: &str = r#"
    %x = "a.source"() : () -> i32
    "a.region"(%x) ({ ^bb0(%y: i32): %z = "a.inner"(%x, %y) : (i32, i32) -> i32 }) : (i32) -> ()"#;

fn find<'m>(module: &'m Module<'_>, name: &str) -> Op<'m> {
    module.root().walk().find(|op| op.name() == name).unwrap()
}

fn append(module: &mut Module<'_>, name: &str, operands: &[Value]) -> OpId {
    let mut state = OpState::new(module.context(), name);
    (state.operands, state.result_types) = (operands.to_vec(), vec![Type::I32]);
    let end = InsertPoint::End(module.body().unwrap().id());
    Rewriter::new(module, end).create(state).unwrap()
}

/// Checks that `mistake` panics for this reason, at a line of this file, and changes nothing.
#[track_caller]
fn assert_refused(module: &mut Module<'_>, reason: &str, mistake: &dyn Fn(&mut Module<'_>)) {
    thread_local!(static LAST: RefCell<String> = RefCell::default());
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            LAST.set(info.to_string());
            usual(info);
        }));
    });
    let before = generic(module);
    assert!(panic::catch_unwind(AssertUnwindSafe(|| mistake(module))).is_err());
    let message = LAST.take();
    assert!(message.contains(reason) && message.contains(file!()), "{message}");
    assert_eq!(generic(module), before);
}

#[test]
fn another_modules_id_panics_at_the_caller() {
    let ctx = context();
    let (other, mut module) = (read(&ctx, PROGRAM).unwrap(), read(&ctx, PROGRAM).unwrap());
    let foreign = find(&other, "a.inner");
    let (op, value, block) = (foreign.id(), foreign.result(0), foreign.block().unwrap().id());
    let region = foreign.parent_region().unwrap().id();
    let (own, own_value) = (find(&module, "a.inner").id(), find(&module, "a.source").result(0));
    assert_eq!(own.index(), op.index());
    assert!(own != op && module.op(own) != foreign);
    let using = |value| {
        let mut state = OpState::new(&ctx, "a.user");
        state.operands.push(value);
        state
    };
    let mistakes: [&dyn Fn(&mut Module<'_>); _] = [
        &|m| _ = m.op(op),
        &|m| _ = m.value_type(value),
        &|m| _ = m.uses(value),
        &|m| _ = m.types_of(&[value]),
        &|m| _ = m.erase_op(op),
        &|m| _ = m.erase_block(block),
        &|m| _ = m.set_attribute(op, ctx.name("a"), Attr::UNIT),
        &|m| _ = m.insert_op(own, InsertPoint::End(block)),
        &|m| _ = m.split_block(InsertPoint::Before(op)),
        &|m| _ = m.append_block(region, m.body().unwrap().id()),
        &|m| _ = m.add_argument(block, Type::I1),
        &|m| _ = m.clone_op(op, &mut Mapping::new()),
        &|m| _ = Rewriter::before(m, own).replace_op(own, op),
        &|m| _ = Rewriter::before(m, own).replace_op(own, value),
        &|m| _ = Rewriter::before(m, own).start_block(region, &[]),
        &|m| m.set_operand(own, 0, value),
        &|m| m.set_operands(own, &[own_value, value]),
        &|m| m.replace_all_uses(own_value, value),
        &|m| m.replace_all_uses(value, own_value),
        &|m| m.set_value_type(value, Type::I1),
        &|m| m.detach_op(op),
        &|m| m.set_root(op),
    ];
    for mistake in mistakes {
        assert_refused(&mut module, "belongs to another module", mistake);
    }
    let state = using(value);
    assert!(panic::catch_unwind(AssertUnwindSafe(|| module.create_op(state))).is_err());
    assert_refused(&mut module, "has no operand 2", &|m| m.set_operand(own, 2, own_value));
    assert_refused(&mut module, "out of bounds", &|m| _ = m.op(own).result(1));
}

#[test]
fn a_clone_shares_the_ids_made_before_it_and_no_others() {
    let ctx = context();
    let mut original = read(&ctx, PROGRAM).unwrap();
    let (inner, x) = (find(&original, "a.inner").id(), find(&original, "a.source").result(0));
    let mut child = original.clone();
    let (in_original, in_child) =
        (append(&mut original, "a.b", &[]), append(&mut child, "a.c", &[x]));
    let mut grandchild = child.clone().clone();
    assert_eq!(in_original.index(), in_child.index());
    assert_eq!(find(&grandchild, "a.inner").id(), inner);
    assert_eq!(grandchild.op(in_child).operands(), [x]);
    assert_refused(&mut original, "another module", &|m| _ = m.erase_op(in_child));
    assert_refused(&mut child, "another module", &|m| _ = m.erase_op(in_original));
    assert_refused(&mut grandchild, "another module", &|m| _ = m.erase_op(in_original));
    grandchild.erase_op(inner).unwrap();
    assert!(!child.op(inner).is_erased());
}

/// Makes and erases enough ops for the room of earlier ones to be reused.
fn churn(module: &mut Module<'_>, rounds: usize) {
    let template = find(module, "a.region").id();
    for round in 0..rounds {
        let copy = module.clone_op(template, &mut Mapping::new());
        let x = module.op(copy).operand(0);
        module.set_operands(copy, &vec![x; round % 20]);
        module.erase_op(copy).unwrap();
    }
}

#[test]
fn what_is_erased_takes_no_edit_before_or_after_its_room_is_reused() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let (live, x) = (find(&module, "a.region").id(), find(&module, "a.source").result(0));
    let outer = module.clone_op(live, &mut Mapping::new());
    let inner = module.op(outer).walk().last().unwrap();
    let (op, value, block) = (inner.id(), inner.result(0), inner.block().unwrap().id());
    let (region, argument) = (module.op(outer).region(0).id(), inner.operand(1));
    module.erase_op(outer).unwrap();
    for (rounds, name) in [(0, "a.inner"), (1200, "<erased>")] {
        churn(&mut module, rounds);
        let newcomers = Vec::from_iter((0..rounds).map(|_| append(&mut module, "a.new", &[])));
        assert_eq!((module.op(op).name(), module.op(op).id()), (name, op));
        assert!(module.op(op).is_erased() && module.block(block).is_erased());
        assert!(module.is_value_erased(value) && module.is_value_erased(argument));
        let mistakes: [&dyn Fn(&mut Module<'_>); _] = [
            &|m| m.set_operands(op, &[x]),
            &|m| m.set_operand(live, 0, value),
            &|m| m.replace_all_uses(x, argument),
            &|m| m.set_value_type(value, Type::I1),
            &|m| m.set_loc(op, Loc::UNKNOWN),
            &|m| m.set_root(outer),
            &|m| _ = m.add_argument(block, Type::I1),
            &|m| _ = m.clone_op(op, &mut Mapping::new()),
        ];
        for mistake in mistakes {
            assert_refused(&mut module, "has been erased", mistake);
        }
        let (before, mut user) = (generic(&module), OpState::new(&ctx, "a.user"));
        user.operands.push(value);
        let spare = module.create_block(&[]);
        let refusals = [
            module.create_op(user).map(drop),
            module.set_attribute(op, ctx.name("a"), Attr::UNIT),
            module.insert_op(live, InsertPoint::End(block)),
            module.insert_op(live, InsertPoint::Before(op)),
            module.append_block(region, spare),
            Rewriter::before(&mut module, live).replace_op(op, x),
        ];
        assert_eq!(refusals.map(|outcome| outcome.is_err()), [true; 6]);
        module.erase_op(op).unwrap();
        assert_eq!((generic(&module), module.uses(x).count()), (before, 2));
        assert!(newcomers.iter().all(|&new| !module.op(new).is_erased()));
    }
}

#[test]
fn indices_grow_on_when_room_is_reused() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    churn(&mut module, 3000);
    let bound = module.op_index_bound();
    let made = Vec::from_iter((0..50).map(|_| append(&mut module, "a.new", &[])));
    assert!(made.iter().map(|op| op.index()).eq(bound..bound + 50));
    assert_eq!(Vec::from_iter(module.ops_since(bound).map(Op::id)), made);
    assert_eq!(module.ops_since(0).count(), module.root().walk().count());
}

#[test]
fn the_ids_of_a_failed_pass_never_name_anything_later() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let mut made = None;
    let mut pass = |module: &mut Module<'_>| {
        let op = append(module, "a.undone", &[]);
        made = Some((op, module.op(op).result(0)));
        Err(Error::invalid("no"))
    };
    module.run_pass(&mut pass, &Default::default()).unwrap_err();
    let ((undone, value), later) = (made.unwrap(), append(&mut module, "a.later", &[]));
    assert!(module.op(undone).is_erased() && later.index() > undone.index());
    assert_refused(&mut module, "has been erased", &|m| m.set_value_type(value, Type::I1));
    assert_refused(&mut module, "has been erased", &|m| _ = m.value_type(value));
}

#[test]
fn a_transaction_survives_a_panic_and_a_restored_copy() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    assert_refused(&mut module, "halfway", &|module| {
        _ = module.transaction::<()>(|module| {
            append(module, "a.undone", &[]);
            panic!("halfway")
        });
    });
    let before = generic(&module);
    let outcome = module.transaction::<()>(|module| {
        module.erase_op(find(module, "a.region").id())?;
        *module = module.clone();
        Err(Error::invalid("no"))
    });
    assert_eq!((outcome.is_err(), generic(&module)), (true, before));
}
