//! The right answers to DLTI's questions, worked out with no code of `dlti` or `llvm-dl`.
//!
//! It follows MLIR's documented rules and the differences that `docs/differences.md` lists. Every
//! case is put to it, so the cases that the reference gets right check the model in turn.

use std::collections::BTreeMap;
use std::fmt;

/// A type, as the generator builds it.
#[derive(Clone, Debug)]
pub enum Ty {
    /// The prefix `i`, `si` or `ui`, and the width.
    Integer(&'static str, u64),
    /// The name and the width.
    Float(&'static str, u64),
    Index,
    Pointer(u64),
    Complex(Box<Ty>),
    /// The shape as it is written, such as `[3]x2`.
    Vector(&'static str, Box<Ty>),
    Array(u64, Box<Ty>),
    Struct {
        packed: bool,
        fields: Vec<Ty>,
    },
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(prefix, width) => write!(f, "{prefix}{width}"),
            Self::Float(name, _) => f.write_str(name),
            Self::Index => f.write_str("index"),
            Self::Pointer(space) => write!(f, "!llvm.ptr<{space}>"),
            Self::Complex(part) => write!(f, "complex<{part}>"),
            Self::Vector(shape, element) => write!(f, "vector<{shape}x{element}>"),
            Self::Array(count, element) => write!(f, "!llvm.array<{count} x {element}>"),
            Self::Struct { packed, fields } => {
                let fields = Vec::from_iter(fields.iter().map(Self::to_string)).join(", ");
                write!(f, "!llvm.struct<{}({fields})>", if *packed { "packed " } else { "" })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub enum Entry {
    /// A type and its numbers, which count bits.
    Type(Ty, Vec<u64>),
    /// A key, and a value as MLIR prints it.
    Named(&'static str, &'static str),
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type(Ty::Index, numbers) => write!(f, "index = {}", numbers[0]),
            Self::Type(ty, numbers) => {
                write!(f, "{ty} = dense<{numbers:?}> : vector<{}xi64>", numbers.len())
            }
            Self::Named(key, value) => write!(f, "\"{key}\" = {value}"),
        }
    }
}

/// An ABI and a preferred alignment in bytes.
#[derive(Clone, Copy)]
struct Aligned {
    abi: u64,
    preferred: u64,
}

impl Aligned {
    fn both(bytes: u64) -> Self {
        Self { abi: bytes, preferred: bytes }
    }

    /// `None` if the entry is invalid.
    fn read(bits: &[u64]) -> Option<Self> {
        let (abi, preferred) = (bits[0], bits[bits.len() - 1]);
        (abi <= preferred).then_some(Self { abi: abi / 8, preferred: preferred / 8 })
    }
}

#[derive(Clone, Copy)]
struct Pointer {
    bits: u64,
    aligned: Aligned,
    index_bits: u64,
}

/// The entries in force within some specs.
#[derive(Clone, Default)]
pub struct Model {
    /// With the prefix and width of each key, in the order in which the keys first appear.
    integers: Vec<((&'static str, u64), Aligned)>,
    floats: BTreeMap<&'static str, Aligned>,
    index_bits: Option<u64>,
    pointers: BTreeMap<u64, Pointer>,
    structs: Option<Aligned>,
    named: BTreeMap<&'static str, &'static str>,
    /// Whether a pointer was compared with the entry that its space falls back to.
    pub has_used_fallback: bool,
}

impl Model {
    /// `None` if a spec is invalid, or does not combine with those before it.
    pub fn within(specs: &[Vec<Entry>]) -> Option<Self> {
        let mut model = Self::default();
        for spec in specs {
            let outer = model.clone();
            spec.iter().try_for_each(|entry| model.add(entry, &outer))?;
        }
        Some(model)
    }

    fn add(&mut self, entry: &Entry, outer: &Self) -> Option<()> {
        let mut combines = true;
        match *entry {
            Entry::Named(key, value) => combines = *self.named.entry(key).or_insert(value) == value,
            Entry::Type(Ty::Index, ref bits) => self.index_bits = Some(bits[0]),
            Entry::Type(Ty::Float(name, _), ref bits) => {
                self.floats.insert(name, Aligned::read(bits)?);
            }
            Entry::Type(Ty::Integer(prefix, width), ref bits) => {
                let row = ((prefix, width), Aligned::read(bits)?);
                match self.integers.iter_mut().find(|old| old.0 == row.0) {
                    Some(old) => *old = row,
                    None => self.integers.push(row),
                }
            }
            Entry::Type(Ty::Pointer(space), ref bits) => {
                let aligned = Aligned::read(&bits[1..3])?;
                let new = Pointer {
                    bits: bits[0],
                    aligned,
                    index_bits: *bits.get(3).unwrap_or(&bits[0]),
                };
                let old = outer.pointer(space);
                let is_new = !outer.pointers.is_empty() && !outer.pointers.contains_key(&space);
                // MLIR takes a new space that is 64 bits wide and aligned to a byte, and so must we.
                combines = outer.pointers.is_empty()
                    || (old.bits == new.bits && old.aligned.abi >= aligned.abi)
                    || (is_new && (new.bits, aligned.abi) == (64, 1));
                self.has_used_fallback |= is_new;
                self.pointers.insert(space, new);
            }
            Entry::Type(_, ref bits) => {
                let new = Aligned::read(bits)?;
                combines = outer.structs.is_none_or(|old| old.abi >= new.abi);
                self.structs = Some(new);
            }
        }
        combines.then_some(())
    }

    fn pointer(&self, space: u64) -> Pointer {
        let given = self.pointers.get(&space).or(self.pointers.get(&0));
        *given.unwrap_or(&Pointer { bits: 64, aligned: Aligned::both(8), index_bits: 64 })
    }

    fn index(&self) -> Ty {
        Ty::Integer("i", self.index_bits.unwrap_or(64))
    }

    fn bits(&self, ty: &Ty) -> u64 {
        match ty {
            Ty::Integer(_, width) | Ty::Float(_, width) => *width,
            Ty::Index => self.bits(&self.index()),
            Ty::Pointer(space) => self.pointer(*space).bits,
            Ty::Complex(part) => {
                self.bits(part).next_multiple_of(8 * self.aligned(ty).preferred) + self.bits(part)
            }
            Ty::Vector(shape, element) => {
                let dims = shape.split(['x', '[', ']']).filter_map(|dim| dim.parse::<u64>().ok());
                let mut dims = Vec::from_iter(dims);
                let row = dims.pop().unwrap_or(1).next_power_of_two();
                dims.iter().product::<u64>() * row * self.bytes(element) * 8
            }
            Ty::Array(count, element) => count * self.allocation(element) * 8,
            Ty::Struct { packed, fields } => {
                let alignment = |field| if *packed { 1 } else { self.aligned(field).abi };
                let end = fields.iter().fold(0, |end: u64, field| {
                    end.next_multiple_of(alignment(field)) + self.allocation(field)
                });
                end.next_multiple_of(fields.iter().map(alignment).max().unwrap_or(1)) * 8
            }
        }
    }

    fn bytes(&self, ty: &Ty) -> u64 {
        self.bits(ty).div_ceil(8)
    }

    fn allocation(&self, ty: &Ty) -> u64 {
        self.bytes(ty).next_multiple_of(self.aligned(ty).abi)
    }

    fn aligned(&self, ty: &Ty) -> Aligned {
        let natural = |ty| self.bytes(ty).next_power_of_two();
        match ty {
            Ty::Integer(_, width) => {
                let widths = || self.integers.iter().map(|((_, width), _)| width);
                let governing = widths().filter(|&other| other >= width).min().or(widths().max());
                let given = self.integers.iter().find(|((_, width), _)| Some(width) == governing);
                let abi = if *width < 64 { natural(ty) } else { 4 };
                given.map_or(Aligned { abi, preferred: natural(ty) }, |row| row.1)
            }
            Ty::Float(name, _) => *self.floats.get(name).unwrap_or(&Aligned::both(natural(ty))),
            Ty::Vector(..) => Aligned::both(natural(ty)),
            Ty::Index => self.aligned(&self.index()),
            Ty::Pointer(space) => self.pointer(*space).aligned,
            Ty::Complex(part) => {
                let abi = self.aligned(part).abi;
                // MLIR asks about a float part's preferred alignment by way of its ABI alignment.
                let least = if matches!(**part, Ty::Float(..)) { abi } else { natural(part) };
                Aligned { abi, preferred: least.max(abi) }
            }
            Ty::Array(_, element) => self.aligned(element),
            Ty::Struct { packed, fields } => {
                let strictest = fields.iter().map(|field| self.aligned(field).abi).max();
                let (strictest, least) =
                    (strictest.unwrap_or(1), self.structs.unwrap_or(Aligned::both(1)));
                let abi = if *packed { 1 } else { strictest.max(least.abi) };
                Aligned { abi, preferred: strictest.max(least.preferred) }
            }
        }
    }

    /// The listed fault of the reference that bears on `ty`, if any does.
    pub fn fault_of_reference(&self, ty: &Ty) -> Option<&'static str> {
        match ty {
            Ty::Complex(part) if self.aligned(part).abi != Self::default().aligned(part).abi => {
                Some("the reference ignores the entry for a complex number's part")
            }
            Ty::Array(_, element) => self.fault_of_reference(element),
            Ty::Struct { fields, .. } => fields.iter().find_map(|field| {
                let is_padded = self.bytes(field) != self.allocation(field);
                let padding = "the reference gives a field less than its allocation size";
                self.fault_of_reference(field).or(is_padded.then_some(padding))
            }),
            _ => None,
        }
    }

    /// The attributes that `--test-data-layout-query` should write for `ty`.
    pub fn answers(&self, ty: &Ty) -> String {
        let index = |number: u64| format!("{number} : index");
        let size = |number: u64| match ty {
            Ty::Vector(shape, _) if shape.contains('[') => {
                format!("{{minimal_size = {number} : index, scalable}}")
            }
            _ => index(number),
        };
        let named = |name: &str, default: &str| {
            self.named.get(&*format!("dlti.{name}")).map_or(default, |value| value).to_owned()
        };
        let index_bits = match ty {
            Ty::Index => self.bits(ty),
            Ty::Pointer(space) => self.pointer(*space).index_bits,
            _ => 0,
        };
        let stack = named("stack_alignment", "0 : i64");
        let mut answers = BTreeMap::from([
            ("alignment", index(self.aligned(ty).abi)),
            ("preferred", index(self.aligned(ty).preferred)),
            ("bitsize", size(self.bits(ty))),
            ("size", size(self.bytes(ty))),
            ("index", index(index_bits)),
            ("stack_alignment", stack.split(':').next().unwrap_or_default().to_owned() + ": index"),
        ]);
        let no_alignment = "#dlti.function_pointer_alignment<0, function_dependent = false>";
        let properties = [
            ("endianness", "\"\""),
            ("mangling_mode", "\"\""),
            ("function_pointer_alignment", no_alignment),
            ("legal_int_widths", "array<i32>"),
            ("default_memory_space", "0 : ui32"),
            ("alloca_memory_space", "0 : ui32"),
            ("program_memory_space", "0 : ui32"),
            ("global_memory_space", "0 : ui32"),
        ];
        answers.extend(properties.map(|(name, default)| (name, named(name, default))));
        let answers = answers.iter().map(|(name, value)| format!("{name} = {value}"));
        format!("{{{}}}", Vec::from_iter(answers).join(", "))
    }
}
