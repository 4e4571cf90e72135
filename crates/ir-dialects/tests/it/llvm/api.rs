//! Builders, accessors and interfaces.

use ir_attrs::{Attr, AttrOf, Result, Type};
use ir_dialects::llvm::llvm_dl::{FunctionType, StructType};
use ir_dialects::llvm::*;
use ir_ops::def::Effect;
use ir_ops::interfaces::{Branch, Call, Callee};
use ir_ops::{InsertPoint, Rewriter};

use crate::support::{context, print, read};

#[test]
fn builders_work_out_the_types() -> Result<()> {
    let ctx = context();
    let text = r#"module attributes {llvm.data_layout = "A5"} {
        llvm.mlir.global external @g() {addr_space = 1 : i32} : i32
    }"#;
    let mut module = read(&ctx, text)?;
    let end = InsertPoint::End(module.body().unwrap().id());
    let pair = ctx.intern_type(StructType::literal(&[Type::I8, Type::I32]))?;
    let ty = ctx.intern_type(FunctionType::new(Type::I32, &[Type::I32], false))?;
    let function = FuncOp::build(&ctx, ctx.name("f"), ty).set(FuncOp::LINKAGE, Linkage::Internal);
    function.create_with(&mut Rewriter::new(&mut module, end), |at, _, arguments| {
        let one = ConstantOp::build(&ctx, Attr::i32(1)).value(at)?;
        let slots = AllocaOp::build(&ctx, one, pair).value(at)?;
        let indices = [GEPIndex::Dynamic(arguments[0]), GEPIndex::Constant(1)];
        let field = GEPOp::build_with(&ctx, slots, pair, &indices).value(at)?;
        StoreOp::build(&ctx, one, field).create(at)?;
        let global = AddressOfOp::build(&ctx, ctx.name("g")).value(at)?;
        let whole = LoadOp::build(&ctx, global).result_types(&[pair]).value(at)?;
        let part = ExtractValueOp::build(&ctx, whole, &[1]).value(at)?;
        let sum =
            AddOp::build(&ctx, part, one).set(AddOp::OVERFLOW_FLAGS, IntegerOverflowFlags::NSW);
        let sum = sum.value(at)?;
        CallOp::build_indirect(&ctx, global, &[sum], None).create(at)?;
        let result = CallOp::build_direct(&ctx, ctx.name("f"), &[sum]).value(at)?;
        ReturnOp::build(&ctx, Some(result)).create(at).map(drop)
    })?;
    assert!(module.verify(&Default::default())?.is_empty());
    insta::assert_snapshot!(print(&module));
    Ok(())
}

#[test]
fn attributes_are_built_from_their_fields() -> Result<()> {
    let ctx = context();
    let int = DIBasicTypeAttr { size_in_bits: 32, ..DIBasicTypeAttr::new(ctx.name("int")) };
    let base_type = Some(AttrOf::new(&ctx, int)?.into());
    let pointer = DIDerivedTypeAttr { tag: DwarfTag::PointerType, base_type, ..Default::default() };
    let attr = ctx.intern_attr(pointer.clone())?;
    let text = r#"#llvm.di_derived_type<tag = DW_TAG_pointer_type,
        baseType = #llvm.di_basic_type<name = "int", sizeInBits = 32>>"#;
    assert_eq!(ctx.parse_attr(text)?, attr);
    assert_eq!(DIType::cast(&ctx, attr).unwrap().view(&ctx), DINodeView::DerivedType(&pointer));
    assert!(DIVariable::cast(&ctx, attr).is_none());
    let parameters = attr.parameters(&ctx).unwrap();
    assert_eq!(ctx.attr_kind("llvm.di_derived_type").unwrap().build(&parameters)?, attr.into());
    Ok(())
}

#[test]
fn calls_branches_and_effects_are_seen_through_interfaces() -> Result<()> {
    let ctx = context();
    let text = r#"llvm.func @f(%p: !llvm.ptr, %i: i32) {
        llvm.call %p(%i) ["tag"(%p : !llvm.ptr)] : !llvm.ptr, (i32) -> ()
        llvm.call @f(%p, %i) : (!llvm.ptr, i32) -> ()
        %0 = llvm.load %p : !llvm.ptr -> i32
        %1 = llvm.load volatile %p : !llvm.ptr -> i32
        llvm.inline_asm "", "~{memory}" : () -> ()
        llvm.switch %i : i32, ^end [-3: ^next(%0 : i32)]
    ^next(%x: i32):
        llvm.br ^end
    ^end:
        llvm.return
    }"#;
    let mut module = read(&ctx, text)?;
    let body = module.root().walk().find_map(FuncOp::cast).unwrap().body();
    let ([p, i], ops) = (body.arguments().try_into().unwrap(), Vec::from_iter(body.ops()));

    let (indirect, direct) = (Call::cast(ops[0]).unwrap(), Call::cast(ops[1]).unwrap());
    assert_eq!((indirect.callee(), indirect.arguments()), (Some(Callee::Value(p)), &[i][..]));
    assert_eq!(
        (direct.resolve().unwrap().op().name(), direct.arguments()),
        ("llvm.func", &[p, i][..])
    );
    assert_eq!(
        CallOp::cast(ops[0]).unwrap().bundles()?,
        [Bundle { tag: ctx.name("tag"), operands: &[p] }]
    );

    assert_eq!(ops[2].effects(), Some(vec![(Effect::Read, Some(p))]));
    assert!(ops[3..5].iter().all(|op| op.effects().unwrap().contains(&(Effect::Write, None))));

    let switch = Branch::cast(ops[5]).unwrap();
    assert_eq!(switch.successor_operands(1), Some(ops[2].results()));
    assert_eq!(
        [-3, 3].map(|it| switch.taken_successor(Some(ctx.i64_attr(it)))),
        [Some(1), Some(0)]
    );

    let call = ops[0].id();
    Call::set_arguments(&mut module, call, &[i, i])?;
    assert_eq!(module.op(call).operands(), [p, i, i, p]);
    module.verify(&Default::default()).map(drop)
}
