//! The grammar of one `-`-separated token, read in a single pass and written back.

use core::fmt;

use super::error::{ParseError, Problem};
use super::parts::{
    Align, Alignments, Family, FunctionPointerAlign, Mangling, PointerSpec, SpaceRole,
};

/// Widths and address spaces fit 24 bits.
const MAX_NUMBER: u32 = (1 << 24) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Endianness {
        big: bool,
    },
    Mangling(Mangling),
    Primitive {
        family: Family,
        width: u32,
        align: Alignments,
    },
    Aggregate(Alignments),
    Pointer {
        space: u32,
        name: &'a str,
        spec: PointerSpec,
    },
    NativeWidths(Numbers<'a>),
    NonIntegral(Numbers<'a>),
    Stack(Align),
    FunctionPointer(FunctionPointerAlign),
    Space(SpaceRole, u32),
    /// Anything after `s`, which LLVM skips.
    Obsolete,
}

/// Checked numbers with `:` between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    pub(crate) fn iter(self) -> impl Iterator<Item = u32> {
        let value = |digits: &[u8]| digits.iter().fold(0, |n, d| n * 10 + u32::from(d - b'0'));
        self.0.split(|&byte| byte == b':').map(value)
    }
}

/// The tokens of a string, each with its text.
pub(crate) struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

type Parsed<T> = Result<T, Problem>;

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<(&'a str, Token<'a>), ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.start_of_next()?;
        Some(match self.read() {
            Ok(token) => Ok((&self.text[start..self.at - 1], token)),
            Err(problem) => {
                self.at = usize::MAX;
                Err(error_at(self.text, start, problem))
            }
        })
    }
}

/// The error for the token of `text` that begins at `start`.
#[cold]
pub(crate) fn error_at(text: &str, start: usize, problem: Problem) -> ParseError {
    ParseError::in_token(text[start..].split('-').next().unwrap_or_default(), start, problem)
}

// The readers are forced inline so that the cursor stays in a register through a whole string.
impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        // The empty string has no token, rather than an empty one.
        Self { text, at: usize::from(text.is_empty()) }
    }

    /// The offset of the next token, if there is one.
    pub(crate) fn start_of_next(&self) -> Option<usize> {
        (self.at <= self.text.len()).then_some(self.at)
    }

    /// The end of the string looks like the end of any other token.
    fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(b'-')
    }

    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    /// The first byte from `start` that `stops`, or else the end of the token.
    fn scan_to(&self, start: usize, stops: impl Fn(u8) -> bool) -> usize {
        let rest = &self.text.as_bytes()[start..];
        start + rest.iter().position(|&byte| byte == b'-' || stops(byte)).unwrap_or(rest.len())
    }

    /// Digits, if any. A number that is too large reads as `MAX_NUMBER + 1`.
    #[inline(always)]
    fn digits(&mut self) -> Option<u32> {
        let (start, mut value) = (self.at, 0);
        while let digit @ b'0'..=b'9' = self.peek() {
            value = (value * 10 + u32::from(digit - b'0')).min(MAX_NUMBER + 1);
            self.at += 1;
        }
        (self.at > start).then_some(value)
    }

    /// A number of 24 bits that fills its field.
    #[inline(always)]
    fn field(&mut self) -> Option<u32> {
        self.digits().filter(|&value| value <= MAX_NUMBER && matches!(self.peek(), b':' | b'-'))
    }

    #[inline(always)]
    fn width(&mut self) -> Parsed<u32> {
        self.field().filter(|&width| width != 0).ok_or(Problem::Width)
    }

    #[inline(always)]
    fn align(&mut self) -> Parsed<Align> {
        Self::checked_align(self.field())
    }

    fn checked_align(bits: Option<u32>) -> Parsed<Align> {
        match bits {
            Some(bits @ 8..=32768) if bits.is_power_of_two() => Ok(Align::covering(bits.into())),
            _ => Err(Problem::Alignment),
        }
    }

    /// The optional preferred alignment after `abi`.
    #[inline(always)]
    fn alignments(&mut self, abi: Align) -> Parsed<Alignments> {
        let preferred = if self.eat(b':') { self.align()? } else { abi };
        if preferred < abi {
            Err(Problem::PreferredBelowAbi)
        } else {
            Ok(Alignments { abi, preferred })
        }
    }

    #[inline(always)]
    fn colon(&mut self, form: Problem) -> Parsed<()> {
        if self.eat(b':') { Ok(()) } else { Err(form) }
    }

    #[inline(always)]
    fn numbers(&mut self, one: impl Fn(&mut Self) -> Parsed<u32>) -> Parsed<Numbers<'a>> {
        let start = self.at;
        one(self)?;
        while self.eat(b':') {
            one(self)?;
        }
        Ok(Numbers(&self.text.as_bytes()[start..self.at]))
    }

    /// Reads a token, and steps over the `-` after it.
    #[inline(always)]
    pub(crate) fn read(&mut self) -> Parsed<Token<'a>> {
        let letter = self.peek();
        self.at += 1;
        let form = Problem::Form(letter);
        let token = match letter {
            b'-' => return Err(Problem::Empty),
            b'e' | b'E' => Token::Endianness { big: letter == b'E' },
            b'i' => self.primitive(Family::Integer, form)?,
            b'f' => self.primitive(Family::Float, form)?,
            b'v' => self.primitive(Family::Vector, form)?,
            b'p' => self.pointer(form)?,
            b'a' => self.aggregate(form)?,
            b'm' => {
                self.colon(form)?;
                let style = Mangling::from_letter(self.peek()).ok_or(form)?;
                self.at += 1;
                Token::Mangling(style)
            }
            b'n' if self.eat(b'i') => {
                self.colon(form)?;
                Token::NonIntegral(self.numbers(|tokens| match tokens.field() {
                    Some(0) => Err(Problem::SpecialSpaceZero),
                    space => space.ok_or(Problem::Space),
                })?)
            }
            b'n' => Token::NativeWidths(self.numbers(Self::width)?),
            b'S' => Token::Stack(self.align()?),
            b'F' if self.eat(b'i') => {
                Token::FunctionPointer(FunctionPointerAlign::Independent(self.align()?))
            }
            b'F' if self.eat(b'n') => {
                Token::FunctionPointer(FunctionPointerAlign::MultipleOfFunction(self.align()?))
            }
            b'F' => return Err(form),
            b'P' => Token::Space(SpaceRole::Program, self.field().ok_or(Problem::Space)?),
            b'A' => Token::Space(SpaceRole::Alloca, self.field().ok_or(Problem::Space)?),
            b'G' => Token::Space(SpaceRole::Globals, self.field().ok_or(Problem::Space)?),
            b's' => {
                self.at = self.scan_to(self.at, |_| false);
                Token::Obsolete
            }
            _ => return Err(Problem::Unknown),
        };
        if self.eat(b'-') { Ok(token) } else { Err(form) }
    }

    #[inline(always)]
    fn primitive(&mut self, family: Family, form: Problem) -> Parsed<Token<'a>> {
        let width = self.width()?;
        self.colon(form)?;
        let abi = self.align()?;
        if (family, width) == (Family::Integer, 8) && abi != Align::ONE {
            return Err(Problem::ByteAlignment);
        }
        Ok(Token::Primitive { family, width, align: self.alignments(abi)? })
    }

    #[inline(always)]
    fn aggregate(&mut self, form: Problem) -> Parsed<Token<'a>> {
        // Old strings have a width of zero here.
        while self.eat(b'0') {}
        self.colon(form)?;
        let abi = match self.field() {
            Some(0) => Align::ONE,
            bits => Self::checked_align(bits)?,
        };
        Ok(Token::Aggregate(self.alignments(abi)?))
    }

    #[inline(always)]
    fn pointer(&mut self, form: Problem) -> Parsed<Token<'a>> {
        let (mut unstable, mut external_state) = (false, false);
        while self.peek().is_ascii_alphabetic() {
            match self.peek() {
                b'u' => unstable = true,
                b'e' => external_state = true,
                _ => return Err(Problem::Flag),
            }
            self.at += 1;
        }
        let space = self.digits().unwrap_or(0);
        if space > MAX_NUMBER {
            return Err(Problem::Space);
        }
        if space == 0 && (unstable || external_state) {
            return Err(Problem::SpecialSpaceZero);
        }
        let name = if self.eat(b'(') { self.space_name(form)? } else { "" };
        self.colon(form)?;
        let width = self.width()?;
        self.colon(form)?;
        let abi = self.align()?;
        let align = self.alignments(abi)?;
        let index_width = if self.eat(b':') { self.width()? } else { width };
        if index_width > width {
            return Err(Problem::IndexTooWide);
        }
        let spec = PointerSpec { width, index_width, align, unstable, external_state };
        Ok(Token::Pointer { space, name, spec })
    }

    /// The name runs to the last `)` of its field, so it may hold brackets itself.
    #[inline(always)]
    fn space_name(&mut self, form: Problem) -> Parsed<&'a str> {
        let start = self.at;
        self.at = self.scan_to(start, |byte| byte == b':');
        match self.text[start..self.at].strip_suffix(')') {
            None | Some("") => Err(form),
            Some("A" | "G" | "P") => Err(Problem::ReservedName),
            Some(name) => Ok(name),
        }
    }
}

/// The shortest usual spelling.
impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preferred = |f: &mut fmt::Formatter<'_>, align: Alignments, always: bool| {
            let needed = always || align.preferred != align.abi;
            if needed { write!(f, ":{}", align.preferred.bits()) } else { Ok(()) }
        };
        match *self {
            Self::Endianness { big } => f.write_str(if big { "E" } else { "e" }),
            Self::Mangling(style) => write!(f, "m:{}", style.letter()),
            Self::Primitive { family, width, align } => {
                write!(f, "{}{width}:{}", family.letter(), align.abi.bits())?;
                preferred(f, align, false)
            }
            Self::Aggregate(align) if align.abi == Align::ONE && align.preferred > align.abi => {
                write!(f, "a:0:{}", align.preferred.bits())
            }
            Self::Aggregate(align) => {
                write!(f, "a:{}", align.abi.bits())?;
                preferred(f, align, false)
            }
            Self::Pointer { space, name, spec } => {
                write!(f, "p{}", spec.flags())?;
                if space != 0 {
                    write!(f, "{space}")?;
                }
                if !name.is_empty() {
                    write!(f, "({name})")?;
                }
                write!(f, ":{}:{}", spec.width, spec.align.abi.bits())?;
                let has_index = spec.index_width != spec.width;
                preferred(f, spec.align, has_index)?;
                if has_index { write!(f, ":{}", spec.index_width) } else { Ok(()) }
            }
            Self::NativeWidths(widths) => write!(f, "n{}", widths.0.escape_ascii()),
            Self::NonIntegral(spaces) => write!(f, "ni:{}", spaces.0.escape_ascii()),
            Self::Stack(align) => write!(f, "S{}", align.bits()),
            Self::FunctionPointer(FunctionPointerAlign::Independent(align)) => {
                write!(f, "Fi{}", align.bits())
            }
            Self::FunctionPointer(FunctionPointerAlign::MultipleOfFunction(align)) => {
                write!(f, "Fn{}", align.bits())
            }
            Self::Space(role, space) => write!(f, "{}{space}", role.letter()),
            Self::Obsolete => f.write_str("s"),
        }
    }
}
