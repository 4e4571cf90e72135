//! Small pieces that the syntax of many operations has: lists, types and dictionaries.

use ir_attrs::{Dictionary, Error, Name, Result, Type};

use super::OpParser;
use crate::OpState;

/// The start of a name from the input, fit to be quoted in a message.
pub(super) fn excerpt(name: &[u8]) -> String {
    const LONGEST: usize = 80;
    let ellipsis = if name.len() > LONGEST { "..." } else { "" };
    format!("{}{ellipsis}", name[..name.len().min(LONGEST)].escape_ascii())
}

impl OpParser<'_, '_> {
    /// Reads `open`, any number of items with commas between them, and `close`.
    #[inline]
    #[doc(alias = "parseCommaSeparatedList")]
    pub fn list(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(",") {
                return self.expect(close);
            }
        }
    }

    /// Reads an integer that fits `T`. In an op's syntax, MLIR also takes `false` for 0 and `true`
    /// for -1.
    #[inline]
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        if self.peek().is_ascii_lowercase() {
            for (word, value) in [("false", 0), ("true", -1)] {
                if let Some(value) = T::try_from(value).ok().filter(|_| self.eat_keyword(word)) {
                    return Ok(value);
                }
            }
        }
        self.optional_integer()?.ok_or_else(|| self.wrong_token("an integer"))
    }

    /// Reads a keyword, or fails.
    #[inline]
    #[doc(alias = "parseKeyword")]
    pub fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.wrong_token(&format!("`{keyword}`")))
        }
    }

    /// For a missing word, MLIR blames the token in its place, and not the end of the last line.
    #[cold]
    fn wrong_token(&self, wanted: &str) -> Error {
        self.error(self.expected(wanted).message())
    }

    /// Reads `: type`.
    #[inline]
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// Reads one or more types with commas between them.
    #[inline]
    pub fn type_list(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        loop {
            types.extend([self.ty()?]);
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    #[inline]
    fn parenthesized_types(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        self.list("(", ")", |p| p.ty().map(|ty| types.extend([ty])))
    }

    /// Reads `-> type` or `-> (types)`.
    #[inline]
    #[doc(alias = "parseArrowTypeList")]
    pub fn arrow_types(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        self.expect("->")?;
        match self.peek() {
            b'(' => self.parenthesized_types(types),
            _ => self.ty().map(|ty| types.extend([ty])),
        }
    }

    /// Reads `-> type` or `-> (types)`, if an arrow comes next.
    pub fn optional_arrow_types(&mut self, types: &mut impl Extend<Type>) -> Result<()> {
        if self.is_at("->") { self.arrow_types(types) } else { Ok(()) }
    }

    /// Reads a function type, or an alias of one, without interning it.
    #[inline]
    pub fn function_type(
        &mut self,
        inputs: &mut impl Extend<Type>,
        results: &mut impl Extend<Type>,
    ) -> Result<()> {
        if self.peek() == b'(' {
            self.parenthesized_types(inputs)?;
            return self.arrow_types(results);
        }
        let (start, ctx) = (self.offset(), self.context());
        let function = self.ty()?.as_function(ctx);
        let function = function.ok_or_else(|| self.error_at(start, "expected a function type"))?;
        inputs.extend(function.inputs().iter().copied());
        results.extend(function.results().iter().copied());
        Ok(())
    }

    /// Reads a dictionary if a `{` comes next, and otherwise gives the empty one.
    #[inline]
    pub fn optional_dictionary(&mut self) -> Result<Dictionary> {
        if self.is_at("{") {
            return self.dictionary();
        }
        Ok(Dictionary::EMPTY)
    }

    /// Reads the op's attributes, `{...}`, if they come next.
    #[inline]
    #[doc(alias = "parseOptionalAttrDict")]
    pub fn attr_dict(&mut self, state: &mut OpState<'_>) -> Result<()> {
        let dictionary = self.optional_dictionary()?;
        if dictionary != Dictionary::EMPTY {
            state.add_attributes(self.context(), dictionary);
        }
        Ok(())
    }

    /// Reads `attributes {...}`, if that word comes next.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState<'_>) -> Result<()> {
        if self.eat_keyword("attributes") {
            let dictionary = self.dictionary()?;
            state.add_attributes(self.context(), dictionary);
        }
        Ok(())
    }

    /// Reads `@name`, if it comes next.
    pub fn optional_symbol_name(&mut self) -> Result<Option<Name>> {
        if self.peek() == b'@' { self.symbol_name().map(Some) } else { Ok(None) }
    }
}
