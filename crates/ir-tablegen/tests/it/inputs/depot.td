// A private dialect that uses every declarative feature. `cargo xtask conform` also builds it with
// mlir-tblgen, and compares the two.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Depot_Dialect : Dialect {
  let name = "depot";
  let cppNamespace = "::depot";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Depot_Crate : TypeDef<Depot_Dialect, "Crate"> {
  let mnemonic = "crate";
  let summary = "a crate";
  let parameters = (ins "unsigned":$slots, "::mlir::Type":$content);
  let assemblyFormat = "`<` $slots `of` $content `>`";
}

def Depot_Ticket : TypeDef<Depot_Dialect, "Ticket"> {
  let mnemonic = "ticket";
}

def Depot_Tank : TypeDef<Depot_Dialect, "Tank"> {
  let mnemonic = "tank";
  let parameters = (ins AnyTypeOf<[F16, F32]>:$element, VectorOfLength<[2, 4]>:$valves);
  let assemblyFormat = "`<` $element `,` $valves `>`";
}

def Depot_Address : AttrDef<Depot_Dialect, "Address"> {
  let mnemonic = "address";
  let parameters = (ins "int64_t":$aisle, DefaultValuedParameter<"int64_t", "0">:$shelf,
                        OptionalParameter<"::mlir::StringAttr">:$note);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Depot_Speed : I32Enum<"Speed", "a speed", [
    I32EnumCase<"Slow", 0, "slow">, I32EnumCase<"Fast", 1, "fast">]> {
  let cppNamespace = "::depot";
}
def Depot_SpeedAttr : EnumAttr<Depot_Dialect, Depot_Speed, "speed"> {
  let assemblyFormat = "`<` $value `>`";
}

def Depot_Side : I32Enum<"Side", "a side", [
    I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]> {
  let cppNamespace = "::depot";
}
def Depot_SideAttr : EnumAttr<Depot_Dialect, Depot_Side, "side">;

def Depot_Care : I32BitEnum<"Care", "how to handle it", [
    I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"dry", 0>, I32BitEnumCaseBit<"cold", 1>]> {
  let cppNamespace = "::depot";
  let separator = ", ";
}
def Depot_CareAttr : EnumAttr<Depot_Dialect, Depot_Care, "care"> {
  let assemblyFormat = "`<` $value `>`";
}

def Depot_Grade : I64EnumAttr<"Grade", "a grade", [
    I64EnumAttrCase<"First", 1, "first">, I64EnumAttrCase<"Second", 2, "2nd rate">]> {
  let cppNamespace = "::depot";
}

def Depot_Seals : I32BitEnumAttr<"Seals", "seals", [
    I32BitEnumAttrCaseNone<"open">, I32BitEnumAttrCaseBit<"wax", 0>,
    I32BitEnumAttrCaseBit<"tape", 1>]> {
  let cppNamespace = "::depot";
}

class Depot_Op<string mnemonic, list<Trait> traits = []> : Op<Depot_Dialect, mnemonic, traits>;

def Depot_PackOp : Depot_Op<"pack", [Pure]> {
  let arguments = (ins VectorOfLengthAndType<[2, 4], [F16, I8]>:$goods,
                       DefaultValuedAttr<Depot_SpeedAttr, "::depot::Speed::Slow">:$speed,
                       UnitAttr:$fragile);
  let results = (outs Depot_Crate:$crate);
  let assemblyFormat = [{
    $goods (`at` $speed^)? (`fragile` $fragile^)? attr-dict `:` type($goods) `->` type($crate)
  }];
}

def Depot_UnpackOp : Depot_Op<"unpack", [
    TypesMatchWith<"content", "crate", "goods",
                   "::llvm::cast<::depot::CrateType>($_self).getContent()">]> {
  let arguments = (ins Depot_SideAttr:$side, Depot_Crate:$crate);
  let results = (outs AnyType:$goods);
  let assemblyFormat = "$side $crate attr-dict `:` qualified(type($crate))";
}

def Depot_ShipOp : Depot_Op<"ship", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Depot_Ticket>:$after, Optional<Index>:$limit,
                       OptionalAttr<Depot_Address>:$to, UnitAttr:$urgent,
                       DefaultValuedAttr<Depot_CareAttr, "::depot::Care::none">:$care,
                       OptionalAttr<ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<9>]>>:$tries);
  let results = (outs Depot_Ticket:$done);
  let assemblyFormat = [{
    oilist(`after` `(` $after `)` | `limit` $limit | `to` $to | `urgent` $urgent
           | `care` `` $care | `tries` `=` $tries) attr-dict
  }];
}

def Depot_LabelOp : Depot_Op<"label"> {
  let arguments = (ins Depot_Address:$from, Depot_Grade:$grade, Depot_Seals:$seals,
                       DenseI16ArrayAttr:$codes, DenseBoolArrayAttr:$marks, F32Attr:$weight,
                       OptionalAttr<DenseF32ArrayAttr>:$sizes,
                       ConfinedAttr<StrArrayAttr, [ArrayMinCount<1>]>:$names,
                       DefaultValuedOptionalAttr<I64Attr, "-1">:$rank,
                       DefaultValuedStrAttr<StrAttr, "plain">:$paper,
                       OptionalAttr<TypeAttrOf<AnyFloat>>:$scale);
  let assemblyFormat = [{
    qualified($from) $grade $seals $codes $marks $weight (`sized` $sizes^)? $names attr-dict
  }];
}

def Depot_CountOp : Depot_Op<"count"> {
  let arguments = (ins I64Prop:$total, StringProp:$owner, BoolProp:$checked, UnitProp:$rough,
                       DefaultValuedProp<I32Prop, "3">:$step, OptionalProp<I64Prop>:$cap,
                       IntArrayProp<I32Prop>:$bins, ArrayProp<StringProp>:$tags,
                       EnumProp<Depot_Speed>:$pace, NamedEnumProp<Depot_Care, "care">:$care);
  let assemblyFormat = [{
    $total $owner $checked (`rough` $rough^)? (`step` $step^)? (`cap` $cap^)? $bins $tags $pace
    $care attr-dict
  }];
}

def Depot_AuditOp : Depot_Op<"audit"> {
  let arguments = (ins AnyFloat:$value, I64Prop:$total, DefaultValuedProp<I32Prop, "3">:$step,
                       I32Attr:$year, OptionalAttr<StrAttr>:$by, UnitProp:$rough,
                       DefaultValuedAttr<I32Attr, "7">:$days,
                       ConfinedProp<I32Prop, CPred<"$_self >= 0">>:$floor);
  let assemblyFormat = "$value $year prop-dict attr-dict `:` type($value)";
}

def Depot_SortOp : Depot_Op<"sort", [SameVariadicOperandSize, AttrSizedResultSegments]> {
  let arguments = (ins Variadic<AnySignlessInteger>:$keys, Variadic<AnyType>:$values);
  let results = (outs Variadic<AnyType>:$kept, Optional<I1>:$changed);
  let assemblyFormat = [{
    `(` $keys `)` `(` $values `)` attr-dict `:` `(` type($keys) `)` `(` type($values) `)`
    `->` `(` type($kept) `)` (`and` type($changed)^)?
  }];
}

def Depot_WeighOp : Depot_Op<"weigh", [AllShapesMatch<["goods", "weights"]>,
                                        AllElementTypesMatch<["weights", "tare"]>]> {
  let arguments = (ins TensorRankOf<[AnyInteger], [1, 2]>:$goods,
                       AnyTypeOf<[F32, StaticShapeMemRefOf<[F32, F64]>]>:$tare);
  let results = (outs RankedTensorOf<[AnyFloat]>:$weights);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}

def Depot_HallOp : Depot_Op<"hall", [Symbol, IsolatedFromAbove,
                                      SingleBlockImplicitTerminator<"LeaveOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$day, AnyRegion:$night);
  let assemblyFormat = "$sym_name attr-dict-with-keyword regions";
}

def Depot_LeaveOp : Depot_Op<"leave", [Terminator, HasParent<"HallOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ /* empty */ }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Depot_RouteOp : Depot_Op<"route", [Terminator]> {
  let arguments = (ins I32:$choice);
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "$choice `[` successors `]` attr-dict";
}
