// Prints the hashes of the pinned batches, as the WebAssembly module that is named plays them.
import { readFileSync } from "node:fs";

// It imports a browser's clock, which these batches never read.
const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]), imports)).instance;
for (let place = 0; place < exports.batches(); place++) {
  console.log(BigInt.asUintN(64, exports.hash_of_batch(place)).toString(16).padStart(16, "0"));
}
