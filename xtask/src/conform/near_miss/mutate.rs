//! Changes one thing about one op of a valid program.

use super::pools::{OpShape, Pools};
use super::program::{Block, Op, Program, Site};
use super::tweak::{replace_type, tweak};
use crate::rng::Rng;

const SEGMENTS: &str = "operandSegmentSizes";

/// Gives `None` where it does not apply to the op.
type Mutation = fn(&mut Mutant<'_>) -> Option<()>;

/// Each mutation, and how often it is tried.
const MUTATIONS: &[(&str, usize, Mutation)] = &[
    ("operand-type", 5, operand_type),
    ("result-type", 4, result_type),
    ("shared-type", 5, shared_type),
    ("type-everywhere", 4, type_everywhere),
    ("operand-count", 2, operand_count),
    ("operand-order", 1, operand_order),
    ("result-count", 1, result_count),
    ("property-dropped", 2, property_dropped),
    ("property-drawn", 4, property_drawn),
    ("property-tweaked", 5, property_tweaked),
    ("extra-attribute", 1, extra_attribute),
    ("region-count", 1, region_count),
    ("block-count", 2, block_count),
    ("block-argument", 3, block_argument),
    ("last-op", 2, last_op),
    ("successor", 2, successor),
    ("place", 1, place),
];

/// The name of a mutation, and the program's text after it.
pub fn mutate(
    rng: &mut Rng,
    pools: &Pools,
    shape: &OpShape,
    program: &Program,
    site: &Site,
) -> (&'static str, String) {
    let weighted: Vec<_> =
        MUTATIONS.iter().flat_map(|row| std::iter::repeat_n(row, row.1)).collect();
    loop {
        let &(name, _, mutation) = *rng.pick(&weighted);
        let mut program = program.clone();
        let op = program.block(&site.path).remove(site.index);
        let mut mutant = Mutant {
            rng,
            pools,
            shape,
            program,
            site: site.clone(),
            op,
            before: Vec::new(),
            renamed: None,
        };
        if mutation(&mut mutant).is_some() {
            return (name, mutant.finish());
        }
    }
}

/// A program with one op taken out to be changed.
struct Mutant<'a> {
    rng: &'a mut Rng,
    pools: &'a Pools,
    shape: &'a OpShape,
    program: Program,
    site: Site,
    op: Op,
    /// New ops that go just before it.
    before: Vec<Op>,
    /// A type to replace in the whole text, and its replacement.
    renamed: Option<(String, String)>,
}

impl Mutant<'_> {
    fn finish(mut self) -> String {
        let Site { path, index } = self.site;
        self.program.block(&path).splice(index..index, self.before.into_iter().chain([self.op]));
        let text = self.program.to_string();
        self.renamed.map_or_else(|| text.clone(), |(old, new)| replace_type(&text, &old, &new))
    }

    /// A position in a list of `length`, unless it is empty.
    fn position(&mut self, length: usize) -> Option<usize> {
        (length > 0).then(|| self.rng.below(length))
    }

    fn any_type(&mut self) -> String {
        self.rng.pick(&self.pools.types).clone()
    }

    /// A type close to that of `value`, or any from the pool.
    fn other_type(&mut self, value: &str) -> String {
        let near = tweak(self.rng, &self.program.types[value]);
        near.filter(|_| self.rng.chance(55)).unwrap_or_else(|| self.any_type())
    }

    /// One of the op's operands or results.
    fn own_value(&mut self) -> Option<String> {
        let position = self.position(self.op.operands.len() + self.op.results.len())?;
        self.op.operands.iter().chain(&self.op.results).nth(position).cloned()
    }

    fn new_operand(&mut self, ty: &str) -> String {
        let value = self.program.fresh(ty);
        self.before.push(Op::source(vec![value.clone()]));
        value
    }

    /// Gives a result a new type. Its users keep their old value, from a source op.
    fn retype_result(&mut self, position: usize, ty: &str) {
        let old = std::mem::replace(&mut self.op.results[position], self.program.fresh(ty));
        self.before.push(Op::source(vec![old]));
    }

    fn some_region(&mut self) -> Option<&mut Vec<Block>> {
        let position = self.position(self.op.regions.len())?;
        Some(&mut self.op.regions[position])
    }

    /// The region and position of one of the op's blocks.
    fn some_block(&mut self) -> Option<(usize, usize)> {
        let region = self.position(self.op.regions.len())?;
        Some((region, self.position(self.op.regions[region].len())?))
    }
}

fn operand_type(m: &mut Mutant<'_>) -> Option<()> {
    let position = m.position(m.op.operands.len())?;
    let ty = m.other_type(&m.op.operands[position].clone());
    m.op.operands[position] = m.new_operand(&ty);
    Some(())
}

fn result_type(m: &mut Mutant<'_>) -> Option<()> {
    let position = m.position(m.op.results.len())?;
    let ty = m.other_type(&m.op.results[position].clone());
    m.retype_result(position, &ty);
    Some(())
}

/// Replaces one type in all of the op's operands and results.
fn shared_type(m: &mut Mutant<'_>) -> Option<()> {
    let value = m.own_value()?;
    let (old, new) = (m.program.types[&value].clone(), m.other_type(&value));
    for position in 0..m.op.operands.len() {
        if m.program.types[&m.op.operands[position]] == old {
            m.op.operands[position] = m.new_operand(&new);
        }
    }
    for position in 0..m.op.results.len() {
        if m.program.types[&m.op.results[position]] == old {
            m.retype_result(position, &new);
        }
    }
    Some(())
}

fn type_everywhere(m: &mut Mutant<'_>) -> Option<()> {
    let value = m.own_value()?;
    m.renamed = Some((m.program.types[&value].clone(), m.other_type(&value)));
    Some(())
}

/// Drops or repeats an operand, and mostly corrects the size of its segment.
fn operand_count(m: &mut Mutant<'_>) -> Option<()> {
    let Some(position) = m.position(m.op.operands.len()) else {
        let ty = m.any_type();
        m.op.operands = vec![m.new_operand(&ty)];
        return Some(());
    };
    let change = *m.rng.pick(&[-1, 1]);
    let operand = m.op.operands.remove(position);
    m.op.operands.splice(position..position, std::iter::repeat_n(operand, (change + 1) as usize));

    if let Some((_, text)) =
        m.op.properties.iter_mut().find(|(key, _)| key == SEGMENTS).filter(|_| m.rng.chance(85))
    {
        let sizes = text.strip_prefix("array<i32: ")?.strip_suffix('>')?.split(", ");
        let mut end = 0;
        let resize = |size: i64| {
            end += size;
            (size + if (end - size..end).contains(&(position as i64)) { change } else { 0 })
                .to_string()
        };
        *text = format!(
            "array<i32: {}>",
            Vec::from_iter(sizes.flat_map(str::parse).map(resize)).join(", ")
        );
    }
    Some(())
}

fn operand_order(m: &mut Mutant<'_>) -> Option<()> {
    let (first, second) = (m.position(m.op.operands.len())?, m.position(m.op.operands.len())?);
    m.op.operands.swap(first, second);
    (first != second).then_some(())
}

fn result_count(m: &mut Mutant<'_>) -> Option<()> {
    if m.rng.chance(50) {
        m.before.push(Op::source(vec![m.op.results.pop()?]));
    } else {
        let ty =
            m.op.results
                .last()
                .map(|last| m.program.types[last].clone())
                .unwrap_or_else(|| m.any_type());
        m.op.results.push(m.program.fresh(&ty));
    }
    Some(())
}

fn property_dropped(m: &mut Mutant<'_>) -> Option<()> {
    let position = m.position(m.op.properties.len())?;
    m.op.properties.remove(position);
    Some(())
}

fn property_drawn(m: &mut Mutant<'_>) -> Option<()> {
    let position = m.position(m.shape.attributes.len())?;
    let attribute = &m.shape.attributes[position];
    let pool = if attribute.fitting.is_empty() || m.rng.chance(30) {
        &m.pools.attributes
    } else {
        &attribute.fitting
    };
    m.op.set_property(attribute.name, m.rng.pick(pool).clone());
    Some(())
}

fn property_tweaked(m: &mut Mutant<'_>) -> Option<()> {
    let position = m.position(m.op.properties.len())?;
    let (_, value) = &mut m.op.properties[position];
    *value = tweak(m.rng, value)?;
    Some(())
}

/// Adds a discardable attribute, or writes a property in their place as older files do.
fn extra_attribute(m: &mut Mutant<'_>) -> Option<()> {
    let entry = match m.position(m.op.properties.len()).filter(|_| m.rng.chance(40)) {
        Some(position) => m.op.properties.remove(position),
        None => ("near.extra".to_owned(), "7 : i32".to_owned()),
    };
    m.op.attributes.push(entry);
    Some(())
}

fn region_count(m: &mut Mutant<'_>) -> Option<()> {
    if m.rng.chance(30) {
        m.op.regions.push(Vec::new());
        return Some(());
    }
    m.op.regions.pop().map(drop)
}

fn block_count(m: &mut Mutant<'_>) -> Option<()> {
    let adds = m.rng.chance(50);
    let region = m.some_region()?;
    if adds {
        let ops = vec![Op::named("near.end")];
        region.push(Block { label: "^extra".into(), arguments: Vec::new(), ops });
        return Some(());
    }
    region.pop().map(drop)
}

/// Adds, drops or retypes an argument. Its users keep their old value, from a source op.
fn block_argument(m: &mut Mutant<'_>) -> Option<()> {
    let (region, block) = m.some_block()?;
    let mut arguments = m.op.regions[region][block].arguments.clone();
    match m.position(arguments.len()).filter(|_| m.rng.chance(75)) {
        None => {
            let ty = m.any_type();
            arguments.push(m.program.fresh(&ty));
        }
        Some(position) => {
            let old = arguments.remove(position);
            if m.rng.chance(60) {
                let ty = m.other_type(&old);
                arguments.insert(position, m.program.fresh(&ty));
            }
            m.op.regions[region][block].ops.insert(0, Op::source(vec![old]));
        }
    }
    m.op.regions[region][block].arguments = arguments;
    Some(())
}

/// Drops a block's terminator, or puts an unknown op in its place.
fn last_op(m: &mut Mutant<'_>) -> Option<()> {
    let (region, block) = m.some_block()?;
    let ops = &mut m.op.regions[region][block].ops;
    let last = ops.pop()?;
    ops.extend(m.rng.chance(50).then(|| Op { operands: last.operands, ..Op::named("near.end") }));
    Some(())
}

fn successor(m: &mut Mutant<'_>) -> Option<()> {
    let position = m.position(m.op.successors.len())?;
    match m.rng.below(4) {
        0 => drop(m.op.successors.remove(position)),
        1 => m.op.successors.push(m.op.successors[position].clone()),
        _ => m.op.successors[position] = format!("^bb{}", m.rng.below(4)),
    }
    Some(())
}

/// Repeats the op, or moves it to the start of its block or out of its parent.
fn place(m: &mut Mutant<'_>) -> Option<()> {
    match m.rng.below(3) {
        0 if m.op.regions.is_empty() => {
            let types: Vec<_> =
                m.op.results.iter().map(|result| m.program.types[result].clone()).collect();
            let results = types.iter().map(|ty| m.program.fresh(ty)).collect();
            m.before.push(Op { results, ..m.op.clone() });
        }
        1 if m.site.index > 0 => m.site.index = 0,
        _ => {
            for position in 0..m.op.operands.len() {
                let ty = m.program.types[&m.op.operands[position]].clone();
                m.op.operands[position] = m.new_operand(&ty);
            }
            m.site.index = m.site.path.pop()?[0];
        }
    }
    Some(())
}
