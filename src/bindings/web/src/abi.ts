// The WebAssembly module: the calls of sillage/abi.h, and the memory that their arguments cross in.
import { SillageError, errorCodes } from "./error.js";

type Call = (...numbers: number[]) => number;

type CallName =
  | "open" | "error" | "free" | "built_in" | "effect" | "system" | "pool" | "world" | "scene"
  | "needs" | "supply_atlas" | "supply_image" | "read_image" | "set" | "get" | "set_text"
  | "get_text" | "update" | "seek" | "events" | "save" | "restore" | "fire" | "add_thing"
  | "set_member" | "paint" | "heatmap" | "draw" | "batches";

type Exports = Record<`sillage_${CallName}` | "malloc" | "free" | "_initialize", Call> & {
  memory: WebAssembly.Memory;
};

/** Text, bytes and arrays of doubles are copied in, and passed by their address. */
export type Argument = number | string | Uint8Array | readonly number[];

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function toBytes(text: string | Uint8Array): Uint8Array {
  return typeof text === "string" ? encoder.encode(text) : text;
}

// The C library links a few system calls for files, which the ABI never opens.
function stubImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
      if (name !== "emscripten_notify_memory_growth") {
        throw new SillageError("system", `${name} is not available in WebAssembly`);
      }
    };
  }
  return imports;
}

/** One instance of the module, with one context. */
export class Abi {
  /** Called after anything that may change a picture. */
  readonly listeners = new Set<() => void>();
  private exports: Exports | undefined;
  private readonly context: number;

  private constructor(exports: Exports) {
    this.exports = exports;
    exports._initialize();
    this.context = exports.sillage_open();
  }

  static async open(module: WebAssembly.Module): Promise<Abi> {
    const instance = await WebAssembly.instantiate(module, stubImports(module));
    return new Abi(instance.exports as unknown as Exports);
  }

  get isOpen(): boolean {
    return this.exports !== undefined;
  }

  /** A view of this is void after any call, since the memory may grow. */
  get buffer(): ArrayBuffer {
    return this.open.memory.buffer;
  }

  /** All of the context lies in the instance's memory, which the garbage collector now takes. */
  close(): void {
    this.exports = undefined;
  }

  allocate(bytes: number): number {
    const address = bytes < 2 ** 31 ? this.open.malloc(bytes) >>> 0 : 0;
    if (address === 0) throw new SillageError("memory", `out of memory for ${bytes} bytes`);
    return address;
  }

  release(address: number): void {
    this.exports?.free(address);
  }

  call(name: CallName, ...args: Argument[]): number {
    const result = this.invoke(name, args);
    if (!(result >= 0)) throw this.failure(result);
    return result;
  }

  /** The same, for a call that changes what is drawn. */
  change(name: CallName, ...args: Argument[]): number {
    const result = this.call(name, ...args);
    for (const listener of this.listeners) listener();
    return result;
  }

  text(name: CallName, ...args: Argument[]): string {
    const address = this.invoke(name, args);
    if (address === 0) throw this.failure(NaN);
    return this.textAt(address);
  }

  /** The texts of a call that takes an index, and gives "" past the last. */
  texts(name: CallName, argument: Argument): string[] {
    const all: string[] = [];
    for (let text; (text = this.text(name, argument, all.length)) !== ""; ) all.push(text);
    return all;
  }

  /** A copy of the items that a call writes to an array, whose address and capacity come last. */
  items(name: CallName, itemBytes: number, ...args: Argument[]): ArrayBuffer {
    for (let capacity = 16; ; ) {
      const address = this.allocate(capacity * itemBytes);
      try {
        const count = this.call(name, ...args, address, capacity);
        if (count <= capacity) return this.buffer.slice(address, address + count * itemBytes);
        capacity = count;
      } finally {
        this.release(address);
      }
    }
  }

  private get open(): Exports {
    if (this.exports === undefined) throw new SillageError("invalid", "this engine has been freed");
    return this.exports;
  }

  private invoke(name: CallName, args: Argument[]): number {
    const copies: number[] = [];
    try {
      const numbers = args.map((argument) => {
        if (typeof argument === "number") return argument;
        const address = this.copyIn(argument);
        copies.push(address);
        return address;
      });
      return this.open[`sillage_${name}`](this.context, ...numbers);
    } finally {
      for (const address of copies) this.release(address);
    }
  }

  private copyIn(argument: Exclude<Argument, number>): number {
    let bytes: Uint8Array;
    if (typeof argument === "string" || ArrayBuffer.isView(argument)) {
      bytes = toBytes(argument);
    } else if (Array.isArray(argument)) {
      bytes = new Uint8Array(new Float64Array(argument as number[]).buffer);
    } else {
      throw new SillageError("invalid", `an argument is missing or of the wrong type: ${String(argument)}`);
    }
    const address = this.allocate(bytes.length + 1);
    const copy = new Uint8Array(this.buffer, address, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return address;
  }

  private textAt(address: number): string {
    const bytes = new Uint8Array(this.buffer, address >>> 0);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  private failure(result: number): SillageError {
    const message = this.textAt(this.open.sillage_error(this.context));
    return new SillageError(errorCodes[-result - 1] ?? "invalid", message);
  }
}
