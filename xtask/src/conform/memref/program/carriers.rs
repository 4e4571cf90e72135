//! Ways to pass a memref on unchanged, which hide from a pass where it comes from.

use super::{Generator, Target, View, fill_in};

/// `$in` goes in and `$out` comes out, both of type `$T`. `$yes` is true, and `$one` is the index 1.
/// `$` before any other name makes it unique.
const CARRIERS: &[&str] = &[
    "$out = func.call $pass($one, $in) : (index, $T) -> $T",
    "$%f = func.constant $pass : (index, $T) -> $T
  $out = func.call_indirect $%f($one, $in) : (index, $T) -> $T",
    "$out = arith.select $yes, $in, $in : $T",
    "$out, $%n = scf.if $yes -> ($T, index) { scf.yield $in, $one : $T, index } else { scf.yield $in, $one : $T, index }",
    "$%two = arith.addi $one, $one : index
  $out = scf.for $%i = $one to $%two step $one iter_args($%a = $in) -> $T { scf.yield $%a : $T }",
    "$out = affine.for $%i = 0 to 2 iter_args($%a = $in) -> $T { affine.yield $%a : $T }",
    "$out = scf.while ($%a = $in, $%go = $yes) : ($T, i1) -> $T { scf.condition($%go) $%a : $T } do {
  ^bb0($%b: $T): $%no = arith.constant false  scf.yield $%b, $%no : $T, i1 }",
    "$out = scf.index_switch $one -> $T case 1 { scf.yield $in : $T } default { scf.yield $in : $T }",
    "cf.br $^next($in : $T)
$^next($out: $T):",
    "cf.cond_br $yes, $^next($in, $one : $T, index), $^other($in : $T)
$^other($%a: $T):
  cf.br $^next($%a, $one : $T, index)
$^next($out: $T, $%n: index):",
    "$%flag = arith.index_cast $one : index to i32
  cf.switch $%flag : i32, [default: $^other($in, $in : $T, $T), 0: $^other($in, $in : $T, $T), 1: $^next($in : $T)]
$^other($%a: $T, $%b: $T):
  cf.br $^next($%b : $T)
$^next($out: $T):",
    // The last is not for narrow memrefs.
    "$%box = memref.alloca() : memref<1x$T>
  affine.store $in, $%box[0] : memref<1x$T>
  $out = affine.load $%box[0] : memref<1x$T>",
];

impl Generator<'_> {
    pub(super) fn carry(&mut self, view: View) -> View {
        let template = *self
            .rng
            .pick(&CARRIERS[..CARRIERS.len() - usize::from(self.target == Target::Narrow)]);
        let (ty, tag, one) = (self.show(view.ty), self.fresh("c"), self.hidden(1));
        let (name, pass) = (format!("%{tag}"), format!("@{}_pass_{tag}", self.name));
        let yes = self.value(format!("arith.index_cast {one} : index to i1"));
        if template.contains("$pass") {
            self.symbols += &format!(
                "func.func {pass}(%n: index, %m: {ty}) -> {ty} {{\n  return %m : {ty}\n}}\n"
            );
        }
        let (value, block) = (format!("%{tag}_"), format!("^{tag}_"));
        let words = [
            ("$in", &view.name),
            ("$out", &name),
            ("$T", &ty),
            ("$yes", &yes),
            ("$one", &one),
            ("$pass", &pass),
            ("$%", &value),
            ("$^", &block),
        ];
        self.line(fill_in(template, &words));
        View { name, ..view }
    }
}
