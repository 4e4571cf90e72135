//! Types: their text, the definitions of named structs, and their part in an intrinsic's name.

use ir_attrs::{Context, FloatFormat, Type, TypeView};
use llvm_dl::{
    ArrayType, FunctionType, LabelType, MetadataType, PointerType, PpcFp128Type, StructType,
    TargetType, TokenType, VoidType, X86AmxType,
};
use rustc_hash::FxHashMap;

use super::Writer;
use super::text::{Identifier, List, Piece, put};

#[derive(Default)]
pub(super) struct Types {
    texts: FxHashMap<Type, Box<str>>,
    /// The named structs that have been mentioned, and are not yet defined.
    undefined: Vec<Type>,
    pub definitions: String,
}

/// The floats that LLVM has: each with its name, and its name within an intrinsic's.
const FLOATS: [(FloatFormat, &str, &str); 6] = [
    (FloatFormat::F16, "half", "f16"),
    (FloatFormat::BF16, "bfloat", "bf16"),
    (FloatFormat::F32, "float", "f32"),
    (FloatFormat::F64, "double", "f64"),
    (FloatFormat::F80, "x86_fp80", "f80"),
    (FloatFormat::F128, "fp128", "f128"),
];

const MAX_INTEGER_WIDTH: u32 = 1 << 23;

impl Piece for Type {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        match w.types.texts.get(&self) {
            Some(text) => w.out.push_str(text),
            None => {
                let start = w.out.len();
                w.spell_type(self);
                w.types.texts.insert(self, w.out[start..].into());
            }
        }
    }
}

/// ` addrspace(N)`, or nothing for space 0.
pub(super) struct Space(pub u32);

impl Piece for Space {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, (self.0 != 0).then_some((" addrspace(", self.0, ")")));
    }
}

/// The parameters of a function's type, in parentheses.
pub(super) struct Parameters<'a>(pub &'a FunctionType);

impl Piece for Parameters<'_> {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, "(", List(self.0.inputs().iter().copied()), ellipsis(self.0), ")");
    }
}

pub(super) fn ellipsis(function: &FunctionType) -> &'static str {
    match (function.is_variadic(), function.inputs()) {
        (false, _) => "",
        (true, []) => "...",
        (true, _) => ", ...",
    }
}

impl Writer<'_> {
    #[cold]
    fn spell_type(&mut self, ty: Type) {
        let ctx = self.ctx;
        if let Some(integer) =
            ty.as_integer().filter(|it| (1..=MAX_INTEGER_WIDTH).contains(&it.width()))
        {
            put!(self, "i", integer.width());
        } else if let Some(float) = FLOATS.iter().find(|it| Some(it.0) == ty.as_float()) {
            put!(self, float.1);
        } else if let Some(lanes) = Lanes::of(ctx, ty) {
            let scale = lanes.is_scalable.then_some("vscale x ");
            put!(self, "<", scale, lanes.count, " x ", lanes.element, ">");
        } else if let Some(pointer) = ty.downcast::<PointerType>(ctx) {
            put!(self, "ptr", Space(pointer.address_space().get()));
        } else if let Some(array) = ty.downcast::<ArrayType>(ctx) {
            put!(self, "[", array.count(), " x ", array.element_type(), "]");
        } else if let Some(structure) = ty.downcast::<StructType>(ctx) {
            match structure.name().map(|name| name.as_bytes(ctx)) {
                Some(name) => {
                    // LLVM numbers a struct whose name is empty, and there can be only one.
                    if name.is_empty() {
                        put!(self, "%0")
                    } else {
                        put!(self, Identifier("%", name))
                    }
                    self.types.undefined.push(ty);
                }
                None => self.struct_body(structure),
            }
        } else if let Some(function) = ty.downcast::<FunctionType>(ctx) {
            put!(self, function.result(), " ", Parameters(function));
        } else if let Some(target) = ty.downcast::<TargetType>(ctx) {
            put!(self, "target(", target.name());
            target.types().iter().for_each(|&parameter| put!(self, ", ", parameter));
            target.numbers().iter().for_each(|&number| put!(self, ", ", number));
            put!(self, ")");
        } else if let Some(word) = plain_word(ctx, ty) {
            put!(self, word);
        } else {
            self.fail(format_args!("uses {}, which is no type of LLVM", ty.display(ctx).brief()));
        }
    }

    fn struct_body(&mut self, structure: &StructType) {
        let (open, close) = braces(structure);
        match structure.fields() {
            Some(fields) => put!(self, open, List(fields.iter().copied()), close),
            None => put!(self, "opaque"),
        }
    }

    /// Defines the named structs that have been mentioned. They may be cyclic, hence the queue.
    pub(super) fn define_structs(&mut self) {
        while let Some(ty) = self.types.undefined.pop() {
            let Some(structure) = ty.downcast::<StructType>(self.ctx) else { continue };
            let line = self.capture(|w| {
                put!(w, ty, " = type ");
                w.struct_body(structure);
                put!(w, "\n");
            });
            self.types.definitions.push_str(&line);
        }
    }
}

pub(super) fn braces(structure: &StructType) -> (&'static str, &'static str) {
    if structure.is_packed() { ("<{ ", " }>") } else { ("{ ", " }") }
}

fn plain_word(ctx: &Context, ty: Type) -> Option<&'static str> {
    let words = [
        (ty.downcast::<VoidType>(ctx).is_some(), "void"),
        (ty.downcast::<TokenType>(ctx).is_some(), "token"),
        (ty.downcast::<LabelType>(ctx).is_some(), "label"),
        (ty.downcast::<MetadataType>(ctx).is_some(), "metadata"),
        (ty.downcast::<X86AmxType>(ctx).is_some(), "x86_amx"),
        (ty.downcast::<PpcFp128Type>(ctx).is_some(), "ppc_fp128"),
    ];
    words.into_iter().find(|word| word.0).map(|word| word.1)
}

/// A vector of one dimension.
#[derive(Clone, Copy)]
pub(super) struct Lanes {
    pub count: u64,
    pub element: Type,
    pub is_scalable: bool,
}

impl Lanes {
    pub fn of(ctx: &Context, ty: Type) -> Option<Self> {
        let vector = ty.as_vector(ctx)?;
        let [length] = vector.shape() else { return None };
        let count = u32::try_from(length.get()?).ok()?.into();
        Some(Self { count, element: vector.element_type(), is_scalable: vector.is_scalable() })
    }
}

/// Whether a call or a `select` that gives `ty` can have fast-math flags.
pub(super) fn holds_floats(ctx: &Context, mut ty: Type) -> bool {
    if let Some(structure) = ty.downcast::<StructType>(ctx) {
        match structure.fields() {
            Some([first, rest @ ..])
                if structure.name().is_none() && rest.iter().all(|it| it == first) =>
            {
                ty = *first;
            }
            _ => return false,
        }
    } else {
        while let Some(array) = ty.downcast::<ArrayType>(ctx) {
            ty = array.element_type();
        }
    }
    let scalar = ty.element_type_or_self(ctx);
    scalar.as_float().is_some() || scalar.downcast::<PpcFp128Type>(ctx).is_some()
}

/// Appends what stands for `ty` in the name of an overloaded intrinsic.
pub(super) fn mangle(ctx: &Context, ty: Type, name: &mut Vec<u8>) {
    let mut append = |prefix: &str, number: u64| {
        name.extend(prefix.bytes().chain(itoa::Buffer::new().format(number).bytes()));
    };
    if let TypeView::Integer(integer) = ty.view(ctx) {
        append("i", integer.width().into());
    } else if let Some(pointer) = ty.downcast::<PointerType>(ctx) {
        append("p", pointer.address_space().get().into());
    } else if let Some(lanes) = Lanes::of(ctx, ty) {
        append(if lanes.is_scalable { "nxv" } else { "v" }, lanes.count);
        mangle(ctx, lanes.element, name);
    } else if let Some(array) = ty.downcast::<ArrayType>(ctx) {
        append("a", array.count());
        mangle(ctx, array.element_type(), name);
    } else if let Some(float) = FLOATS.iter().find(|it| Some(it.0) == ty.as_float()) {
        name.extend(float.2.bytes());
    } else if let Some(structure) = ty.downcast::<StructType>(ctx) {
        match structure.name() {
            Some(own) => name.extend(b"s_".iter().chain(own.as_bytes(ctx))),
            None => {
                name.extend(b"sl_");
                structure.fields().unwrap_or_default().iter().for_each(|&it| mangle(ctx, it, name));
            }
        }
        name.push(b's');
    } else if let Some(target) = ty.downcast::<TargetType>(ctx) {
        name.extend(b"t".iter().chain(target.name().as_bytes(ctx)));
        for &parameter in target.types() {
            name.push(b'_');
            mangle(ctx, parameter, name);
        }
        target.numbers().iter().for_each(|number| name.extend(format!("_{number}").bytes()));
        name.push(b't');
    } else {
        name.extend(plain_word(ctx, ty).unwrap_or_default().bytes().filter(|&byte| byte != b'_'));
    }
}
