// The library calls that `cargo xtask bench` times, made against libMLIR and libLLVM.
//
// Usage: calls NAME COUNT. Prints the nanoseconds that each call takes, and a checksum of the
// results. timed/src/bin/calls.rs does the same work through Ashlar and prints the same checksum.

#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "llvm/IR/DataLayout.h"
#include "llvm/Support/Error.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

namespace {

// How many distinct values the "present" rows cycle through.
constexpr uint64_t kPresent = 1024;
constexpr int64_t kLarge = int64_t(1) << 50;
const char *const kKeys[] = {"strides", "axis", "padding", "name", "dilations", "groups"};

uint64_t count;

// Keeps the optimiser from seeing through a value.
template <typename T> T opaque(T value) {
  asm volatile("" : : "r"(&value) : "memory");
  return value;
}

template <typename Call> uint64_t repeat(Call call) {
  uint64_t checksum = 0;
  for (uint64_t i = 0; i < count; ++i)
    checksum += call(opaque(i));
  return checksum;
}

template <typename Work> void report(uint64_t calls, Work work) {
  auto start = std::chrono::steady_clock::now();
  uint64_t checksum = work();
  std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
  std::printf("%f %llu\n", took.count() / calls, (unsigned long long)checksum);
}

template <typename Call> void measure(Call call) {
  report(count, [&] { return repeat(call); });
}

// Interns `first + i % distinct`, and counts how often that gives the first attribute again.
auto integers(MLIRContext &context, int64_t first, uint64_t mask) {
  Type type = IntegerType::get(&context, 64);
  Attribute probe = IntegerAttr::get(type, first);
  if (mask == kPresent - 1)
    for (uint64_t i = 0; i < kPresent; ++i)
      IntegerAttr::get(type, first + i);
  return [=](uint64_t i) { return IntegerAttr::get(type, first + (i & mask)) == probe; };
}

struct Dictionaries {
  MLIRContext &context;
  std::vector<StringAttr> names;
  std::vector<Attribute> values;

  explicit Dictionaries(MLIRContext &context) : context(context) {
    for (const char *key : kKeys)
      names.push_back(StringAttr::get(&context, key));
    for (uint64_t i = 0; i < kPresent; ++i)
      values.push_back(IntegerAttr::get(IntegerType::get(&context, 64), i));
  }

  // A different dictionary for each `i` below 2^20.
  DictionaryAttr make(uint64_t i) const {
    NamedAttribute entries[] = {
        {names[0], values[i % kPresent]}, {names[1], values[i / kPresent % kPresent]},
        {names[2], values[2]},            {names[3], values[3]},
        {names[4], values[4]},            {names[5], values[5]}};
    return DictionaryAttr::get(&context, entries);
  }
};

void internDictionaries(MLIRContext &context, uint64_t mask) {
  Dictionaries dictionaries(context);
  DictionaryAttr probe = dictionaries.make(0);
  for (uint64_t i = 0; i < kPresent; ++i)
    dictionaries.make(i);
  measure([&](uint64_t i) { return dictionaries.make(i & mask) == probe; });
}

template <typename Key> void lookUp(MLIRContext &context, Key key) {
  Dictionaries dictionaries(context);
  DictionaryAttr dictionary = dictionaries.make(0);
  std::vector<decltype(key(dictionaries.names[0]))> keys;
  for (uint64_t i = 0; i < 8; ++i)
    keys.push_back(key(dictionaries.names[i % 6]));
  measure([&](uint64_t i) { return opaque(dictionary).get(keys[i % 8]) == dictionaries.values[3]; });
}

void readAccessor(MLIRContext &context) {
  context.loadDialect<spirv::SPIRVDialect>();
  auto module = parseSourceString<ModuleOp>(
      R"(spirv.module Logical GLSL450 {
           spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
             %0 = spirv.Load "Function" %p ["Volatile|Aligned", 4] : f32
             spirv.Return
           }
         })",
      &context);
  spirv::LoadOp load;
  module->walk([&](spirv::LoadOp found) { load = found; });
  measure([&](uint64_t) { return uint64_t(*opaque(load).getMemoryAccess()); });
}

void queryLayout(MLIRContext &context) {
  context.loadDialect<DLTIDialect>();
  auto module = parseSourceString<ModuleOp>(
      "module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<[32, 64]> : vector<2xi64>>} {}",
      &context);
  DataLayout layout(*module);
  Builder builder(&context);
  Type types[] = {builder.getI64Type(), builder.getF32Type(), builder.getIndexType(),
                  VectorType::get({4}, builder.getF32Type())};
  measure([&](uint64_t i) { return layout.getTypeSizeInBits(types[i % 4]).getFixedValue(); });
}

void sumElements(MLIRContext &context) {
  std::vector<int32_t> values(count);
  for (uint64_t i = 0; i < count; ++i)
    values[i] = i % 1000;
  auto type = RankedTensorType::get({int64_t(count)}, IntegerType::get(&context, 32));
  ElementsAttr elements = DenseElementsAttr::get(type, ArrayRef(values));
  constexpr int kRounds = 100;
  report(count * kRounds, [&] {
    uint64_t sum = 0;
    for (int round = 0; round < kRounds; ++round)
      for (int32_t value : opaque(elements).getValues<int32_t>())
        sum += value;
    return sum;
  });
}

void parseLayout(MLIRContext &) {
  llvm::StringRef strings[] = {
      "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
      "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"};
  measure([&](uint64_t i) {
    return llvm::cantFail(llvm::DataLayout::parse(strings[i % 2])).getPointerSizeInBits();
  });
}

void internOnThreads(MLIRContext &context, int threads) {
  auto call = integers(context, kLarge, kPresent - 1);
  report(count * threads, [&] {
    std::vector<uint64_t> checksums(threads);
    std::vector<std::thread> workers;
    for (uint64_t &checksum : checksums)
      workers.emplace_back([&] { checksum = repeat(call); });
    for (std::thread &worker : workers)
      worker.join();
    return checksums.back();
  });
}

} // namespace

int main(int argc, char **argv) {
  const std::map<std::string, std::function<void(MLIRContext &)>> calls = {
      {"context", [](auto &) { measure([](uint64_t) { MLIRContext context; return opaque(&context) != nullptr; }); }},
      {"small-integer-present", [](auto &c) { measure(integers(c, 0, kPresent - 1)); }},
      {"integer-present", [](auto &c) { measure(integers(c, kLarge, kPresent - 1)); }},
      {"integer-new", [](auto &c) { measure(integers(c, kLarge, ~0ull)); }},
      {"dictionary-present", [](auto &c) { internDictionaries(c, kPresent - 1); }},
      {"dictionary-new", [](auto &c) { internDictionaries(c, ~0ull); }},
      {"lookup-by-name", [](auto &c) { lookUp(c, [](StringAttr name) { return name; }); }},
      {"lookup-by-string", [](auto &c) { lookUp(c, [](StringAttr name) { return name.str(); }); }},
      {"spirv-accessor", readAccessor},
      {"layout-query", queryLayout},
      {"sum-elements", sumElements},
      {"parse-datalayout", parseLayout},
      {"one-thread", [](auto &c) { internOnThreads(c, 1); }},
      {"two-threads", [](auto &c) { internOnThreads(c, 2); }},
  };
  if (argc != 3 || !calls.count(argv[1])) {
    std::fputs("usage: calls NAME COUNT\n", stderr);
    return 2;
  }
  count = std::stoull(argv[2]);
  MLIRContext context;
  calls.at(argv[1])(context);
}
