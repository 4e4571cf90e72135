//! Modules, their targets, and the objects that they are compiled to.

use ir_attrs::{
    Attr, ChildMap, Context, DialectAttr, Dictionary, Entity, Error, Name, Parser, Printer, Result,
    Type,
};
use ir_ops::def::{AttrConstraint, AttrForm, Enum, Measure, ParsedArgs, Predicate, PrintedArgs};
use ir_ops::interfaces::BuildInterface;
use ir_ops::{OpParser, OpPrinter};

use super::{CompilationTarget, GPUModuleOp};

/// What MLIR can compile a module for.
const IS_TARGET: Predicate = Predicate::Any(&[
    Predicate::IsKind("nvvm.target"),
    Predicate::IsKind("rocdl.target"),
    Predicate::IsKind("spirv.target_env"),
    Predicate::IsKind("xevm.target"),
]);

const fn one_or_more(item: &'static AttrConstraint) -> AttrConstraint {
    let is_filled = Predicate::Within(Measure::Length, 1, i64::MAX);
    AttrConstraint::of("an array that is not empty", is_filled).with_form(AttrForm::Array(item))
}

pub(super) const TARGETS: AttrConstraint = one_or_more(&AttrConstraint::of("a target", IS_TARGET));
pub(super) const OBJECTS: AttrConstraint =
    one_or_more(&AttrConstraint::of("a `#gpu.object`", Predicate::IsKind(Object::NAME)));
pub(super) const HANDLER: AttrConstraint =
    AttrConstraint::of("a `#gpu.select_object`", Predicate::IsKind(SelectObject::NAME));

pub(super) static BUILD_MODULE: BuildInterface =
    BuildInterface::new().argument_types(|_, _| Some(Vec::new()));

pub(super) fn register(ctx: &mut Context) {
    ctx.register_attr::<KernelMetadata>();
    ctx.register_attr::<KernelTable>();
    ctx.register_attr::<Object>();
    ctx.register_attr::<SelectObject>();
}

/// A target from another release of MLIR is taken on trust.
fn is_target(ctx: &Context, attr: Attr) -> bool {
    IS_TARGET.holds(ctx, attr) || ctx.holds_unknown_name(attr)
}

fn check(holds: bool, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(message)) }
}

ir_attrs::define_attr! {
    /// What is known of one compiled kernel.
    pub struct KernelMetadata as "gpu.kernel_metadata" =
        "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"
    {
        /// The kernel's name.
        pub name: Name,
        /// Its type.
        pub function_type: Type,
        /// An array with a dictionary for each argument.
        pub arg_attrs: Option<Attr>,
        /// A dictionary of other facts, such as the number of registers.
        pub metadata: Option<Attr>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            let is_dictionary = |attr: &Attr| attr.as_dictionary().is_some();
            let are_dictionaries =
                |all: Attr| all.as_array(ctx).is_some_and(|all| all.iter().all(is_dictionary));
            check(!self.name.as_bytes(ctx).is_empty(), "a kernel needs a name")?;
            check(self.arg_attrs.is_none_or(are_dictionaries), "`arg_attrs` must hold dictionaries")?;
            check(self.metadata.iter().all(is_dictionary), "`metadata` must be a dictionary")
        }
    }
}

/// The kernels of an [`Object`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KernelTable(Vec<Attr>);

impl KernelTable {
    /// The table of these [`KernelMetadata`] attributes.
    pub fn new(ctx: &Context, mut kernels: Vec<Attr>) -> Self {
        kernels.sort_by_key(|&kernel| name_of(ctx, kernel));
        Self(kernels)
    }

    /// Its [`KernelMetadata`] attributes, in the order of their names.
    pub fn kernels(&self) -> &[Attr] {
        &self.0
    }
}

fn name_of(ctx: &Context, kernel: Attr) -> Option<&[u8]> {
    Some(kernel.downcast::<KernelMetadata>(ctx)?.name.as_bytes(ctx))
}

impl DialectAttr for KernelTable {
    const NAME: &'static str = "gpu.kernel_table";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let mut kernels = Vec::new();
        p.expect("<")?;
        if p.is_at("[") {
            p.list("[", "]", |p| p.stripped_attr::<KernelMetadata>().map(|it| kernels.push(it)))?;
        }
        p.expect(">")?;
        Ok(Self::new(p.context(), kernels))
    }

    fn print(&self, p: &mut Printer<'_>) {
        let (open, close) = if self.0.is_empty() { ("<", ">") } else { ("<[", "]>") };
        p.text(open).separated(&self.0, |p, &kernel| p.attr(kernel)).text(close);
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        self.0.iter().for_each(|&kernel| visit(kernel.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        Ok(Self::new(map.context(), self.0.iter().map(|&kernel| map.attr(kernel)).collect()))
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let names = self.0.iter().map(|&kernel| name_of(ctx, kernel));
        check(names.clone().all(|name| name.is_some()), "expected `#gpu.kernel_metadata`")?;
        check(names.is_sorted_by(|a, b| a < b), "two kernels of a table have one name")
    }
}

/// A module, compiled for one target.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Object {
    /// The target, such as a `#nvvm.target`.
    pub target: Attr,
    /// What kind of code it is.
    pub format: CompilationTarget,
    /// The code.
    pub object: Name,
    /// Options for whatever loads it.
    pub properties: Option<Dictionary>,
    /// A [`KernelTable`].
    pub kernels: Option<Attr>,
}

impl DialectAttr for Object {
    const NAME: &'static str = "gpu.object";

    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        let target = p.delimited("<", ",", Parser::attr)?;
        let properties = p.eat_keyword("properties").then(|| {
            let (start, attr) = (p.offset(), p.delimited("=", ",", Parser::attr)?);
            attr.as_dictionary().ok_or_else(|| p.error_at(start, "expected a dictionary"))
        });
        let properties = properties.transpose()?;
        let kernels = p.eat_keyword("kernels");
        let kernels = kernels.then(|| p.delimited("=", ",", Parser::stripped_attr::<KernelTable>));
        let (kernels, mut format) = (kernels.transpose()?, CompilationTarget::Fatbin);
        if p.peek_identifier().is_some() {
            format =
                CompilationTarget::from_bits(CompilationTarget::DEF.parse(p)?).unwrap_or(format);
            p.expect("=")?;
        }
        let (start, object) = (p.offset(), p.attr()?.as_string(p.context()));
        let object = object.ok_or_else(|| p.error_at(start, "expected a string"))?;
        p.expect(">")?;
        Ok(Self { target, format, object, properties, kernels })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<").attr(self.target).text(", ");
        if let Some(properties) = self.properties {
            p.text("properties = ").attr(properties).text(", ");
        }
        if let Some(kernels) = self.kernels {
            p.text("kernels = ").stripped_attr(kernels).text(", ");
        }
        if self.format != CompilationTarget::Fatbin {
            p.text(self.format.as_str()).text(" = ");
        }
        p.attr(self.object).text(">");
    }

    fn for_each_child(&self, visit: &mut dyn FnMut(Entity)) {
        let (properties, object) = (self.properties.map(Attr::from), self.object.into());
        let children = [Some(self.target), properties, self.kernels, Some(object)];
        children.into_iter().flatten().for_each(|child| visit(child.into()));
    }

    fn map_children(&self, map: &ChildMap<'_>) -> Result<Self> {
        let misfit = || Error::invalid("a part of a `#gpu.object` cannot change its kind");
        let properties =
            self.properties.map(|it| map.attr(it.into()).as_dictionary().ok_or_else(misfit));
        Ok(Self {
            target: map.attr(self.target),
            format: self.format,
            object: map.attr(self.object.into()).as_string(map.context()).ok_or_else(misfit)?,
            properties: properties.transpose()?,
            kernels: self.kernels.map(|it| map.attr(it)),
        })
    }

    fn verify(&self, ctx: &Context) -> Result<()> {
        let is_table = |attr: Attr| attr.downcast::<KernelTable>(ctx).is_some();
        check(self.kernels.is_none_or(is_table), "expected a `#gpu.kernel_table`")?;
        check(is_target(ctx, self.target), "an object needs a target, such as `#nvvm.target`")
    }
}

ir_attrs::define_attr! {
    /// Picks the one object of a `gpu.binary` that is embedded.
    pub struct SelectObject as "gpu.select_object" = "(`<` $target^ `>`)?" {
        /// The object's position or its target. Without it, the first is taken.
        pub target: Option<Attr>,
    }
    impl {
        fn verify(&self, ctx: &Context) -> Result<()> {
            let picks = |it: Attr| it.as_i64(ctx).map_or_else(|| is_target(ctx, it), |at| at >= 0);
            check(self.target.is_none_or(picks), "an object is picked by its position or its target")
        }
    }
}

pub(super) fn parse_handler(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let handler = match p.is_at("<") {
        true => p.delimited("<", ">", Parser::attr)?,
        false => p.context().intern_attr(SelectObject { target: None })?,
    };
    args.set_attr(0, handler);
    Ok(())
}

pub(super) fn print_handler(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let handler = args.attr(0).ok_or_else(|| args.op().error("has no handler to print"))?;
    if handler.downcast(p.context()) != Some(&SelectObject { target: None }) {
        p.text("<").attr(handler).text(">");
    }
    Ok(())
}

/// MLIR has each target check the ops inside, as for the chip that they need. Targets are data here.
pub(super) fn verify_module(op: GPUModuleOp<'_>) -> Result<()> {
    op.targets().map(drop)
}
