// Prints the hashes of the pinned batches, as the WebAssembly module that is named plays them.
import { readFileSync } from "node:fs";

const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
for (let line = 1; line <= exports.batches(); line++) {
  console.log(BigInt.asUintN(64, exports.hash_of_batch(line)).toString(16).padStart(16, "0"));
}
