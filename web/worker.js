// Runs curvefig.wasm on one question at a time. See src/lib.rs.

/** Bytes. A file is read in slices, so that memory stays flat. */
const SLICE = 4 << 20;

/** @type {{memory: WebAssembly.Memory, answer: (kindLength: number) => void} | undefined} */
let program;
let question = new Blob();
let slice = { from: 0, bytes: new Uint8Array() };
let lastReport = 0;

/** @type {(pointer: number, length: number) => Uint8Array<ArrayBuffer>} Pointers past 2 GiB come as negative numbers. */
const memory = (pointer, length) => new Uint8Array(/** @type {ArrayBuffer} */ (program?.memory.buffer), pointer >>> 0, length >>> 0);

const worker = {
  /** @type {(from: number, pointer: number, length: number) => number} */
  read(from, pointer, length) {
    try {
      if (from < slice.from || from >= slice.from + slice.bytes.length) {
        // Used slices pile up until the collector feels pressure. Untouched memory adds that, and takes no room.
        if (from > 0) new ArrayBuffer(8 * SLICE);
        slice = { from, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(question.slice(from, from + SLICE))) };
      }
    } catch {
      return -1;
    }
    const bytes = slice.bytes.subarray(from - slice.from).subarray(0, length);
    memory(pointer, length).set(bytes);
    return bytes.length;
  },
  /** @type {(pointer: number, length: number, done: number, total: number) => void} */
  report(pointer, length, done, total) {
    if (performance.now() - lastReport < 50) return;
    lastReport = performance.now();
    postMessage({ stage: { doing: new TextDecoder().decode(memory(pointer, length)), done, total } });
  },
  /** @type {(isError: number, pointer: number, length: number) => void} */
  reply: (isError, pointer, length) => postMessage({ answer: new Blob([memory(pointer, length)]), isError: Boolean(isError) }),
};

addEventListener("message", async (/** @type {MessageEvent<{module: WebAssembly.Module, kind: string, body: Blob}>} */ { data }) => {
  try {
    program ??= /** @type {NonNullable<typeof program>} */ ((await WebAssembly.instantiate(data.module, { worker })).exports);
    [question, slice] = [new Blob([data.kind, data.body]), { from: 0, bytes: new Uint8Array() }];
    program.answer(data.kind.length);
  } catch {
    postMessage({ hasFailed: true });
  }
});

export {};
