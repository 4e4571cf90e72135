// Usage: node run.mjs MODULE. Each line of the input is a request in hex, and each line of the
// output its reply. src/main.rs has the layout of the mailbox.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const MARKER = "ashlar's mailbox";

/**
 * Has a new instance answer one request. The module gets no imports.
 * @param {WebAssembly.Module} module
 * @param {Buffer} request a job's number, and its input
 * @returns {Buffer} a verdict's number, and its bytes
 */
function answer(module, request) {
  const { main, memory } = new WebAssembly.Instance(module).exports;
  const before = Buffer.from(memory.buffer);
  const marker = before.indexOf(MARKER);
  if (marker < 0) throw new Error("the module has no mailbox");
  const length = marker + MARKER.length;
  const body = length + 4;
  before.writeUInt32LE(request.length - 1, length);
  request.copy(before, body);
  try {
    main(0, 0);
  } catch (error) {
    // The mailbox tells of a trap, and of a stack that has overflowed.
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
  }
  // Growing the memory has replaced its buffer.
  const after = Buffer.from(memory.buffer);
  return after.subarray(body, body + 1 + after.readUInt32LE(length));
}

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(answer(module, Buffer.from(line, "hex")).toString("hex"));
}
