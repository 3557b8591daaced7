/// <reference lib="esnext.disposable" />

export * from "./core.js";

/**
 * Loads the WebAssembly module. Await it before using anything else; later calls do nothing more.
 *
 * @param source The module's address or bytes. By default, the file beside this one.
 * @returns The module's memory, whose size is what all simulations together have needed.
 */
export default function init(
  source?: string | URL | Response | BufferSource | WebAssembly.Module,
): Promise<{ memory: WebAssembly.Memory }>;
