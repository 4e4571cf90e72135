//! The operands of a generic op or type, by the grammar alone.

use ir_attrs::{Attr, Dictionary, Result};
use ir_ops::{Op, Value};
use spirv_attrs::enums::{BuiltIn, FPFastMathMode, FPRoundingMode};
use spirv_attrs::generic::{RESULT_TYPE, SYMBOL_NAME, WRAPPED};
use spirv_attrs::grammar::{self, Count, Entry, Kind, Operand, Table};

use super::{Operands, Writer, no_form};
use crate::opcode as op;
use crate::words::push_text;

/// Where the ids come from that an instruction takes.
pub(super) enum Values<'m> {
    /// Outside the functions, each is an attribute.
    Attributes,
    /// The operands of an op that are not yet written.
    Operands(&'m [Value]),
}

/// What a generic op stands for.
#[derive(Clone, Copy)]
pub(super) struct Generic {
    /// The instruction of the core, which may be `OpExtInst`.
    pub entry: &'static Entry,
    extended: Option<(&'static Table, &'static Entry)>,
}

impl Generic {
    pub(super) fn of(op: Op<'_>) -> Result<Self> {
        let found = grammar::instruction_named(op.name());
        let (set, entry) = found.ok_or_else(|| no_form("it is no instruction"))?;
        if op.region_count() > 0 || !op.successors().is_empty() {
            return Err(no_form("it is kept in the generic form, with regions or successors"));
        }
        Ok(match grammar::core().get(op::EXT_INST).filter(|_| set.is_extended()) {
            Some(core) => Self { entry: core, extended: Some((set, entry)) },
            None => Self { entry, extended: None },
        })
    }

    pub(super) fn opcode(self) -> u32 {
        self.entry.number
    }

    pub(super) fn is_extended(self) -> bool {
        matches!(self.opcode(), op::EXT_INST | op::EXT_INST_WITH_FORWARD_REFS_KHR)
    }
}

impl<'m> Writer<'m> {
    /// Adds the words that follow the result.
    pub(super) fn push_generic(
        &mut self,
        words: &mut Operands,
        generic: Generic,
        properties: Dictionary,
        values: &mut Values<'m>,
    ) -> Result<()> {
        let (ctx, operands) = (self.ctx, generic.entry.operands());
        let first = operands.first().and_then(|it| Some((it.name, properties.get(ctx, it.name)?)));
        match (generic.extended, generic.opcode(), first) {
            (Some((set, entry)), ..) => {
                words.extend([self.import_id(set.name.as_bytes())?, entry.number]);
                self.push_operands(words, entry.operands(), properties, &[], values)
            }
            (_, _, Some((name, set))) if generic.is_extended() => {
                let set = set.as_string(ctx).ok_or_else(|| self.is_no(set, "name of a set"))?;
                words.push(self.import_id(set.as_bytes(ctx))?);
                self.push_operands(words, &operands[1..], properties, &[name], values)
            }
            (_, op::CONSTANT, Some((_, value))) if value.as_array(ctx).is_none() => {
                self.scalar_words(value, words).map(drop)
            }
            (_, op::SPEC_CONSTANT_OP, Some((_, name))) => {
                let wrapped = name.as_str(ctx).and_then(|name| grammar::core().named(name));
                let wrapped = wrapped.ok_or_else(|| self.is_no(name, "instruction"))?;
                let inner = properties.get(ctx, WRAPPED).and_then(Attr::as_dictionary);
                words.push(wrapped.number);
                self.push_operands(
                    words,
                    wrapped.operands(),
                    inner.unwrap_or_default(),
                    &[],
                    values,
                )
            }
            _ => self.push_operands(words, operands, properties, &[], values),
        }
    }

    /// Uses up `named` and `values`. The names in `done` have been seen to.
    pub(super) fn push_operands(
        &mut self,
        words: &mut Operands,
        operands: &[Operand],
        named: Dictionary,
        done: &[&str],
        values: &mut Values<'m>,
    ) -> Result<()> {
        let (ctx, mut absent) = (self.ctx, None);
        for operand in operands {
            let before = words.len();
            match (named.get(ctx, operand.name), operand.count, &mut *values) {
                (Some(list), Count::Many, _) => {
                    for &item in list.as_array(ctx).ok_or_else(|| self.is_no(list, "array"))? {
                        self.push_operand(words, operand.kind, item, values)?;
                    }
                }
                (Some(attr), ..) => self.push_operand(words, operand.kind, attr, values)?,
                (None, count, Values::Operands(left @ [_, ..]))
                    if matches!(operand.kind, Kind::Id) =>
                {
                    let taken = if count == Count::Many { left.len() } else { 1 };
                    for &value in left.split_off(..taken).unwrap_or_default() {
                        words.push(self.value_id(value)?);
                    }
                }
                (None, Count::One, _) => return Err(lacks(operand.name)),
                (None, ..) => absent = Some(operand.name),
            }
            if let Some(name) = absent.filter(|_| words.len() > before) {
                return Err(lacks(name));
            }
        }
        if matches!(values, Values::Operands([_, ..])) {
            return Err(no_form("it has more operands than its instruction"));
        }
        let known = || {
            operands
                .iter()
                .map(|it| it.name)
                .chain([SYMBOL_NAME, RESULT_TYPE])
                .chain(done.iter().copied())
        };
        let mut names = named.entries(ctx).iter().map(|it| it.name.as_bytes(ctx));
        match names.find(|&name| known().all(|it| it.as_bytes() != name)) {
            Some(name) => Err(no_form(format!("its instruction has no `{}`", name.escape_ascii()))),
            None => Ok(()),
        }
    }

    fn push_operand(
        &mut self,
        words: &mut Operands,
        kind: Kind,
        attr: Attr,
        values: &mut Values<'m>,
    ) -> Result<()> {
        let ctx = self.ctx;
        match kind {
            Kind::Id => words.push(self.attr_id(attr)?),
            Kind::Word => words.push(self.word(attr)?),
            Kind::Text => {
                let text = attr.as_string(ctx).ok_or_else(|| self.is_no(attr, "string"))?;
                push_text(words, text.as_bytes(ctx))?;
            }
            Kind::Pair => return Err(no_form("it cannot be a generic op")),
            Kind::Enum(table) => {
                let (spelling, mut items) = match attr.as_array(ctx) {
                    Some([first, rest @ ..]) => (*first, rest),
                    _ => (attr, &[][..]),
                };
                let number = self.case_number(table, spelling)?;
                words.push(number);
                for case in table.cases(number).flatten() {
                    self.nested(|writer| writer.push_parameters(words, case, &mut items, values))?;
                }
                if !items.is_empty() {
                    return Err(no_form(format!("its `{}` has too many values", table.name)));
                }
            }
        }
        Ok(())
    }

    pub(super) fn push_parameters(
        &mut self,
        words: &mut Operands,
        case: &Entry,
        items: &mut &[Attr],
        values: &mut Values<'m>,
    ) -> Result<()> {
        for parameter in case.operands() {
            let mut count = 0;
            while count == 0 || parameter.count == Count::Many {
                if let (Kind::Id, Values::Operands(left)) = (parameter.kind, &mut *values) {
                    let Some(&value) = left.split_off_first() else { break };
                    words.push(self.value_id(value)?);
                } else {
                    let Some(&item) = items.split_off_first() else { break };
                    self.push_operand(words, parameter.kind, item, values)?;
                }
                count += 1;
            }
            if count == 0 && parameter.count == Count::One {
                return Err(no_form(format!("its {} lacks a value", case.name)));
            }
        }
        Ok(())
    }

    /// A case is given by its name or its number, or as the dialect's attribute.
    fn case_number(&self, table: &Table, attr: Attr) -> Result<u32> {
        let ctx = self.ctx;
        let by_name = |name: &str| {
            let own = || {
                name.parse::<BuiltIn>().ok().filter(|_| std::ptr::eq(table, grammar::built_ins()))
            };
            let mut cases = table.cases_named(name).map(|case| Some(case?.number));
            let number = cases.try_fold(0, |all, case| Some(all | case?));
            number.filter(|_| table.is_flags || !name.contains('|')).or_else(|| Some(own()?.bits()))
        };
        (attr.as_str(ctx).and_then(by_name))
            .or_else(|| attr.as_integer(ctx).and_then(|_| self.word(attr).ok()))
            .or_else(|| attr.downcast::<BuiltIn>(ctx).map(|it| it.bits()))
            .or_else(|| attr.downcast::<FPFastMathMode>(ctx).map(|it| it.bits()))
            .or_else(|| attr.downcast::<FPRoundingMode>(ctx).map(|it| it.bits()))
            .ok_or_else(|| self.is_no(attr, &format!("`{}`", table.name)))
    }

    /// A number of 32 bits, signed or not.
    #[inline]
    pub(super) fn word(&self, attr: Attr) -> Result<u32> {
        let number =
            attr.as_i64(self.ctx).filter(|it| (i64::from(i32::MIN)..=u32::MAX.into()).contains(it));
        number.map(|it| it as u32).ok_or_else(|| self.is_no(attr, "number of 32 bits"))
    }
}

#[cold]
fn lacks(name: &str) -> ir_attrs::Error {
    no_form(format!("it lacks the operand `{name}`"))
}
