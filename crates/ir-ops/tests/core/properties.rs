//! Random programs and edits, against plain models.

use ir_ops::{InsertPoint, Module, Op, OpState};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{context, custom, generic, read};

const BLOCKS: usize = 9;

/// Whether the entry reaches `goal` on a path that does not go on from `avoided`.
fn reaches(successors: &[Vec<usize>], goal: usize, avoided: Option<usize>) -> bool {
    let (mut seen, mut pending) = ([false; BLOCKS], vec![0]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&successors[block]);
        }
    }
    seen[goal]
}

/// A function whose block `definer` defines a value, which block `user` then uses.
fn flow_graph(successors: &[Vec<usize>], definer: usize, user: usize) -> String {
    let mut text = String::from("func.func @f() {\n");
    for (block, targets) in successors.iter().enumerate() {
        text += &format!("^b{block}:\n");
        if block == definer {
            text += "%v:2 = \"a.define\"() : () -> (i1, i8)\n";
        }
        if block == user {
            text += "\"a.use\"(%v#1) : (i8) -> ()\n";
        }
        let targets: Vec<_> = targets.iter().map(|target| format!("^b{target}")).collect();
        text += &format!("\"a.go\"()[{}] : () -> ()\n", targets.join(", ")).replace("[]", "");
    }
    text + "}"
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn dominance_means_that_no_path_avoids_the_definition(
        successors in vec(vec(1..BLOCKS, 0..4), BLOCKS),
    ) {
        let ctx = context();
        for (definer, user) in (0..BLOCKS * BLOCKS).map(|pair| (pair / BLOCKS, pair % BLOCKS)) {
            let is_valid = !reaches(&successors, user, Some(definer));
            let text = flow_graph(&successors, definer, user);
            prop_assert_eq!(read(&ctx, &text).is_ok(), is_valid, "{}", text);
        }
    }

    #[test]
    fn printed_text_reads_back(successors in vec(vec(1..BLOCKS, 0..4), BLOCKS), user in 0..BLOCKS) {
        let ctx = context();
        let module = read(&ctx, &flow_graph(&successors, 0, user)).unwrap();
        prop_assert_eq!(generic(&read(&ctx, &custom(&module)).unwrap()), generic(&module));
    }

    /// Most insertions fall near the front, which uses up the gaps between ops.
    #[test]
    fn order_follows_insertions_and_moves(edits in vec((0..3usize, any::<u8>()), 300)) {
        let ctx = context();
        let mut module = Module::new(&ctx);
        let (body, mut model) = (module.body().unwrap().id(), Vec::new());
        for (position, moved) in edits {
            let op = match usize::from(moved) {
                moved if moved < model.len() / 4 => model.remove(moved),
                _ => module.create_op(OpState::new(&ctx, "a.b")).unwrap(),
            };
            let point = model.get(position).map(|&next| InsertPoint::Before(next));
            module.insert_op(op, point.unwrap_or(InsertPoint::End(body))).unwrap();
            model.insert(position.min(model.len()), op);
            let ops = Vec::from_iter(module.block(body).ops());
            prop_assert!(ops.iter().copied().map(Op::id).eq(model.iter().copied()));
            prop_assert!(ops.is_sorted_by(|a, b| a.is_before(*b) && !b.is_before(*a)));
        }
    }
}
