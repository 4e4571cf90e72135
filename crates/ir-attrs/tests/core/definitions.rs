//! Kinds that are a list of parameters and a format.

use ir_attrs::{
    Attr, Container, Context, Entity, Enumeration, Error, ErrorKind, KindDef, Param, ParamDef,
    ParamKind, ParseOptions, Parser, Quoting, Result, Type, TypeView,
};

use crate::aliases::with_aliases;

ir_attrs::define_type! {
    struct Grid as "t.grid" = "`<` $element (`,` struct($rows, $name)^)? `>`" {
        element: Type,
        rows: u8 = 1,
        name: Option<ir_attrs::Name>,
    }
    impl {
        fn verify(&self, _: &Context) -> Result<()> {
            if self.rows == 0 { Err(Error::invalid("a grid has rows")) } else { Ok(()) }
        }
    }
}

fn param(name: &str, kind: ParamKind) -> ParamDef {
    ParamDef::new(name, kind)
}

fn number(name: &str, default: i128) -> ParamDef {
    param(name, ParamKind::Signed(32)).with_default(Param::Integer(default))
}

pub fn context() -> Context {
    let axis = Enumeration::new("Axis", [("x", 0), ("y", 1), ("2d", 2)]).unwrap();
    let flags =
        Enumeration::flags("Flags", [("no", 0), ("a", 1), ("b", 2), ("c", 4)], ", ").unwrap();
    let list = |kind| ParamKind::List(Box::new(kind));
    let stripped = || ParamKind::StrippedAttr("t.axis".into());
    let is_float = |_: &Context, it: Entity| it == Type::F32.into();
    let defs = [
        KindDef::enum_attr("t.axis", axis.clone(), "`<` $value `>`"),
        KindDef::enum_attr("t.bare", axis, "$value"),
        KindDef::attr("t.maybe", [param("text", ParamKind::String).optional()], "$text"),
        KindDef::attr("t.steps", [number("a", 1), number("b", 2)], "`<` params `>`"),
        KindDef::attr(
            "t.list",
            [param("all", list(stripped())).optional()],
            "`[` (`]`) : ($all^ `]`)?",
        ),
        KindDef::attr(
            "t.record",
            [
                param("flags", ParamKind::Enum(flags, Quoting::IfNeeded)),
                param("sizes", list(ParamKind::Unsigned(8))).optional(),
                param("short", stripped()).optional(),
                param("long", stripped()).optional(),
                param("scale", ParamKind::Number(Type::F32)).optional(),
                param("order", ParamKind::DenseArray(Type::I64)).optional(),
                param("on", ParamKind::Bool).with_default(Param::Bool(false)),
            ],
            "`<` struct($flags, $sizes, $short, qualified($long), $scale, $order, $on) `>`",
        ),
        KindDef::attr("t.null", [param("type", ParamKind::SelfType)], ""),
        KindDef::attr("t.node", [param("next", ParamKind::Attr).optional()], "`<` $next `>`")
            .map(KindDef::with_mnemonic_alias),
        KindDef::ty(
            "t.map",
            [
                param("from", ParamKind::Type),
                param("to", ParamKind::Type).with_constraint("`f32`", is_float),
            ],
            "`<` `(` $from `)` `->` $to `` `*` `>`",
        )
        .map(|def| def.as_element_of(Container::MemRef)),
    ];
    let mut ctx = Context::new();
    defs.into_iter().try_for_each(|def| ctx.define_kind(def?)).unwrap();
    ctx.register_type::<Grid>();
    ctx.define_opaque_attr("t.custom").unwrap();
    ctx.close_dialect("t");
    ctx
}

#[test]
fn values_print_as_their_formats_say_and_read_back() {
    let ctx = context();
    for (text, printed) in [
        ("#t.axis< y >", "#t.axis<y>"),
        (r#"#t.axis<"2d">"#, r#"#t.axis<"2d">"#),
        (r#"#t<bare "x">"#, "#t<bare x>"),
        (r#"[#t.maybe, #t<maybe "a">]"#, r#"[#t.maybe, #t<maybe "a">]"#),
        (
            "[#t.steps<>, #t.steps<3, 2>, #t.steps<1, -4>]",
            "[#t.steps<>, #t.steps<3>, #t.steps<1, -4>]",
        ),
        ("[#t<list[]>, #t<list[<x>, #t.axis<y>]>]", "[#t<list[]>, #t<list[<x>, <y>]>]"),
        (
            "#t.record<on = 1, flags = c, a, sizes = 1, -1, long = <x>, short = #t.axis<y>>",
            "#t.record<flags = a, c, sizes = 1, 255, short = <y>, long = #t.axis<x>, on = true>",
        ),
        (
            "#t.record<flags = no, order = [1, 0], scale = 0.5, on = false>",
            "#t.record<flags = no, scale = 5.000000e-01, order = [1, 0]>",
        ),
        ("[#t.null, #t.null<> : i8]", "[#t.null, #t.null : i8]"),
        ("memref<2x!t.map<(i1)->f32 *>>", "memref<2x!t.map<(i1) -> f32*>>"),
        (r#"!t.grid<i8, name = "g", rows = 2>"#, r#"!t.grid<i8, rows = 2, name = "g">"#),
        ("!t.grid<i8, rows = 1>", "!t.grid<i8>"),
        ("#t.custom< any  text >", "#t.custom< any  text >"),
    ] {
        let attr = ctx.parse_attr(text).unwrap();
        assert_eq!(attr.display(&ctx).to_string(), printed);
        assert_eq!(ctx.parse_attr(printed).unwrap(), attr);
    }
}

#[test]
fn a_value_with_no_body_leaves_the_next_token() {
    let ctx = context();
    let mut parser = Parser::new(&ctx, "#t.maybe\n\"next.op\"", ParseOptions::default());
    assert_eq!(*parser.attr().unwrap().parameters(&ctx).unwrap(), [Param::Absent]);
    assert_eq!(parser.peek(), b'"');
}

#[test]
fn near_misses_are_refused() {
    let ctx = context();
    let faults = [
        "#t.axis<z>",
        "#t.axs<x>",
        "#t.axis",
        "#t.steps<1, 2, 3>",
        "#t.steps<2147483648>",
        "#t.record<>",
        "#t.record<flags = a, flags = b>",
        "#t.record<flags = a, size = 1>",
        "#t.record<flags = a, sizes = 256>",
        "#t.record<flags = a, on = 2>",
        "#t.record<flags = a, short = #t<bare x>>",
        "#t.record<flags = a,>",
        "!t.map<(i1) -> f64*>",
        "vector<2x!t.map<(i1) -> f32*>>",
        "!t.grid<i8, rows = 0>",
        "!t.grid<i8, name = 3>",
    ];
    let line = |text| format!("{text}\n  {}\n", ctx.parse_attr(text).unwrap_err());
    insta::assert_snapshot!(String::from_iter(faults.map(line)));
}

#[test]
fn a_faulty_definition_says_why() {
    let formats = [
        "$a",
        "$a $b $c",
        "$a $b $a",
        "`<<` params",
        "`< params",
        "($a^)? $b",
        "$a ($b)?",
        "$a $b^",
        "$a ($b^",
        "$a (` `) : ($b^)?",
        "params)",
        "struct($a $b)",
        "$a custom<Dims>($b)",
        "$a attr-dict",
    ];
    let line = |format| {
        let params = [param("a", ParamKind::Type), number("b", 0)];
        format!("{format}\n  {}\n", KindDef::ty("t.x", params, format).unwrap_err())
    };
    insta::assert_snapshot!(String::from_iter(formats.map(line)));
    assert!(KindDef::ty("t.x", [], &"(".repeat(100_000)).is_err());
    assert!(KindDef::ty("x", [], "").is_err());
    assert!(KindDef::ty("t.x", [number("a", 1 << 40)], "$a").is_err());
    assert!(KindDef::ty("t.x", [param("a", ParamKind::Signed(0))], "$a").is_err());
    assert!(KindDef::ty("t.x", [param("a", ParamKind::SelfType)], "").is_err());

    ir_attrs::define_attr! { struct Bad as "t.bad" = "`<` $typo `>`" { field: u8 } }
    let error = Context::new().intern_attr(Bad { field: 1 }).unwrap_err();
    assert_eq!(error.message(), "in the definition of `#t.bad`: `$typo` is not a parameter");
}

#[test]
fn any_kind_is_read_and_built_through_its_parameters() {
    let ctx = context();
    for text in ["!t.grid<i8, rows = 2>", "!t.map<(i1) -> f32*>"] {
        let ty = ctx.parse_type(text).unwrap();
        let kind = ctx.type_kind(ty.kind_name(&ctx).unwrap()).unwrap();
        let mut params = ty.parameters(&ctx).unwrap().into_owned();
        assert_eq!(kind.build(&params).unwrap(), ty.into());
        assert!(kind.contains(ty) && !kind.contains(Type::I8) && kind.build(&params[1..]).is_err());
        params[0] = Param::Attr(Attr::UNIT);
        assert!(kind.build(&params).unwrap_err().message().ends_with("must be a type"));
    }
    let ty = ctx.parse_type("!t.map<(i1) -> f32*>").unwrap();
    assert!(matches!(ty.view(&ctx), TypeView::Defined("t.map")));
    assert!(ctx.attr_kind("t.axis").unwrap().build(&[Param::Integer(3)]).is_err());
    assert!(ctx.attr_kind("t.custom").unwrap().contains(ctx.parse_attr("#t.custom<1>").unwrap()));
}

#[test]
fn aliases_are_found_inside_parameters() {
    let ctx = context();
    let attr = ctx.parse_attr("[#t.node<#t.node<affine_map<() -> ()>>>]").unwrap();
    let printed =
        "#map = affine_map<() -> ()>\n#node = #t.node<#map>\n#node1 = #t.node<#node>\n[#node1]";
    assert_eq!(with_aliases(&ctx, attr), printed);
}

#[test]
fn a_second_definition_must_be_the_same() {
    let mut ctx = context();
    let steps = |b| KindDef::attr("t.steps", [number("a", 1), number("b", b)], "`<`  params `>`");
    ctx.define_kind(steps(2).unwrap()).unwrap();
    ctx.register_type::<Grid>();
    let error = ctx.define_kind(steps(3).unwrap()).unwrap_err();
    assert_eq!(error.message(), "`#t.steps` has another definition already");
    assert!(ctx.define_kind(KindDef::ty("t.grid", [], "").unwrap()).is_err());
    assert!(ctx.define_opaque_attr("t.steps").is_err());
}

#[test]
#[should_panic = "`!t.grid` has another definition already"]
fn two_rust_types_cannot_share_a_name() {
    ir_attrs::define_type! { struct Other as "t.grid"; }
    context().register_type::<Other>();
}

#[test]
fn lazy_kinds_are_made_when_first_looked_for() {
    let mut ctx = Context::new();
    ctx.define_kinds_lazily("unused", || panic!("this dialect is never used")).unwrap();
    ctx.define_kinds_lazily("used", || Vec::from_iter(KindDef::ty("used.token", [], ""))).unwrap();
    assert_eq!(ctx.parse_type("!used.token").unwrap().kind_name(&ctx), Some("used.token"));
    assert!(ctx.define_kinds_lazily("used", Vec::new).is_err());
}

fn keeping(ctx: &Context, text: &str) -> Result<Attr> {
    let mut options = ParseOptions::default();
    options.keep_unknown_names = true;
    Parser::new(ctx, text, options).parse_all(|parser| {
        while parser.eat_alias_definition()? {}
        parser.attr()
    })
}

#[test]
fn a_name_that_is_no_identifier_is_not_kept() {
    for name in ["2d", "axis-new"] {
        let error = keeping(&context(), &format!("#t.{name}<x>")).unwrap_err().to_string();
        assert!(error.contains(&format!("has no attribute `{name}`")), "{error}");
    }
}

#[test]
fn unknown_names_keep_the_value_around_them_as_text() {
    let ctx = context();
    for (text, unknown) in [
        ("#t.new<1>", "the dialect `t` has no attribute `new`"),
        ("#t<bare z>", "`z` is not a case of `Axis`"),
        ("#t.record<flags = a,  d>", "`d` is not a case of `Flags`"),
        ("#t.record<flags = a, new = 1>", "`#t.record` has no field `new`"),
        ("#t.record<flags = a, long = #t.axis<z>>", "`z` is not a case of `Axis`"),
    ] {
        let attr = keeping(&ctx, text).unwrap();
        assert_eq!(attr.display(&ctx).to_string(), text);
        assert!(Entity::from(attr).unknown_names(&ctx).map(ToString::to_string).eq([unknown]));
    }
    let suggestion = |text| {
        let attr = Entity::from(keeping(&ctx, text).unwrap());
        attr.unknown_names(&ctx).find_map(|name| name.suggestion())
    };
    assert_eq!([suggestion("#t.axis<X>"), suggestion(r#"#t.axis<"3d">"#)], [Some("x"), None]);
    // A kind that can hold any attribute stays what it is.
    let node = keeping(&ctx, "#t.node<[#t.axis<z>]>").unwrap();
    assert!(node.kind_name(&ctx).is_some() && ctx.holds_unknown_name(node));
    assert!(!ctx.holds_unknown_name(keeping(&ctx, "#t.node<[#t.axis<x>]>").unwrap()));
    assert!(ctx.holds_unknown_name(keeping(&ctx, "!n = !t.new !t.map<(i1) -> !n*>").unwrap()));
    assert_eq!(keeping(&ctx, "[#t.new, #t.axis<1>]").unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn a_long_source_keeps_every_copy_of_unknown_text() {
    let ctx = context();
    let one = "!t.map<(i1) -> tuple<!t.new<1>>*>";
    let text = format!("[{}]", [one; 500].join(", "));
    assert_eq!(keeping(&ctx, &text).unwrap().display(&ctx).to_string(), text);
}

#[test]
fn the_deepest_nest_fits_the_stack_whatever_the_format() {
    let check = || {
        let items = ParamKind::List(ParamKind::StrippedAttr("t.tree".into()).into());
        let flags = (0..30).map(|n| number(&format!("n{n}"), 0));
        let groups = String::from_iter((0..30).map(|n| format!("(`+` $n{n}^ ")));
        let format = format!("`<` {groups} `|` struct($all) {} `>`", ")?".repeat(30));
        let def = KindDef::attr("t.tree", flags.chain([param("all", items).optional()]), &format);
        let mut ctx = Context::new();
        ctx.define_kind(def.unwrap()).unwrap();
        let open = format!("<{} | all = ", "+1".repeat(30));
        let nest = |depth| format!("#t.tree{}<>{}", open.repeat(depth), ">".repeat(depth));
        let attr = ctx.parse_attr(nest(126)).unwrap();
        assert_eq!(ctx.parse_attr(attr.display(&ctx).to_string()), Ok(attr));
        assert!(matches!(ctx.parse_attr(nest(5000)).unwrap_err().kind(), ErrorKind::Limit(_)));
    };
    let thread = std::thread::Builder::new().stack_size(ir_attrs::Limits::default().stack_size());
    thread.spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_group_that_would_lose_a_value_is_written() {
    let mut ctx = Context::new();
    let params = [number("a", 0), number("b", 0)];
    ctx.define_kind(KindDef::attr("t.two", params, "`<` (`a` $a^ `b` $b)? `>`").unwrap()).unwrap();
    let attr = ctx.parse_attr("#t.two<a 0 b 5>").unwrap();
    assert_eq!(attr.display(&ctx).to_string(), "#t.two<a 0 b 5>");
}
