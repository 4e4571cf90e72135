//! Reads parameters by a format.

use smallvec::{SmallVec, smallvec};

use super::format::{Slot, Step};
use super::{KindDef, Param, ParamKind};
use crate::text::quote;
use crate::{Error, Parser, Quoting, Result, Type};

pub(crate) type Params = SmallVec<[Param; 8]>;

impl KindDef {
    /// Reads what follows the name.
    pub(crate) fn parse(&self, parser: &mut Parser<'_>) -> Result<Params> {
        let count = self.params.len();
        let (values, is_read) = (smallvec![Param::Absent; count], smallvec![false; count]);
        let mut reader = Reader { def: self, parser, values, is_read };
        reader.steps(&self.format.steps)?;
        for (index, param) in self.params.iter().enumerate() {
            if !reader.is_read[index] {
                reader.values[index] = param.default().ok_or_else(|| self.missing(index))?.clone();
            }
        }
        Ok(reader.values)
    }

    #[cold]
    fn missing(&self, index: usize) -> Error {
        Error::invalid(format!("{} needs `{}`", self.shown(), self.params[index].name()))
    }
}

struct Reader<'r, 'a> {
    def: &'r KindDef,
    parser: &'r mut Parser<'a>,
    values: Params,
    is_read: SmallVec<[bool; 16]>,
}

impl Reader<'_, '_> {
    fn steps(&mut self, mut steps: &[Step]) -> Result<()> {
        while let [step, rest @ ..] = steps {
            steps = rest;
            match step {
                Step::Space(_) => {}
                Step::Punctuation(mark) => self.parser.expect(mark)?,
                Step::Keyword(word) => self.parser.expect_keyword(word)?,
                Step::Param { slot, is_anchor: true, .. } => _ = self.param(slot.index, false)?,
                Step::Group(group) => {
                    let is_there = self.try_step(&rest[group.leading_spaces])?;
                    steps = &rest
                        [if is_there { group.leading_spaces + 1 } else { group.then_length }..];
                }
                Step::Skip(count) => steps = &rest[*count..],
                _ => _ = self.try_step(step)?,
            }
        }
        Ok(())
    }

    /// Reads a step if it is there, and tells whether it was.
    fn try_step(&mut self, step: &Step) -> Result<bool> {
        match step {
            Step::Space(_) | Step::Group(_) | Step::Skip(_) => Ok(false),
            Step::Punctuation(mark) => Ok(self.parser.eat(mark)),
            Step::Keyword(word) => Ok(self.parser.eat_keyword(word)),
            Step::Param { slot, .. } => self.param(slot.index, self.is_optional(slot.index)),
            Step::Params { slots, .. } => self.positional(slots),
            Step::Struct { slots, .. } => self.named(slots),
        }
    }

    fn is_optional(&self, index: usize) -> bool {
        self.def.params[index].default().is_some()
    }

    fn param(&mut self, index: usize, is_optional: bool) -> Result<bool> {
        let kind = self.def.params[index].kind();
        if is_optional && !self.is_at(kind) {
            return Ok(false);
        }
        self.values[index] = self.value(kind)?;
        self.is_read[index] = true;
        Ok(true)
    }

    fn positional(&mut self, slots: &[Slot]) -> Result<bool> {
        let mut any = false;
        for &Slot { index, .. } in slots {
            let before = self.parser.previous_end();
            if !self.is_optional(index) {
                if any {
                    self.parser.expect(",")?;
                }
                any = self.param(index, false)?;
            } else if (!any || self.parser.eat(",")) && self.param(index, true)? {
                any = true;
            } else {
                self.parser.seek(before);
            }
        }
        Ok(any)
    }

    fn named(&mut self, slots: &[Slot]) -> Result<bool> {
        let (def, mut count) = (self.def, 0);
        let name_of = |slot: &Slot| def.params[slot.index].name();
        loop {
            let before = self.parser.previous_end();
            let is_joined = count == 0 || self.parser.eat(",");
            let word = self.parser.peek_identifier().filter(|_| is_joined);
            // Fields usually come in order.
            let mut ahead = slots.iter().skip(count).chain(slots);
            let slot = word.and_then(|word| ahead.find(|slot| name_of(slot) == word));
            let start = self.parser.offset();
            let index = match (slot, word) {
                (Some(slot), _) if !self.is_read[slot.index] => slot.index,
                (Some(slot), _) => {
                    return Err(self.parser.error(format!("`{}` is given twice", name_of(slot))));
                }
                (None, Some(word)) if self.is_at_new_field(word) => {
                    let fault = format!("{} has no field {}", def.shown(), quote(word.as_bytes()));
                    let known = slots.iter().map(name_of);
                    return Err(self.parser.unknown_name(fault, word, known).at(start));
                }
                (None, _) => {
                    self.parser.seek(before);
                    return Ok(count > 0);
                }
            };
            self.parser.identifier()?;
            self.parser.expect("=")?;
            self.param(index, def.params[index].default() == Some(&Param::Absent))?;
            self.is_read[index] = true;
            count += 1;
        }
    }

    fn is_keyword(&self, word: &str) -> bool {
        self.def.format.keywords.iter().any(|keyword| **keyword == *word)
    }

    fn is_at_new_field(&mut self, word: &str) -> bool {
        !self.is_keyword(word) && self.parser.is_at_field()
    }

    /// Whether a value that need not be here is.
    fn is_at(&mut self, kind: &ParamKind) -> bool {
        let (next, word) = (self.parser.peek(), self.parser.peek_identifier());
        let is_number = next.is_ascii_digit() || self.parser.is_at("-");
        match kind {
            ParamKind::Bool | ParamKind::Signed(_) | ParamKind::Unsigned(_) => {
                is_number || matches!(word, Some("true" | "false"))
            }
            ParamKind::Number(_) => is_number,
            ParamKind::String => next == b'"',
            ParamKind::Array(_) => next == b'[',
            ParamKind::DenseArray(_) => matches!(next, b'[' | b'#'),
            ParamKind::List(item) => self.is_at(item),
            ParamKind::Enum(cases, quoting) => match word {
                Some(word) => cases.case(word).is_some() || !self.is_keyword(word),
                None => next == b'"' && *quoting != Quoting::Never,
            },
            _ if word.is_some_and(|word| self.is_keyword(word)) => false,
            ParamKind::Type | ParamKind::SelfType => word.is_some() || matches!(next, b'!' | b'('),
            ParamKind::Attr => word.is_some() || is_number || b"!(\"[{@#".contains(&next),
            _ => !b"\0,>)]}:=".contains(&next) && !self.parser.is_at("->"),
        }
    }

    fn value(&mut self, kind: &ParamKind) -> Result<Param> {
        let parser = &mut *self.parser;
        Ok(match kind {
            ParamKind::Bool => Param::Bool(boolean(parser)?),
            ParamKind::Signed(bits) => Param::Integer(integer(parser, *bits, true)?),
            ParamKind::Unsigned(_) if !self.def.wraps_negatives && parser.is_at("-") => {
                return Err(parser.error("this number cannot be negative"));
            }
            ParamKind::Unsigned(bits) => Param::Integer(integer(parser, *bits, false)?),
            ParamKind::Enum(cases, quoting) => {
                Param::Integer(cases.parse(parser, *quoting)?.into())
            }
            ParamKind::String => Param::String(parser.string()?.into()),
            ParamKind::Attr => Param::Attr(parser.attr()?),
            ParamKind::Type | ParamKind::SelfType => Param::Type(parser.ty()?),
            ParamKind::Number(ty) => Param::Attr(parser.attr_of_type(*ty)?),
            ParamKind::DenseArray(_) if parser.peek() == b'#' => Param::Attr(parser.attr()?),
            ParamKind::DenseArray(ty) => dense_array(parser, *ty)?,
            ParamKind::StrippedAttr(name) | ParamKind::StrippedType(name) => {
                let ctx = parser.context();
                let is_attr = matches!(kind, ParamKind::StrippedAttr(_));
                let known = if is_attr { ctx.attr_kind(name) } else { ctx.type_kind(name) };
                let unknown = || parser.error(format!("{} is not registered", kind.description()));
                known.ok_or_else(unknown)?.parse_stripped(parser)?.into()
            }
            ParamKind::List(item) => Param::List(self.items(item)?),
            ParamKind::Array(item) => {
                parser.expect("[")?;
                let items = if parser.is_at("]") { Box::default() } else { self.items(item)? };
                self.parser.expect("]")?;
                Param::List(items)
            }
            ParamKind::Custom { parse, .. } => parse(parser)?,
        })
    }

    /// Reads one or more items, and leaves a comma that something else follows.
    fn items(&mut self, item: &ParamKind) -> Result<Box<[Param]>> {
        let mut items = Vec::new();
        loop {
            items.push(self.value(item)?);
            let before = self.parser.previous_end();
            if !(self.parser.eat_joiner(",") && self.is_at(item)) {
                self.parser.seek(before);
                return Ok(items.into());
            }
        }
    }
}

fn boolean(parser: &mut Parser<'_>) -> Result<bool> {
    let start = parser.offset();
    if parser.eat_keyword("true") {
        return Ok(true);
    }
    if parser.eat_keyword("false") {
        return Ok(false);
    }
    match parser.optional_integer::<i128>()? {
        Some(number @ (0 | 1)) => Ok(number == 1),
        _ => Err(parser.error_at(start, "expected `true` or `false`")),
    }
}

fn integer(parser: &mut Parser<'_>, bits: u32, is_signed: bool) -> Result<i128> {
    let start = parser.offset();
    // MLIR takes these as one-bit integers, and extends the sign.
    let value = match parser.peek() {
        b't' if parser.eat_keyword("true") => -1,
        b'f' if parser.eat_keyword("false") => 0,
        _ => parser.integer::<i128>()?,
    };
    if !(-(1 << (bits - 1))..1 << (bits - u32::from(is_signed))).contains(&value) {
        return Err(parser.error_at(start, format!("the integer `{value}` is out of range here")));
    }
    Ok(if is_signed { value } else { value.rem_euclid(1 << bits) })
}

fn dense_array(parser: &mut Parser<'_>, element: Type) -> Result<Param> {
    fn integers<T: TryFrom<i128>>(parser: &mut Parser<'_>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        parser.list("[", "]", |parser| parser.integer().map(|value| values.push(value)))?;
        Ok(values)
    }
    let ctx = parser.context();
    let array = match element {
        Type::I32 => ctx.dense_array(element, &integers::<i32>(parser)?),
        _ => ctx.dense_array(element, &integers::<i64>(parser)?),
    };
    array.map(Param::Attr)
}
