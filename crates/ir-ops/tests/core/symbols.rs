//! The uses of symbols, and renaming.

use ir_ops::{ErrorExt, Module, Op, OpId};

use crate::{context, custom, read};

const PROGRAM: &str = r#"
    func.func private @f()
    module @m {
      func.func private @f()
      func.func @g() { call @f() : () -> ()  return }
    }
    func.func @user(%t: tensor<1xi8, @f>) {
      call @f() : () -> ()
      "a.b"() {deep = [{x = @m::@f}, @m::@g, @m::@f], other = "f"} : () -> ()
      return
    }"#;

fn symbol(module: &Module<'_>, reference: &str) -> OpId {
    module.root().lookup_symbol(module.context().parse_attr(reference).unwrap()).unwrap().id()
}

#[test]
fn a_use_belongs_to_the_symbol_that_it_resolves_to() {
    let ctx = context();
    let module = read(&ctx, PROGRAM).unwrap();
    let users = |reference| {
        let uses = module.op(symbol(&module, reference)).symbol_uses();
        Vec::from_iter(uses.iter().map(|found| module.op(found.op)).map(Op::name))
    };
    assert_eq!(users("@f"), ["func.func", "func.call"]);
    assert_eq!(users("@m::@f"), ["func.call", "a.b"]);
    assert_eq!(users("@m"), ["a.b", "a.b"]);
    assert_eq!(users("@user"), [""; 0]);
}

#[test]
fn renaming_gives_the_module_that_has_the_new_names() {
    let ctx = context();
    let mut module = read(&ctx, PROGRAM).unwrap();
    let names = [("@f", "m"), ("@m", "f"), ("@m::@f", "h")];
    module.rename_symbols(&names.map(|(old, new)| (symbol(&module, old), ctx.name(new)))).unwrap();
    module.verify(&Default::default()).unwrap();
    let renamed = r#"
        func.func private @m()
        module @f {
          func.func private @h()
          func.func @g() { call @h() : () -> ()  return }
        }
        func.func @user(%t: tensor<1xi8, @m>) {
          call @m() : () -> ()
          "a.b"() {deep = [{x = @f::@h}, @f::@g, @f::@h], other = "f"} : () -> ()
          return
        }"#;
    assert_eq!(custom(&module), custom(&read(&ctx, renamed).unwrap()));

    let (h, g) = (symbol(&module, "@f::@h"), symbol(&module, "@f::@g"));
    module.replace_symbol_uses(h, ctx.name("g")).unwrap();
    assert_eq!([h, g].map(|op| module.op(op).symbol_uses().len()), [0, 2]);
}

#[test]
fn a_renaming_that_would_change_a_meaning_is_refused() {
    let ctx = context();
    let text = r#"func.func private @f()  func.func private @g()  func.func private @"h i"()
        "a.table"() ({ "a.symbol"() {sym_name = "inner"} : () -> ()  "a.use"() {r = @f} : () -> () }) : () -> ()
        "a.text"() {x = #other.thing<@g, @"h i", @fg>} : () -> ()"#;
    let mut module = read(&ctx, text).unwrap();
    let before = custom(&module);
    let mut refusal = |old, new| {
        let error = module.rename_symbol(symbol(&module, old), ctx.name(new)).unwrap_err();
        assert_eq!(custom(&module), before);
        module.op(error.notes().first().unwrap_or(&error).op().unwrap()).name().to_owned()
    };
    assert_eq!(refusal("@f", "g"), "func.func");
    assert_eq!(refusal("@f", "inner"), "a.use");
    assert_eq!([refusal("@g", "new"), refusal("@\"h i\"", "new")], ["a.text"; 2]);
    module.rename_symbol(symbol(&module, "@f"), ctx.name("new")).unwrap();
}
