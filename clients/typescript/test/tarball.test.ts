import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  audit,
  AUDIT,
  CORPORA,
  PACKAGE,
  RECORDED_KEY,
  recordedReceipt,
  scratch,
} from "./support.js";

const USER = `
import { readFileSync } from "node:fs";
import { HttpAgent } from "@icp-sdk/core/agent";
import { JournaledPayer, reconcile, verifyReceipt } from "icrc3-audit";

const [program = "", key = "", recording = ""] = process.argv.slice(2);
const rootKey = readFileSync(key);
const { ledger, block, amount } = await verifyReceipt(readFileSync("receipt"), { rootKey });
const journal = recording + "/journal.jsonl";
const report = await reconcile({ archives: [recording + "/final"], journal, rootKey, program });
const agent = HttpAgent.createSync({ host: "http://127.0.0.1", fetch: () => Promise.reject() });
const payer = new JournaledPayer({ agent, ledger, journal: "journal", retries: 0 });
const result = await payer.transfer({ key: "k", to: ledger, amount });
// @ts-expect-error The report's words are typed.
report.intents[0]?.action === "retry";
// @ts-expect-error Only what is paid has a block.
result.block;
console.log(block, result.outcome, "icrc3-audit " + report.version);
`;

test("the tarball installs, type-checks and runs outside the checkout", () => {
  const cwd = scratch();
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  const tarball = run("npm", "pack", "--silent", "--ignore-scripts", PACKAGE);
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  writeFileSync(join(cwd, "user.ts"), USER);
  writeFileSync(join(cwd, "receipt"), recordedReceipt("dfinity/final", 125));
  run("npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", `./${tarball}`);
  const types = ["--typeRoots", join(PACKAGE, "node_modules/@types"), "--types", "node"];
  const tsc = join(PACKAGE, "node_modules/.bin/tsc");
  run(tsc, "--strict", "--module", "nodenext", "--target", "es2022", ...types, "user.ts");

  const version = audit("--version").stdout.trim();
  const printed = run(process.execPath, "user.js", AUDIT, RECORDED_KEY, join(CORPORA, "dfinity"));
  assert.equal(printed, `125n unknown ${version}`);
  assert.equal(tarball, `${version.replace(" ", "-")}.tgz`, "the two have one version");
});
