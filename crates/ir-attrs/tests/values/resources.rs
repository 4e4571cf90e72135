//! Resources and the `{-# ... #-}` section.

use ir_attrs::{
    Attr, Blob, Context, FileResources, ParseOptions, Parser, PrintOptions, Printer, Result,
};

/// Reads an attribute with sections on either side of it.
fn read(ctx: &Context, text: &str) -> Result<(Attr, FileResources)> {
    Parser::new(ctx, text.as_bytes(), ParseOptions::default()).parse_all(|parser| {
        parser.eat_resource_section()?;
        let attr = parser.attr()?;
        parser.eat_resource_section()?;
        Ok((attr, parser.take_resources()))
    })
}

fn reprint(text: &str) -> Result<String> {
    let ctx = Context::new();
    let (attr, resources) = read(&ctx, text)?;
    let mut printer = Printer::new(&ctx, PrintOptions::default());
    printer.attr(attr).text("\n").resource_section(&resources);
    Ok(String::from_utf8(printer.finish()?).unwrap())
}

#[test]
fn sections_keep_what_is_used_and_what_belongs_to_others() {
    let text = r#"
        {-# external_resources: { tool: { text: "a\n", "two words": true }, empty: {} } #-}
        [dense_resource<"b c"> : tensor<1xi8>, dense_resource<a> : tensor<1xi8>,
         dense_resource<missing> : tensor<?xi8>, #demo.wrap<dense_resource<inner> : tensor<1xi8>>]
        {-#
          external_resources: { other: { blob: "0x04000000ff" }, tool: { off: false } },
          dialect_resources: {
            demo: { table: "0x0800000001" },
            builtin: { a: "0x0100000000", unused: "0x0100000001", "b c": "0x4000000002",
                       inner: "0x0100000003", a: "0x0100000004" }
          }
        #-}"#;
    let printed = reprint(text).unwrap();
    insta::assert_snapshot!(printed);
    assert_eq!(reprint(&printed), Ok(printed));
    assert_eq!(reprint("unit {-# dialect_resources: { builtin: {} } #-}").unwrap(), "unit\n");
}

#[test]
fn bad_sections() {
    let errors = [
        "other: {}",
        "external_resources: { tool: { key: 1 } }",
        r#"external_resources: { "tool": {} }"#,
        "dialect_resources: { builtin: { key: true } }",
        r#"dialect_resources: { builtin: { key: "0x0100" } }"#,
        r#"dialect_resources: { builtin: { key: "0x0300000001" } }"#,
        r#"dialect_resources: { builtin: { key: "0x0000000001" } }"#,
        r#"dialect_resources: { builtin: { key: "0x01000000ZZ" } }"#,
    ];
    let error = |body| reprint(&format!("unit {{-# {body} #-}}")).unwrap_err().to_string();
    insta::assert_snapshot!(errors.map(error).join("\n"));
}

#[test]
fn files_in_one_context_keep_their_own_blobs() {
    let ctx = Context::new();
    let attr = "dense_resource<w> : tensor<1xi8>";
    let file = |byte| {
        format!("{attr} {{-# dialect_resources: {{builtin: {{w: \"0x01000000{byte}\"}}}} #-}}")
    };
    let found = [file("07"), file("09"), attr.into()].map(|text| {
        let resource = read(&ctx, &text).unwrap().0.as_resource_elements(&ctx).unwrap().resource();
        (resource.key().as_str(&ctx).unwrap(), resource.blob(&ctx).map(Blob::bytes))
    });
    assert_eq!(found, [("w", Some(&[7][..])), ("w_1", Some(&[9])), ("w_2", None)]);
}

#[test]
fn text_with_no_section_refers_to_resources_that_the_caller_made() {
    let ctx = Context::new();
    let resource = ctx.resource("w", None);
    let elements =
        ctx.parse_attr("dense_resource<w> : tensor<2xi8>").unwrap().as_elements(&ctx).unwrap();
    assert!(elements.as_slice::<i8>().is_err());
    resource.set_blob(&ctx, Blob::new(&[1, 2], 1).unwrap());
    assert_eq!(elements.as_slice::<i8>(), Ok(&[1, 2][..]));
    assert_ne!(ctx.resource("w", None), resource);
}
