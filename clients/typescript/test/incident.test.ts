// Losses, kills, repeated keys and two processes at once; and then the real exporter and auditor.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { reconcile, ReconcileError } from "icrc3-audit";
import { type Fault, LEDGER, MINUTE, Replica } from "./replica.js";
import type { Order } from "./service.js";
import { AUDIT, CORPORA, EXPORT, PACKAGE, scratch, seeded } from "./support.js";

const SEED = Number(process.env.ICRC3_SEED ?? 1);
const ROUNDS = 12;
const STEPS_OF_A_SEND = 7;
const FAULTS: (Fault | undefined)[] = [
  "lose request",
  "lose request",
  "lose reply",
  "lose reply",
  "refuse",
  "poll",
  undefined,
];

/** Gives what the service was told was paid. It may die only by its own kill. */
function serve(order: Order): Promise<string[]> {
  return new Promise((done, fail) => {
    const args = [join(PACKAGE, "out/service.js"), JSON.stringify(order)];
    execFile(process.execPath, args, (error, out, err) => {
      if (error && error.signal !== "SIGKILL") fail(new Error(err));
      else done(out.split("\n").filter(Boolean));
    });
  });
}

test(`no key is paid twice, and reconcile asks nothing (seed ${SEED})`, async (t) => {
  const random = seeded(SEED);
  const network = seeded(SEED + 1);
  const replica = await Replica.start();
  t.after(() => replica.close());
  const folder = scratch();
  const [journal, archive, key] = [join(folder, "journal"), join(folder, "a"), join(folder, "key")];
  const rootKey = replica.root.der;
  writeFileSync(key, rootKey);
  const base = { url: replica.url, rootKey: [...rootKey], ledger: LEDGER, journal };
  const safely = (payments: number[], again: number[] = []) =>
    serve({ ...base, payments, again, stepsToLive: -1, tearAt: 0 });

  async function actions(): Promise<Map<string, string>> {
    replica.ahead += 15n * MINUTE;
    await promisify(execFile)(EXPORT, [
      LEDGER,
      "--out",
      archive,
      "--url",
      replica.url,
      "--root-key",
      key,
    ]);
    const report = await reconcile({
      archives: [archive],
      journal,
      profile: "dfinity",
      rootKey,
      program: AUDIT,
    });
    const paid = new Map(replica.executed);
    assert.equal(paid.size, replica.executed.length, "a key was paid twice");
    assert.deepEqual(report.findings, []);
    assert.ok(report.intents.every(({ action }) => action !== "ask"));
    // A payment's action is that of its latest attempt.
    const latest = new Map(
      report.intents.map(({ id, action }) => [id.replace(/\/.*/, ""), action]),
    );
    for (const [key, action] of latest)
      assert.equal(action, paid.has(key) ? "done" : "resend", key);
    for (const key of paid.keys()) assert.ok(latest.has(key), `${key} is not in the journal`);
    return latest;
  }

  replica.fault = () => FAULTS[network(FAULTS.length)];
  const told: string[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const pair = [0, 1].map((side) => {
      const payments = Array.from({ length: 4 }, () => round + random(4));
      const again = payments.filter(() => !random(3));
      const stepsToLive = 1 + ((2 * round + side) % STEPS_OF_A_SEND) + STEPS_OF_A_SEND * random(3);
      return serve({ ...base, payments, again, stepsToLive, tearAt: random(1000) });
    });
    told.push(...(await Promise.all(pair)).flat());
  }
  // One payment is sure to be owed, after two attempts.
  replica.fault = () => "refuse";
  await safely([100]);
  replica.fault = () => "lose request";
  await safely([100], [100]);
  for (const line of told) assert.ok(replica.executed.map(String).includes(line), line);

  const owed = [...(await actions())].filter(([, action]) => action === "resend");
  assert.ok(told.length && owed.length);
  replica.fault = () => undefined;
  const numbers = owed.map(([key]) => Number(key.slice("pay-".length)));
  await safely([...numbers, ...numbers], numbers);
  assert.deepEqual(new Set((await actions()).values()), new Set(["done"]));
});

test("reconcile gives the report on exit 1, and throws on 2 and 3", async () => {
  const options = {
    archives: [join(CORPORA, "dfinity/final")],
    journal: join(CORPORA, "dfinity/journal.jsonl"),
    program: AUDIT,
  };
  const report = await reconcile({ ...options, args: ["--uncertified"] });
  assert.ok(report.summary.ambiguous > 0);
  await assert.rejects(reconcile({ ...options, journal: "-missing" }), /missing: cannot open/);
  await assert.rejects(reconcile({ ...options, program: join(CORPORA, "none") }), /ENOENT/);
  await assert.rejects(reconcile(options), (error) => {
    assert.ok(error instanceof ReconcileError);
    assert.match(error.message, /verification failed: .*mainnet's root key/);
    return error.report?.ledgers[0]?.verified === false;
  });
});
