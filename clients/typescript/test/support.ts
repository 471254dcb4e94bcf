import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { HttpAgent, type HttpAgentOptions } from "@icp-sdk/core/agent";
import { Ed25519KeyIdentity } from "@icp-sdk/core/identity";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const CORPORA = resolve(PACKAGE, "../../corpora");
const PROGRAMS = process.env.ICRC3_PROGRAM_FOLDER ?? resolve(PACKAGE, "../../build");
export const AUDIT = join(PROGRAMS, "icrc3-audit");
export const EXPORT = join(PROGRAMS, "icrc3-export");
export const RECORDED_KEY = join(CORPORA, "test-root-key.der");

export const user = (n: number) => Ed25519KeyIdentity.generate(new Uint8Array(32).fill(n));
export const owner = (n: number) => user(n).getPrincipal().toText();

export function agentFor(host: string, rootKey: Uint8Array, options?: HttpAgentOptions): HttpAgent {
  return HttpAgent.createSync({ host, rootKey, identity: user(1), ...options });
}

const folders: string[] = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** A new folder, which goes when the process ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "icrc3-test-"));
  folders.push(folder);
  return folder;
}

/** Gives whole numbers below `limit`. */
export function seeded(seed: number): (limit: number) => number {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

export const audit = (...args: string[]) => spawnSync(AUDIT, args, { encoding: "utf8" });

export function recordedReceipt(archive: string, block: number): Buffer {
  const file = join(scratch(), "receipt");
  const key = ["--root-key", RECORDED_KEY];
  const run = audit(
    "receipt",
    join(CORPORA, archive),
    `--block=${block}`,
    "--output",
    file,
    ...key,
  );
  if (run.status !== 0) throw new Error(run.stderr + run.stdout);
  return readFileSync(file);
}
