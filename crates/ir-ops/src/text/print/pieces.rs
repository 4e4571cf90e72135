//! Small pieces that the syntax of many operations has: values, types and dictionaries.

use ir_attrs::{Attr, Dictionary, Name, NamedAttr, Type, TypeKind};
use smallvec::SmallVec;

use super::OpPrinter;
use super::names::{ALONE, Local};
use crate::{BlockId, Op, Value};

impl OpPrinter<'_> {
    /// Prints each of `items` with `each`, and `, ` between them.
    #[inline]
    #[doc(alias = "interleaveComma")]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            each(self, item);
        }
    }

    /// Prints a use of a value.
    #[inline]
    #[doc(alias = "printOperand")]
    pub fn operand(&mut self, value: Value) {
        let member =
            self.spell(if self.stand_ins.is_empty() { value } else { self.stand_in(value) });
        if member != ALONE {
            self.text("#");
            self.integer(member);
        }
    }

    #[cold]
    fn stand_in(&self, value: Value) -> Value {
        self.stand_ins.get(&value).copied().unwrap_or(value)
    }

    /// Whether a use of `value` is printed with a `#number`.
    pub(crate) fn is_in_group(&self, value: Value) -> bool {
        self.name_of(value).member != ALONE
    }

    /// Prints the name of `value`, or of its group, and gives its position in that.
    #[inline]
    fn spell(&mut self, value: Value) -> u32 {
        let names = Local::table_of(self.local.as_deref(), self.names, value);
        let member = names.spell_to(&mut self.printer, value);
        member.or_else(|| self.spell_from_elsewhere(value)).unwrap_or_else(|| {
            self.text("<<value from elsewhere>>");
            ALONE
        })
    }

    /// Prints `%a, %b:2 = `.
    #[inline]
    pub(super) fn result_names(&mut self, mut results: &[Value]) {
        while let [first, rest @ ..] = results {
            self.spell(*first);
            let is_follower = |value: &&Value| !matches!(self.name_of(**value).member, 0 | ALONE);
            let followers = rest.iter().take_while(is_follower).count();
            if followers > 0 {
                self.text(":");
                self.integer(followers as u64 + 1);
            }
            results = &rest[followers..];
            if results.is_empty() {
                self.text(" = ")
            } else {
                self.text(", ")
            };
        }
    }

    /// Prints uses of values, with commas between them.
    #[inline]
    pub fn operands(&mut self, values: &[Value]) {
        self.separated(values, |p, &value| p.operand(value));
    }

    /// Prints types, with commas between them.
    #[inline]
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.separated(types, |p, ty| _ = p.ty(ty));
    }

    /// Prints the types of values, with commas between them.
    #[inline]
    pub fn value_types(&mut self, values: &[Value]) {
        self.types(self.module.types_of(values));
    }

    /// Prints `(inputs) -> results`.
    #[inline]
    #[doc(alias = "printFunctionalType")]
    pub fn functional_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.text("(");
        self.types(inputs);
        self.text(")");
        self.arrow_types(results);
    }

    /// Prints ` -> type` or ` -> (types)`.
    #[inline]
    #[doc(alias = "printArrowTypeList")]
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter().fuse();
        match (types.next(), types.next()) {
            (Some(only), None) if only.kind() != TypeKind::Function => {
                self.text(" -> ");
                self.ty(only);
            }
            (first, second) => {
                self.text(" -> (");
                self.types(first.into_iter().chain(second).chain(types));
                self.text(")");
            }
        }
    }

    /// Like [`OpPrinter::arrow_types`], but prints nothing for no types.
    pub fn optional_arrow_types(&mut self, types: impl IntoIterator<Item = Type>) {
        let mut types = types.into_iter().peekable();
        if types.peek().is_some() {
            self.arrow_types(types);
        }
    }

    /// Prints `type {attrs}`, or the type alone if there are none.
    pub fn type_with_attrs(&mut self, ty: Type, attrs: Dictionary) {
        self.ty(ty);
        self.optional_dictionary(attrs);
    }

    /// Prints a space and `dictionary`, unless it is empty.
    #[inline]
    pub fn optional_dictionary(&mut self, dictionary: Dictionary) {
        if dictionary != Dictionary::EMPTY {
            self.text(" ");
            self.attr(dictionary);
        }
    }

    /// Prints ` {...}` with the op's discardable attributes, if it has any.
    #[inline]
    pub fn discardable_attr_dict(&mut self, op: Op<'_>) {
        self.optional_dictionary(op.discardable_attributes());
    }

    /// Prints ` {...}` with the op's attributes, inherent and discardable, but for those that
    /// `elide` picks. With none left, prints nothing.
    #[inline]
    #[doc(alias = "printOptionalAttrDict")]
    pub fn attr_dict(&mut self, op: Op<'_>, elide: impl Fn(Name, Attr) -> bool) {
        self.remaining_attrs(" ", op, elide);
    }

    /// Like [`OpPrinter::attr_dict`], but as ` attributes {...}`.
    pub fn attr_dict_with_keyword(&mut self, op: Op<'_>, elide: impl Fn(Name, Attr) -> bool) {
        self.remaining_attrs(" attributes ", op, elide);
    }

    #[inline]
    fn remaining_attrs(&mut self, prefix: &str, op: Op<'_>, elide: impl Fn(Name, Attr) -> bool) {
        let ctx = op.context();
        let is_shown = |entry: &&NamedAttr| !elide(entry.name, entry.value);
        if op.properties() == Dictionary::EMPTY && op.discardable_attributes() == Dictionary::EMPTY
        {
            return;
        }
        let (inherent, discardable) =
            (op.properties().entries(ctx), op.discardable_attributes().entries(ctx));
        if !inherent.iter().any(|entry| is_shown(&entry))
            && discardable.iter().all(|e| is_shown(&e))
        {
            if !discardable.is_empty() {
                self.text(prefix);
                self.attr(op.discardable_attributes());
            }
            return;
        }
        let mut shown: SmallVec<[NamedAttr; 4]> =
            inherent.iter().chain(discardable).filter(is_shown).copied().collect();
        if !shown.is_empty() {
            shown.sort_by_key(|entry| entry.name.as_bytes(ctx));
            self.text(prefix);
            self.dictionary(shown);
        }
    }

    /// Prints a reference to a block.
    #[doc(alias = "printSuccessor")]
    pub fn successor(&mut self, block: BlockId) {
        self.printer.text("^bb");
        self.printer.integer(self.number_of(block));
    }

    /// Prints `^block`, or `^block(%a, %b : i32, f32)`.
    #[doc(alias = "printSuccessorAndUseList")]
    pub fn successor_and_operands(&mut self, block: BlockId, operands: &[Value]) {
        self.successor(block);
        if !operands.is_empty() {
            self.text("(");
            self.operands(operands);
            self.text(" : ");
            self.value_types(operands);
            self.text(")");
        }
    }
}
