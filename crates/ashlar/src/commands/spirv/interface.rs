//! `ashlar spirv interface`: tables and drawings, or JSON, for each module.

use std::path::Path;

use ir_attrs::{Context, Name, Type};
use serde_json::{Value, json};
use spirv_attrs::ops::ModuleOp;
use spirv_attrs::types::{
    ArrayType, GenericType, ImageType, PointerType, RuntimeArrayType, SampledImageType, StructType,
};
use spirv_binary::interface::{
    Binding, Count, EntryPoint, Field, Interface, StructLayout, Variable,
};

use crate::commands::datalayout::{Side, columns};
use crate::commands::layout::{Stretch, draw};
use crate::driver::format::Format;
use crate::failure::Failure;
use crate::io::excerpt::visible;
use crate::io::source::Source;
use crate::session::Session;

struct Report<'m> {
    ctx: &'m Context,
    name: Option<Name>,
    interface: Interface,
}

pub(super) fn run(file: &Path, as_json: bool, session: &Session) -> Result<String, Failure> {
    let (source, ctx) = (Source::read(file)?, session.context());
    let report = |name, interface: ir_attrs::Result<Interface>| {
        Ok(Report { ctx: &ctx, name, interface: interface.map_err(|it| source.failure(&it))? })
    };
    let reports = if Format::of(source.text()) == Format::Spirv {
        vec![report(None, Interface::of_binary(&ctx, source.text()))?]
    } else {
        let module = session.read_module(&ctx, &source)?;
        let all = module.root().walk().filter_map(ModuleOp::cast);
        all.map(|op| report(op.symbol_name(), Interface::of(op))).collect::<Result<_, Failure>>()?
    };
    if reports.is_empty() {
        return Err(super::no_module(&source));
    }
    Ok(match as_json {
        true => format!("{:#}\n", Value::from_iter(reports.iter().map(Report::json))),
        false => Vec::from_iter(reports.iter().map(Report::text)).join("\n"),
    })
}

impl Report<'_> {
    fn string(&self, name: Name) -> String {
        name.to_string_lossy(self.ctx).into_owned()
    }

    fn shown(&self, name: Name) -> String {
        visible(name.as_bytes(self.ctx))
    }

    /// A short text for a type. A struct has only its name, as it is drawn on its own.
    fn brief(&self, mut ty: Type) -> String {
        let (ctx, mut before, mut after) = (self.ctx, String::new(), String::new());
        loop {
            if let Some(array) = ty.downcast::<ArrayType>(ctx) {
                (ty, after) = (array.element, format!("{after}[{}]", array.length));
            } else if let Some(array) = ty.downcast::<RuntimeArrayType>(ctx) {
                (ty, after) = (array.element, after + "[]");
            } else if let Some((element, length)) =
                ty.downcast::<GenericType>(ctx).and_then(|it| it.as_array(ctx))
            {
                let length = length.map(|it| it.display(ctx).to_string()).unwrap_or_default();
                (ty, after) = (element, format!("{after}[{length}]"));
            } else if let Some(pointer) = ty.downcast::<PointerType>(ctx) {
                (ty, before) = (pointer.pointee, before + "*");
            } else {
                break;
            }
        }
        let image = ty.downcast::<SampledImageType>(ctx).map_or(ty, |it| it.image);
        let core = match (ty.downcast::<StructType>(ctx), image.downcast::<ImageType>(ctx)) {
            (Some(record), _) => record.name().map_or("struct".into(), |name| self.string(name)),
            (_, Some(it)) => format!(
                "image<{}, {}, {}, {}>",
                it.element.display(ctx),
                it.dim,
                it.arrayed,
                it.format
            ),
            _ => match ty.downcast::<GenericType>(ctx).filter(|it| it.operands.is_empty()) {
                Some(generic) => self.string(generic.name),
                None => ty.display(ctx).to_string().replace("!spirv.", ""),
            },
        };
        visible(format!("{before}{core}{after}").as_bytes())
    }

    fn text(&self) -> String {
        let mut parts = Vec::from_iter(
            self.name.map(|name| format!("{} @{}\n", ModuleOp::NAME, self.shown(name))),
        );
        parts.extend(self.interface.entry_points.iter().map(|it| self.entry_point_text(it)));
        let row = |place: [String; 2], kind: &str, it: &Variable| {
            let [set, binding] = place;
            [set, binding, kind.to_owned(), self.shown(it.name), self.brief(it.ty)]
        };
        let mut rows = vec![["set", "binding", "kind", "variable", "type"].map(String::from)];
        rows.extend(self.interface.bindings.iter().map(|it| {
            row(
                [it.set, it.binding].map(|number| number.to_string()),
                it.kind.as_str(),
                &it.variable,
            )
        }));
        let Interface { push_constants, shader_records, .. } = &self.interface;
        for (kind, all) in [("push constants", push_constants), ("shader record", shader_records)] {
            rows.extend(all.iter().map(|it| row(Default::default(), kind, it)));
        }
        if rows.len() > 1 {
            parts.push(columns(
                &rows,
                [Side::Right, Side::Right, Side::Left, Side::Left, Side::Left],
            ));
        }
        let mut titles = Vec::from_iter(self.interface.structs.iter().map(|it| self.brief(it.ty)));
        let bound = self.interface.bindings.iter().map(|it| &it.variable);
        for variable in bound.chain(push_constants).chain(shader_records) {
            if let Some(title) =
                variable.layout.map(|at| &mut titles[at]).filter(|title| *title == "struct")
            {
                *title = format!("struct of {}", self.shown(variable.name));
            }
        }
        parts.extend(
            self.interface.structs.iter().zip(titles).map(|(it, title)| self.drawing(it, &title)),
        );
        if parts.is_empty() {
            "no entry points and no bindings\n".to_owned()
        } else {
            parts.join("\n")
        }
    }

    fn entry_point_text(&self, entry: &EntryPoint) -> String {
        let mut text = format!("entry point {} ({})", self.shown(entry.name), entry.stage);
        if let Some(size) = entry.workgroup_size {
            let shown = |count: Count| {
                let value = count.value.map_or("?".to_owned(), |value| value.to_string());
                count.spec_id.map_or(value.clone(), |id| format!("{value} (constant {id})"))
            };
            text += &format!(", workgroup {}", size.map(shown).join(" x "));
        }
        let row = |direction: &str, it: &Variable| {
            let numbers =
                [("location", it.location), ("component", it.component), ("index", it.index)];
            let numbers =
                numbers.into_iter().filter_map(|(key, it)| Some(format!("{key} {}", it?)));
            let built_ins = it.built_ins.iter().map(|it| visible(it.as_bytes()));
            let place = Vec::from_iter(numbers.chain(built_ins));
            [format!("  {direction}"), self.shown(it.name), self.brief(it.ty), place.join(", ")]
        };
        let inputs = entry.inputs.iter().map(|it| row("input", it));
        let rows = Vec::from_iter(inputs.chain(entry.outputs.iter().map(|it| row("output", it))));
        text + "\n" + &columns(&rows, [Side::Left; 4])
    }

    fn drawing(&self, layout: &StructLayout, title: &str) -> String {
        let mut stretches = Vec::new();
        let start = layout.fields.first().map_or(0, |first| first.offset);
        stretches.extend((start > 0).then(|| Stretch::padding(0, start)));
        for field in &layout.fields {
            let name = field.name.map(|name| format!("{}: ", self.shown(name))).unwrap_or_default();
            let mut text = name + &self.brief(field.ty);
            text.extend(field.array_stride.map(|stride| format!(", stride {stride}")));
            let line = if field.is_row_major { "row" } else { "column" };
            text.extend(field.matrix_stride.map(|stride| format!(", {line} stride {stride}")));
            // A runtime array is drawn with one element.
            let size = field.size.or(field.array_stride.map(u64::from)).unwrap_or(0);
            stretches.push(Stretch::field(field.offset, size, text));
            let end = field.offset.saturating_add(size);
            stretches.extend((field.padding > 0).then(|| Stretch::padding(end, field.padding)));
        }
        let total = stretches.iter().map(Stretch::end).max().unwrap_or(0);
        draw(&format!("{title}, {} bytes", layout.size), total, &stretches, |bytes| {
            bytes.to_string()
        })
    }

    fn json(&self) -> Value {
        let Interface { entry_points, bindings, push_constants, shader_records, structs, .. } =
            &self.interface;
        let variables =
            |all: &[Variable]| Value::from_iter(all.iter().map(|it| self.variable_json(it)));
        let entry_point = |it: &EntryPoint| {
            json!({
                "name": self.string(it.name),
                "execution_model": it.stage,
                "workgroup_size": it.workgroup_size.map(|size| size.map(|it| it.value)),
                "workgroup_spec_ids": it.workgroup_size.map(|size| size.map(|it| it.spec_id)),
                "inputs": variables(&it.inputs),
                "outputs": variables(&it.outputs),
            })
        };
        let binding = |it: &Binding| {
            let mut object = self.variable_json(&it.variable);
            object["set"] = it.set.into();
            object["binding"] = it.binding.into();
            object["kind"] = it.kind.as_str().into();
            object["count"] = it.count.map_or(Some(1), |count| count.value).into();
            object
        };
        let layout = |it: &StructLayout| {
            let members = Value::from_iter(it.fields.iter().map(|it| self.field_json(it)));
            json!({ "type": self.brief(it.ty), "size": it.size, "members": members })
        };
        json!({
            "module": self.name.map(|name| self.string(name)),
            "entry_points": Value::from_iter(entry_points.iter().map(entry_point)),
            "bindings": Value::from_iter(bindings.iter().map(binding)),
            "push_constants": variables(push_constants),
            "shader_records": variables(shader_records),
            "structs": Value::from_iter(structs.iter().map(layout)),
        })
    }

    fn variable_json(&self, it: &Variable) -> Value {
        let mut object = json!({ "name": self.string(it.name), "type": self.brief(it.ty) });
        let layout = it.layout.map(|at| &self.interface.structs[at]);
        let optional = [
            ("location", it.location.map(Value::from)),
            ("component", it.component.map(Value::from)),
            ("index", it.index.map(Value::from)),
            ("built_ins", (!it.built_ins.is_empty()).then(|| it.built_ins.clone().into())),
            ("struct", it.layout.map(Value::from)),
            ("size", layout.map(|it| it.size.into())),
        ];
        for (key, value) in optional {
            value.into_iter().for_each(|value| object[key] = value);
        }
        object
    }

    fn field_json(&self, it: &Field) -> Value {
        json!({
            "index": it.index,
            "name": it.name.map(|name| self.string(name)),
            "type": self.brief(it.ty),
            "offset": it.offset,
            "size": it.size,
            "padding": it.padding,
            "array_stride": it.array_stride,
            "matrix_stride": it.matrix_stride,
            "row_major": it.is_row_major,
            "struct": it.layout,
        })
    }
}
