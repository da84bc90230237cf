// Stands in for lib/engine.ts in the npm package, which carries its WebAssembly packed with LZMA.

// The library's `decompress` does everything in one go, and only the decoder behind it can pause.
import { Decoder } from "../node_modules/lzma1/lib/decoder.js";
import { OutputBuffer } from "../node_modules/lzma1/lib/streams.js";
import base64 from "../pkg/carom_bg.wasm?bytes";

/** The longest that the page is kept waiting, on a machine of any speed. */
const SLICE_MS = 5;
const SYMBOLS_BETWEEN_LOOKS_AT_THE_CLOCK = 200;

/** Lets other tasks run. A timer would do, but for a background tab, where each takes a second or more. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
  });
}

export async function engineBytes() {
  await nextTask();
  const [packed, decoder, output] = [atob(base64), new Decoder(), new OutputBuffer()];
  let read = 0;
  decoder.initDecompression({ readByte: () => packed.charCodeAt(read++) }, output);
  const unfinished = () => decoder.nowPos64 < decoder.outSize;
  while (unfinished()) {
    await nextTask();
    for (const end = performance.now() + SLICE_MS; unfinished() && performance.now() < end; ) {
      for (let symbol = 0; symbol < SYMBOLS_BETWEEN_LOOKS_AT_THE_CLOCK && unfinished(); symbol++) {
        if (decoder.codeOneChunk()) throw new Error("Carom's script is damaged: its engine does not unpack.");
      }
    }
  }
  decoder.flush();
  return output.toArray();
}
