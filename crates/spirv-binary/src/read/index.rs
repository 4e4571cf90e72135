//! The first pass: checks that the instructions tile the file, and finds what defines, names and
//! decorates each id.

use std::ops::{Index as At, IndexMut as AtMut};

use ir_attrs::{Attr, Error, ErrorKind, Limit, Name, Result, Type};
use ir_ops::Value;
use rustc_hash::FxHashMap;
use spirv_attrs::grammar::Table;

use crate::opcode as op;
use crate::rows::Known;
use crate::words::{BOUND_WORD, HEADER_WORDS, Instruction, Words, error_at};

/// The specification's limit on the bound.
const MOST_IDS: u32 = 4_194_303;
/// How many table entries, ops or copies each word of the file may give rise to.
const GROWTH: usize = 16;

/// An id that the file defines, by the position of its definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

/// What an id has been read as.
#[derive(Clone, Copy)]
pub enum Meaning {
    Unread,
    /// Its operands are being read, so meeting it again closes a cycle.
    Reading,
    Type(Type),
    /// A `spirv.Constant`, which holds this many attributes in all.
    Constant {
        ty: Type,
        value: Attr,
        size: u32,
    },
    Replicated {
        ty: Type,
        value: Attr,
        size: u32,
    },
    Undef(Type),
    /// A `spirv.GlobalVariable`.
    Variable(Type),
    /// What a `spirv.mlir.referenceof` can name.
    SpecConstant(Type),
    /// A `spirv.SpecConstantOperation`, which takes this many ops with its operands.
    Operation {
        size: u32,
    },
    GraphConstant,
    /// Any other op that is a symbol.
    Symbol(Type),
    Text(Name),
    Set(Option<&'static Table>),
    /// A value of a function, with the block that defines it and the construct that it is seen in.
    Local {
        value: Value,
        block: u32,
        scope: u32,
    },
    Block(u32),
}

pub struct Definition {
    /// The id as the file has it.
    pub number: u32,
    /// Where its instruction starts.
    pub at: u32,
    pub is_in_function: bool,
    pub has_symbol_op: bool,
    /// Where the last `OpName` for it starts, or 0.
    pub name_at: u32,
    /// One more than the position of its last [`Annotation`] that is not yet taken.
    pub annotations: u32,
    /// One more than the position of the shape of the op that stands for it at each use.
    pub shape: u32,
    pub symbol: Option<Name>,
    pub meaning: Meaning,
}

/// One decoration of an id, or of a member.
#[derive(Clone, Copy)]
pub struct Annotation<'w> {
    pub at: u32,
    pub member: Option<u32>,
    /// The decoration and its parameters.
    pub words: Words<'w>,
    /// As [`Definition::annotations`].
    pub previous: u32,
}

pub struct Index<'w> {
    binary: &'w [u32],
    /// For each small id, one more than its position in `definitions`.
    dense: Vec<u32>,
    sparse: FxHashMap<u32, u32>,
    pub definitions: Vec<Definition>,
    pub annotations: Vec<Annotation<'w>>,
    /// Where the instructions outside functions and graphs start, but for names and annotations.
    pub outer: Vec<u32>,
    pub member_names: Vec<u32>,
    pub has_logical_copy: bool,
    /// What is left of the growth that the file's size justifies.
    allowance: usize,
}

impl<'w> Index<'w> {
    pub fn of(binary: &'w [u32]) -> Result<Self> {
        let bound = binary[BOUND_WORD];
        if bound > MOST_IDS.max(binary.len() as u32) {
            let message = format!("the id bound {bound} exceeds SPIR-V's limit of {MOST_IDS}");
            return Err(error_at(ErrorKind::Invalid, BOUND_WORD, message));
        }
        let mut index = Self {
            binary,
            dense: vec![0; (bound as usize).min(binary.len() * GROWTH)],
            sparse: FxHashMap::default(),
            definitions: Vec::with_capacity((bound as usize).min(binary.len() / 2)),
            annotations: Vec::new(),
            outer: Vec::with_capacity(64),
            member_names: Vec::new(),
            has_logical_copy: false,
            allowance: binary.len() * GROWTH + (1 << 20),
        };
        for at in index.scan(bound)? {
            let instruction = Instruction::at(binary, at);
            index.attach(instruction).map_err(|error| instruction.locate(error))?;
        }
        Ok(index)
    }

    /// Records the definitions, and gives the offsets of the names and annotations.
    fn scan(&mut self, bound: u32) -> Result<Vec<u32>> {
        let (mut at, mut open, mut attached) = (HEADER_WORDS, None, Vec::with_capacity(64));
        while let Some(&first) = self.binary.get(at) {
            let (length, opcode) = ((first >> 16) as usize, first & 0xffff);
            let Some(known) = Known::of(opcode) else {
                let message = format!("no known instruction has the opcode {opcode}");
                return Err(error_at(ErrorKind::Unsupported, at, message));
            };
            if length == 0 || at + length > self.binary.len() {
                let (name, left) = (known.entry.name, self.binary.len() - at);
                let message = match length {
                    0 => format!("`Op{name}` has a length of 0"),
                    _ => format!("`Op{name}` has {length} words, but the file ends after {left}"),
                };
                return Err(error_at(ErrorKind::Syntax, at, message));
            }
            let instruction = Instruction::at(self.binary, at as u32);
            if known.entry.has_result {
                (self.define(instruction, known.entry.has_type, bound, open.is_some()))
                    .map_err(|error| instruction.locate(error))?;
            }
            match (opcode, open) {
                (op::FUNCTION | op::GRAPH_ARM, Some(_)) => {
                    return Err(instruction.error("the function before it has not ended"));
                }
                (op::FUNCTION_END | op::GRAPH_END_ARM, Some(_)) => open = None,
                (op::COPY_LOGICAL, Some(_)) => self.has_logical_copy = true,
                (_, Some(_)) => {}
                (op::MEMBER_NAME, None) => self.member_names.push(instruction.at),
                _ if opcode == op::NAME || is_annotation(opcode) => attached.push(instruction.at),
                _ => {
                    self.outer.push(instruction.at);
                    open = matches!(opcode, op::FUNCTION | op::GRAPH_ARM).then_some(at);
                }
            }
            at += length;
        }
        match open {
            None => Ok(attached),
            Some(start) => {
                let message = format!("the file ends inside the function at word {start}");
                Err(error_at(ErrorKind::Syntax, at, message))
            }
        }
    }

    #[inline]
    fn define(
        &mut self,
        instruction: Instruction<'_>,
        has_type: bool,
        bound: u32,
        is_in_function: bool,
    ) -> Result<()> {
        let number =
            Words(instruction.words.0.get(usize::from(has_type)..).unwrap_or(&[])).word()?;
        if number == 0 || number >= bound {
            return Err(Error::invalid(format!(
                "%{number} is not between 0 and the bound {bound}"
            )));
        }
        let position = match self.dense.get_mut(number as usize) {
            Some(position) => position,
            None => self.sparse.entry(number).or_default(),
        };
        if *position != 0 {
            return Err(Error::invalid(format!("%{number} is defined a second time")));
        }
        self.definitions.push(Definition {
            number,
            at: instruction.at,
            is_in_function,
            has_symbol_op: false,
            name_at: 0,
            annotations: 0,
            shape: 0,
            symbol: None,
            meaning: Meaning::Unread,
        });
        *position = self.definitions.len() as u32;
        Ok(())
    }

    fn attach(&mut self, instruction: Instruction<'w>) -> Result<()> {
        let Instruction { at, opcode, mut words } = instruction;
        let target = self.next_id(&mut words)?;
        match opcode {
            op::NAME => self[target].name_at = at,
            op::GROUP_DECORATE | op::GROUP_MEMBER_DECORATE => {
                let mut group = Vec::from_iter(self.annotations_of(target));
                group.reverse();
                while !words.is_empty() {
                    let id = self.next_id(&mut words)?;
                    let member =
                        (opcode != op::GROUP_DECORATE).then(|| words.word()).transpose()?;
                    self.spend(group.len())?;
                    group.iter().for_each(|it| self.annotate(id, it.at, member, it.words));
                }
            }
            op::DECORATE | op::DECORATE_ID | op::DECORATE_STRING => {
                self.annotate(target, at, None, words);
            }
            _ => self.annotate(target, at, Some(words.word()?), words),
        }
        Ok(())
    }

    fn annotate(&mut self, id: Id, at: u32, member: Option<u32>, words: Words<'w>) {
        self.annotations.push(Annotation { at, member, words, previous: self[id].annotations });
        self[id].annotations = self.annotations.len() as u32;
    }

    /// From the last to the first.
    pub fn annotations_of(&self, id: Id) -> impl Iterator<Item = Annotation<'w>> {
        let get =
            |position: u32| self.annotations.get((position as usize).wrapping_sub(1)).copied();
        std::iter::successors(get(self[id].annotations), move |it| get(it.previous))
    }

    #[inline]
    pub fn id(&self, number: u32) -> Result<Id> {
        let position = self.dense.get(number as usize).or_else(|| self.sparse.get(&number));
        match position {
            Some(&position @ 1..) => Ok(Id(position - 1)),
            _ => Err(self.undefined(number)),
        }
    }

    #[inline]
    pub fn next_id(&self, words: &mut Words<'_>) -> Result<Id> {
        self.id(words.word()?)
    }

    #[inline]
    pub fn instruction(&self, id: Id) -> Instruction<'w> {
        Instruction::at(self.binary, self[id].at)
    }

    #[cold]
    fn undefined(&self, number: u32) -> Error {
        let last = self.definitions.iter().map(|it| it.number).max().unwrap_or(0);
        let has_code = self.definitions.iter().any(|it| it.is_in_function);
        let is_cut = !has_code && last + 1 < self.binary[BOUND_WORD];
        let cause = if is_cut { ": the file may be cut" } else { "" };
        Error::invalid(format!("%{number} is not defined{cause}"))
    }

    /// The error for an id that is not what its place needs.
    #[cold]
    pub fn is_no(&self, id: Id, wanted: &str) -> Error {
        Error::invalid(format!("%{} is not {wanted}", self[id].number))
    }

    /// Counts things that are copied, so that a small file cannot make a huge module.
    #[inline]
    pub fn spend(&mut self, count: usize) -> Result<()> {
        self.allowance = self.allowance.checked_sub(count).ok_or_else(|| {
            let message = format!("the module would grow to more than {GROWTH} times the file");
            Error::new(ErrorKind::Limit(Limit::ExpandedElements), message)
        })?;
        Ok(())
    }
}

pub fn is_annotation(opcode: u32) -> bool {
    matches!(
        opcode,
        op::DECORATE
            | op::MEMBER_DECORATE
            | op::GROUP_DECORATE
            | op::GROUP_MEMBER_DECORATE
            | op::DECORATE_ID
            | op::MEMBER_DECORATE_ID_EXT
            | op::DECORATE_STRING
            | op::MEMBER_DECORATE_STRING
    )
}

impl At<Id> for Index<'_> {
    type Output = Definition;

    #[inline]
    fn index(&self, id: Id) -> &Definition {
        &self.definitions[id.0 as usize]
    }
}

impl AtMut<Id> for Index<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Definition {
        &mut self.definitions[id.0 as usize]
    }
}
