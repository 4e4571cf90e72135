//! One operation: its results, its name, and the generic syntax.

use std::hash::BuildHasher;

use ir_attrs::{Attr, Dictionary, Error, Result, Type};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::locations::Target;
use super::pieces::excerpt;
use super::{Current, OpParser, Operand};
use crate::def::{self, OpInfo, Traits};
use crate::ir::{Attributes, DeclaredRun, OpName};
use crate::text::op_suggestion;
use crate::{BlockId, Loc, OpId, OpState};

/// The names before an op's `=`, each with the number of results that it covers.
type ResultNames = SmallVec<[(Operand, u32); 2]>;

/// Takes items one at a time, at which `SmallVec`'s own `extend` is slow.
struct Push<'v, A: smallvec::Array>(&'v mut SmallVec<A>);

impl<A: smallvec::Array> Extend<A::Item> for Push<'_, A> {
    #[inline]
    fn extend<I: IntoIterator<Item = A::Item>>(&mut self, items: I) {
        items.into_iter().for_each(|item| self.0.push(item));
    }
}

/// Remembers what recent attributes became once normalized, as most ops repeat others'.
pub(super) struct NormalizedCache<'c>(Box<[Option<Normalized<'c>>]>);

#[derive(Clone, Copy)]
struct Normalized<'c> {
    /// The op's kind, and its attributes as written.
    key: (OpName<'c>, Attributes),
    name: OpName<'c>,
    attributes: Attributes,
    declared: DeclaredRun,
    /// The [`OpParser::parts_read`] of the module that holds `declared`.
    part: u32,
}

impl NormalizedCache<'_> {
    pub fn new(source_length: usize) -> Self {
        Self(vec![None; (source_length / 256).clamp(16, 2048).next_power_of_two()].into())
    }
}

impl<'a, 'c> OpParser<'a, 'c> {
    /// Reads an operation, and puts it last in `block`.
    pub(super) fn operation(&mut self, block: BlockId) -> Result<()> {
        let start = self.offset();
        let mut names = ResultNames::new();
        if self.at_operand() {
            self.result_names(&mut names)?;
        }
        let op = match self.recall_line() {
            Ok(op) => op,
            Err(candidate) => {
                let is_generic = self.peek() == b'"';
                let op = if is_generic { self.unlocated_generic_op()? } else { self.custom_op()? };
                candidate.into_iter().for_each(|line| self.learn_line(line, op));
                op
            }
        };
        self.module.append_new(op, block);
        self.op_location(op)?;
        if names.is_empty() { Ok(()) } else { self.name_results(op, &names, start) }
    }

    #[inline]
    fn result_names(&mut self, names: &mut ResultNames) -> Result<()> {
        loop {
            let name = self.value_name()?;
            names.push((name, if self.eat(":") { self.group_size()? } else { 1 }));
            if !self.eat(",") {
                return self.expect("=");
            }
        }
    }

    fn group_size(&mut self) -> Result<u32> {
        let start = self.offset();
        match self.parser.integer()? {
            0 => Err(self.error_at(start, "a group needs at least one result")),
            size => Ok(size),
        }
    }

    #[inline]
    fn name_results(&mut self, op: OpId, names: &ResultNames, start: usize) -> Result<()> {
        let results = self.module.op(op).results();
        let named: u64 = names.iter().map(|&(_, count)| u64::from(count)).sum();
        if named != results.len() as u64 {
            let count = results.len();
            return Err(self.error_at(start, format!("the op has {count} results, not {named}")));
        }
        let mut next = results[0];
        for &(name, count) in names {
            self.define(name, next, count)?;
            next = next.plus(count);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn take_state(&mut self, name: OpName<'c>, offset: usize) -> Box<OpState<'c>> {
        let mut state = self.spare_states.pop().unwrap_or_else(|| Box::new(OpState::named(name)));
        state.reset(name, self.context());
        state.loc = Loc::at(offset);
        state
    }

    #[inline]
    pub(super) fn finish(
        &mut self,
        mut state: Box<OpState<'c>>,
        written: Attributes,
    ) -> Result<OpId> {
        let (name, loc) = (state.name, state.loc);
        // An unknown op's discardable attributes stay as they are, and would only spoil the key.
        let discardable = name.info().map_or(Dictionary::EMPTY, |_| written.discardable);
        let (normal_name, normal, mut declared) =
            self.normalize(name, Attributes { discardable, ..written }, loc)?;
        let discardable = name.info().map_or(written.discardable, |_| normal.discardable);
        state.name = normal_name;
        if self.context().has_unknown_names() && self.module.name_for_types(&state) != state.name {
            state.name = self.module.name_for_types(&state);
            declared = self.module.declare(state.name, normal.inherent);
        }
        let op = self.module.push_op(&state, discardable, declared);
        self.spare_states.push(state);
        Ok(op)
    }

    #[inline]
    fn normalize(
        &mut self,
        name: OpName<'c>,
        written: Attributes,
        loc: Loc,
    ) -> Result<(OpName<'c>, Attributes, DeclaredRun)> {
        let (ctx, key, part) = (self.context(), (name, written), self.parts_read);
        let is_bare = name.info().is_some_and(|info| !info.has_properties());
        if written.inherent.is_empty() && is_bare && self.unchecked_ops.is_empty() {
            return Ok((name, written, DeclaredRun::EMPTY));
        }
        let (lenient, unchecked) = (self.options().lenient_dialects, self.unchecked_ops);
        let as_written = || (OpName::Unknown(ctx.name(name.as_str(ctx))), written);
        let cache = &mut self.normalized.0;
        let entry = &mut cache[FxBuildHasher.hash_one(key) as usize & (cache.len() - 1)];
        let (name, attributes) = match entry.as_ref().filter(|seen| seen.key == key) {
            Some(seen) if seen.part == part => {
                return Ok((seen.name, seen.attributes, seen.declared));
            }
            Some(seen) => (seen.name, seen.attributes),
            None if unchecked.iter().any(|it| it == name.as_str(ctx)) => as_written(),
            None => match written.normalize(ctx, name) {
                Ok(normal) => normal,
                Err(_) if is_lenient(lenient, name.as_str(ctx)) => as_written(),
                Err(error) => return Err(self.module.locate(error, loc)),
            },
        };
        let declared = self.module.declare(name, attributes.inherent);
        *entry = Some(Normalized { key, name, attributes, declared, part });
        Ok((name, attributes, declared))
    }

    fn custom_op(&mut self) -> Result<OpId> {
        let offset = self.offset();
        let info = self.custom_name()?;
        let mut state = self.take_state(OpName::Known(info), offset);
        let inner = Current { name: info.name(), offset, default_dialect: info.default_dialect() };
        let outer = std::mem::replace(&mut self.current, inner);
        let parsed = info.parse(self, &mut state);
        self.current = outer;
        let attributes = parsed.and_then(|()| state.intern_attributes(self.context()));
        if self.context().has_unknown_names() && attributes.is_ok() {
            self.refuse_newer_types(&state).map_err(|error| error.at(offset))?;
        }
        self.finish(state, attributes.map_err(|error| error.at(offset))?)
    }

    /// Custom syntax leaves out types that follow from others, which takes understanding those.
    #[cold]
    fn refuse_newer_types(&self, state: &OpState<'c>) -> Result<()> {
        let Some(info) = state.info() else { return Ok(()) };
        let (ctx, name) = (self.context(), info.name());
        let operands = state.operands.iter().map(|&value| self.module.value_type(value));
        let mut types = operands.chain(state.result_types.iter().copied());
        let Some(ty) = types.find(|&ty| info.is_newer_type(ctx, ty)) else { return Ok(()) };
        let unknown = ir_attrs::Entity::from(ty).unknown_names(ctx).next();
        let cause = unknown.map(|name| format!(": {name:#}")).unwrap_or_default();
        let ty = ty.display(ctx).brief();
        Err(Error::invalid(format!("`{name}` can have the type {ty} only in generic form{cause}")))
    }

    #[inline]
    fn custom_name(&mut self) -> Result<&'c OpInfo> {
        let offset = self.offset();
        let Some(word) = self.optional_identifier() else { return Err(self.no_operation()) };
        let known =
            self.op_names.get(&self.source()[offset..], word.len()).and_then(|name| name.info());
        let short = (self.current.default_dialect, word);
        match known.or_else(|| self.short_op_names.get(&short).copied()) {
            Some(info) => Ok(info),
            None => self.look_up_custom_name(word, offset),
        }
    }

    #[cold]
    fn no_operation(&self) -> Error {
        match self.at_end() {
            true => self.expected("an operation or `}`"),
            false => self.expected("an operation"),
        }
    }

    #[cold]
    fn look_up_custom_name(&mut self, word: &'a str, offset: usize) -> Result<&'c OpInfo> {
        let (ctx, default) = (self.context(), self.current.default_dialect);
        let (dialect, full) = match word.split_once('.') {
            Some((dialect, _)) => (dialect, word.to_owned()),
            None => (default, format!("{default}.{word}")),
        };
        if let Some(info) = def::lookup_op(ctx, &full) {
            if full == word {
                self.op_names.insert(word.as_bytes(), OpName::Known(info));
            } else {
                self.short_op_names.insert((default, word), info);
            }
            return Ok(info);
        }
        let (shown, prefix) = (excerpt(word.as_bytes()), excerpt(dialect.as_bytes()));
        let mut elsewhere = def::dialects(ctx).iter().map(|other| format!("{}.{word}", other.name));
        let message = match def::lookup_dialect(ctx, dialect) {
            _ if full != word => match elsewhere.find(|name| def::lookup_op(ctx, name).is_some()) {
                Some(name) => format!("`{shown}` needs its dialect here; did you mean `{name}`?"),
                None => format!("expected an operation, but `{shown}` is not one"),
            },
            Some(known) if !known.allows_unknown_ops => {
                let hint = op_suggestion(known, &full);
                format!("`{shown}` is not an operation of the {prefix} dialect{hint}")
            }
            _ => format!(
                "the custom syntax of the {prefix} dialect is not known, so `{shown}` cannot be \
                 read; have its own tool print it with `--mlir-print-op-generic`, or load its \
                 TableGen definitions"
            ),
        };
        let kind = match def::lookup_dialect(ctx, dialect) {
            Some(known) if !known.allows_unknown_ops => ir_attrs::ErrorKind::Syntax,
            _ if full != word => ir_attrs::ErrorKind::Syntax,
            _ => ir_attrs::ErrorKind::Unsupported,
        };
        Err(Error::new(kind, message).at(offset))
    }

    #[inline]
    fn generic_name(&mut self) -> Result<OpName<'c>> {
        let offset = self.offset();
        let rest = &self.source()[offset + 1..];
        let spelled = self.peek_quoted().unwrap_or_default();
        if let Some(name) = self.op_names.get(rest, spelled.len()) {
            self.seek(offset + spelled.len() + 2);
            return Ok(name);
        }
        let bytes = self.string()?;
        if bytes.is_empty() || bytes.contains(&0) {
            return Err(self.error_at(offset, "an op's name cannot be empty or hold a zero byte"));
        }
        let name = OpName::lookup(self.context(), &bytes);
        if *bytes == *spelled {
            self.op_names.insert(spelled, name);
        }
        Ok(name)
    }

    /// Reads `"name"(operands)[successors] <properties> (regions) {attributes} : type`, and the
    /// location after it. The op is put in no block, and its results get no names.
    #[doc(alias = "parseGenericOperation")]
    pub fn generic_op(&mut self) -> Result<OpId> {
        if self.peek() != b'"' {
            return Err(self.expected("an operation in the generic syntax"));
        }
        self.unlocated_generic_op().and_then(|op| self.op_location(op))
    }

    #[inline]
    fn op_location(&mut self, op: OpId) -> Result<OpId> {
        if let Some(location) = self.optional_location()? {
            self.lines.has_locations = true;
            self.apply_location(Target::Op(op), location);
        }
        Ok(op)
    }

    fn unlocated_generic_op(&mut self) -> Result<OpId> {
        let offset = self.offset();
        let name = self.generic_name()?;
        let mut state = self.take_state(name, offset);
        let mut operands = SmallVec::<[Operand; 6]>::new();
        self.delimited_operands("(", ")", &mut Push(&mut operands))?;
        if self.peek() == b'[' {
            self.generic_successors(&mut state)?;
        }
        let properties =
            if self.eat("<") { Some(self.generic_properties(name, offset)?) } else { None };
        if self.eat("(") {
            loop {
                state.regions.push(self.region(&[])?);
                if !self.eat(",") {
                    break self.expect(")")?;
                }
            }
        }
        let discardable = self.optional_dictionary()?;
        self.generic_signature(&operands, &mut state)?;
        let inherent = properties.and_then(Attr::as_dictionary).unwrap_or(Dictionary::EMPTY);
        let op = self.finish(state, Attributes { inherent, discardable })?;
        if let (Some(opaque), Dictionary::EMPTY, None) = (properties, inherent, name.info()) {
            self.module.set_opaque_properties(op, opaque);
        }
        Ok(op)
    }

    fn generic_successors(&mut self, state: &mut OpState<'c>) -> Result<()> {
        let start = self.offset();
        if let Some(info) = state.info().filter(|info| !info.traits().contains(Traits::TERMINATOR))
        {
            let name = info.name();
            return Err(
                self.error_at(start, format!("`{name}` is no terminator, to have successors"))
            );
        }
        self.list("[", "]", |p| p.successor().map(|block| state.successors.push(block)))?;
        match state.successors.is_empty() {
            true => Err(self.error_at(start, "a list of successors cannot be empty")),
            false => Ok(()),
        }
    }

    #[inline]
    fn generic_properties(&mut self, name: OpName<'c>, offset: usize) -> Result<Attr> {
        let properties = match self.peek() {
            b'{' => self.dictionary()?.into(),
            _ => self.attr()?,
        };
        self.expect(">")?;
        let fault = match name.info() {
            Some(info) if !info.has_properties() && properties == Dictionary::EMPTY.into() => {
                "has no properties"
            }
            Some(_) if properties.as_dictionary().is_none() => "needs a dictionary of properties",
            _ => return Ok(properties),
        };
        Err(self.error_at(offset, format!("`{}` {fault}", name.as_str(self.context()))))
    }

    #[inline]
    fn generic_signature(&mut self, operands: &[Operand], state: &mut OpState<'c>) -> Result<()> {
        self.expect(":")?;
        let (start, mut types) = (self.offset(), SmallVec::<[Type; 6]>::new());
        self.function_type(&mut Push(&mut types), &mut state.result_types)?;
        if operands.len() != types.len() {
            return Err(self.count_error(start, operands.len(), types.len()));
        }
        self.resolve_all(operands, &types, &mut state.operands)
    }
}

#[cold]
fn is_lenient(dialects: &[&str], op: &str) -> bool {
    op.split_once('.').is_some_and(|(dialect, _)| dialects.contains(&dialect))
}
