//! Binary encodings of attributes and types: the builtin ones, and those that dialects register.

mod builtin;
mod derived;
mod elements;
pub(crate) mod producer;
mod reader;
mod writer;

pub(crate) use builtin::{Role, put_place, read_place};
pub use derived::{Field, KindCode};
pub(crate) use elements::{has_booleans, pack_booleans, unpack_booleans};
use ir_attrs::{Attr, Context, Dictionary, Entity, Result, Type};
use ir_ops::Module;
pub use reader::Reader;
pub use writer::Writer;

use crate::File;

/// Reads what follows a code. `None` means that the dialect has no such code.
type Read<T> = fn(&mut Reader<'_, '_>, u64) -> Result<Option<T>>;

/// Writes a code and what follows it. `false` has the value stored as its text.
type Write<T> = fn(&mut Writer<'_, '_>, T) -> Result<bool>;

/// A dialect's own encodings. Each starts with a number, its code. A dialect that registers none
/// has its attributes and types stored as text, which every tool that knows the dialect reads.
///
/// ```
/// use ir_attrs::{Context, KindDef, ParamDef, ParamKind};
/// use ir_bytecode::{Codec, KindCode};
///
/// static CODEC: Codec = Codec::new("demo").type_kinds(&[KindCode::new(0, "demo.pack")]);
///
/// let params = [ParamDef::new("of", ParamKind::Type), ParamDef::new("lanes", ParamKind::Unsigned(8))];
/// let mut ctx = Context::new();
/// ctx.define_kind(KindDef::ty("demo.pack", params, "`<` params `>`")?)?;
/// CODEC.register(&mut ctx);
///
/// let module = ir_ops::parse(&ctx, r#""demo.op"() : () -> !demo.pack<f32, 4>"#, &Default::default())?;
/// let bytes = ir_bytecode::write(&module, &Default::default())?;
/// assert!(!bytes.windows(4).any(|text| text == b"pack"));
/// assert_eq!(ir_bytecode::read(&ctx, bytes, &Default::default())?.to_string(), module.to_string());
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias = "BytecodeDialectInterface")]
pub struct Codec {
    dialect: &'static str,
    attr_kinds: &'static [KindCode],
    type_kinds: &'static [KindCode],
    read_attr: Read<Attr>,
    read_type: Read<Type>,
    write_attr: Write<Attr>,
    write_type: Write<Type>,
    pub(crate) version: Option<&'static [u8]>,
    pub(crate) upgrade: Option<fn(&mut Module<'_>, &File) -> Result<()>>,
    pub(crate) stored_op: Option<fn(&str) -> Option<StoredOp>>,
    shapes: &'static [(u64, Shape)],
    pub(crate) holds_weight: fn(&str, &str) -> bool,
}

/// A builtin encoding that one of a dialect's codes shares: see [`Codec::shapes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Shape {
    /// A count, and that many attributes.
    Array,
    /// A count, and that many pairs of a string attribute and a value.
    Dictionary,
    /// A string.
    String,
    /// A type, and a blob of its elements.
    Dense,
    /// A type, and the number of a resource.
    Resource,
}

/// An op that files hold under another name and with other attributes: see [`Codec::ops`].
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct StoredOp {
    /// The op that it is read as.
    pub name: &'static str,
    /// The names of its properties in the order of the file. Each is a required attribute.
    pub properties: Vec<&'static str>,
    /// Given its stored name, and its properties and attributes together, gives those of the new op.
    pub translate: fn(&Context, &str, Dictionary) -> Result<Dictionary>,
}

#[derive(Default)]
struct Codecs(Vec<&'static Codec>);

impl Codec {
    /// A codec that has no encodings yet.
    pub const fn new(dialect: &'static str) -> Self {
        Self {
            dialect,
            attr_kinds: &[],
            type_kinds: &[],
            read_attr: |_, _| Ok(None),
            read_type: |_, _| Ok(None),
            write_attr: |_, _| Ok(false),
            write_type: |_, _| Ok(false),
            version: None,
            upgrade: None,
            stored_op: None,
            shapes: &[],
            holds_weight: |_, _| true,
        }
    }

    /// Sets the kinds of attribute whose encodings follow from their lists of parameters.
    pub const fn attr_kinds(self, attr_kinds: &'static [KindCode]) -> Self {
        Self { attr_kinds, ..self }
    }

    /// Sets the kinds of type whose encodings follow from their lists of parameters.
    pub const fn type_kinds(self, type_kinds: &'static [KindCode]) -> Self {
        Self { type_kinds, ..self }
    }

    /// Sets how other attributes are read, given their code. It gives `None` for a code that the
    /// dialect lacks, and may give an attribute of any dialect. It may run more than once for an
    /// entry, and must pass on the errors of its [`Reader`].
    pub const fn read_attr(self, read_attr: Read<Attr>) -> Self {
        Self { read_attr, ..self }
    }

    /// As [`Codec::read_attr`], for types.
    pub const fn read_type(self, read_type: Read<Type>) -> Self {
        Self { read_type, ..self }
    }

    /// Sets how other attributes are written, code first. It gives `false`, before it has written
    /// anything, for one that is to be stored as text.
    pub const fn write_attr(self, write_attr: Write<Attr>) -> Self {
        Self { write_attr, ..self }
    }

    /// As [`Codec::write_attr`], for types.
    pub const fn write_type(self, write_type: Write<Type>) -> Self {
        Self { write_type, ..self }
    }

    /// Sets the version that files record for the dialect. [`File::dialect_version`] gives it back.
    pub const fn version(self, version: &'static [u8]) -> Self {
        Self { version: Some(version), ..self }
    }

    /// Sets a step that runs on each module whose file uses the dialect, once it has been read.
    #[doc(alias = "upgradeFromVersion")]
    pub const fn upgrade(self, upgrade: fn(&mut Module<'_>, &File) -> Result<()>) -> Self {
        Self { upgrade: Some(upgrade), ..self }
    }

    /// Sets which ops are read as others, by the full name that the file has for them. The codec
    /// then leaves alone a file with none of its encodings, whose writer did not know the dialect.
    #[doc(hidden)]
    pub const fn ops(self, stored_op: fn(&str) -> Option<StoredOp>) -> Self {
        Self { stored_op: Some(stored_op), ..self }
    }

    /// Tells which codes of attributes are laid out as builtin ones are, so that weights are
    /// found in them and replaced.
    #[doc(hidden)]
    pub const fn shapes(self, shapes: &'static [(u64, Shape)]) -> Self {
        Self { shapes, ..self }
    }

    /// Sets which dense attributes of the dialect's ops are weights, by the name of the op and of
    /// the attribute. By default, all are.
    pub const fn weights_in(self, holds_weight: fn(&str, &str) -> bool) -> Self {
        Self { holds_weight, ..self }
    }

    /// Makes the codec known to `ctx`, in place of any that its dialect had.
    pub fn register(&'static self, ctx: &mut Context) {
        let codecs = &mut ctx.extension_mut::<Codecs>().0;
        codecs.retain(|codec| codec.dialect != self.dialect);
        codecs.push(self);
    }

    #[inline]
    pub(crate) fn of(ctx: &Context, dialect: &[u8]) -> Option<&'static Self> {
        if dialect == b"builtin" {
            return Some(&builtin::CODEC);
        }
        ctx.extension::<Codecs>()?.0.iter().copied().find(|it| it.dialect.as_bytes() == dialect)
    }

    pub(crate) fn shape(&self, code: u64) -> Option<Shape> {
        self.shapes.iter().find(|&&(known, _)| known == code).map(|&(_, shape)| shape)
    }

    pub(crate) fn code(&self, shape: Shape) -> Option<u64> {
        self.shapes.iter().find(|&&(_, known)| known == shape).map(|&(code, _)| code)
    }

    #[inline]
    pub(crate) fn decode(
        &self,
        reader: &mut Reader<'_, '_>,
        code: u64,
        is_type: bool,
    ) -> Result<Option<Entity>> {
        let kinds = if is_type { self.type_kinds } else { self.attr_kinds };
        match kinds.iter().find(|kind| kind.code == code) {
            Some(kind) => kind.read(reader, is_type).map(Some),
            None if is_type => Ok((self.read_type)(reader, code)?.map(Entity::Type)),
            None => Ok((self.read_attr)(reader, code)?.map(Entity::Attr)),
        }
    }

    #[inline]
    pub(crate) fn encode(&self, writer: &mut Writer<'_, '_>, value: Entity) -> Result<bool> {
        let kinds =
            if matches!(value, Entity::Type(_)) { self.type_kinds } else { self.attr_kinds };
        let is_its = |kind: &&KindCode| value.kind_name(writer.context()) == Some(kind.name);
        match (kinds.iter().find(is_its), value) {
            (Some(kind), _) => kind.write(writer, value),
            (None, Entity::Type(ty)) => (self.write_type)(writer, ty),
            (None, Entity::Attr(attr)) => (self.write_attr)(writer, attr),
        }
    }
}
