//! The attributes of functions, calls and parameters. Each is written after a space.

use ir_attrs::{Attr, AttrView, Name, Result};
use ir_dialects::llvm::{
    CConv, ConstantRangeAttr, FuncOp, MemoryEffectsAttr, ModRefInfo, UWTableKind,
};
use ir_ops::Op;

use super::Writer;
use super::text::{Piece, Quoted, put};

/// The dialect's flags on functions and calls, with LLVM's text for each.
const FLAGS: &[(&str, &str)] = &[
    ("always_inline", " alwaysinline"),
    ("convergent", " convergent"),
    ("inline_hint", " inlinehint"),
    ("no_inline", " noinline"),
    ("no_unwind", " nounwind"),
    ("optimize_none", " optnone"),
    ("will_return", " willreturn"),
    ("arm_streaming", r#" "aarch64_pstate_sm_enabled""#),
    ("arm_locally_streaming", r#" "aarch64_pstate_sm_body""#),
    ("arm_streaming_compatible", r#" "aarch64_pstate_sm_compatible""#),
    ("arm_new_za", r#" "aarch64_new_za""#),
    ("arm_in_za", r#" "aarch64_in_za""#),
    ("arm_out_za", r#" "aarch64_out_za""#),
    ("arm_inout_za", r#" "aarch64_inout_za""#),
    ("arm_preserves_za", r#" "aarch64_preserves_za""#),
];

/// Strings and booleans that LLVM knows by the same name, with `-` for `_`.
const SETTINGS: &[&str] = &[
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "fp_contract",
    "instrument_function_entry",
    "instrument_function_exit",
    "no_infs_fp_math",
    "no_nans_fp_math",
    "no_signed_zeros_fp_math",
    "prefer_vector_width",
    "reciprocal_estimates",
    "target_cpu",
    "tune_cpu",
];

/// The function attributes that are keywords of LLVM and take no value. Any other name is a string.
const KEYWORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe \
    coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot \
    hybrid_patchable inlinehint jumptable minsize mustprogress naked nobuiltin nocallback nocf_check \
    nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge \
    nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync \
    nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine readnone \
    readonly returns_twice safestack sanitize_address sanitize_alloc_token sanitize_hwaddress \
    sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime \
    sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile speculatable \
    ssp sspreq sspstrong strictfp willreturn writeonly";

/// Those that take a number, into which LLVM packs their arguments.
const PACKED: [&str; 6] =
    ["alignstack", "allockind", "allocsize", "memory", "uwtable", "vscale_range"];

const ALLOCATION_KINDS: [&str; 6] =
    ["alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"];

impl<'m> Writer<'m> {
    /// Those that functions and calls share, and the settings of functions.
    pub(super) fn common_attributes(&mut self, op: Op<'_>) {
        let ctx = self.ctx;
        for entry in op.properties().entries(ctx) {
            let name = entry.name.as_str(ctx).unwrap_or_default();
            if entry.value == Attr::UNIT {
                put!(self, FLAGS.iter().find(|flag| flag.0 == name).map(|flag| flag.1));
            } else if let Some(effects) = entry.value.downcast::<MemoryEffectsAttr>(ctx) {
                put!(self, effects);
            } else if SETTINGS.contains(&name) {
                put!(self, " \"", name.replace('_', "-").as_str(), "\"=");
                put!(
                    self,
                    entry.value.as_string(ctx),
                    entry.value.as_bool().map(|it| ("\"", it, "\""))
                );
            }
        }
    }

    pub(super) fn function_attributes(&mut self, function: FuncOp<'m>) -> Result<()> {
        let ctx = self.ctx;
        self.common_attributes(function.op());
        match function.uwtable_kind()? {
            Some(UWTableKind::Sync) => put!(self, " uwtable(sync)"),
            Some(UWTableKind::Async) => put!(self, " uwtable"),
            _ => {}
        }
        if let Some(range) = function.vscale_range()?.map(|it| it.get(ctx)) {
            put!(
                self,
                " vscale_range(",
                range.min_range.to_i64(ctx),
                ",",
                range.max_range.to_i64(ctx),
                ")"
            );
        }
        if let Some(pointer) = function.frame_pointer()? {
            put!(self, r#" "frame-pointer"=""#, pointer.get(ctx).frame_pointer_kind.as_str(), "\"");
        }
        if let Some(features) = function.target_features()? {
            let features =
                Vec::from_iter(features.get(ctx).features.iter().map(|it| it.as_bytes(ctx)));
            put!(self, r#" "target-features"="#, Quoted(&features.join(&b',')));
        }
        self.passed_attributes(function.passthrough()?.unwrap_or_default());
        Ok(())
    }

    /// Attributes in LLVM's own words: each is a name, or a name and a value.
    pub(super) fn passed_attributes(&mut self, attributes: &[Attr]) {
        let ctx = self.ctx;
        for &attribute in attributes {
            let strings = attribute.as_array(ctx).and_then(|pair| match pair {
                [key, value] => Some((key.as_string(ctx)?, value.as_string(ctx)?.as_bytes(ctx))),
                _ => None,
            });
            match strings.or_else(|| Some((attribute.as_string(ctx)?, &[]))) {
                Some((key, value)) => self.passed_attribute(key, value),
                None => self.fail(format_args!(
                    "passes on {}, which is neither a string nor a pair of them",
                    attribute.display(ctx).brief()
                )),
            }
        }
    }

    fn passed_attribute(&mut self, key: Name, value: &[u8]) {
        let word = key.as_str(self.ctx).unwrap_or_default();
        if PACKED.contains(&word) {
            match str::from_utf8(value).ok().and_then(|value| value.parse().ok()) {
                Some(number) => self.packed_attribute(word, number),
                None => self.fail(format_args!("needs a number for the attribute `{word}`")),
            }
        } else if !KEYWORDS.split(' ').any(|keyword| keyword == word) {
            put!(self, " ", key, (!value.is_empty()).then_some(("=", Quoted(value))));
        } else if value.is_empty() {
            put!(self, " ", word);
        } else {
            self.fail(format_args!("has a value for the attribute `{word}`, which takes none"));
        }
    }

    fn packed_attribute(&mut self, word: &str, number: u64) {
        let (high, low) = ((number >> 32) as u32, number as u32);
        match word {
            "allocsize" => {
                put!(self, " allocsize(", high, (low != u32::MAX).then_some((",", low)), ")")
            }
            "vscale_range" => put!(self, " vscale_range(", high, ",", low, ")"),
            "uwtable" => put!(self, ["", " uwtable(sync)", " uwtable"][number.min(2) as usize]),
            "allockind" => {
                let kinds = (0..).zip(ALLOCATION_KINDS).filter(|(bit, _)| number >> bit & 1 == 1);
                let kinds = Vec::from_iter(kinds.map(|(_, kind)| kind));
                put!(self, " allockind(\"", kinds.join(",").as_str(), "\")");
            }
            "memory" => {
                let [arg_mem, inaccessible_mem, errno_mem, other, target_mem0, target_mem1] =
                    std::array::from_fn(|place| {
                        ModRefInfo::ALL[(number >> (2 * place)) as usize & 3]
                    });
                put!(
                    self,
                    &MemoryEffectsAttr {
                        other,
                        arg_mem,
                        inaccessible_mem,
                        errno_mem,
                        target_mem0,
                        target_mem1
                    }
                );
            }
            _ => put!(self, " ", word, "(", number, ")"),
        }
    }
}

impl Piece for &MemoryEffectsAttr {
    fn put(self, w: &mut Writer<'_>) {
        put!(w, " memory(", self.other.as_str());
        let places = [
            ("argmem", self.arg_mem),
            ("inaccessiblemem", self.inaccessible_mem),
            ("errnomem", self.errno_mem),
            ("target_mem0", self.target_mem0),
            ("target_mem1", self.target_mem1),
        ];
        for (place, access) in places.into_iter().filter(|place| place.1 != self.other) {
            put!(w, ", ", place, ": ", access.as_str());
        }
        put!(w, ")");
    }
}

/// By number, as the dialect's words are not all LLVM's. The common ones keep their name.
impl Piece for CConv {
    fn put(self, w: &mut Writer<'_>) {
        match self {
            Self::C => {}
            Self::Fast | Self::Cold | Self::Tail | Self::Swift => put!(w, " ", self.as_str()),
            Self::AmdgpuKernel => put!(w, " amdgpu_kernel"),
            Self::PtxKernel => put!(w, " ptx_kernel"),
            Self::SpirFunc => put!(w, " spir_func"),
            Self::SpirKernel => put!(w, " spir_kernel"),
            _ => put!(w, " cc ", self.bits()),
        }
    }
}

/// The dictionary of one parameter or result.
#[derive(Clone, Copy, Default)]
pub(super) struct ParameterAttributes(Option<Attr>);

impl ParameterAttributes {
    pub fn at(dictionaries: Option<&[Attr]>, index: usize) -> Self {
        Self(dictionaries.and_then(|all| all.get(index).copied()))
    }
}

impl Piece for ParameterAttributes {
    fn put(self, w: &mut Writer<'_>) {
        let ctx = w.ctx;
        for entry in self.0.and_then(Attr::as_dictionary).unwrap_or_default().entries(ctx) {
            let name = entry.name.as_str(ctx).unwrap_or_default();
            if name == "nvvm.grid_constant" {
                put!(w, r#" "nvvm.grid_constant""#);
            }
            let Some(word) = name.strip_prefix("llvm.") else { continue };
            let (ty, number) = (entry.value.as_type(ctx), entry.value.as_u64(ctx));
            match word {
                "nocapture" => put!(w, " captures(none)"),
                "allocalign" | "allocptr" | "inreg" | "nest" | "noalias" | "nofree" | "nonnull"
                | "noundef" | "readnone" | "readonly" | "returned" | "signext" | "writeonly"
                | "zeroext" => put!(w, " ", word),
                "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret"
                    if ty.is_some() =>
                {
                    put!(w, " ", word, "(", ty, ")");
                }
                "dereferenceable" | "dereferenceable_or_null" if number == Some(0) => {}
                "alignstack" | "dereferenceable" | "dereferenceable_or_null"
                    if number.is_some() =>
                {
                    put!(w, " ", word, "(", number, ")");
                }
                "align" if let Some(bytes) = entry.value.as_i64(ctx) => {
                    put!(w, " ", Alignment(bytes))
                }
                "range" if let Some(range) = entry.value.downcast::<ConstantRangeAttr>(ctx) => {
                    put!(w, range)
                }
                // These are notes of MLIR's lowerings, and mean nothing to LLVM.
                "struct_attrs" | "workgroup_attribution" => {}
                _ => w.fail(format_args!(
                    "has `{}` on a parameter or result, and MLIR 22 has no such attribute",
                    name.escape_debug()
                )),
            }
        }
    }
}

impl Piece for &ConstantRangeAttr {
    fn put(self, w: &mut Writer<'_>) {
        let bounds = [self.lower, self.upper].map(|bound| bound.attr().view(w.ctx));
        let [AttrView::Integer(lower), AttrView::Integer(upper)] = bounds else { return };
        let (lower, upper) = (lower.value(), upper.value());
        // Equal bounds other than zero stand for every value, which needs no attribute.
        if lower != upper || lower.is_zero() {
            put!(w, " range(i", lower.width(), " ", format!("{lower}, {upper})").as_str());
        }
    }
}

/// `align N`.
pub(super) struct Alignment(pub i64);

impl Piece for Alignment {
    fn put(self, w: &mut Writer<'_>) {
        if self.0.count_ones() != 1 || !(1..=1 << 32).contains(&self.0) {
            w.fail(format_args!(
                "has the alignment {}, which is no power of two up to 2^32",
                self.0
            ));
        }
        put!(w, "align ", self.0);
    }
}

/// `, align N`. With none, or with 0, LLVM takes the one that the layout gives.
pub(super) fn aligned(bytes: Option<i64>) -> impl Piece {
    bytes.filter(|&bytes| bytes != 0).map(|bytes| (", ", Alignment(bytes)))
}
