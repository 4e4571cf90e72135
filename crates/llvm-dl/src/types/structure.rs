//! `!llvm.struct`: literal, or named and then perhaps opaque or recursive.

use dlti::Key;
use ir_attrs::{
    ChildMap, Context, DialectType, Entity, Name, Parser, Printer, Result, StructState, Type,
};

use super::member;

/// `!llvm.struct<(i8, ptr)>`, `!llvm.struct<"pair", packed (i8, i32)>` or
/// `!llvm.struct<"handle", opaque>`.
///
/// A literal struct is told apart by its fields, and a named one by its name alone. A named struct
/// gets its body once, after it is interned, so that the body can mention it:
///
/// ```
/// use ir_attrs::{Context, Type};
/// use llvm_dl::{ArrayType, StructType};
///
/// let mut ctx = Context::new();
/// llvm_dl::register(&mut ctx);
/// let tree = ctx.intern_type(StructType::named(ctx.name("tree")))?;
/// let children = ctx.intern_type(ArrayType::new(tree, 0))?;
/// StructType::define(&ctx, ctx.name("tree"), &[Type::I32, children])?;
/// assert_eq!(
///     tree.display(&ctx).to_string(),
///     r#"!llvm.struct<"tree", (i32, array<0 x struct<"tree">>)>"#
/// );
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "LLVMStructType")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType(StructState<Body>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Body {
    Opaque,
    Fields { fields: Box<[Type]>, packed: bool },
}

impl StructType {
    /// A struct with no name.
    #[doc(alias = "getLiteral")]
    pub fn literal(fields: &[Type]) -> Self {
        Self(StructState::literal(Body::Fields { fields: fields.into(), packed: false }))
    }

    /// A struct with no name and no padding.
    pub fn packed_literal(fields: &[Type]) -> Self {
        Self(StructState::literal(Body::Fields { fields: fields.into(), packed: true }))
    }

    /// The struct of this name. It is opaque until [`StructType::define`] gives it a body.
    #[doc(alias = "getIdentified", alias = "getOpaque")]
    pub fn named(name: Name) -> Self {
        Self(StructState::named(name))
    }

    /// Gives the struct of this name its body. Fails if it has another, or was read as `opaque`.
    #[doc(alias = "setBody")]
    pub fn define(ctx: &Context, name: Name, fields: &[Type]) -> Result<Type> {
        Self::define_as(ctx, name, Body::Fields { fields: fields.into(), packed: false })
    }

    /// Like [`StructType::define`], with no padding.
    pub fn define_packed(ctx: &Context, name: Name, fields: &[Type]) -> Result<Type> {
        Self::define_as(ctx, name, Body::Fields { fields: fields.into(), packed: true })
    }

    fn define_as(ctx: &Context, name: Name, body: Body) -> Result<Type> {
        let ty = ctx.intern_type(Self::named(name))?;
        Self::complete(ctx, ty, body).map(|()| ty)
    }

    fn complete(ctx: &Context, ty: Type, body: Body) -> Result<()> {
        let Some(Self(state)) = ty.downcast(ctx) else { return Ok(()) };
        let fields = body.fields().unwrap_or_default();
        if state.body().is_none() {
            verify_fields(ctx, fields)?;
        }
        state.define(ctx, ty, &body, fields)
    }

    /// The name, unless the struct is literal.
    #[doc(alias = "getName", alias = "isIdentified")]
    pub fn name(&self) -> Option<Name> {
        self.0.name()
    }

    /// The types of the fields, unless the struct is opaque.
    #[doc(alias = "getBody", alias = "isOpaque")]
    pub fn fields(&self) -> Option<&[Type]> {
        self.0.body()?.fields()
    }

    /// Whether the fields go unaligned.
    #[doc(alias = "isPacked")]
    pub fn is_packed(&self) -> bool {
        matches!(self.0.body(), Some(Body::Fields { packed: true, .. }))
    }

    fn parse_named(parser: &mut Parser<'_>) -> Result<Self> {
        let (ctx, start) = (parser.context(), parser.offset());
        let name = ctx.name(parser.string()?);
        let ty = ctx.intern_type(Self::named(name))?;
        let fault = |parser: &Parser<'_>, fault| {
            parser.error_at(start, format!("the struct {} {fault}", Key::Name(name).describe(ctx)))
        };
        let (is_inside, has_body) = (parser.is_inside(ty), parser.eat(","));
        let body = match (is_inside, has_body, has_body && parser.eat_keyword("opaque")) {
            // As in MLIR, `opaque` within the struct's own body only refers to it. The depth of a
            // cycle depends on where it is entered first.
            (true, false, _) | (true, _, true) => {
                return parser.require_in_order().map(|()| Self::named(name));
            }
            (true, true, false) => Err(fault(parser, "is given a body within its own")),
            (false, false, _) => Err(fault(parser, "needs a body, as this is not within its own")),
            (false, true, true) => Ok(Body::Opaque),
            (false, true, false) => parser.inside_in_any_order(ty, Body::parse),
        }?;
        if ty.downcast(ctx).is_some_and(|Self(state)| state.body().is_some()) {
            Self::complete(ctx, ty, body)?;
        } else {
            let fields = body.fields().unwrap_or_default().to_vec();
            verify_fields(ctx, &fields)?;
            parser.define_in_order(ty, &fields, move |ctx| Self::complete(ctx, ty, body))?;
        }
        Ok(Self::named(name))
    }

    fn print_body(&self, printer: &mut Printer<'_>) {
        match self.fields() {
            Some(fields) => {
                member::print_all(
                    printer.text(if self.is_packed() { "packed (" } else { "(" }),
                    fields,
                );
                printer.text(")")
            }
            None => printer.text("opaque"),
        };
    }
}

impl Body {
    fn fields(&self) -> Option<&[Type]> {
        if let Self::Fields { fields, .. } = self { Some(fields) } else { None }
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (packed, mut fields) = (parser.eat_keyword("packed"), Vec::new());
        parser.list("(", ")", |parser| member::parse(parser).map(|ty| fields.push(ty)))?;
        Ok(Self::Fields { fields: fields.into(), packed })
    }
}

fn verify_fields(ctx: &Context, fields: &[Type]) -> Result<()> {
    fields
        .iter()
        .try_for_each(|&ty| member::verify(ctx, ty, member::NOT_STORABLE, "the field of a struct"))
}

impl DialectType for StructType {
    const NAME: &'static str = "llvm.struct";

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.delimited("<", ">", |parser| match parser.peek() {
            b'"' => Self::parse_named(parser),
            _ => Ok(Self(StructState::literal(Body::parse(parser)?))),
        })
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.text("<");
        match self.name().map(|name| (name, printer.context().intern_type(Self::named(name)))) {
            None => self.print_body(printer),
            Some((name, ty)) => {
                printer.attr(name);
                if let Some(ty) = ty.ok().filter(|&ty| !printer.is_inside(ty)) {
                    printer.text(", ").inside(ty, |printer| self.print_body(printer));
                }
            }
        }
        printer.text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.fields().into_iter().flatten().for_each(|&ty| visit(ty.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        let fields =
            map.types(self.0.replaceable_body(map.context())?.fields().unwrap_or_default());
        Ok(if self.is_packed() { Self::packed_literal(&fields) } else { Self::literal(&fields) })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        verify_fields(ctx, self.fields().unwrap_or_default())
    }
}
