//! Uses and definitions of SSA values.

use ir_attrs::{Error, Result, Type};

use super::OpParser;
use super::scopes::{Binding, Forward, Slot, name_after};
use crate::Value;

/// A use of a value, `%name` or `%name#1`, whose type has not been read yet.
///
/// Two are equal if they name the same value.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "UnresolvedOperand")]
pub struct Operand {
    slot: Slot,
    /// The position in a group of results.
    member: u32,
    offset: u32,
}

impl Operand {
    /// Where it stands in the text.
    pub fn offset(self) -> usize {
        self.offset as usize
    }
}

impl PartialEq for Operand {
    fn eq(&self, other: &Self) -> bool {
        (self.slot, self.member) == (other.slot, other.member)
    }
}

impl Eq for Operand {}

impl std::hash::Hash for Operand {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.slot, self.member).hash(state);
    }
}

impl<'a> OpParser<'a, '_> {
    /// Reads `sigil` and the name after it. `what` says what that would be.
    pub(super) fn sigil_name(&mut self, sigil: u8, what: &str) -> Result<&'a [u8]> {
        let start = self.offset();
        if self.peek() != sigil {
            return Err(self.expected(what));
        }
        let name = name_after(self.source(), start);
        if name.is_empty() {
            return Err(self.error_at(start, format!("`{}` needs a name", char::from(sigil))));
        }
        self.seek(start + 1 + name.len());
        Ok(name)
    }

    /// Whether a `%name` comes next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.peek() == b'%'
    }

    /// Reads a `%name` that takes no `#number`.
    #[inline]
    pub(super) fn value_name(&mut self) -> Result<Operand> {
        let offset = self.offset() as u32;
        let Some((slot, length)) = self.values.slot(self.parser.rest()) else {
            return Err(self.expected("a value, such as `%x`"));
        };
        self.advance(length + 1);
        Ok(Operand { slot, member: 0, offset })
    }

    /// Reads a use of a value.
    #[inline]
    #[doc(alias = "parseOperand")]
    pub fn operand(&mut self) -> Result<Operand> {
        let mut operand = self.value_name()?;
        if self.peek() == b'#' {
            operand.member = self.member()?;
        }
        Ok(operand)
    }

    fn member(&mut self) -> Result<u32> {
        let start = self.offset();
        let digits = self.sigil_name(b'#', "a result number")?;
        let number = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        number.ok_or_else(|| self.error_at(start, "expected the number of a result after `#`"))
    }

    /// Reads a use of a value, if one comes next.
    #[inline]
    pub fn optional_operand(&mut self) -> Result<Option<Operand>> {
        if self.at_operand() { self.operand().map(Some) } else { Ok(None) }
    }

    /// Reads any number of uses, with commas between them.
    #[inline]
    #[doc(alias = "parseOperandList")]
    pub fn operand_list(&mut self, operands: &mut impl Extend<Operand>) -> Result<()> {
        let mut more = self.at_operand();
        while more {
            operands.extend([self.operand()?]);
            more = self.eat(",");
        }
        Ok(())
    }

    /// Reads any number of uses between `open` and `close`.
    #[inline]
    pub fn delimited_operands(
        &mut self,
        open: &str,
        close: &str,
        operands: &mut impl Extend<Operand>,
    ) -> Result<()> {
        self.expect(open)?;
        self.operand_list(operands)?;
        self.expect(close)
    }

    /// The value that `operand` names, which must be of type `ty`. Its definition may come later.
    #[inline(always)]
    #[doc(alias = "resolveOperand")]
    pub fn resolve(&mut self, operand: Operand, ty: Type) -> Result<Value> {
        let value = match self.values.get(operand.slot) {
            Some(Binding { first, count, .. }) if operand.member < count => {
                first.plus(operand.member)
            }
            Some(Binding { count, .. }) => {
                let fault = format_args!("has {count} results, and so no #{}", operand.member);
                return Err(self.value_error(operand, fault));
            }
            None => self.forward_reference(operand, ty),
        };
        if self.module.value_type(value) == ty {
            Ok(value)
        } else {
            Err(self.mistyped(operand, value, ty))
        }
    }

    /// Whether [`OpParser::resolve`] would succeed.
    pub(super) fn would_resolve(&self, Operand { slot, member, .. }: Operand, ty: Type) -> bool {
        let value = match self.values.get(slot) {
            Some(binding) if member >= binding.count => return false,
            Some(binding) => Some(binding.first.plus(member)),
            None => self.values.forward.get(&(slot, member)).map(|forward| forward.placeholder),
        };
        value.is_none_or(|value| self.module.value_type(value) == ty)
    }

    /// The use that another parser has read at `offset`.
    pub(super) fn operand_at(&mut self, offset: u32, member: u32) -> Option<Operand> {
        let (slot, _) = self.values.slot(self.parser.source().get(offset as usize..)?)?;
        Some(Operand { slot, member, offset })
    }

    #[cold]
    fn mistyped(&self, operand: Operand, value: Value, used: Type) -> Error {
        let types = [self.module.value_type(value), used];
        let [actual, used] = types.map(|ty| ty.display(self.context()).brief());
        self.value_error(operand, format_args!("is {actual}, but is used as {used}"))
    }

    #[cold]
    fn forward_reference(&mut self, operand: Operand, ty: Type) -> Value {
        let entry = self.values.forward.entry((operand.slot, operand.member));
        let first_use = operand.offset;
        let create = || Forward { placeholder: self.module.create_placeholder(ty), first_use };
        entry.or_insert_with(create).placeholder
    }

    /// Resolves each of `operands` with the type at its position, and adds it to `values`.
    #[inline]
    #[doc(alias = "resolveOperands")]
    pub fn resolve_all(
        &mut self,
        operands: &[Operand],
        types: &[Type],
        values: &mut Vec<Value>,
    ) -> Result<()> {
        if operands.len() != types.len() {
            let offset = operands.first().map_or(self.op_offset(), |first| first.offset());
            return Err(self.count_error(offset, operands.len(), types.len()));
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            values.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn count_error(&self, offset: usize, operands: usize, types: usize) -> Error {
        let message = format!("each operand needs a type, but there are {types} for {operands}");
        self.error_at(offset, message)
    }

    /// Resolves each of `operands` with the type `ty`, and adds it to `values`.
    #[inline]
    pub fn resolve_each(
        &mut self,
        operands: &[Operand],
        ty: Type,
        values: &mut Vec<Value>,
    ) -> Result<()> {
        for &operand in operands {
            values.push(self.resolve(operand, ty)?);
        }
        Ok(())
    }

    /// Gives `name` to `count` values from `first` on.
    #[inline]
    pub(super) fn define(&mut self, name: Operand, first: Value, count: u32) -> Result<()> {
        if self.values.get(name.slot).is_some() {
            return Err(self.value_error(name, format_args!("is already defined")));
        }
        self.values.bind(name.slot, Binding { first, count, offset: name.offset });
        if self.values.forward.is_empty() { Ok(()) } else { self.settle(name, first, count) }
    }

    /// Points the earlier uses of `name` at its definition.
    fn settle(&mut self, name: Operand, first: Value, count: u32) -> Result<()> {
        let members = (name.slot, 0)..(name.slot, count);
        while let Some((&key, &forward)) = self.values.forward.range(members.clone()).next() {
            let value = first.plus(key.1);
            let [used, actual] = [forward.placeholder, value].map(|v| self.module.value_type(v));
            if used != actual {
                let (actual, used) =
                    (actual.display(self.context()).brief(), used.display(self.context()).brief());
                let fault = format_args!("is {actual}, but was used earlier as {used}");
                return Err(self.value_error(name, fault));
            }
            self.module.replace_all_uses(forward.placeholder, value);
            self.values.forward.remove(&key);
        }
        Ok(())
    }

    /// Whether `name` has been defined, or used ahead of a definition.
    pub(super) fn is_taken(&self, name: Operand) -> bool {
        !self.values.is_free(name.slot)
    }

    pub(super) fn check_all_defined(&self) -> Result<()> {
        match self.values.forward.iter().min_by_key(|(_, forward)| forward.first_use) {
            Some((&(slot, member), &Forward { first_use: offset, .. })) => {
                let operand = Operand { slot, member, offset };
                Err(self.value_error(operand, format_args!("is not defined, or not visible here")))
            }
            None => Ok(()),
        }
    }

    #[cold]
    pub(super) fn value_error(&self, name: Operand, fault: std::fmt::Arguments<'_>) -> Error {
        let spelled = super::pieces::excerpt(name_after(self.source(), name.offset()));
        self.error_at(name.offset(), format!("`%{spelled}` {fault}"))
    }
}
