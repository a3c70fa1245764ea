import { VerbeteError } from "./error.js";

// The command's bounds on what gzip may expand to.
const MOST_GROWTH = 200;
const ALLOWANCE = 64 * 2 ** 20;

/** @param {Uint8Array} bytes */
export const isGzip = (bytes) => bytes[0] === 0x1f && bytes[1] === 0x8b;

/**
 * @param {Uint8Array} packed
 * @param {string} name
 */
export async function gunzip(packed, name) {
  const limit = Math.max(ALLOWANCE, packed.length * MOST_GROWTH);
  const unpacked = new Blob([packed.slice()]).stream().pipeThrough(new DecompressionStream("gzip"));
  const reader = unpacked.getReader();
  const pieces = [];
  for (let length = 0; length <= limit; ) {
    const { done, value } = await reader.read().catch(() => {
      const problem = "the gzip data is damaged, cut short or in several parts";
      throw new VerbeteError("input", `${name}: ${problem}; copy the file again, or gunzip it`);
    });
    if (done) {
      return new Uint8Array(await new Blob(pieces).arrayBuffer());
    }
    pieces.push(value);
    length += value.length;
  }
  await reader.cancel();
  throw new VerbeteError(
    "limit",
    `${name}: it unpacks to more than ${limit} bytes; if that is right, gunzip it first`,
  );
}
