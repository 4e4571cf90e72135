//! Pieces of text, and how names and strings are escaped.

use ir_attrs::Name;

use super::Writer;

/// Something that can be written. One that cannot says so with [`Writer::fail`].
pub(super) trait Piece {
    fn put(self, w: &mut Writer<'_>);
}

/// Writes each [`Piece`] in turn.
macro_rules! put {
    ($writer:expr, $($piece:expr),+ $(,)?) => {{
        $($crate::export::text::Piece::put($piece, $writer);)+
    }};
}
pub(super) use put;

impl Piece for &str {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        w.out.push_str(self);
    }
}

macro_rules! numbers {
    ($($ty:ty)*) => {$(
        impl Piece for $ty {
            #[inline]
            fn put(self, w: &mut Writer<'_>) {
                w.out.push_str(itoa::Buffer::new().format(self));
            }
        }
    )*};
}
numbers!(i32 u32 i64 u64 usize);

impl Piece for bool {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, if self { "true" } else { "false" });
    }
}

impl<P: Piece> Piece for Option<P> {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        if let Some(piece) = self {
            piece.put(w);
        }
    }
}

impl<A: Piece, B: Piece> Piece for (A, B) {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        put!(w, self.0, self.1);
    }
}

impl<A: Piece, B: Piece, C: Piece> Piece for (A, B, C) {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        put!(w, self.0, self.1, self.2);
    }
}

/// Pieces with commas between them.
pub(super) struct List<I>(pub I);

impl<I: IntoIterator<Item: Piece>> Piece for List<I> {
    fn put(self, w: &mut Writer<'_>) {
        for (index, item) in self.0.into_iter().enumerate() {
            put!(w, (index > 0).then_some(", "), item);
        }
    }
}

/// Bytes in quotes.
#[derive(Clone, Copy)]
pub(super) struct Quoted<'a>(pub &'a [u8]);

impl Piece for Quoted<'_> {
    fn put(self, w: &mut Writer<'_>) {
        w.out.push('"');
        for &byte in self.0 {
            if matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\') {
                w.out.push(char::from(byte));
            } else {
                w.out.push('\\');
                put!(w, Hex { bits: byte.into(), digits: 2 });
            }
        }
        w.out.push('"');
    }
}

/// A string attribute is written in quotes.
impl Piece for Name {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, Quoted(self.as_bytes(w.ctx)));
    }
}

/// The last `digits` hexadecimal digits of `bits`.
pub(super) struct Hex {
    pub bits: u128,
    pub digits: u32,
}

impl Piece for Hex {
    #[inline]
    fn put(self, w: &mut Writer<'_>) {
        for digit in (0..self.digits).rev() {
            w.out.push(char::from(b"0123456789ABCDEF"[(self.bits >> (4 * digit)) as usize & 15]));
        }
    }
}

/// A name after its sigil, in quotes if it needs them.
pub(super) struct Identifier<'a>(pub &'static str, pub &'a [u8]);

impl Piece for Identifier<'_> {
    fn put(self, w: &mut Writer<'_>) {
        let Self(sigil, name) = self;
        let is_plain = |&byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
        if name.is_empty() || name.contains(&0) {
            let name = name.escape_ascii();
            w.fail(format_args!("has the name \"{name}\": LLVM's are not empty, and hold no NUL"));
        } else if !name[0].is_ascii_digit() && name.iter().all(is_plain) {
            put!(w, sigil, str::from_utf8(name).unwrap_or_default());
        } else {
            put!(w, sigil, Quoted(name));
        }
    }
}

/// `@name`.
#[derive(Clone, Copy)]
pub(super) struct Symbol(pub Name);

impl Piece for Symbol {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, Identifier("@", self.0.as_bytes(w.ctx)));
    }
}

/// A word of the dialect, without the `_` that sets it apart from one of C++.
pub(super) fn keyword(word: &'static str) -> &'static str {
    word.trim_start_matches('_')
}

impl Writer<'_> {
    /// What `write` writes, kept out of the output.
    pub(super) fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let start = self.out.len();
        write(self);
        self.out.split_off(start)
    }
}
