// The npm package's entry: wasm-bindgen's bindings, with an `init` that also works in Node.

import instantiate from "./core.js";

export * from "./core.js";

let loading;

async function load(source) {
  // Bundlers recognise this expression, and copy the file.
  source ??= new URL("./core_bg.wasm", import.meta.url);
  // Node's fetch does not read files. Unlike an import, this way to its modules is invisible to bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const onDisk = files && source instanceof URL && source.protocol === "file:";
  return instantiate({ module_or_path: onDisk ? await files.readFile(source) : source });
}

export default function init(source) {
  // Calls that overlap must share one instance: a second would take the place of the first one's memory.
  loading ??= load(source).then(
    ({ memory }) => ({ memory }),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}
