//! What each op of the dialect becomes.

use ir_ops::Op;
use rustc_hash::FxHashMap;

macro_rules! words {
    ($name:ident { $($case:ident $word:literal)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $($case),* }

        impl $name {
            fn named(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$case),)* _ => None }
            }

            pub fn word(self) -> &'static str {
                match self { $(Self::$case => $word),* }
            }
        }
    };
}

words!(Integer {
    Add "add" Sub "sub" Mul "mul" UDiv "udiv" SDiv "sdiv" URem "urem" SRem "srem"
    Shl "shl" LShr "lshr" AShr "ashr" And "and" Or "or" Xor "xor"
});
words!(Real { Add "fadd" Sub "fsub" Mul "fmul" Div "fdiv" Rem "frem" });
words!(Cast {
    Trunc "trunc" ZExt "zext" SExt "sext" FpTrunc "fptrunc" FpExt "fpext"
    FpToUi "fptoui" FpToSi "fptosi" UiToFp "uitofp" SiToFp "sitofp"
    PtrToInt "ptrtoint" IntToPtr "inttoptr" Bits "bitcast" AddrSpace "addrspacecast"
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opcode {
    Integer(Integer),
    Real(Real),
    Cast(Cast),
    FNeg,
    ICmp,
    FCmp,
    Select,
    Freeze,
    Gep,
    ExtractValue,
    InsertValue,
    ExtractElement,
    InsertElement,
    ShuffleVector,

    Constant,
    Zero,
    Undef,
    Poison,
    AddressOf,
    BlockAddress,
    DsoLocalEquivalent,
    BlockTag,

    Alloca,
    Load,
    Store,
    AtomicRmw,
    CmpXchg,
    Fence,
    VaArg,

    Call,
    CallIntrinsic,
    InlineAsm,
    Intrinsic,
    DebugRecord,

    Br,
    CondBr,
    Switch,
    IndirectBr,
    Invoke,
    Landingpad,
    Resume,
    Return,
    Unreachable,

    /// No instruction: an op of another dialect, or one that belongs directly in a module.
    Other,
}

impl Opcode {
    fn named(name: &str) -> Self {
        let Some(name) = name.strip_prefix("llvm.") else { return Self::Other };
        match name {
            "fneg" => Self::FNeg,
            "icmp" => Self::ICmp,
            "fcmp" => Self::FCmp,
            "select" => Self::Select,
            "freeze" => Self::Freeze,
            "getelementptr" => Self::Gep,
            "extractvalue" => Self::ExtractValue,
            "insertvalue" => Self::InsertValue,
            "extractelement" => Self::ExtractElement,
            "insertelement" => Self::InsertElement,
            "shufflevector" => Self::ShuffleVector,
            "mlir.constant" => Self::Constant,
            "mlir.zero" | "mlir.none" => Self::Zero,
            "mlir.undef" => Self::Undef,
            "mlir.poison" => Self::Poison,
            "mlir.addressof" => Self::AddressOf,
            "blockaddress" => Self::BlockAddress,
            "dso_local_equivalent" => Self::DsoLocalEquivalent,
            "blocktag" => Self::BlockTag,
            "alloca" => Self::Alloca,
            "load" => Self::Load,
            "store" => Self::Store,
            "atomicrmw" => Self::AtomicRmw,
            "cmpxchg" => Self::CmpXchg,
            "fence" => Self::Fence,
            "va_arg" => Self::VaArg,
            "call" => Self::Call,
            "call_intrinsic" => Self::CallIntrinsic,
            "inline_asm" => Self::InlineAsm,
            "br" => Self::Br,
            "cond_br" => Self::CondBr,
            "switch" => Self::Switch,
            "indirectbr" => Self::IndirectBr,
            "invoke" => Self::Invoke,
            "landingpad" => Self::Landingpad,
            "resume" => Self::Resume,
            "return" => Self::Return,
            "unreachable" => Self::Unreachable,
            _ if name.starts_with("intr.dbg.") => Self::DebugRecord,
            _ if name.starts_with("intr.") => Self::Intrinsic,
            _ => (Integer::named(name).map(Self::Integer))
                .or_else(|| Real::named(name).map(Self::Real))
                .or_else(|| Cast::named(name).map(Self::Cast))
                .unwrap_or(Self::Other),
        }
    }
}

/// Opcodes by the address of an op's row, which is quicker to compare than its name.
#[derive(Default)]
pub(super) struct Opcodes(FxHashMap<usize, Opcode>);

impl Opcodes {
    #[inline]
    pub fn of(&mut self, op: Op<'_>) -> Opcode {
        let Some(info) = op.info() else { return Opcode::Other };
        *self.0.entry(std::ptr::from_ref(info).addr()).or_insert_with(|| Opcode::named(info.name()))
    }
}
