//! The metadata of a whole module: its flags, and what it tells the linker.

use ir_attrs::{Attr, AttrView};
use ir_dialects::llvm::{
    DependentLibrariesAttr, ModuleFlagAttr, ModuleFlagCGProfileEntryAttr,
    ModuleFlagProfileSummaryAttr,
};
use ir_ops::Op;
use llvm_dl::{Environment, Os, Triple};

use super::Tuple;
use crate::export::Writer;
use crate::export::module::TRIPLE;
use crate::export::text::{Symbol, put};
use crate::export::types::Space;

const FLAGS: &str = "llvm.module.flags";

impl<'m> Writer<'m> {
    pub(in crate::export) fn module_flag(&mut self, flag: Attr) {
        let Some(flag) = flag.downcast::<ModuleFlagAttr>(self.ctx) else {
            return self.fail("holds something that is no `#llvm.mlir.module_flag` of MLIR 22");
        };
        let node = self.new_node(|w| {
            put!(w, "!{i32 ", flag.behavior.bits(), ", !", flag.key, ", ");
            w.flag_value(flag.value);
            put!(w, "}");
        });
        self.metadata.flag_keys.push(flag.key);
        self.metadata.add_to(FLAGS, node);
    }

    fn flag_value(&mut self, value: Attr) {
        let ctx = self.ctx;
        match value.view(ctx) {
            AttrView::String(text, _) => put!(self, "!", text),
            AttrView::Integer(number) => match number.to_i64() {
                Some(small) if i32::try_from(small).is_ok() || u32::try_from(small).is_ok() => {
                    put!(self, "i32 ", small)
                }
                _ => put!(self, "i", number.value().width(), " ", &number.value()),
            },
            AttrView::Array(entries) => {
                let list = self.new_node(|w| {
                    put!(w, "distinct !{");
                    for (index, &entry) in entries.iter().enumerate() {
                        put!(w, (index > 0).then_some(", "));
                        w.call_count(entry);
                    }
                    put!(w, "}");
                });
                put!(self, list);
            }
            _ => match value.downcast::<ModuleFlagProfileSummaryAttr>(ctx) {
                Some(summary) => self.profile_summary(summary),
                None => self.fail(format_args!(
                    "has the flag value {}, which LLVM has no form for",
                    value.display(ctx).brief()
                )),
            },
        }
    }

    fn call_count(&mut self, entry: Attr) {
        let Some(entry) = entry.downcast::<ModuleFlagCGProfileEntryAttr>(self.ctx) else {
            return self
                .fail("has a flag whose list holds something other than `#llvm.cgprofile_entry`");
        };
        put!(self, "!{");
        for function in [entry.from, entry.to] {
            let space = Space(self.folder.layout.program_address_space().get());
            // A profile may name a function that has since been removed.
            match function
                .map(|it| it.name(self.ctx))
                .filter(|&name| self.module.root().symbol(name).is_some())
            {
                Some(name) => put!(self, "ptr", space, " ", Symbol(name), ", "),
                None => put!(self, "null, "),
            }
        }
        put!(self, "i64 ", entry.count, "}");
    }

    fn profile_summary(&mut self, summary: &ModuleFlagProfileSummaryAttr) {
        let ctx = self.ctx;
        put!(self, "!{!{!\"ProfileFormat\", !\"", summary.format.as_str(), "\"}");
        let counts = [
            ("TotalCount", Some(summary.total_count)),
            ("MaxCount", Some(summary.max_count)),
            ("MaxInternalCount", Some(summary.max_internal_count)),
            ("MaxFunctionCount", Some(summary.max_function_count)),
            ("NumCounts", Some(summary.num_counts)),
            ("NumFunctions", Some(summary.num_functions)),
            ("IsPartialProfile", summary.is_partial_profile),
        ];
        for (name, count) in counts {
            put!(self, count.map(|count| ((", !{!\"", name), ("\", i64 ", count), "}")));
        }
        let ratio =
            summary.partial_profile_ratio.map(|it| ir_attrs::Float::from(it.value(ctx).to_f64()));
        put!(self, ratio.map(|ratio| (", !{!\"PartialProfileRatio\", double ", ratio, "}")));
        let rows = summary.detailed_summary.iter().map(|row| row.get(ctx)).map(|row| {
            Tuple(
                [row.cut_off.into(), row.min_count, row.num_counts.into()]
                    .map(|it: u64| ("i64 ", it)),
            )
        });
        put!(self, ", !{!\"DetailedSummary\", ", Tuple(rows), "}}");
    }

    pub(in crate::export) fn linker_options(&mut self, options: &[Attr]) {
        let ctx = self.ctx;
        let node =
            self.new_node(|w| put!(w, Tuple(options.iter().map(|it| ("!", it.as_string(ctx))))));
        self.metadata.add_to("llvm.linker.options", node);
    }

    /// What the attributes of the module itself ask for, and the flags that debug information needs.
    pub(in crate::export) fn module_metadata(&mut self, root: Op<'m>) {
        let ctx = self.ctx;
        let strings = ["llvm.ident", "llvm.commandline"]
            .map(|name| Some((name, self.string_attribute(root, name)?)));
        let mut libraries = Vec::new();
        if let Some(attr) = root.attribute("llvm.dependent_libraries") {
            let strings = |all: &[Attr]| all.iter().map(|it| it.as_string(ctx)).collect();
            let listed = attr.downcast::<DependentLibrariesAttr>(ctx).map(|it| it.libs.clone());
            match listed.or_else(|| attr.as_array(ctx).and_then(strings)) {
                Some(names) => libraries = names,
                None => self.fail("needs strings in `llvm.dependent_libraries`"),
            }
        }
        let libraries = libraries.into_iter().map(|library| ("llvm.dependent-libraries", library));
        for (list, text) in strings.into_iter().flatten().chain(libraries) {
            let node = self.new_node(|w| put!(w, "!{!", text, "}"));
            self.metadata.add_to(list, node);
        }

        self.default_flag("Debug Info Version", 3);
        let triple = root.attribute(TRIPLE).and_then(|it| Triple::parse(it.as_str(ctx)?).ok());
        if triple.is_some_and(|it| {
            (it.os(), it.environment()) == (Some(Os::Windows), Some(Environment::Msvc))
        }) {
            self.default_flag("CodeView", 1);
        }
    }

    fn default_flag(&mut self, key: &str, value: u32) {
        if !self.metadata.flag_keys.iter().any(|it| it.as_bytes(self.ctx) == key.as_bytes()) {
            let node = self.new_node(|w| put!(w, "!{i32 2, !\"", key, "\", i32 ", value, "}"));
            self.metadata.add_to(FLAGS, node);
        }
    }
}
