//! Running a program to read an op.

use ir_attrs::{Attr, Dictionary, Entity, Error, Result, Type};
use smallvec::SmallVec;

use super::{Element, Group, ParsedArgs, Part, Program, Step, Values, attr, lookahead};
use crate::def::check::{count_message, wrong_attr};
use crate::def::groups::{Layout, are_even};
use crate::def::infer::Bins;
use crate::def::segments::sizes_attr;
use crate::def::{Arity, OpDef, OpInfo, Traits, ValueGroupDef};
use crate::{BlockId, OpParser, OpState, Operand, RegionId};

/// What has been read of one op.
pub(super) struct Frame {
    pub(super) def: &'static OpDef,
    pub(super) operands: Bins<Operand>,
    pub(super) types: Bins<Type>,
    /// Each attribute, region and successor, after the position of its name in the definition.
    pub(super) attrs: SmallVec<[(usize, Attr); 4]>,
    pub(super) regions: SmallVec<[(usize, RegionId); 1]>,
    pub(super) successors: SmallVec<[(usize, BlockId); 2]>,
    /// For operands that are lists of lists: the group, and how many it held when a list ended.
    pub(super) list_ends: Vec<(usize, usize)>,
    dictionary: Dictionary,
    /// What `prop-dict` has read.
    properties: Dictionary,
}

impl Frame {
    /// Where the operands or types of `values` are gathered.
    #[inline]
    pub(super) fn bin(&self, values: Values) -> usize {
        match values {
            Values::Group(group) => group,
            Values::AllOperands => self.def.value_count(),
            Values::AllResults => self.def.value_count() + 1,
        }
    }

    #[inline]
    fn arity(&self, values: Values) -> Arity {
        match values {
            Values::Group(group) => self.def.value(group).arity,
            _ => Arity::Variadic,
        }
    }

    fn run(&mut self, p: &mut OpParser<'_, '_>, steps: &[Step]) -> Result<()> {
        for step in steps {
            match step.mark {
                None => {}
                Some(mark) if p.peek() == mark => p.advance(1),
                Some(mark) => return Err(missing(p, mark)),
            }
            match &step.element {
                Element::Operand(group) => self.operands.push(*group, p.operand()?),
                Element::Type(group) => self.types.push(*group, p.ty()?),
                Element::Keyword(keyword) => p.expect_keyword(keyword)?,
                Element::Punctuation(token) => p.expect(token)?,
                Element::Space | Element::Newline => {}
                Element::Part(part) => self.part(p, *part)?,
                Element::Flag(index) => self.attrs.push((*index, Attr::UNIT)),
                Element::FunctionType(inputs, results) => {
                    self.function_type(p, *inputs, *results)?
                }
                Element::AttrDict { keyword: false } if !p.is_at("{") => {}
                Element::AttrDict { keyword } => {
                    if !keyword || p.eat_keyword("attributes") {
                        self.dictionary = p.dictionary()?;
                    }
                }
                Element::Custom(directive, parts) => {
                    (directive.parse)(p, &mut ParsedArgs { frame: self, parts })?;
                }
                Element::Group(group) => {
                    let is_there = lookahead::opens(p, self.def, &group.opening);
                    let steps = if is_there { &group.then } else { &group.otherwise };
                    if !steps.is_empty() {
                        self.run(p, steps)?;
                    }
                }
                Element::Clauses(clauses) => self.clauses(p, clauses)?,
                Element::PropDict if p.peek() != b'<' => {}
                Element::PropDict => self.properties = p.delimited("<", ">", |p| p.dictionary())?,
                Element::QualifiedAttr(index) => self.attrs.push((*index, p.attr()?)),
                Element::StrippedType(group, kind) => {
                    self.types.push(*group, stripped_type(p, kind)?);
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn clauses(&mut self, p: &mut OpParser<'_, '_>, clauses: &[Group]) -> Result<()> {
        let mut read = SmallVec::<[usize; 8]>::new();
        while let Some(index) =
            clauses.iter().position(|it| lookahead::opens(p, self.def, &it.opening))
        {
            if read.contains(&index) {
                return Err(p.error("this clause is given twice"));
            }
            read.push(index);
            self.run(p, &clauses[index].then)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn part(&mut self, p: &mut OpParser<'_, '_>, part: Part) -> Result<()> {
        match part {
            Part::Operands(values) => {
                let (bin, arity) = (self.bin(values), self.arity(values));
                let present = lookahead::is_at_operand(p);
                list(p, arity, present, |p| {
                    p.operand().map(|operand| self.operands.push(bin, operand))
                })
            }
            Part::Types(values) => {
                let (bin, arity) = (self.bin(values), self.arity(values));
                let first = if arity == Arity::One { Some(p.ty()?) } else { p.optional_type()? };
                self.types.extend(bin, first.as_slice());
                while first.is_some() && arity == Arity::Variadic && p.eat(",") {
                    self.types.push(bin, p.ty()?);
                }
                Ok(())
            }
            Part::Attr(index) => {
                self.attrs.push((index, attr::parse(p, self.def.attrs[index].constraint.form())?));
                Ok(())
            }
            Part::Region(index) => {
                let present = p.is_at("{");
                list(p, self.def.regions[index].arity, present, |p| {
                    p.region(&[]).map(|region| self.regions.push((index, region)))
                })
            }
            Part::Successor(index) => {
                let present = p.peek() == b'^';
                list(p, self.def.successors[index].arity, present, |p| {
                    p.successor().map(|block| self.successors.push((index, block)))
                })
            }
            Part::AllRegions => {
                let (present, last) = (p.peek() == b'{', self.def.regions.len().saturating_sub(1));
                list(p, Arity::Variadic, present, |p| {
                    let index = self.regions.len().min(last);
                    p.region(&[]).map(|region| self.regions.push((index, region)))
                })
            }
            Part::AllSuccessors => {
                let present = p.peek() == b'^';
                list(p, Arity::Variadic, present, |p| {
                    p.successor().map(|block| self.successors.push((0, block)))
                })
            }
            Part::Dictionary | Part::Properties | Part::Literal(_) => Ok(()),
        }
    }

    #[inline(never)]
    fn function_type(
        &mut self,
        p: &mut OpParser<'_, '_>,
        inputs: Values,
        results: Values,
    ) -> Result<()> {
        let offset = p.offset();
        let function = p.ty()?.as_function(p.context());
        let function = function.ok_or_else(|| p.error_at(offset, "expected a function type"))?;
        self.types.extend(self.bin(inputs), function.inputs());
        self.types.extend(self.bin(results), function.results());
        Ok(())
    }

    /// Moves the `<{...}>` into `state`, unless it contradicts a value with a place of its own.
    #[inline(never)]
    fn store_properties(
        &self,
        info: &OpInfo,
        p: &OpParser<'_, '_>,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let ctx = p.context();
        let names = info.names(ctx);
        for &(index, value) in &self.attrs {
            if self.properties.get(ctx, names[index]).is_some_and(|other| other != value) {
                let name = self.def.attrs[index].name;
                return Err(p.op_error(format!("is given two values for `{name}`")));
            }
        }
        self.properties.entries(ctx).iter().for_each(|it| state.set_property(it.name, it.value));
        Ok(())
    }

    /// Moves the attributes that have a place of their own into `state`.
    fn store_attrs(
        &self,
        info: &OpInfo,
        lists: &[(usize, usize)],
        p: &OpParser<'_, '_>,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let (ctx, def) = (p.context(), self.def);
        let names = info.names(ctx);
        self.attrs.iter().for_each(|&(index, value)| state.set_property(names[index], value));
        if info.has_segments() {
            let sizes = (0..def.operands.len()).map(|group| self.operands.get(group).len());
            state.set_operand_segments(ctx, &sizes.collect::<SmallVec<[_; 8]>>())?;
        }
        for &(operand, sizes) in lists {
            let ends = self.list_ends.iter().filter(|end| end.0 == operand).map(|end| end.1);
            let starts = std::iter::once(0).chain(ends.clone());
            let lengths: Vec<_> = ends.zip(starts).map(|(end, start)| end - start).collect();
            state.set_property(names[sizes], sizes_attr(ctx, &lengths)?);
        }
        Ok(())
    }

    /// Makes sure that the op will divide its values into the groups that were read.
    #[inline(never)]
    fn check_groups(
        &self,
        info: &OpInfo,
        p: &OpParser<'_, '_>,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let def = self.def;
        let results = |group| self.types.get(def.operands.len() + group).len();
        if info.operand_layout == Layout::Even
            && !are_even(def.operands, |at| self.operands.get(at).len())
        {
            return Err(p.op_error("needs its groups of operands to have one size"));
        }
        if info.result_layout == Layout::Even && !are_even(def.results, results) {
            return Err(p.op_error("needs its groups of results to have one size"));
        }
        state.set_result_segments(p.context(), &Vec::from_iter((0..def.results.len()).map(results)))
    }

    /// Moves the `{...}` into `state`. An attribute in it wins over one with a place of its own.
    #[inline(never)]
    fn store_dictionary(
        &self,
        info: &OpInfo,
        p: &OpParser<'_, '_>,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let (ctx, def) = (p.context(), self.def);
        let names = info.names(ctx);
        for entry in self.dictionary.entries(ctx) {
            let Some(index) = info.inherent_index(ctx, entry.name) else { continue };
            match def.attrs.get(index) {
                Some(attr) if !attr.constraint.accepts(ctx, entry.value) => {
                    return Err(p.op_error(wrong_attr(ctx, attr, Some(entry.value))));
                }
                None if !info.are_segment_sizes(ctx, index, entry.value) => {}
                _ => state.set_property(names[index], entry.value),
            }
        }
        state.add_attributes(ctx, self.dictionary);
        Ok(())
    }

    #[inline(never)]
    fn store_regions(&mut self, p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
        for (index, def) in self.def.regions.iter().enumerate() {
            let before = state.regions.len();
            state
                .regions
                .extend(self.regions.iter().filter(|read| read.0 == index).map(|read| read.1));
            if state.regions.len() == before && def.arity == Arity::One {
                state.regions.push(p.empty_region());
            }
        }
        // A region that the text leaves out stays empty.
        for &(_, region) in &self.regions {
            match self.def.implicit_terminator {
                Some(name) => p.ensure_terminator(region, name)?,
                None if self.def.traits.contains(Traits::SINGLE_BLOCK) => {
                    _ = p.ensure_block(region)
                }
                None => {}
            }
        }
        Ok(())
    }
}

#[inline(never)]
fn stripped_type(p: &mut OpParser<'_, '_>, name: &str) -> Result<Type> {
    match p.context().type_kind(name).map(|kind| kind.parse_stripped(p)).transpose()? {
        Some(Entity::Type(ty)) => Ok(ty),
        _ => p.ty(),
    }
}

#[cold]
fn missing(p: &OpParser<'_, '_>, mark: u8) -> Error {
    p.expected(&format!("`{}`", char::from(mark)))
}

/// Reads one item, or as many as `arity` allows with commas between, if one is `present`.
#[inline]
fn list<'a, 'c>(
    p: &mut OpParser<'a, 'c>,
    arity: Arity,
    present: bool,
    mut item: impl FnMut(&mut OpParser<'a, 'c>) -> Result<()>,
) -> Result<()> {
    if !present && arity != Arity::One {
        return Ok(());
    }
    loop {
        item(p)?;
        if arity != Arity::Variadic || !p.eat(",") {
            return Ok(());
        }
    }
}

impl Program {
    pub(in crate::def) fn parse(
        &self,
        info: &OpInfo,
        p: &mut OpParser<'_, '_>,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let def = info.def;
        let mut frame = Frame {
            def,
            operands: Bins::new(),
            types: Bins::new(),
            attrs: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            list_ends: Vec::new(),
            dictionary: Dictionary::EMPTY,
            properties: Dictionary::EMPTY,
        };
        frame.run(p, &self.steps)?;
        self.finish(info, &mut frame, p, state)
    }

    /// Kept apart from `parse`, whose stack frame is there once for each level of regions.
    #[inline(never)]
    fn finish(
        &self,
        info: &OpInfo,
        frame: &mut Frame,
        p: &mut OpParser<'_, '_>,
        state: &mut OpState<'_>,
    ) -> Result<()> {
        let (ctx, def) = (p.context(), info.def);
        if self.has_all_operands || self.has_all_operand_types || self.has_all_result_types {
            self.divide_lists(frame, p)?;
        }
        if self.has_prop_dict {
            frame.store_properties(info, p, state)?;
        }
        if !frame.attrs.is_empty() || info.has_segments() || !self.lists.is_empty() {
            frame.store_attrs(info, &self.lists, p, state)?;
        }
        self.plan.run(ctx, info, state, &mut frame.types).map_err(|reason| p.op_error(reason))?;
        let has_several_groups = |layout| matches!(layout, Layout::Even | Layout::Segments);
        if info.operand_layout == Layout::Even || has_several_groups(info.result_layout) {
            frame.check_groups(info, p, state)?;
        }
        if frame.dictionary != Dictionary::EMPTY {
            frame.store_dictionary(info, p, state)?;
        }
        for group in 0..def.operands.len() {
            match (frame.operands.get(group), frame.types.get(group)) {
                (&[operand], &[ty]) => state.operands.push(p.resolve(operand, ty)?),
                (operands, &[ty]) if self.plan.is_shared(group) => {
                    p.resolve_each(operands, ty, &mut state.operands)?;
                }
                (operands, types) => p.resolve_all(operands, types, &mut state.operands)?,
            }
        }
        if self.infers_by_hook {
            let types: SmallVec<[_; 4]> = p.module().types_of(&state.operands).collect();
            info.infer_by_hook(ctx, &types, state).map_err(|error| error.at(p.op_offset()))?;
        } else {
            for group in def.operands.len()..def.value_count() {
                match *frame.types.get(group) {
                    [ty] => state.result_types.push(ty),
                    ref types => state.result_types.extend_from_slice(types),
                }
            }
        }
        if !frame.successors.is_empty() {
            frame.successors.sort_by_key(|read| read.0);
            state.successors.extend(frame.successors.iter().map(|read| read.1));
        }
        if def.regions.is_empty() { Ok(()) } else { frame.store_regions(p, state) }
    }

    /// Deals `operands`, `type(operands)` and `type(results)` out to their groups.
    #[inline(never)]
    fn divide_lists(&self, frame: &mut Frame, p: &OpParser<'_, '_>) -> Result<()> {
        let def = frame.def;
        let (operands, results) = (frame.bin(Values::AllOperands), frame.bin(Values::AllResults));
        let split = |what, groups: &[ValueGroupDef], count| {
            Layout::of(groups).split(groups, count).ok_or_else(|| {
                let arities: Vec<_> = groups.iter().map(|group| group.arity).collect();
                p.op_error(count_message(what, &arities, count))
            })
        };
        let groups = 0..def.operands.len();
        if self.has_all_operands {
            let split = split("operand", def.operands, frame.operands.get(operands).len())?;
            frame.operands.deal(operands, groups.clone(), |group| split.size(def.operands, group));
        }
        if self.has_all_operand_types {
            let size = |group| frame.operands.get(group).len();
            let (count, types) =
                (groups.clone().map(size).sum::<usize>(), frame.types.get(operands).len());
            if count != types {
                return Err(p.op_error(format!("has {count} operands, but {types} types for them")));
            }
            frame.types.deal(operands, groups, size);
        }
        if self.has_all_result_types {
            let split = split("result", def.results, frame.types.get(results).len())?;
            let groups = def.operands.len()..def.value_count();
            frame.types.deal(results, groups, |group| split.size(def.results, group));
        }
        Ok(())
    }
}
