//! Hints for the optimizers of loops.

use ir_attrs::AttrOf;
use ir_dialects::llvm::{IntegerAttr, LoopAnnotationAttr};

use super::Node;
use crate::export::Writer;
use crate::export::text::{Piece, put};

/// One property of a loop. It is left out if the annotation does not set it.
enum Hint {
    /// Its name alone, if it is true.
    Mark(Option<bool>),
    Switch(Option<bool>),
    Number(Option<IntegerAttr>),
    /// The annotation of a loop that a transformation leaves behind.
    Followup(Option<AttrOf<LoopAnnotationAttr>>),
}
use Hint::{Followup, Mark, Number, Switch};

impl Writer<'_> {
    pub(super) fn loop_node(&mut self, all: &LoopAnnotationAttr, node: Node) {
        let ctx = self.ctx;
        let not = |flag: Option<bool>| flag.map(|flag| !flag);
        put!(self, "distinct !{", node);
        for bound in [all.start_loc, all.end_loc].into_iter().flatten() {
            put!(self, self.place(bound.location(), None).map(|place| (", ", place)));
        }
        self.loop_hints(
            "loop.",
            [
                ("disable_nonforced", Mark(all.disable_nonforced)),
                ("mustprogress", Mark(all.must_progress)),
                ("isvectorized", Number(all.is_vectorized.map(|it| IntegerAttr::i32(it.into())))),
            ],
        );
        if let Some(it) = all.vectorize.map(|it| it.get(ctx)) {
            self.loop_hints(
                "loop.vectorize.",
                [
                    ("enable", Switch(not(it.disable))),
                    ("predicate.enable", Switch(it.predicate_enable)),
                    ("scalable.enable", Switch(it.scalable_enable)),
                    ("width", Number(it.width)),
                    ("followup_vectorized", Followup(it.followup_vectorized)),
                    ("followup_epilogue", Followup(it.followup_epilogue)),
                    ("followup_all", Followup(it.followup_all)),
                ],
            );
        }
        self.loop_hints(
            "loop.interleave.",
            [("count", Number(all.interleave.map(|it| it.get(ctx).count)))],
        );
        if let Some(it) = all.unroll.map(|it| it.get(ctx)) {
            self.loop_hints(
                "loop.unroll.",
                [
                    ("disable", Mark(it.disable)),
                    ("enable", Mark(not(it.disable))),
                    ("count", Number(it.count)),
                    ("runtime.disable", Switch(it.runtime_disable)),
                    ("full", Mark(it.full)),
                    ("followup_unrolled", Followup(it.followup_unrolled)),
                    ("followup_remainder", Followup(it.followup_remainder)),
                    ("followup_all", Followup(it.followup_all)),
                ],
            );
        }
        if let Some(it) = all.unroll_and_jam.map(|it| it.get(ctx)) {
            self.loop_hints(
                "loop.unroll_and_jam.",
                [
                    ("disable", Mark(it.disable)),
                    ("enable", Mark(not(it.disable))),
                    ("count", Number(it.count)),
                    ("followup_outer", Followup(it.followup_outer)),
                    ("followup_inner", Followup(it.followup_inner)),
                    ("followup_remainder_outer", Followup(it.followup_remainder_outer)),
                    ("followup_remainder_inner", Followup(it.followup_remainder_inner)),
                    ("followup_all", Followup(it.followup_all)),
                ],
            );
        }
        if let Some(it) = all.licm.map(|it| it.get(ctx)) {
            self.loop_hints(
                "",
                [
                    ("licm.disable", Mark(it.disable)),
                    ("loop.licm_versioning.disable", Mark(it.versioning_disable)),
                ],
            );
        }
        if let Some(it) = all.distribute.map(|it| it.get(ctx)) {
            self.loop_hints(
                "loop.distribute.",
                [
                    ("enable", Switch(not(it.disable))),
                    ("followup_coincident", Followup(it.followup_coincident)),
                    ("followup_sequential", Followup(it.followup_sequential)),
                    ("followup_fallback", Followup(it.followup_fallback)),
                    ("followup_all", Followup(it.followup_all)),
                ],
            );
        }
        let pipeline = all.pipeline.map(|it| it.get(ctx));
        self.loop_hints(
            "loop.",
            [
                ("pipeline.disable", Switch(pipeline.and_then(|it| it.disable))),
                (
                    "pipeline.initiationinterval",
                    Number(pipeline.and_then(|it| it.initiationinterval)),
                ),
                ("peeled.count", Number(all.peeled.and_then(|it| it.get(ctx).count))),
                (
                    "unswitch.partial.disable",
                    Mark(all.unswitch.and_then(|it| it.get(ctx).partial_disable)),
                ),
            ],
        );
        if !all.parallel_accesses.is_empty() {
            put!(self, ", !{!\"llvm.loop.parallel_accesses\"");
            all.parallel_accesses.iter().for_each(|&group| put!(self, ", ", group));
            put!(self, "}");
        }
        put!(self, "}");
    }

    fn loop_hints(&mut self, prefix: &str, hints: impl IntoIterator<Item = (&'static str, Hint)>) {
        for (name, hint) in hints {
            match hint {
                Mark(Some(true)) => self.loop_hint(prefix, name, ""),
                Switch(Some(is_on)) => self.loop_hint(prefix, name, (", i1 ", is_on)),
                Number(Some(number)) => {
                    self.loop_hint(prefix, name, (", i32 ", number.to_i64(self.ctx)))
                }
                Followup(Some(annotation)) => self.loop_hint(prefix, name, (", ", annotation)),
                _ => {}
            }
        }
    }

    fn loop_hint(&mut self, prefix: &str, name: &str, value: impl Piece) {
        put!(self, ", !{!\"llvm.", prefix, name, "\"", value, "}");
    }
}
