//! What the parsers and verifiers refuse, and which values are dimensions and symbols.

use std::fmt::Write;

use ir_ops::VerifyOptions;
use ir_ops::dialects::affine::{is_valid_dim, is_valid_symbol};

use crate::{context, function, parse};

#[test]
fn refusals() {
    let ctx = context();
    let bodies = r#"
        affine.apply affine_map<(i)[s] -> (i)>(%n, %k)
        affine.for %i = 0 to 4 { affine.apply affine_map<()[s] -> (s)>()[%i] }
        affine.min affine_map<(i) -> ()>(%n)
        affine.max affine_map<(i) -> (i)>(%n, %k)
        affine.load %m[%n, %k] : memref<?xf32>
        affine.load %m[%n * %k] : memref<?xf32>
        affine.load %m[%n] : tensor<?xf32>
        affine.vector_load %m[%n] : memref<?xf32>, vector<4xi32>
        affine.prefetch %m[%n], fetch, locality<3>, data : memref<?xf32>
        affine.dma_start %m[0], %m[0], %m[0], %n, %k : memref<?xf32>, memref<?xf32>, memref<?xf32>
        "affine.dma_wait"(%m, %n) : (memref<?xf32>, index) -> ()
        affine.dma_wait %x[0], %n : f32
        affine.delinearize_index %n into (4, 0) : index, index
        affine.linearize_index [%n] by (4, 4) : index
        affine.for %i = 0 to 4 { affine.for %j = 0 to %i {} }
        affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
        affine.for %i = 0 to 4 step -1 {}
        affine.for %i = 0 to 4 step true {}
        affine.for %i = 0 to 4 {} {step = 2 : index}
        affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 { affine.yield %n : index }
        affine.if affine_set<(i) : (i >= 0)>(%n) -> f32 { affine.yield %x : f32 }
        affine.parallel (%i, %j) = (0) to (4) {}
        affine.parallel (%i) = (max()) to (4) {}
        affine.parallel (%i) = (0) to (4) step (%n) {}
        affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
        scf.for %i = %n to %k step %k { affine.load %m[%i] : memref<?xf32> }
        scf.execute_region { affine.yield }"#;
    let mut report = String::new();
    for body in bodies.trim().lines().map(str::trim) {
        writeln!(report, "{body}\n    {}", parse(&ctx, &function(body)).unwrap_err()).unwrap();
    }
    insta::assert_snapshot!(report);
}

#[test]
fn roles_of_values_in_a_loop() {
    let ctx = context();
    let alloc = |size| {
        format!(
            r#"%a = "memref.alloc"({size}) : (index) -> memref<?xf32>
               %b = "memref.cast"(%a) : (memref<?xf32>) -> memref<?xf32>
               %c = arith.constant 0 : index
               %v = "memref.dim"(%b, %c) : (memref<?xf32>, index) -> index"#
        )
    };
    for (definition, dim, symbol) in [
        ("%v = arith.constant 3 : index", true, true),
        ("%v = arith.constant 3 : i32", false, false),
        ("%v = arith.addi %n, %k : index", true, true),
        ("%v = arith.addi %n, %i : index", false, false),
        ("%v = arith.divsi %n, %k : index", false, false),
        ("%c = arith.constant 2 : index %v = arith.divsi %n, %c : index", true, true),
        ("%v = affine.apply affine_map<(i) -> (i + 1)>(%i)", true, false),
        ("%v = affine.apply affine_map<(i) -> (i + 1)>(%carried)", false, false),
        ("%v = affine.linearize_index [%i, %n] by (4) : index", true, false),
        ("%v = affine.min affine_map<(i) -> (i, 1)>(%i)", false, false),
        (r#"%v = "memref.dim"(%m, %i) : (memref<?xf32>, index) -> index"#, true, true),
        (&alloc("%n"), true, true),
        (&alloc("%i"), false, false),
        (r#"%v = "other.maybe_pure"(%n) : (index) -> index"#, true, true),
        (r#"%v = "other.maybe_pure"(%i) : (index) -> index"#, false, false),
    ] {
        let body = format!(
            "affine.for %i = 0 to 8 iter_args(%carried = %n) -> index {{
               {definition}
               affine.yield %n : index
             }}"
        );
        let module = parse(&ctx, &function(&body)).unwrap();
        let user = module.root().walk().find(|op| op.name() == "affine.yield").unwrap();
        let value = user.prev().unwrap().result(0);
        let roles = (is_valid_dim(user, value), is_valid_symbol(user, value));
        assert_eq!(roles, (dim, symbol), "{definition}");
    }
}

#[test]
fn an_op_of_an_unknown_dialect_may_be_a_scope() {
    let ctx = context();
    let inside = |name| {
        let region = "^bb0(%i: index): affine.load %m[symbol(%i)] : memref<?xf32>";
        parse(&ctx, &function(&format!("\"{name}\"() ({{ {region} }}) : () -> ()"))).is_ok()
    };
    assert!(inside("other.kernel"));
    assert!(!inside("nameless"));
}

/// Each link uses the last twice, and is itself checked: naive recursion would never end.
#[test]
fn long_chains_are_followed_once() {
    let ctx = context();
    for (root, valid) in [("%i", true), ("%carried", false)] {
        let mut body = String::from("affine.for %i = 0 to 8 iter_args(%carried = %n) -> index {\n");
        writeln!(body, "%v0 = affine.apply #sum({root}, %n)").unwrap();
        for last in 0..20_000 {
            writeln!(body, "%v{} = affine.apply #sum(%v{last}, %v{last})", last + 1).unwrap();
            writeln!(body, "affine.load %m[%v{last}] : memref<?xf32>").unwrap();
        }
        body += "affine.yield %n : index }";
        let text = format!("#sum = affine_map<(i, j) -> (i + j)>\n{}", function(&body));
        assert_eq!(parse(&ctx, &text).is_ok(), valid);
    }
}

#[test]
fn a_cycle_of_definitions_is_no_dimension() {
    let body = "affine.for %i = 0 to 8 {
        affine.load %m[%a] : memref<?xf32>
        %a = affine.apply affine_map<(i) -> (i + 1)>(%b)
        %b = affine.apply affine_map<(i) -> (i + 1)>(%a)
    }";
    let error = parse(&context(), &function(body)).unwrap_err();
    assert_eq!(error.position().unwrap().line, 3);
}

#[test]
fn loops_that_mlir_accepts_but_cannot_run_get_a_warning() {
    let ctx = context();
    let warnings = |body: &str| -> Vec<String> {
        let module = parse(&ctx, &function(body)).unwrap();
        let warnings = module.verify(&VerifyOptions::default()).unwrap();
        warnings.iter().map(|warning| warning.message().to_owned()).collect()
    };
    assert!(warnings("affine.for %i = 0 to 4 {}").is_empty());
    assert_eq!(
        warnings("affine.for %i = 0 to 4 step 0 {}"),
        ["`affine.for` has a step that is not positive"]
    );
    let unbound = r#""affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, step = 1 : index,
        upperBoundMap = affine_map<(i, j) -> (i)>, operandSegmentSizes = array<i32: 0, 0, 0>}>
        ({ ^bb0(%i: index): affine.yield }) : () -> ()"#;
    assert_eq!(warnings(unbound), ["`affine.for` has a bound whose operands do not match its map"]);
}
