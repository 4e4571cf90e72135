//! Function-like operations: `@name(%a: i32 {attrs}) -> (f32 {attrs}) { body }`, and calls.

use ir_attrs::{Attr, Context, Dictionary, FunctionType, Result, Type, TypeKind};
use smallvec::SmallVec;

use super::control_flow::verify_same_types;
use crate::def::SignaturePart;
use crate::verify::{definitions_of, require_prefix};
use crate::{Argument, ArgumentSyntax, Op, OpParser, OpPrinter, RegionId, RegionStyle};

/// The arguments and results of a function, as read.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    /// Empty if the arguments have no names.
    named: Vec<Argument>,
    inputs: Entries,
    results: Entries,
    is_variadic: bool,
}

#[derive(Clone, Debug, Default)]
struct Entries {
    types: SmallVec<[Type; 6]>,
    attrs: SmallVec<[Dictionary; 6]>,
}

impl Entries {
    fn push(&mut self, ty: Type, attrs: Dictionary) {
        self.types.push(ty);
        self.attrs.push(attrs);
    }

    fn parse_one(&mut self, p: &mut OpParser<'_, '_>) -> Result<()> {
        let ty = p.ty()?;
        self.push(ty, p.optional_dictionary()?);
        Ok(())
    }

    fn attr(&self, ctx: &Context) -> Result<Option<Attr>> {
        if self.attrs.iter().all(|&attrs| attrs == Dictionary::EMPTY) {
            return Ok(None);
        }
        ctx.array_attr(&self.attrs.iter().map(|&attrs| attrs.into()).collect::<Vec<_>>()).map(Some)
    }
}

impl Signature {
    /// Reads `(arguments)` and an optional `-> results`. All arguments have names, or none has.
    #[doc(alias = "parseFunctionSignatureWithArguments")]
    pub fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        Self::parse_with(p, false)
    }

    /// Like [`Signature::parse`], where the arguments may end with `...`.
    pub fn parse_variadic(p: &mut OpParser<'_, '_>) -> Result<Self> {
        Self::parse_with(p, true)
    }

    fn parse_with(p: &mut OpParser<'_, '_>, may_be_variadic: bool) -> Result<Self> {
        let mut signature = Self::default();
        p.list("(", ")", |p| {
            signature.is_variadic = may_be_variadic && p.eat("...");
            match signature.is_variadic {
                true if p.is_at(")") => Ok(()),
                true => Err(p.expected("`)` after `...`")),
                false => signature.parse_argument(p),
            }
        })?;
        if p.eat("->") {
            match p.peek() {
                b'(' => p.list("(", ")", |p| signature.results.parse_one(p))?,
                _ => signature.results.push(p.ty()?, Dictionary::EMPTY),
            }
        }
        Ok(signature)
    }

    fn parse_argument(&mut self, p: &mut OpParser<'_, '_>) -> Result<()> {
        if !self.inputs.types.is_empty() && p.at_operand() == self.named.is_empty() {
            return Err(p.error_at(p.offset(), "all arguments need a name, or none may have one"));
        }
        if !p.at_operand() {
            self.inputs.parse_one(p)?;
            return p.skip_location();
        }
        let argument = p.argument(ArgumentSyntax::TypedWithAttrs)?;
        self.inputs.push(argument.ty.unwrap_or(Type::NONE), argument.attrs);
        self.named.push(argument);
        Ok(())
    }

    /// The types of the arguments.
    pub fn inputs(&self) -> &[Type] {
        &self.inputs.types
    }

    /// The types of the results.
    pub fn results(&self) -> &[Type] {
        &self.results.types
    }

    /// The arguments, if they have names. For a body that takes more than these.
    pub fn named_arguments(&self) -> &[Argument] {
        &self.named
    }

    /// Whether the arguments end with `...`.
    pub fn is_variadic(&self) -> bool {
        self.is_variadic
    }

    /// Whether the arguments have names.
    pub fn has_names(&self) -> bool {
        !self.named.is_empty()
    }

    /// The function's type.
    pub fn function_type(&self, ctx: &Context) -> Result<Type> {
        ctx.function_type(&self.inputs.types, &self.results.types)
    }

    /// An array of one dictionary for each argument, unless all are empty.
    pub fn argument_attrs(&self, ctx: &Context) -> Result<Option<Attr>> {
        self.inputs.attr(ctx)
    }

    /// An array of one dictionary for each result, unless all are empty.
    pub fn result_attrs(&self, ctx: &Context) -> Result<Option<Attr>> {
        self.results.attr(ctx)
    }

    /// Reads the body. A declaration has none, and gets a region with no block.
    pub fn parse_body(&self, p: &mut OpParser<'_, '_>) -> Result<RegionId> {
        let start = p.offset();
        match p.optional_region(&self.named)? {
            Some(body) if p.module().region(body).is_empty() => {
                Err(p.error_at(start, "a function's body cannot be empty; a declaration has none"))
            }
            Some(body) => Ok(body),
            None => Ok(p.empty_region()),
        }
    }
}

/// A function-like operation, whose first region is its body.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "FunctionOpInterface")]
pub struct Function<'m> {
    op: Op<'m>,
    ty: &'m FunctionType,
    argument_attrs: Option<&'m [Attr]>,
    result_attrs: Option<&'m [Attr]>,
}

impl<'m> Function<'m> {
    /// Views `op` as a function of type `ty`, with a dictionary for each argument and result.
    ///
    /// # Errors
    ///
    /// If `ty` is not a function type, or `op` has not exactly one region.
    pub fn new(
        op: Op<'m>,
        ty: Type,
        argument_attrs: Option<&'m [Attr]>,
        result_attrs: Option<&'m [Attr]>,
    ) -> Result<Self> {
        let ty = ty.as_function(op.context()).filter(|_| op.region_count() == 1);
        let ty = ty.ok_or_else(|| op.error("needs a function type and one region"))?;
        Ok(Self { op, ty, argument_attrs, result_attrs })
    }

    /// The types of its arguments and results.
    pub fn ty(self) -> &'m FunctionType {
        self.ty
    }

    /// Whether it has no body.
    #[doc(alias = "isExternal")]
    pub fn is_declaration(self) -> bool {
        self.op.region(0).is_empty()
    }

    /// The attributes of the argument at `index`.
    pub fn argument_attrs(self, index: usize) -> Dictionary {
        attrs_at(self.argument_attrs, index)
    }

    /// The attributes of the result at `index`.
    pub fn result_attrs(self, index: usize) -> Dictionary {
        attrs_at(self.result_attrs, index)
    }

    /// Prints what [`Signature::parse`] reads.
    pub fn print_signature(self, p: &mut OpPrinter<'_>) {
        self.print_signature_with(p, "");
    }

    /// Prints the signature, with `...` after the arguments.
    pub fn print_variadic_signature(self, p: &mut OpPrinter<'_>) {
        self.print_signature_with(p, if self.ty.inputs().is_empty() { "..." } else { ", ..." });
    }

    fn print_signature_with(self, p: &mut OpPrinter<'_>, after_arguments: &str) {
        let arguments = self.op.region(0).arguments();
        p.text("(");
        p.separated(self.ty.inputs().iter().enumerate(), |p, (index, &ty)| {
            match arguments.get(index) {
                Some(&argument) => p.region_argument(argument, self.argument_attrs(index)),
                None => p.type_with_attrs(ty, self.argument_attrs(index)),
            }
        });
        p.text(after_arguments).text(")");
        let is_bare = match self.ty.results() {
            [] => return,
            [only] => {
                only.kind() != TypeKind::Function && self.result_attrs(0) == Dictionary::EMPTY
            }
            _ => false,
        };
        p.text(if is_bare { " -> " } else { " -> (" });
        p.separated(self.ty.results().iter().enumerate(), |p, (index, &ty)| {
            p.type_with_attrs(ty, self.result_attrs(index));
        });
        p.text(if is_bare { "" } else { ")" });
    }

    /// Prints a space and the body, if there is one.
    pub fn print_body(self, p: &mut OpPrinter<'_>) {
        if !self.is_declaration() {
            p.text(" ");
            p.region(self.op.region(0), RegionStyle::BODY);
        }
    }

    /// Checks the attributes of arguments and results, and the body's arguments, against the type.
    pub fn verify(self) -> Result<()> {
        self.verify_attributes()?;
        let Some(entry) = self.op.region(0).entry() else { return Ok(()) };
        let inputs = ("inputs of its type", self.ty.inputs().iter().copied());
        verify_same_types(self.op, ("entry block's arguments", entry.argument_types()), inputs)
    }

    /// The first half of [`Function::verify`], for a body that takes more than the inputs.
    pub fn verify_attributes(self) -> Result<()> {
        self.verify_attrs(false, self.argument_attrs, self.ty.inputs())?;
        self.verify_attrs(true, self.result_attrs, self.ty.results())
    }

    fn verify_attrs(self, of_results: bool, attrs: Option<&[Attr]>, types: &[Type]) -> Result<()> {
        let (op, ctx) = (self.op, self.op.context());
        let Some(given) = attrs.map(<[Attr]>::len) else { return Ok(()) };
        let (what, count) = (if of_results { "result" } else { "argument" }, types.len());
        if given != count {
            return Err(op.error(format_args!("has {count} {what}s, but attributes for {given}")));
        }
        let part = if of_results { SignaturePart::Result } else { SignaturePart::Argument };
        for (index, &ty) in types.iter().enumerate() {
            for entry in attrs_at(attrs, index).entries(ctx) {
                require_prefix(op, format_args!("{what} attribute"), entry.name)?;
                let owners = definitions_of(ctx, entry.name.as_bytes(ctx));
                let is_newer = ctx.holds_unknown_name(entry.value) || ctx.holds_unknown_name(ty);
                let owners = owners.filter(|_| !is_newer);
                for verify in owners.filter_map(|dialect| dialect.verify_signature_attribute) {
                    verify(op, part(index), ty, entry.name, entry.value)?;
                }
            }
        }
        Ok(())
    }
}

fn attrs_at(all: Option<&[Attr]>, index: usize) -> Dictionary {
    all.and_then(|all| all.get(index)?.as_dictionary()).unwrap_or(Dictionary::EMPTY)
}

/// Checks that the operands and results of `call` are those of `callee`.
pub fn verify_call(call: Op<'_>, callee: &FunctionType) -> Result<()> {
    let inputs = ("callee's inputs", callee.inputs().iter().copied());
    verify_same_types(call, ("operands", call.operand_types()), inputs)?;
    let results = ("callee's results", callee.results().iter().copied());
    verify_same_types(call, ("results", call.result_types().iter().copied()), results)
}
