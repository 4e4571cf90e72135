//! The names and order of aliases.

use ir_attrs::{Attr, Context, PrintOptions, Printer};

pub fn with_aliases(ctx: &Context, attr: Attr) -> String {
    let mut first_pass = Printer::collecting(ctx);
    first_pass.attr(attr);
    let aliases = first_pass.into_aliases();
    let mut printer = Printer::with_aliases(ctx, PrintOptions::default(), &aliases);
    printer.leading_aliases().attr(attr);
    String::from_utf8(printer.finish().unwrap()).unwrap()
}

fn reprint(text: &str) -> String {
    let mut ctx = Context::new();
    ctx.alias_opaque_attrs("llvm", |mnemonic| Some(mnemonic));
    with_aliases(&ctx, ctx.parse_attr(text).unwrap())
}

#[test]
fn aliases_go_by_depth_then_name_then_first_use() {
    insta::assert_snapshot!(reprint(
        r#"[loc(callsite("b" at "a")), affine_set<(i) : (i >= 0)>, distinct[9]<>,
            distinct[4]<affine_map<(i) -> (0)>>, affine_map<() -> ()>, loc(unknown),
            tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>]"#
    ));
}

#[test]
fn aliases_inside_unknown_text_keep_their_names() {
    insta::assert_snapshot!(reprint(
        r#"#map = 7 : i8
           !cell = tensor<2xf32, affine_map<(i) -> (i)>>
           #inner = #grid.of<!cell>
           [#grid.view<#map,  #inner, #unbound>, #map, distinct[0]<>, #grid.id<distinct[0]<>>]"#
    ));
}

#[test]
fn brackets_in_unknown_text_count_towards_an_alias_s_depth() {
    let text = reprint(
        "#r = #llvm.tbaa_root<id = 1>  #c = #llvm.tbaa_type_desc<{<#r, 0>}>  #t = #llvm.tbaa_tag<#r>
         #u = #llvm.tbaa_tag<#t>  #a.b<#c, #u>",
    );
    let order = Vec::from_iter(text.lines().map(|line| line.split(' ').next().unwrap()));
    assert_eq!(order, ["#tbaa_root", "#tbaa_tag", "#u", "#c", "#a.b<#c,"]);
}

#[test]
fn both_spellings_of_unknown_text_with_an_alias_are_one_value() {
    let ctx = Context::new();
    for body in ["view<#n>", "view<[#n], of<#n>>", "a$b<#n>"] {
        let parse = |text: String| ctx.parse_attr(format!("#n = 7 {text}")).unwrap();
        assert_eq!(parse(format!("#grid<{body}>")), parse(format!("#grid.{body}")));
        assert_eq!(parse(format!("!grid<{body}>")), parse(format!("!grid.{body}")));
    }
}

#[test]
fn without_aliases_unknown_text_gets_their_values() {
    let ctx = Context::new();
    let attr = ctx.parse_attr("#n = 7 : i8  #grid.view<#n>").unwrap();
    assert_eq!(attr.display(&ctx).to_string(), "#grid.view<7 : i8>");
}

#[test]
fn one_name_from_two_files_keeps_both_values() {
    let ctx = Context::new();
    let parts = ["#n = 1 #grid.view<#n>", "#n = 2 #grid.view<#n>"]
        .map(|text| ctx.parse_attr(text).unwrap());
    let text = with_aliases(&ctx, ctx.array_attr(&parts).unwrap());
    assert_eq!(text, "#n = 1 : i64\n[#grid.view<#n>, #grid.view<2 : i64>]");
}
