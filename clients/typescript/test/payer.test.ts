import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { JournaledPayer, type PayerOptions } from "icrc3-audit";
import { DAY, type Fault, LEDGER, MINUTE, Replica } from "./replica.js";
import { agentFor, owner, scratch, user } from "./support.js";

const payment = { key: "k", to: owner(2), amount: 500n };
const again = { ...payment, again: true };
const PAID = { outcome: "paid", block: 1n };
const UNKNOWN = { outcome: "unknown" };
const REFUSED = { outcome: "refused", error: "InsufficientFunds" };

/** The faults meet the calls in turn. Each `payer()` knows only what is in the journal. */
async function setUp(t: TestContext, ...faults: Fault[]) {
  const replica = await Replica.start();
  t.after(() => replica.close());
  replica.fault = () => faults.shift();
  const journal = join(scratch(), "journal.jsonl");
  const payer = (options?: Partial<PayerOptions>) => {
    const agent = agentFor(replica.url, replica.root.der);
    return new JournaledPayer({ agent, ledger: LEDGER, journal, retries: 0, ...options });
  };
  const stamps = () => new Set(replica.calls.map(({ arg }) => arg.join())).size;
  return { replica, journal, payer, stamps };
}

test("each envelope is in the journal before it arrives, and retries are its bytes", async (t) => {
  const { replica, journal, payer, stamps } = await setUp(t);
  const lastLines: string[] = [];
  replica.fault = () => {
    lastLines.push(readFileSync(journal, "utf8").split("\n").at(-2) ?? "");
    return "lose request";
  };
  assert.deepEqual(await payer({ retries: undefined }).transfer(payment), UNKNOWN);
  assert.deepEqual([replica.calls.length, stamps()], [4, 1]);
  for (const [at, { arg, ingress_expiry }] of replica.calls.entries()) {
    const sent = `"${Buffer.from(arg).toString("hex")}".*"ingress_expiry":"${ingress_expiry}"}`;
    assert.match(lastLines[at] ?? "", new RegExp(sent));
  }
});

test("a duplicate is paid, and a paid key sends nothing, even again", async (t) => {
  const { replica, payer } = await setUp(t, "lose reply");
  assert.deepEqual(await payer().transfer(payment), UNKNOWN);
  for (const call of [payment, payment, again])
    assert.deepEqual(await payer().transfer(call), PAID);
  assert.equal(replica.calls.length, 2);
});

test("a refusal stands until again", async (t) => {
  const { replica, payer, stamps } = await setUp(t, "refuse");
  assert.deepEqual(await payer({ retries: 3 }).transfer(payment), REFUSED);
  assert.deepEqual(await payer().transfer(payment), REFUSED);
  assert.deepEqual(await payer().transfer(again), PAID);
  assert.deepEqual([replica.calls.length, stamps()], [2, 2]);
});

test("only a certified answer counts, and a refusal only if every send had one", async (t) => {
  for (const fault of ["lose request", "never execute", "forge", "backdate"] as const) {
    const { payer } = await setUp(t, fault, "refuse");
    assert.deepEqual(await payer({ retries: 1, timeout: 1000 }).transfer(payment), UNKNOWN, fault);
  }
  for (const fault of ["trap", "hang"] as const) {
    const { payer } = await setUp(t, fault, "poll");
    assert.deepEqual(await payer({ timeout: 500 }).transfer(payment), UNKNOWN, fault);
    assert.deepEqual(await payer().transfer(payment), PAID, fault);
  }
});

test("again sends the same bytes while an envelope may still land", async (t) => {
  const { payer, stamps } = await setUp(t, "lose reply");
  await payer().transfer(payment);
  assert.deepEqual(await payer().transfer(again), PAID);
  assert.equal(stamps(), 1);
});

test("again starts anew once all have expired, but not twice for one report", async (t) => {
  const { replica, payer, stamps } = await setUp(t, "lose request", "lose reply");
  await payer().transfer(payment);
  replica.ahead += 20n * MINUTE;
  assert.deepEqual(await payer().transfer(again), UNKNOWN);
  replica.ahead += 20n * MINUTE;
  assert.deepEqual(await payer().transfer(again), PAID);
  assert.deepEqual([replica.executed.length, stamps()], [1, 2]);
});

test("a ledger that is busy for a moment does not make one report count twice", async (t) => {
  const { replica, payer } = await setUp(t, "refuse", "lose reply", "be busy");
  await payer().transfer(payment);
  assert.deepEqual(await payer().transfer(again), UNKNOWN);
  replica.ahead += 20n * MINUTE;
  assert.deepEqual(await payer().transfer(again), UNKNOWN);
  assert.deepEqual(await payer().transfer(again), PAID);
  assert.equal(replica.executed.length, 1);
});

test("again gets past a second attempt that is too old", async (t) => {
  const { replica, payer, stamps } = await setUp(t, "refuse", "lose request");
  await payer().transfer(payment);
  await payer().transfer(again);
  replica.ahead += 2n * DAY;
  assert.deepEqual(await payer({ retries: 1 }).transfer(payment), UNKNOWN);
  assert.deepEqual(await payer({ retries: 1 }).transfer(again), PAID);
  assert.equal(stamps(), 3);
});

test("calls with one key take turns, and equal payments in one millisecond are two", async (t) => {
  const { replica, payer } = await setUp(t);
  t.mock.method(
    Date,
    "now",
    (
      (now) => () =>
        now
    )(Date.now()),
  );
  const one = payer();
  const results = await Promise.all(
    ["a", "a", "b", "a"].map((key) => one.transfer({ ...payment, key })),
  );
  assert.deepEqual([results[1], results[3]], [results[0], results[0]]);
  assert.deepEqual([replica.calls.length, replica.executed.length], [2, 2]);
});

test("a key that comes back as another payment throws, and so does a slip", async (t) => {
  const { replica, journal, payer } = await setUp(t, "refuse");
  await payer().transfer(payment);
  const fromSubaccount = new Uint8Array(32).fill(1);
  const slips: [object, RegExp][] = [
    [{ to: owner(3) }, /another to/],
    [{ amount: 501n, again: true }, /another amount/],
    [{ fromSubaccount }, /another fromSubaccount/],
    [{ key: "new", from_subaccount: fromSubaccount }, /from_subaccount: expected one of/],
    [{ key: "new", amount: 500 }, /amount: expected a bigint/],
    [{ key: "new", memo: "text" }, /memo: expected a Uint8Array/],
    [{ key: "new", to: `${owner(2)}-aaaaaaa.1` }, /not a principal or an ICRC-1 account/],
    [{ key: "new", to: "ab".repeat(32) }, /no account identifier/],
    [{ key: "\ud800" }, /key: expected/],
    [{ key: "7" }, /logged by someone else/],
    [{ key: "wd-8" }, /logged by someone else/],
  ];
  appendFileSync(journal, '{"id": "by hand", "key": 7, "arg": {}}\n{"id": "wd-8", "arg": {}}\n');
  for (const [slip, why] of slips)
    await assert.rejects(payer().transfer({ ...payment, ...slip }), why);
  await assert.rejects(payer().approve({ key: "k", spender: owner(2), amount: 500n }), /method/);
  await assert.rejects(payer({ ledger: "aaaaa-aa" }).transfer(payment), /another ledger/);
  const agent = agentFor(replica.url, replica.root.der, { identity: user(3) });
  await assert.rejects(payer({ agent }).transfer(payment), /another caller/);
  agent.replaceIdentity(user(1));
  await assert.rejects(payer({ agent }).transfer(payment), /identity was replaced/);
  assert.equal(replica.calls.length, 1);
});

test("a torn last line loses nothing, and is said to be there", async (t) => {
  const { replica, journal, payer } = await setUp(t);
  const warning = t.mock.method(process, "emitWarning", () => undefined);
  await payer().transfer(payment);
  const whole = readFileSync(journal, "utf8");
  const cuts = [
    whole.slice(0, -1),
    whole.slice(0, -3),
    whole.slice(0, -40),
    `${whole}{`,
    `${whole}\0\0`,
  ];
  for (const torn of cuts) {
    writeFileSync(journal, torn);
    assert.deepEqual(await payer().transfer(payment), PAID);
    assert.match(readFileSync(journal, "utf8"), /^(\{"id":[^\n]*\]\}\n)+$/);
  }
  assert.deepEqual([replica.executed.length, warning.mock.callCount()], [1, 4]);
});

test("a journal that may have lost a key stops all payments", async (t) => {
  const { replica, journal, payer } = await setUp(t);
  const running = payer();
  await running.transfer(payment);
  truncateSync(journal);
  await assert.rejects(running.transfer(payment), /was replaced or cut/);
  for (const damaged of ['{"id": "k/1"\n', '{"id" "k/1"}', "id,key"]) {
    writeFileSync(journal, damaged);
    await assert.rejects(payer().transfer(payment), /line 1 is no entry/);
    assert.equal(readFileSync(journal, "utf8"), damaged);
  }
  assert.equal(replica.calls.length, 1);
});

test("nothing is sent while another process has the lock, which ends with it", async (t) => {
  const { replica, journal, payer } = await setUp(t);
  const holder = spawn("flock", ["--no-fork", journal, "sh", "-c", "echo; exec cat"]);
  t.after(() => holder.kill());
  await once(holder.stdout, "data");
  const result = payer().transfer(payment);
  await sleep(500);
  assert.equal(replica.calls.length, 0);
  holder.kill("SIGKILL");
  assert.deepEqual(await result, PAID);
});
