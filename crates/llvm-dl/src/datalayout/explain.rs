//! Tokens in words.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::DataLayout;
use super::error::excerpt;
use super::parts::{Align, Alignments, Family, FunctionPointerAlign, PointerSpec};
use super::token::Token;

/// What one token of a string means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The token as it is written.
    pub token: &'a str,
    /// Its meaning, in lower case and without a full stop.
    pub meaning: String,
    /// Whether a later token takes its place.
    pub overridden: bool,
}

impl DataLayout {
    /// Says what each token means, in the order of the string.
    ///
    /// ```
    /// let layout = llvm_dl::DataLayout::parse("e-A5")?;
    /// assert_eq!(layout.explain()[1].meaning, "stack allocations are in address space 5");
    /// # Ok::<(), llvm_dl::ParseError>(())
    /// ```
    pub fn explain(&self) -> Vec<Explanation<'_>> {
        let tokens: Vec<_> = self.tokens().collect();
        let mut settled = BTreeSet::new();
        let explain = |&(text, token)| Explanation {
            token: text,
            meaning: meaning(token),
            overridden: subject(token).is_some_and(|subject| !settled.insert(subject)),
        };
        let mut explanations: Vec<_> = tokens.iter().rev().map(explain).collect();
        explanations.reverse();
        explanations
    }
}

/// Tokens with one subject override each other. Lists add up instead.
fn subject(token: Token<'_>) -> Option<(char, u32)> {
    Some(match token {
        Token::Endianness { .. } => ('e', 0),
        Token::Mangling(_) => ('m', 0),
        Token::Primitive { family, width, .. } => (family.letter(), width),
        Token::Aggregate(_) => ('a', 0),
        Token::Pointer { space, .. } => ('p', space),
        Token::Stack(_) => ('S', 0),
        Token::FunctionPointer(_) => ('F', 0),
        Token::Space(role, _) => (role.letter(), 0),
        Token::NativeWidths(_) | Token::NonIntegral(_) | Token::Obsolete => return None,
    })
}

fn meaning(token: Token<'_>) -> String {
    match token {
        Token::Endianness { big: true } => "big-endian: the high byte comes first".into(),
        Token::Endianness { big: false } => "little-endian: the low byte comes first".into(),
        Token::Mangling(style) => {
            let private = style.private_prefix();
            let others = match style.global_prefix() {
                "" => String::new(),
                prefix => format!(", and others with `{prefix}`"),
            };
            format!("{style} mangling: private symbols start with `{private}`{others}")
        }
        Token::Primitive { family, width, align } => {
            format!("{} are {}", members(family, width), aligned(align))
        }
        Token::Aggregate(Alignments { abi: Align::ONE, preferred }) if preferred > Align::ONE => {
            format!("structs are aligned as their fields need, preferably to {}", bytes(preferred))
        }
        Token::Aggregate(align) => {
            format!("structs are {}, or as their fields need", aligned(align))
        }
        Token::Pointer { space, name, spec } => {
            let name =
                if name.is_empty() { String::new() } else { format!(" (`{}`)", excerpt(name)) };
            format!("pointers in address space {space}{name} are {}", pointer(spec))
        }
        Token::NativeWidths(widths) => {
            format!("the processor has native integers of {} bits", list(widths.iter()))
        }
        Token::NonIntegral(spaces) => {
            let plural = if spaces.iter().count() == 1 { "" } else { "s" };
            let spaces = list(spaces.iter());
            format!(
                "pointers in address space{plural} {spaces} are non-integral: their bits may change"
            )
        }
        Token::Stack(align) => format!("the stack is naturally aligned to {}", bytes(align)),
        Token::FunctionPointer(align) => {
            format!("function pointers are {}", function_pointer(align))
        }
        Token::Space(role, space) => format!("{} are in address space {space}", role.residents()),
        Token::Obsolete => "an obsolete token, which has no effect".into(),
    }
}

pub(super) fn members(family: Family, width: u32) -> String {
    format!("{width}-bit {}", ["integers", "floats", "vectors"][family as usize])
}

pub(super) fn bytes(align: Align) -> String {
    if align == Align::ONE { "1 byte".into() } else { format!("{} bytes", align.bytes()) }
}

pub(super) fn aligned(Alignments { abi, preferred }: Alignments) -> String {
    if abi == preferred {
        format!("aligned to {}", bytes(abi))
    } else {
        format!("aligned to {}, preferably {}", bytes(abi), preferred.bytes())
    }
}

pub(super) fn pointer(spec: PointerSpec) -> String {
    let mut words = format!("{} bits wide, {}", spec.width, aligned(spec.align));
    if spec.index_width != spec.width {
        words += &format!(", with {}-bit indices", spec.index_width);
    }
    if spec.unstable {
        words += ", with unstable bits";
    }
    if spec.external_state {
        words += ", with external state";
    }
    words
}

pub(super) fn function_pointer(align: FunctionPointerAlign) -> String {
    match align {
        FunctionPointerAlign::Independent(align) => {
            format!("aligned to {}, whatever the function's alignment", bytes(align))
        }
        FunctionPointerAlign::MultipleOfFunction(align) => {
            format!("aligned to {} and to the function's alignment", bytes(align))
        }
    }
}

/// `1, 2 and 3`
pub(super) fn list(numbers: impl IntoIterator<Item = u32>) -> String {
    let numbers: Vec<String> = numbers.into_iter().map(|number| number.to_string()).collect();
    match &numbers[..] {
        [] => "none".into(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}
