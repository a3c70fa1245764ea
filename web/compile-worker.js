import { messageOf } from "./dom.js";
import { build } from "./wasm/index.js";

addEventListener("message", async ({ data: { file, options } }) => {
  /** @type {string[]} */
  const notices = [];
  try {
    const bytes = await build(file, { ...options, onNotice: (notice) => notices.push(notice) });
    postMessage({ bytes, notices }, { transfer: [bytes.buffer] });
  } catch (error) {
    postMessage({ error: messageOf(error), notices });
  }
});
