// A plugin that lets one mlir-opt process read many bytecode files, which --split-input-file cannot.
// Its pass turns `module attributes {piece.bytes = "..."} {}` into the module that those bytes hold.

#include "llvm/Support/MemoryBuffer.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

struct ReadBytecode : PassWrapper<ReadBytecode, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReadBytecode)

  StringRef getArgument() const final { return "read-bytecode"; }

  void runOnOperation() final {
    Operation *outer = getOperation();
    StringRef bytes = outer->getAttrOfType<StringAttr>("piece.bytes").getValue();
    auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(bytes.size(), "", llvm::Align(4096));
    llvm::copy(bytes, buffer->getBufferStart());

    Block top;
    if (failed(readBytecodeFile(*buffer, &top, ParserConfig(&getContext()))))
      return signalPassFailure();
    Operation &inner = top.front();
    outer->setAttrs(inner.getAttrDictionary());
    outer->setLoc(inner.getLoc());
    outer->getRegion(0).takeBody(inner.getRegion(0));
  }
};

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "read-bytecode", "1", [] { PassRegistration<ReadBytecode>(); }};
}
