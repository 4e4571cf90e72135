//! A kind as data: a list of parameters and a format, which drive all that is done with its values.

mod format;
mod param;
mod parse;
mod print;
mod typed;
mod value;

use format::Format;
pub use param::{Param, ParamDef, ParamKind};
pub use typed::{Declaration, Fields, ParamValue};
pub(crate) use value::DefinedValue;

use crate::text::{is_identifier, quote};
use crate::{Container, Context, Entity, Enumeration, Error, Quoting, Result, Type};

/// The definition of a kind of attribute or type: its name, its parameters and its format.
///
/// [`define_type!`](crate::define_type) and [`define_attr!`](crate::define_attr) make one for a
/// Rust struct. One that is built at run time goes to [`Context::define_kind`].
///
/// ```
/// use ir_attrs::{Context, KindDef, Param, ParamDef, ParamKind, Type};
///
/// let params = [
///     ParamDef::new("element", ParamKind::Type),
///     ParamDef::new("lanes", ParamKind::Unsigned(32)).with_default(Param::Integer(1)),
/// ];
/// let mut ctx = Context::new();
/// ctx.define_kind(KindDef::ty("demo.pack", params, "`<` $element (`x` $lanes^)? `>`")?)?;
///
/// let ty = ctx.parse_type("!demo.pack<f32 x 1>")?;
/// assert_eq!(ty.display(&ctx).to_string(), "!demo.pack<f32>");
/// assert_eq!(*ty.parameters(&ctx).unwrap(), [Param::Type(Type::F32), Param::Integer(1)]);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
///
/// # Formats
///
/// A format is in MLIR's declarative syntax, and spaces are written as MLIR writes them. It names
/// each parameter once, but may leave out the [self type](ParamKind::SelfType). A parameter that
/// has its default is not written.
///
/// | Element | Stands for |
/// |---|---|
/// | `` `<` ``, `` `word` `` | punctuation or a keyword |
/// | ``` `` ```, `` ` ` ``, `` `\n` `` | no space, a space or a line break, in print only |
/// | `$name` | a parameter |
/// | `qualified($name)` | the same, with the `#dialect.name` that a stripped one leaves out |
/// | `params` | all parameters, with commas between them |
/// | `struct($a, $b)`, `struct(params)` | `a = .., b = ..`, read in any order |
/// | `(... $name^ ...)?` | a group, written unless its parameters have their defaults; `^` marks its anchor |
/// | `(...) : (...)?` | the same, with what stands there otherwise; either part has the anchor |
#[doc(alias = "AttrDef", alias = "TypeDef", alias = "AttrOrTypeDef")]
#[derive(Clone, Debug)]
pub struct KindDef {
    name: Box<str>,
    is_type: bool,
    params: Box<[ParamDef]>,
    format: Format,
    self_type: Option<usize>,
    alias: Option<Box<str>>,
    containers: Vec<Container>,
    verifier: Option<Verifier>,
    wraps_negatives: bool,
}

type Verifier = fn(&Context, &[Param]) -> Result<()>;

impl KindDef {
    /// A kind of attribute that is called `dialect.mnemonic`.
    ///
    /// # Errors
    ///
    /// If the name, a parameter or the format is faulty. A `custom<..>` directive, which stands for
    /// C++, gives [`ErrorKind::Unsupported`](crate::ErrorKind).
    pub fn attr(
        name: &str,
        params: impl IntoIterator<Item = ParamDef>,
        format: &str,
    ) -> Result<Self> {
        Self::new(name, false, params.into_iter().collect(), format)
    }

    /// A kind of type that is called `dialect.mnemonic`. It fails as [`KindDef::attr`] does.
    pub fn ty(
        name: &str,
        params: impl IntoIterator<Item = ParamDef>,
        format: &str,
    ) -> Result<Self> {
        Self::new(name, true, params.into_iter().collect(), format)
    }

    /// A kind of attribute whose one parameter, `$value`, is an enum or a bit set. It fails as
    /// [`KindDef::attr`] does.
    #[doc(alias = "EnumAttr")]
    pub fn enum_attr(name: &str, enumeration: Enumeration, format: &str) -> Result<Self> {
        let value = ParamDef::new("value", ParamKind::Enum(enumeration, Quoting::IfNeeded));
        Self::attr(name, [value], format)
    }

    fn new(name: &str, is_type: bool, params: Box<[ParamDef]>, format: &str) -> Result<Self> {
        split_name(name)?;
        let is_self_type = |param: &ParamDef| *param.kind() == ParamKind::SelfType;
        let compile = || {
            params.iter().try_for_each(ParamDef::validate)?;
            if params.iter().filter(|param| is_self_type(param)).count() > usize::from(!is_type) {
                return Err(Error::invalid("only an attribute has a self type, and only one"));
            }
            Format::compile(format, &params)
        };
        let format = compile().map_err(|error| {
            let (sigil, fault) = (if is_type { '!' } else { '#' }, error.message());
            Error::new(error.kind(), format!("in the definition of `{sigil}{name}`: {fault}"))
        })?;
        Ok(Self {
            name: name.into(),
            is_type,
            self_type: params.iter().position(is_self_type),
            params,
            format,
            alias: None,
            containers: vec![Container::Tensor],
            verifier: None,
            wraps_negatives: true,
        })
    }

    /// Has a module print each value through an alias that is named after the mnemonic.
    #[doc(alias = "genMnemonicAlias")]
    #[must_use]
    pub fn with_mnemonic_alias(self) -> Self {
        // A name with a dot is a dialect's, and no alias.
        let mnemonic = self.name.split_once('.').unwrap_or_default().1.replace('.', "_");
        Self { alias: Some(mnemonic.into()), ..self }
    }

    /// Lets a builtin container hold a type of this kind. A tensor always can.
    #[must_use]
    pub fn as_element_of(mut self, container: Container) -> Self {
        self.containers.push(container);
        self
    }

    /// Makes a negative number in an [unsigned](ParamKind::Unsigned) parameter an error.
    #[must_use]
    pub fn without_wrapping(self) -> Self {
        Self { wraps_negatives: false, ..self }
    }

    /// Sets a check of each new value, whose parameters are known to be of their kinds.
    #[must_use]
    pub fn with_verifier(self, verifier: Verifier) -> Self {
        Self { verifier: Some(verifier), ..self }
    }

    /// `dialect.mnemonic`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the values are types, and not attributes.
    pub fn is_type(&self) -> bool {
        self.is_type
    }

    /// The parameters, in the order in which values list them.
    pub fn params(&self) -> &[ParamDef] {
        &self.params
    }

    pub(crate) fn has_format(&self) -> bool {
        !self.format.steps.is_empty()
    }

    /// The name with its sigil, for a message.
    fn shown(&self) -> String {
        format!("`{}{}`", if self.is_type { '!' } else { '#' }, self.name)
    }

    /// Checks the parameters of a new value.
    pub(crate) fn check(&self, ctx: &Context, values: &[Param]) -> Result<()> {
        if values.len() != self.params.len() {
            let (name, wanted, given) = (self.shown(), self.params.len(), values.len());
            return Err(Error::invalid(format!("{name} has {wanted} parameters, not {given}")));
        }
        for (param, value) in self.params.iter().zip(values) {
            if let Some(wanted) = param.unmet_need(ctx, value) {
                return Err(self.wrong_param(param, &wanted));
            }
        }
        self.verifier.map_or(Ok(()), |verify| verify(ctx, values))
    }

    fn wrong_param(&self, param: &ParamDef, wanted: &str) -> Error {
        Error::invalid(format!("`{}` of {} must be {wanted}", param.name(), self.shown()))
    }

    /// Visits what the parameters hold in the order of their text, but not the self type.
    fn for_each_child(&self, values: &[Param], visit: &mut dyn FnMut(Entity)) {
        let written = self.format.order.iter().filter(|&&index| Some(index) != self.self_type);
        written.for_each(|&index| values[index].for_each_entity(visit));
    }

    fn self_type_in(&self, values: &[Param]) -> Option<Type> {
        values[self.self_type?].as_type().filter(|&ty| ty != Type::NONE)
    }

    /// Checks a new value and visits its children. Gives roughly how many bytes the rest of its
    /// parameters are written in.
    pub(crate) fn survey(
        &self,
        ctx: &Context,
        values: &[Param],
        visit: &mut dyn FnMut(Entity),
    ) -> Result<usize> {
        self.check(ctx, values)?;
        self.for_each_child(values, visit);
        Ok(values.iter().map(Param::text_size).sum::<usize>() + 4 * values.len())
    }
}

impl PartialEq for KindDef {
    fn eq(&self, other: &Self) -> bool {
        let address = |def: &Self| def.verifier.map(|verifier| verifier as usize);
        (&self.name, self.is_type, &self.params) == (&other.name, other.is_type, &other.params)
            && (&self.format, &self.alias) == (&other.format, &other.alias)
            && (&self.containers, address(self)) == (&other.containers, address(other))
            && self.wraps_negatives == other.wraps_negatives
    }
}

/// The dialect and the mnemonic in the name of a kind.
pub(crate) fn split_name(name: &str) -> Result<(&str, &str)> {
    let is_word = |part: &str| is_identifier(part.as_bytes());
    name.split_once('.').filter(|&(dialect, rest)| is_word(dialect) && is_word(rest)).ok_or_else(
        || Error::invalid(format!("{} is not a `dialect.mnemonic`", quote(name.as_bytes()))),
    )
}
