//! Random edits, with good, outdated and foreign ids, against a naive model.

mod model;

use std::panic::{AssertUnwindSafe, catch_unwind};

use ir_attrs::{Error, Type};
use ir_ops::{
    Block, BlockId, BlockPoint, DominatorTree, Edit, InsertPoint, Mapping, Module, OpId, OpState,
    Rewriter, Value,
};
use model::{Model, ModelBlock};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::context;

/// The numbers from which one edit takes its choices.
struct Dice<'a>(std::iter::Cycle<std::slice::Iter<'a, u16>>);

impl Dice<'_> {
    fn below(&mut self, bound: usize) -> usize {
        usize::from(*self.0.next().unwrap()) % bound.max(1)
    }

    /// Mostly one of `live`, and now and then any that there has ever been.
    fn pick<T: Copy>(&mut self, live: impl Iterator<Item = T>, ever: &[T]) -> T {
        let live = Vec::from_iter(live);
        let from = if live.is_empty() || self.below(10) == 0 { ever } else { &live };
        from[self.below(from.len())]
    }

    /// Mostly small, and now and then long enough for a run with spare room.
    fn length(&mut self) -> usize {
        if self.below(8) == 0 { 7 + self.below(5) } else { self.below(3) }
    }
}

struct World {
    model: Model,
    root: OpId,
    /// All that there has ever been, also in transactions that failed.
    ops: Vec<OpId>,
    blocks: Vec<BlockId>,
    values: Vec<Value>,
    foreign: (OpId, Value),
}

fn succeeds(edit: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(edit)).is_ok()
}

impl World {
    fn new(module: &Module<'_>, other: &Module<'_>) -> Self {
        let foreign = other.body().unwrap().first_op().unwrap();
        let (root, foreign) = (module.root().id(), (foreign.id(), foreign.result(0)));
        let (ops, blocks, values) = Default::default();
        let mut world = Self { model: Model::default(), root, ops, blocks, values, foreign };
        world.model.adopt(module.root());
        world.remember();
        world
    }

    fn remember(&mut self) {
        fn add<T: Ord>(all: &mut Vec<T>, new: impl Iterator<Item = T>) {
            all.extend(new);
            all.sort();
            all.dedup();
        }
        add(&mut self.ops, self.model.ops.keys().copied());
        add(&mut self.blocks, self.model.blocks.keys().copied());
        add(&mut self.values, self.model.values());
    }

    fn some_values(&self, dice: &mut Dice<'_>, count: usize) -> Vec<Value> {
        (0..count).map(|_| dice.pick(self.model.values(), &self.values)).collect()
    }

    /// Makes one edit in the module and in the model, which must agree on whether it is allowed.
    fn step(&mut self, at: &mut Rewriter<'_, '_>, dice: &mut Dice<'_>, depth: usize) {
        let kind = dice.below(if depth < 3 { 24 } else { 21 });
        let (expected, actual) = match kind {
            0..=9 => self.edit_op(at, dice, kind),
            10..=18 => self.edit_block(at, dice, kind - 10),
            19 => {
                let ((op, value), own) = (self.foreign, self.root);
                (
                    false,
                    succeeds(|| _ = at.erase_op(op)) || succeeds(|| at.set_operands(own, &[value])),
                )
            }
            // Enough erasures for the room of all earlier ones to be reused.
            20 if dice.below(4) == 0 => {
                for _ in 0..3 {
                    let block = at.create_block(&[Type::I1; 1024]);
                    at.erase_arguments(block, |_| true).unwrap();
                    at.erase_block(block).unwrap();
                }
                (true, true)
            }
            20 => return,
            _ => {
                let (before, commits) = (self.model.clone(), dice.below(2) == 0);
                let outcome = at.transaction(|at| {
                    (0..4).for_each(|_| self.step(at, dice, depth + 1));
                    if commits { Ok(()) } else { Err(Error::invalid("undone")) }
                });
                if !commits {
                    self.model = before;
                }
                (commits, outcome.is_ok())
            }
        };
        assert_eq!(actual, expected, "edit {kind}");
        self.remember();
    }

    fn edit_op(
        &mut self,
        at: &mut Rewriter<'_, '_>,
        dice: &mut Dice<'_>,
        kind: usize,
    ) -> (bool, bool) {
        let op = dice.pick(self.model.ops.keys().copied(), &self.ops);
        let block = dice.pick(self.model.blocks.keys().copied(), &self.blocks);
        let count = dice.length();
        let (values, pair) = (self.some_values(dice, count), self.some_values(dice, 2));
        let model = &mut self.model;
        let (has_op, has_block) = (model.ops.contains_key(&op), model.blocks.contains_key(&block));
        let allowed;
        let done = match kind {
            0..=2 => {
                let mut state = OpState::new(at.context(), "a.op");
                state.result_types = vec![Type::I1; dice.length()];
                state.successors = (0..dice.below(3))
                    .map(|_| dice.pick(model.blocks.keys().copied(), &self.blocks))
                    .collect();
                state.regions = (0..dice.below(4) / 3).map(|_| at.create_region()).collect();
                let targets_exist = state.successors.iter().all(|it| model.blocks.contains_key(it));
                allowed = has_block && targets_exist && model.has_values(&values);
                state.operands.clone_from(&values);
                at.set_insertion_point(InsertPoint::End(block));
                at.create(state).is_ok_and(|new| {
                    model.adopt(at.op(new));
                    model.blocks.get_mut(&block).unwrap().ops.push(new);
                    model.ops[&new].operands == values
                })
            }
            3 => {
                let is_inside = || model.subtree(Some(op), None).blocks.contains_key(&block);
                allowed = has_op && has_block && op != self.root && !is_inside();
                if allowed {
                    model.detach_op(op);
                    model.blocks.get_mut(&block).unwrap().ops.insert(0, op);
                }
                at.insert_op(op, InsertPoint::Start(block)).is_ok()
            }
            4 => {
                allowed = has_op && model.has_values(&values);
                if allowed {
                    model.ops.get_mut(&op).unwrap().operands.clone_from(&values);
                }
                succeeds(|| at.set_operands(op, &values))
            }
            5 => {
                allowed = model.has_values(&pair[1..]) || model.value_uses(pair[0]).is_empty();
                if allowed {
                    model.replace(pair[0], pair[1]);
                }
                match dice.below(2) {
                    0 => succeeds(|| at.replace_all_uses(pair[0], pair[1])),
                    _ => succeeds(|| at.replace_uses_if(pair[0], pair[1], |_, _| true)),
                }
            }
            6 => {
                let first = model.ops.get_mut(&op).and_then(|op| op.successors.first_mut());
                allowed = first.filter(|_| has_block).map(|first| *first = block).is_some();
                succeeds(|| at.set_successor(op, 0, block))
            }
            7 => {
                allowed =
                    !has_op || (op != self.root && model.erase(&model.subtree(Some(op), None)));
                at.erase_op(op).is_ok()
            }
            8 if has_op => {
                let results = model.ops[&op].results.clone();
                let (new, mut after) = (vec![pair[0]; results.len()], model.clone());
                results.iter().for_each(|&old| after.replace(old, pair[0]));
                let part = after.subtree(Some(op), None);
                let is_outside = new.is_empty() || !part.has_values(&new);
                allowed =
                    op != self.root && model.has_values(&new) && is_outside && after.erase(&part);
                if allowed {
                    *model = after;
                }
                at.replace_op(op, new).is_ok()
            }
            _ if has_op && model.subtree(Some(op), None).ops.len() > 4 => return (true, true),
            _ => {
                allowed = has_op;
                succeeds(|| {
                    let mut mapping = Mapping::new();
                    let copy = at.clone_op(op, &mut mapping);
                    model.adopt(at.op(copy));
                    let mapped = model.ops[&op].operands.iter().map(|&old| mapping.value(old));
                    assert!(mapped.eq(model.ops[&copy].operands.iter().copied()));
                })
            }
        };
        (allowed, done)
    }

    fn edit_block(
        &mut self,
        at: &mut Rewriter<'_, '_>,
        dice: &mut Dice<'_>,
        kind: usize,
    ) -> (bool, bool) {
        let [block, other] =
            [0; 2].map(|_| dice.pick(self.model.blocks.keys().copied(), &self.blocks));
        let count = self.model.blocks.get(&block).map_or(0, |block| block.arguments.len());
        let values = self.some_values(dice, count);
        let model = &mut self.model;
        let [has_block, has_other] = [block, other].map(|it| model.blocks.contains_key(&it));
        let inside = model.subtree(None, Some(block).filter(|_| has_block));
        let allowed;
        let done = match kind {
            0 | 1 => {
                let region = *model.regions.keys().nth(dice.below(model.regions.len())).unwrap();
                let new = at.start_block(region, &vec![Type::I1; dice.length()]);
                model.adopt_block(at.block(new));
                model.regions.get_mut(&region).unwrap().push(new);
                return (true, true);
            }
            2 => {
                let region = model.region_of(other).map(|place| place.0);
                allowed = has_block && region.is_some_and(|it| !inside.regions.contains_key(&it));
                if allowed && block != other {
                    model.detach_block(block);
                    let (region, index) = model.region_of(other).unwrap();
                    model.regions.get_mut(&region).unwrap().insert(index, block);
                }
                at.insert_block(block, BlockPoint::Before(other)).is_ok()
            }
            3 => {
                let op = dice.pick(model.ops.keys().copied(), &self.ops);
                allowed = model.place_of(op).is_some();
                at.split_block(InsertPoint::After(op)).is_ok_and(|new| {
                    let (old, index) = model.place_of(op).unwrap();
                    let ops = model.blocks.get_mut(&old).unwrap().ops.split_off(index + 1);
                    model.blocks.insert(new, ModelBlock { ops, arguments: Vec::new() });
                    if let Some((region, index)) = model.region_of(old) {
                        model.regions.get_mut(&region).unwrap().insert(index + 1, new);
                    }
                    true
                })
            }
            4 => {
                allowed = has_block
                    && has_other
                    && !inside.blocks.contains_key(&other)
                    && model.block_uses(block).is_empty()
                    && model.has_values(&values)
                    && !values.iter().any(|value| model.blocks[&block].arguments.contains(value));
                if allowed {
                    let ModelBlock { arguments, ops } = model.blocks.remove(&block).unwrap();
                    model.detach_block(block);
                    model.blocks.get_mut(&other).unwrap().ops.extend(ops);
                    arguments.iter().zip(&values).for_each(|(&old, &new)| model.replace(old, new));
                }
                at.merge_blocks(block, other, &values).is_ok()
            }
            5 => {
                allowed = model.erase(&inside);
                at.erase_block(block).is_ok()
            }
            6 => {
                allowed = has_block;
                let index = dice.below(count + 1);
                succeeds(|| {
                    let new = at.insert_argument(block, index, Type::I1);
                    model.blocks.get_mut(&block).unwrap().arguments.insert(index, new);
                })
            }
            7 if count > 0 => {
                let index = dice.below(count);
                allowed = model.value_uses(model.blocks[&block].arguments[index]).is_empty();
                if allowed {
                    model.blocks.get_mut(&block).unwrap().arguments.remove(index);
                }
                at.erase_argument(block, index).is_ok()
            }
            _ => {
                model.detach_block(block);
                allowed = true;
                succeeds(|| at.detach_block(block))
            }
        };
        (allowed, done)
    }

    fn assert_matches(&self, module: &Module<'_>) {
        let model = &self.model;
        model.assert_matches(module);
        assert!(self.ops.iter().all(|op| module.op(*op).is_erased() != model.ops.contains_key(op)));
        assert!(
            self.blocks
                .iter()
                .all(|it| module.block(*it).is_erased() != model.blocks.contains_key(it))
        );
        let live = self.values.iter().filter(|&&value| !module.is_value_erased(value));
        assert_eq!(live.count(), model.values().count());
    }
}

/// Checks that `heard` has every difference between two states, and nothing that was undone.
fn assert_heard(before: &Model, after: &Model, heard: &[Edit]) {
    let expect = |edit| assert!(heard.contains(&edit), "{edit:?} is not in {heard:?}");
    for (&op, old) in &before.ops {
        let Some(new) = after.ops.get(&op) else {
            expect(Edit::OpErased(op));
            continue;
        };
        assert!(!heard.contains(&Edit::OpErased(op)));
        if new != old {
            expect(Edit::OpModified(op));
        }
        match [before, after].map(|model| model.place_of(op).map(|place| place.0)) {
            [old, new] if old == new => {}
            [_, Some(_)] => expect(Edit::OpInserted(op)),
            [_, None] => expect(Edit::OpDetached(op)),
        }
    }
    after
        .ops
        .keys()
        .filter(|op| !before.ops.contains_key(op))
        .for_each(|&op| expect(Edit::OpCreated(op)));
    for (&block, old) in &before.blocks {
        let Some(new) = after.blocks.get(&block) else {
            expect(Edit::BlockErased(block));
            continue;
        };
        assert!(!heard.contains(&Edit::BlockErased(block)));
        if new.arguments != old.arguments {
            expect(Edit::BlockModified(block));
        }
        match [before, after].map(|model| model.region_of(block).map(|place| place.0)) {
            [old, new] if old == new => {}
            [_, Some(_)] => expect(Edit::BlockInserted(block)),
            [_, None] => expect(Edit::BlockDetached(block)),
        }
    }
    for value in before.values() {
        if after.value_uses(value).len() < before.value_uses(value).len() {
            expect(Edit::UseRemoved(value));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::with_cases(12)
    })]

    #[test]
    fn edits_do_what_the_model_does(steps in vec(vec(any::<u16>(), 41), 80)) {
        let ctx = context();
        let read = || ir_ops::parse(&ctx, r#"%0 = "a.op"() : () -> i1"#, &Default::default()).unwrap();
        let mut module = read();
        let mut world = World::new(&module, &read());
        for (index, numbers) in steps.iter().enumerate() {
            let (before, mut heard) = (world.model.clone(), Vec::new());
            let mut listener = |_: &Module<'_>, edit| heard.push(edit);
            Rewriter::before(&mut module, world.root).with_listener(&mut listener, |at| {
                world.step(at, &mut Dice(numbers.iter().cycle()), 0);
            });
            if index % 30 == 29 {
                module = module.clone();
            }
            world.assert_matches(&module);
            assert_heard(&before, &world.model, &heard);
        }
    }

    /// The edits above seldom leave many blocks of one region linked.
    #[test]
    fn the_dominator_tree_follows_redirected_branches(
        successors in vec(vec(0..10usize, 1..4), 10),
        redirections in vec((0..10usize, 0..10usize), 10),
    ) {
        let ctx = context();
        let mut module = Module::new(&ctx);
        let (root, region) = (module.root().id(), module.root().region(0).id());
        let at = &mut Rewriter::before(&mut module, root);
        (1..successors.len()).for_each(|_| _ = at.start_block(region, &[]));
        let blocks = Vec::from_iter(at.region(region).blocks().map(Block::id));
        for (&block, targets) in blocks.iter().zip(&successors) {
            let mut state = OpState::new(&ctx, "a.go");
            state.successors.extend(targets.iter().map(|&target| blocks[target]));
            at.set_insertion_point(InsertPoint::End(block));
            at.create(state).unwrap();
        }
        for (from, to) in redirections {
            let branch = at.block(blocks[from]).last_op().unwrap().id();
            at.set_successor(branch, 0, blocks[to]);
            let mut model = Model::default();
            model.adopt(at.root());
            model.assert_dominators(&blocks, &DominatorTree::new(at.region(region)));
        }
    }
}
