/** @import { BuildOptions } from "./wasm/verbete.js" */

/**
 * Compiles a source in a worker, so that a long list does not freeze the page.
 * @param {File} file
 * @param {BuildOptions} options
 * @returns {Promise<{bytes: Uint8Array, notices: string[]}>}
 */
export function compile(file, options) {
  const worker = new Worker("compile-worker.js", { type: "module" });
  const compiled = new Promise((resolve, reject) => {
    worker.addEventListener("error", () => reject(new Error("The compiler did not load.")));
    worker.addEventListener("message", ({ data }) =>
      data.bytes ? resolve(data) : reject(new Error([data.error, ...data.notices].join("\n"))),
    );
  });
  worker.postMessage({ file, options });
  return compiled.finally(() => worker.terminate());
}
