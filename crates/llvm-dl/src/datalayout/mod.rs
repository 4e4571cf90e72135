//! A parsed datalayout string. Nothing here needs a context.

mod diff;
pub(crate) mod error;
mod explain;
mod normalize;
pub(crate) mod parts;
pub(crate) mod token;

use alloc::boxed::Box;
use alloc::collections::BTreeSet;
use core::fmt;
use core::str::FromStr;

use smallvec::SmallVec;

pub use self::diff::Difference;
use self::error::{ParseError, Problem};
pub use self::explain::Explanation;
use self::parts::{
    AddressSpace, Align, Alignments, Family, FunctionPointerAlign, Mangling, PointerSpec, SpaceRole,
};
use self::token::{Token, Tokens, error_at};
use crate::Endianness;

/// What an LLVM `target datalayout` string says.
///
/// It displays as the string that it was read from. Two layouts are equal if they mean the same,
/// however they are spelled.
///
/// ```
/// use llvm_dl::DataLayout;
///
/// let layout: DataLayout = "e-p5:32:32-A5".parse()?;
/// assert_eq!(layout.alloca_address_space(), 5);
/// assert_eq!(layout.pointer_spec(5).width(), 32);
/// assert_eq!(layout, "A5-p5:32:32:32:32-i32:32".parse()?);
/// # Ok::<(), llvm_dl::ParseError>(())
/// ```
#[derive(Clone)]
pub struct DataLayout {
    text: SmallVec<[u8; 160]>,
    big_endian: bool,
    mangling: Option<Mangling>,
    stack: Option<Align>,
    function_pointer: Option<FunctionPointerAlign>,
    aggregate: Alignments,
    /// By [`SpaceRole`].
    spaces: [u32; 3],
    /// By [`Family`]. These and the next two tables hold only what the string gives, sorted by key.
    primitives: [SmallVec<[(u32, Alignments); 8]>; 3],
    pointers: SmallVec<[(u32, PointerSpec); 6]>,
    /// An empty name takes back an earlier one.
    names: SmallVec<[(u32, Box<str>); 0]>,
    native_widths: SmallVec<[u32; 6]>,
    /// Sorted.
    non_integral: SmallVec<[u32; 4]>,
}

const DEFAULT_AGGREGATE: Alignments = Alignments::of_bits(8, 64);

impl DataLayout {
    /// Reads a string exactly as LLVM 22 does. Of two tokens for one thing, the last counts.
    #[inline]
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut layout = Self::default();
        layout.read(text)?;
        Ok(layout)
    }

    fn read(&mut self, text: &str) -> Result<(), ParseError> {
        // Few strings have a name, and even an empty set takes time to drop.
        let mut names: Option<BTreeSet<&str>> = None;
        let mut tokens = Tokens::new(text);
        while let Some(start) = tokens.start_of_next() {
            match tokens.read() {
                Ok(Token::Pointer { name, .. })
                    if !name.is_empty() && !names.get_or_insert_default().insert(name) =>
                {
                    return Err(error_at(text, start, Problem::RepeatedName));
                }
                Ok(token) => self.apply(token),
                Err(problem) => return Err(error_at(text, start, problem)),
            }
        }
        self.primitives.iter_mut().for_each(keep_last_of_each_key);
        keep_last_of_each_key(&mut self.pointers);
        keep_last_of_each_key(&mut self.names);
        if self.non_integral.len() > 1 {
            self.non_integral.sort_unstable();
            self.non_integral.dedup();
        }
        self.text.extend_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, token: Token<'_>) {
        match token {
            Token::Endianness { big } => self.big_endian = big,
            Token::Mangling(style) => self.mangling = Some(style),
            Token::Primitive { family, width, align } => {
                self.primitives[family as usize].push((width, align));
            }
            Token::Aggregate(align) => self.aggregate = align,
            Token::Pointer { space, name, spec } => {
                self.pointers.push((space, spec));
                if !name.is_empty() || !self.names.is_empty() {
                    self.names.push((space, name.into()));
                }
            }
            Token::NativeWidths(widths) => widths.iter().for_each(|n| self.native_widths.push(n)),
            Token::NonIntegral(spaces) => self.non_integral.extend(spaces.iter()),
            Token::Stack(align) => self.stack = Some(align),
            Token::FunctionPointer(align) => self.function_pointer = Some(align),
            Token::Space(role, space) => self.spaces[role as usize] = space,
            Token::Obsolete => {}
        }
    }

    /// The string that this layout was read from.
    #[doc(alias = "getStringRepresentation")]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.text).expect("the text is a copy of a str")
    }

    /// The tokens as written, overridden ones too.
    pub(crate) fn tokens(&self) -> impl Iterator<Item = (&str, Token<'_>)> {
        Tokens::new(self.as_str()).flatten()
    }

    /// The order of a value's bytes.
    #[doc(alias = "isLittleEndian", alias = "isBigEndian")]
    pub fn endianness(&self) -> Endianness {
        if self.big_endian { Endianness::Big } else { Endianness::Little }
    }

    /// How symbols are spelled, if they are changed at all.
    pub fn mangling_mode(&self) -> Option<Mangling> {
        self.mangling
    }

    /// The natural alignment of the stack, if the string gives one.
    #[doc(alias = "getStackAlignment")]
    pub fn stack_alignment(&self) -> Option<Align> {
        self.stack
    }

    /// The alignment of function pointers, if the string gives one.
    #[doc(alias = "getFunctionPtrAlign")]
    pub fn function_pointer_alignment(&self) -> Option<FunctionPointerAlign> {
        self.function_pointer
    }

    /// The address space of stack allocations.
    #[doc(alias = "getAllocaAddrSpace")]
    pub fn alloca_address_space(&self) -> AddressSpace {
        self.space(SpaceRole::Alloca).into()
    }

    /// The address space of functions.
    #[doc(alias = "getProgramAddressSpace")]
    pub fn program_address_space(&self) -> AddressSpace {
        self.space(SpaceRole::Program).into()
    }

    /// The address space of global variables that name none.
    #[doc(alias = "getDefaultGlobalsAddressSpace")]
    pub fn global_address_space(&self) -> AddressSpace {
        self.space(SpaceRole::Globals).into()
    }

    pub(crate) fn space(&self, role: SpaceRole) -> u32 {
        self.spaces[role as usize]
    }

    /// The integer widths, in bits, that the processor handles natively, as they are written.
    #[doc(alias = "isLegalInteger")]
    pub fn legal_int_widths(&self) -> &[u32] {
        &self.native_widths
    }

    /// The pointers of an address space. One that the string does not describe is like space 0.
    #[doc(alias = "getPointerSpec")]
    pub fn pointer_spec(&self, space: impl Into<AddressSpace>) -> PointerSpec {
        let space = space.into().get();
        let given = self.given_pointer(space).or_else(|| self.given_pointer(0));
        let spec = given.unwrap_or(PointerSpec::DEFAULT);
        if self.non_integral.binary_search(&space).is_ok() {
            // In LLVM, `ni` sets both flags and so takes back an `e`.
            return PointerSpec { unstable: true, external_state: false, ..spec };
        }
        spec
    }

    /// The name that the string gives to an address space.
    #[doc(alias = "getAddressSpaceName")]
    pub fn address_space_name(&self, space: impl Into<AddressSpace>) -> Option<&str> {
        lookup(&self.names, space.into().get()).map(|name| &**name).filter(|name| !name.is_empty())
    }

    pub(crate) fn given_pointer(&self, space: u32) -> Option<PointerSpec> {
        lookup(&self.pointers, space).copied()
    }

    #[cfg(feature = "attrs")]
    pub(crate) fn non_integral_spaces(&self) -> &[u32] {
        &self.non_integral
    }

    pub(crate) fn aggregate_alignments(&self) -> Alignments {
        self.aggregate
    }

    /// The alignments that the string, or else LLVM, gives for exactly this width.
    pub(crate) fn listed(&self, family: Family, width: u32) -> Option<Alignments> {
        lookup(&self.primitives[family as usize], width)
            .or_else(|| lookup(family.defaults(), width))
            .copied()
    }

    /// The alignments of a type of `family` that has this many bits.
    pub(crate) fn alignments(&self, family: Family, bits: u64) -> Alignments {
        let width = match family {
            Family::Integer => self.governing_integer(bits),
            Family::Float | Family::Vector => u32::try_from(bits).unwrap_or(u32::MAX),
        };
        self.listed(family, width).unwrap_or_else(|| Alignments::both(Align::covering(bits)))
    }

    /// The narrowest listed integer of at least `bits`, or else the widest of all.
    fn governing_integer(&self, bits: u64) -> u32 {
        let tables = [&self.primitives[Family::Integer as usize][..], Family::Integer.defaults()];
        let next = tables
            .iter()
            .filter_map(|table| table.get(table.partition_point(|row| u64::from(row.0) < bits)));
        let widest = || tables.iter().filter_map(|table| table.last()).map(|row| row.0).max();
        next.map(|row| row.0).min().or_else(widest).unwrap_or_default()
    }
}

fn lookup<T>(table: &[(u32, T)], key: u32) -> Option<&T> {
    table.binary_search_by_key(&key, |row| row.0).ok().map(|index| &table[index].1)
}

/// Sorts by key, and drops the rows that a later one overrides.
fn keep_last_of_each_key<T, const N: usize>(rows: &mut SmallVec<[(u32, T); N]>) {
    if !rows.is_sorted_by(|a, b| a.0 < b.0) {
        rows.reverse();
        rows.sort_by_key(|row| row.0);
        rows.dedup_by_key(|row| row.0);
    }
}

/// What LLVM assumes for the empty string.
impl Default for DataLayout {
    fn default() -> Self {
        Self {
            text: SmallVec::new(),
            big_endian: false,
            mangling: None,
            stack: None,
            function_pointer: None,
            aggregate: DEFAULT_AGGREGATE,
            spaces: [0; 3],
            primitives: Default::default(),
            pointers: SmallVec::new(),
            names: SmallVec::new(),
            native_widths: SmallVec::new(),
            non_integral: SmallVec::new(),
        }
    }
}

impl FromStr for DataLayout {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

impl fmt::Display for DataLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for DataLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DataLayout").field(&self.as_str()).finish()
    }
}

impl PartialEq for DataLayout {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text || self.diff(other).is_empty()
    }
}

impl Eq for DataLayout {}
