//! What the reader and the writer of a binary form need of a module. Not for other use: nothing
//! here checks its arguments.

use ir_attrs::{Attr, Context, Dictionary, Error, FileResources, Name, Position, Result, Type};

use super::{Attributes, DeclaredRun, Id, OpName};
use crate::def::Traits;
use crate::{BlockId, Loc, Module, Op, OpId, OpState, RegionId, Value};

/// The name of an op, looked up once.
#[derive(Clone, Copy)]
pub struct Kind<'c>(OpName<'c>);

impl<'c> Kind<'c> {
    /// The kind called `name`, registered or not.
    pub fn named(ctx: &'c Context, name: &[u8]) -> Self {
        Self(OpName::lookup(ctx, name))
    }

    /// The kind called `name`, as if it had no definition.
    pub fn unknown(ctx: &'c Context, name: &[u8]) -> Self {
        Self(OpName::Unknown(ctx.name(name)))
    }

    /// Its definition, if it has one.
    pub fn info(self) -> Option<&'c crate::def::OpInfo> {
        self.0.info()
    }
}

/// A name with properties and attributes in their final places, which many ops may share.
#[derive(Clone, Copy)]
pub struct Template<'c> {
    name: OpName<'c>,
    attributes: Attributes,
    /// The properties of an op with no row, if they are no dictionary or an empty one.
    opaque: Option<Attr>,
    /// Its run, and the [`Assembler::parts_taken`] of the module that holds that.
    declared: Option<(u32, DeclaredRun)>,
}

/// Ops in a module of their own, on their way from one assembler to another.
pub struct Part<'c> {
    module: Module<'c>,
    body: BlockId,
}

/// Builds a module from the outside in. So the uses of each value end up from the last to the first.
pub struct Assembler<'c> {
    /// It has no root until [`Assembler::finish`].
    pub module: Module<'c>,
    /// The parts of the next op, but for its name and attributes.
    pub state: OpState<'c>,
    parts_taken: u32,
}

impl<'c> Assembler<'c> {
    /// One with no ops.
    pub fn new(ctx: &'c Context) -> Self {
        let (module, state) = (Module::rootless(ctx, None), OpState::new(ctx, "builtin.module"));
        Self { module, state, parts_taken: 0 }
    }

    /// Sorts the attributes as the parser does. Only an op with no row may have `properties` that
    /// are no dictionary.
    pub fn template(
        &self,
        kind: Kind<'c>,
        properties: Option<Attr>,
        discardable: Dictionary,
    ) -> Result<Template<'c>> {
        let inherent = properties.and_then(Attr::as_dictionary).unwrap_or_default();
        let written = Attributes { inherent, discardable };
        let (name, attributes) = written.normalize(self.module.context(), kind.0)?;
        let opaque = match (kind.0, properties) {
            (OpName::Known(info), Some(attr)) if attr.as_dictionary().is_none() => {
                let op = info.name();
                return Err(Error::invalid(format!(
                    "the properties of `{op}` must be a dictionary"
                )));
            }
            (OpName::Unknown(_), _) if inherent.is_empty() => properties,
            _ => None,
        };
        Ok(Template { name, attributes, opaque, declared: None })
    }

    fn declare(&mut self, template: &mut Template<'c>) -> DeclaredRun {
        let properties = template.attributes.inherent;
        let run = match template.name {
            OpName::Unknown(name) => self.module.declare_unknown(name, properties, template.opaque),
            name => self.module.declare(name, properties),
        };
        template.declared = Some((self.parts_taken, run));
        run
    }

    /// Makes an op of `template` and `self.state`, which it empties, and puts it last in `block`.
    #[inline]
    pub fn append(&mut self, template: &mut Template<'c>, block: BlockId) -> OpId {
        let mut declared = match template.declared {
            Some((part, run)) if part == self.parts_taken => run,
            _ => self.declare(template),
        };
        let (module, state) = (&mut self.module, &mut self.state);
        state.name = template.name;
        if module.context().has_unknown_names() && module.name_for_types(state) != state.name {
            state.name = module.name_for_types(state);
            declared = module.declare(state.name, template.attributes.inherent);
        }
        let op = module.push_op(state, template.attributes.discardable, declared);
        module.append_new(op, block);
        state.reset(state.name, module.context());
        op
    }

    /// Makes a block, last in `region`.
    pub fn append_block(&mut self, region: RegionId) -> BlockId {
        let block = self.module.create_block(&[]);
        self.module.link_block(region, block);
        block
    }

    /// Gives `block` one more argument.
    pub fn append_argument(&mut self, block: BlockId, ty: Type, loc: Loc) -> Value {
        self.module.add_argument_at(block, ty, loc)
    }

    /// Stands for a value that is used ahead of its definition. Replace all its uses.
    pub fn placeholder(&mut self) -> Value {
        self.module.create_placeholder(Type::NONE)
    }

    /// Moves each use of `value` to the place that `places`, a permutation, has for it.
    pub fn reorder_uses(&mut self, value: Value, places: &[u32]) {
        let module = &mut self.module;
        let mut slots = vec![0; places.len()];
        for (slot, &place) in module.operands.list(module.values[value.slot].first_use).zip(places)
        {
            slots[place as usize] = slot;
        }
        for slot in slots.into_iter().rev() {
            module.operands.redirect(&mut module.values, slot, value);
        }
    }

    /// Takes out all that has been made, with the ops of `body` outermost, and goes on in `spare`.
    pub fn take_part(&mut self, body: BlockId, spare: Option<Part<'c>>) -> Part<'c> {
        let ctx = self.module.context();
        let mut next = spare.map_or_else(|| Module::rootless(ctx, None), |part| part.module);
        next.clear();
        self.parts_taken += 1;
        self.state.reset(self.state.name, ctx);
        Part { module: std::mem::replace(&mut self.module, next), body }
    }

    /// Puts the ops of `part` last in `block`. About `to_come` parts like it will follow.
    pub fn add_part(&mut self, part: &Part<'c>, block: BlockId, to_come: usize) {
        self.module.expect_parts(&part.module, 2 * (to_come + 1));
        self.module.absorb(&part.module, part.body, block);
    }

    /// Gives the module `root`, or else a `builtin.module` at `loc` around `body`.
    pub fn finish(
        &mut self,
        root: Option<OpId>,
        body: BlockId,
        loc: Loc,
        resources: FileResources,
    ) {
        match root {
            Some(root) => self.module.set_root(root),
            None => self.module.wrap_as_root(body, loc),
        }
        self.module.resources = resources;
    }
}

/// What the file of `module` held for other dialects and tools.
pub fn file_resources<'m>(module: &'m Module<'_>) -> &'m FileResources {
    &module.resources
}

/// The whole name of an op that has no row, which need not be UTF-8.
pub fn unknown_name(op: Op<'_>) -> Option<Name> {
    match op.op_name() {
        OpName::Unknown(name) => Some(name),
        OpName::Known(_) => None,
    }
}

/// Finds places in the parsed text, which is quickest in the order of that text.
#[derive(Debug, Default)]
pub struct SourcePlaces {
    last_line: usize,
}

impl SourcePlaces {
    /// The place that [`Module::location`] would intern, if `loc` carries no location.
    #[inline]
    pub fn of(&mut self, module: &Module<'_>, loc: Loc) -> Option<(Name, Position)> {
        let source = module.source.as_ref().filter(|_| loc.explicit.is_none())?;
        let offset = loc.offset()?;
        self.last_line = source.line_near(self.last_line, offset);
        Some((source.file, source.position_on(self.last_line, offset)))
    }
}

/// The positions of ops in a walk of the isolated op around them.
#[derive(Debug)]
pub struct WalkOrder(Vec<u32>);

impl WalkOrder {
    /// One that knows none of the ops of `module` yet.
    pub fn new(module: &Module<'_>) -> Self {
        Self(vec![0; module.ops.len()])
    }

    /// Walks what lies inside `scope`, but for what is isolated from it.
    pub fn add(&mut self, scope: Op<'_>) {
        let ops = scope.walk_into(|op| op == scope || !op.has_trait(Traits::ISOLATED_FROM_ABOVE));
        (1..).zip(ops.skip(1)).for_each(|(place, op)| self.0[op.id().slot()] = place);
    }

    /// For each use of `value`, a number that grows along the walk. Ops outside the root don't count.
    #[inline]
    pub fn uses(&self, module: &Module<'_>, value: Value) -> impl Iterator<Item = u64> {
        module.operands.list(module.values[value.slot].first_use).filter_map(|slot| {
            let op = self.0[module.operands.links[slot].owner.get() as usize];
            (op != 0).then_some(u64::from(op) << 32 | u64::from(slot))
        })
    }
}

macro_rules! opaque_debug {
    ($($name:ident),*) => {$(
        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

opaque_debug!(Kind, Template, Part, Assembler);
