//! How the words of an instruction line up with the row of its op. Both directions follow this.

use std::sync::{LazyLock, OnceLock};

use ir_attrs::{Context, Type};
use ir_ops::def::{ArgumentDef, Arity, AttrDef, AttrForm, EnumDef, OpDef, Opcode};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv_attrs::enums::ExecutionMode;
use spirv_attrs::grammar::{self, Entry, Kind, Table};
use spirv_attrs::ops::{
    CompositeExtractOp, CopyMemoryOp, FunctionCallOp, GenericCastToPtrExplicitOp,
    GraphConstantARMOp, KHRCooperativeMatrixLengthOp, LoadOp, OPS, VectorShuffleOp,
};
use spirv_attrs::types::PointerType;

/// An instruction of the core.
pub struct Known {
    pub entry: &'static Entry,
    def: Option<&'static OpDef>,
    row: OnceLock<Option<Row>>,
    generic_name: OnceLock<String>,
}

/// An op that is one instruction, whose words its arguments give in order.
pub struct Row {
    pub def: &'static OpDef,
    pub entry: &'static Entry,
    /// The extended set, if it is in one.
    pub set: Option<&'static Table>,
    pub steps: Vec<Step>,
}

/// One argument of a row.
#[derive(Clone, Copy)]
pub enum Step {
    Operands(Arity),
    Attr(&'static AttrDef, Form),
    /// A word that repeats the storage class of the result, and so is no argument.
    ResultClass,
}

/// How an attribute is written in words.
#[derive(Clone, Copy)]
pub enum Form {
    Case(&'static EnumDef),
    /// A case, as the id of a constant.
    ConstantCase(&'static EnumDef),
    /// A word that is there if the memory access before it is `Aligned`.
    Alignment,
    Word,
    Words,
    Type,
    Function,
}

struct Tables {
    /// For each opcode, one more than its position in `known`.
    positions: Vec<u16>,
    known: Vec<Known>,
    op_names: FxHashSet<&'static str>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let entries = grammar::core().entries();
    let mut positions = vec![0; entries.last().map_or(0, |last| last.number as usize + 1)];
    let mut known = Vec::with_capacity(entries.len());
    for entry in entries {
        known.push(Known { entry, def: None, row: OnceLock::new(), generic_name: OnceLock::new() });
        positions[entry.number as usize] = known.len() as u16;
    }
    for &def in OPS {
        if let Some(Opcode::Core(opcode)) = def.opcode
            && let Some(&position @ 1..) = positions.get(opcode as usize)
        {
            known[usize::from(position) - 1].def = Some(def);
        }
    }
    Tables { positions, known, op_names: OPS.iter().map(|def| def.name).collect() }
});

type LazyRow = (&'static OpDef, OnceLock<Option<Row>>);

/// By the name of the set and the number in it.
static EXTENDED: LazyLock<FxHashMap<(&str, u32), LazyRow>> = LazyLock::new(|| {
    let keyed = |&def: &&'static OpDef| match def.opcode? {
        Opcode::Extended(set, number) => Some(((set, number), (def, OnceLock::new()))),
        _ => None,
    };
    OPS.iter().filter_map(keyed).collect()
});

impl Known {
    #[inline]
    pub fn of(opcode: u32) -> Option<&'static Self> {
        let tables = &*TABLES;
        tables.known.get(usize::from(*tables.positions.get(opcode as usize)?).wrapping_sub(1))
    }

    #[inline]
    pub fn row(&self) -> Option<&Row> {
        self.row.get_or_init(|| Row::new(self.def?, self.entry, None)).as_ref()
    }

    pub fn generic_name(&self) -> &str {
        self.generic_name.get_or_init(|| generic_name(grammar::core(), self.entry))
    }
}

/// The name of the generic op for an instruction, which no op of the dialect has.
pub fn generic_name(set: &Table, entry: &Entry) -> String {
    let dot = if set.is_extended() { "." } else { "" };
    let plain = format!("spirv.{}{dot}{}", set.prefix, entry.name);
    match TABLES.op_names.contains(plain.as_str()) {
        true => format!("spirv.{}{dot}Op{}", set.prefix, entry.name),
        false => plain,
    }
}

/// The word for [`Step::ResultClass`].
pub fn class_of(ctx: &Context, pointer: Type) -> Option<u32> {
    pointer.downcast::<PointerType>(ctx).map(|it| it.storage_class.bits())
}

/// Whether the values of a mode are the ids of constants.
pub fn takes_ids(mode: ExecutionMode) -> bool {
    let entry = grammar::enumeration("ExecutionMode").and_then(|modes| modes.get(mode.bits()));
    entry.and_then(|it| it.operands().first()).is_some_and(|it| matches!(it.kind, Kind::Id))
}

impl Row {
    pub fn extended(set: &'static Table, number: u32) -> Option<&'static Self> {
        let (def, row) = EXTENDED.get(&(set.name, number))?;
        row.get_or_init(|| Self::new(def, set.get(number)?, Some(set))).as_ref()
    }

    pub fn of(def: &OpDef) -> Option<&'static Self> {
        let row = match def.opcode? {
            Opcode::Core(opcode) => Known::of(opcode)?.row(),
            Opcode::Extended(set, number) => {
                Self::extended(grammar::extended_set(set.as_bytes())?, number)
            }
            _ => None,
        };
        row.filter(|row| row.def.name == def.name)
    }

    fn new(
        def: &'static OpDef,
        entry: &'static Entry,
        set: Option<&'static Table>,
    ) -> Option<Self> {
        if !def.regions.is_empty() || !def.successors.is_empty() {
            return None;
        }
        let (mut steps, mut operands) = (Vec::new(), entry.operands().iter());
        for argument in def.arguments() {
            let attr = match argument {
                ArgumentDef::Attr(attr) => attr,
                ArgumentDef::Operands(group) => {
                    operands.next();
                    steps.push(Step::Operands(group.arity));
                    continue;
                }
            };
            let form = match attr.constraint.form() {
                AttrForm::Enum(cases) => match operands.next()?.kind {
                    Kind::Id => Form::ConstantCase(cases),
                    _ => Form::Case(cases),
                },
                _ if CALL_ATTRIBUTES.contains(&attr.name) => continue,
                _ => FORMS.iter().find(|(name, _)| *name == attr.name)?.1,
            };
            steps.push(Step::Attr(attr, form));
        }
        steps.extend((def.name == GenericCastToPtrExplicitOp::NAME).then_some(Step::ResultClass));
        Some(Self { def, entry, set, steps })
    }
}

/// These leave no trace in a binary.
const CALL_ATTRIBUTES: [&str; 2] =
    [FunctionCallOp::ARG_ATTRS.as_str(), FunctionCallOp::RES_ATTRS.as_str()];

/// The attributes that are no enums. Ops that share a name share its meaning.
const FORMS: [(&str, Form); 7] = [
    (LoadOp::ALIGNMENT.as_str(), Form::Alignment),
    (CopyMemoryOp::SOURCE_ALIGNMENT.as_str(), Form::Alignment),
    (CompositeExtractOp::INDICES.as_str(), Form::Words),
    (VectorShuffleOp::COMPONENTS.as_str(), Form::Words),
    (GraphConstantARMOp::GRAPH_CONSTANT_ID.as_str(), Form::Word),
    (KHRCooperativeMatrixLengthOp::COOPERATIVE_MATRIX_TYPE.as_str(), Form::Type),
    (FunctionCallOp::CALLEE.as_str(), Form::Function),
];
