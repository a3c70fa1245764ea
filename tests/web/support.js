import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(process.env.VERBETE_BUILD ?? join(ROOT, "build"));
export const DATA = resolve(process.env.VERBETE_DATA ?? join(ROOT, "build/data"));

/** A folder of this run's own, outside the checkout. */
export const WORK = mkdtempSync(join(tmpdir(), "verbete-web-"));
process.on("exit", () => rmSync(WORK, { recursive: true, force: true }));

export const run = (program, words, input = "") =>
  execFileSync(program, words, {
    cwd: WORK,
    env: { ...process.env, VERBETE: join(BUILD, "verbete"), VERBETE_DATA: DATA },
    input,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  });

/** Runs the command, and returns its output. Status 1 is `check` finding something. */
export function command(words, input) {
  try {
    return run(join(BUILD, "verbete"), words.split(" "), input);
  } catch (error) {
    if (error.status === 1) {
      return error.stdout;
    }
    throw error;
  }
}

export const lines = (text) => text.split("\n").slice(0, -1);
export const jsonLines = (text) => lines(text).map((line) => JSON.parse(line));
