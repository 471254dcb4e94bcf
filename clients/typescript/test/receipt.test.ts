import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lebEncode } from "@icp-sdk/core/candid";
import { Principal } from "@icp-sdk/core/principal";
import { type Report, verifyReceipt } from "icrc3-audit";
import { Signer } from "./network.js";
import { madeReceipt, partsOf, ROOT, sequence, TIME, TX } from "./receipts.js";
import { DAY, LEDGER } from "./replica.js";
import {
  audit,
  CORPORA,
  owner,
  RECORDED_KEY,
  recordedReceipt,
  scratch,
  seeded,
} from "./support.js";

const folder = scratch();
const recordedKey = readFileSync(RECORDED_KEY);

/** Whether both accept it. They must agree on that, and on what it shows. */
async function isAccepted(receipt: Uint8Array, rootKey: Uint8Array, name: string) {
  const [file, key] = [join(folder, "receipt"), join(folder, "key")];
  writeFileSync(file, receipt);
  writeFileSync(key, rootKey);
  const run = audit("verify", file, "--root-key", key, "--format", "json");
  const ours = await verifyReceipt(receipt, { rootKey }).catch(String);
  if (typeof ours === "string") {
    assert.ok(run.status === 2 || run.status === 3, `${name}: verify accepts it, but ${ours}`);
    return false;
  }
  assert.equal(run.status, 0, `${name}: only verifyReceipt accepts it`);
  const [theirs] = (JSON.parse(run.stdout) as Report).receipts ?? [];
  assert.ok(theirs);
  const { ledger, op, from = null, to = null, amount, time, memo } = theirs;
  const block = theirs.block === null || ours.block === null ? null : BigInt(theirs.block);
  const expected = { ledger, block, from, to, amount: BigInt(amount), time: BigInt(time) };
  assert.deepEqual(
    ours,
    {
      ...expected,
      operation: op === "xfer" ? "transfer" : op,
      memo: memo === undefined ? null : Uint8Array.from(Buffer.from(memo, "hex")),
    },
    name,
  );
  return true;
}

test("a receipt gives its payment, under its own network's key alone", async () => {
  const receipt = await madeReceipt(LEDGER);
  assert.deepEqual(await verifyReceipt(receipt, { rootKey: ROOT.der }), {
    ledger: LEDGER,
    block: 1n,
    operation: "transfer",
    from: owner(1),
    to: owner(2),
    amount: 150_000_000n,
    memo: TX.memo,
    time: TIME,
  });
  await assert.rejects(verifyReceipt(receipt), /proves nothing/);
});

test("both read each kind of block of each recorded ledger alike", async () => {
  for (const name of ["dfinity", "dfinity-u256", "dfinity-legacy", "cycles", "motoko", "icp"]) {
    const args = ["--root-key", RECORDED_KEY, "--format", "json"];
    const found = JSON.parse(audit("find", join(CORPORA, name, "final"), ...args).stdout) as Report;
    const kinds = new Map(
      found.transactions?.map(({ op, to, memo, memo_number, block }) => [
        [op, to?.includes("."), !memo, !memo_number].join(),
        Number(block),
      ]),
    );
    assert.ok(kinds.size > 2);
    for (const block of kinds.values())
      assert.ok(
        await isAccepted(recordedReceipt(`${name}/final`, block), recordedKey, `${name} ${block}`),
      );
  }
  const icp = await verifyReceipt(recordedReceipt("icp/final", 0), { rootKey: recordedKey });
  assert.equal(icp.block, null);
});

test("both refuse each forgery", async () => {
  const { header, tip, genesis, first, last } = await partsOf(LEDGER);
  const edited = (tx: object) => ({ id: 1, block: { ...first.block, tx: { ...TX, ...tx } } });
  const other = await partsOf("ryjl3-tyaaa-aaaaa-aaaba-cai");
  const forgeries = {
    "another amount": [header, tip, edited({ amt: 1n }), last],
    "an amount of another type": [header, tip, edited({ amt: lebEncode(TX.amt) }), last],
    "a memo of another type": [header, tip, edited({ memo: "<b>rent</b>" }), last],
    "a block before the true one": [header, tip, edited({ amt: 1n }), first, last],
    "a block above the tip": [{ ...header, block: 3 }, tip, { ...first, id: 3 }, first, last],
    "a block after the tip": [header, tip, first, last, { ...last, id: 3 }],
    "another block in the header": [{ ...header, block: 2 }, tip, first, last],
    "an earlier first record": [header, tip, genesis, first, last],
    "other numbers": [{ ...header, block: 0 }, tip, { ...first, id: 0 }, { ...last, id: 1 }],
    "another ledger in the header": [other.header, tip, first, last],
    "another ledger's certificate": [header, other.tip, first, last],
    "another tree": [header, { ...tip, hash_tree: sequence([0]) }, first, last],
    "no tree": [header, { certificate: tip.certificate }, first, last],
    "no tip": [header, first, last],
    "two tips": [header, tip, tip, first, last],
    "no last block": [header, tip, first],
    "no blocks": [header, tip],
    "a newer format": [{ ...header, receipt: 2 }, tip, first, last],
    "a claim in the header": [{ ...header, amount: 1 }, tip, first, last],
    "two headers": [header, tip, first, header, last],
  };
  assert.ok(await isAccepted(sequence(header, tip, first, last), ROOT.der, "honest"));
  for (const [name, items] of Object.entries(forgeries))
    assert.ok(!(await isAccepted(sequence(...items), ROOT.der, name)), name);
  assert.ok(!(await isAccepted(await madeReceipt(LEDGER, { btype: "7xfer" }), ROOT.der, "NFT")));
});

test("both take a delegation for 30 days, by the certificate's own time", async () => {
  const subnet = new Signer(3);
  for (const age of [30n * DAY, 30n * DAY + 1n]) {
    const proof = await ROOT.delegate(subnet, Principal.fromText(LEDGER), TIME - age);
    const { header, tip, first, last } = await partsOf(LEDGER, {}, { subnet, proof });
    assert.equal(
      await isAccepted(sequence(header, tip, first, last), ROOT.der, "aged"),
      age === 30n * DAY,
    );
  }
});

test("both refuse the corpus's forged archives as receipts", async () => {
  const rootKey = readFileSync(join(CORPORA, "signer-root-key.der"));
  const header = sequence({ receipt: 1, ledger: "dd7qj-caaaa-aaaar-qabga-cai", block: 0 });
  const accepted = [];
  for (const name of readdirSync(join(CORPORA, "forged"))) {
    const parts = ["tip", "blocks"].map((part) =>
      join(CORPORA, "forged", name, `archive/${part}.cbor`),
    );
    const receipt = Buffer.concat([
      header,
      ...parts.filter(existsSync).map((p) => readFileSync(p)),
    ]);
    if (await isAccepted(receipt, rootKey, name)) accepted.push(name);
  }
  // Their forgery is in a further file.
  assert.deepEqual(accepted, ["ledger_json_of_another_ledger", "older_tip_off_the_chain"]);
});

test("both agree on changed bytes", async () => {
  const random = seeded(Number(process.env.ICRC3_SEED ?? 1));
  const stride = Number(process.env.ICRC3_STRIDE ?? 29);
  for (const archive of ["dfinity/final", "icp/final"]) {
    const report = audit("verify", join(CORPORA, archive), "--uncertified", "--format", "json");
    const length = Number((JSON.parse(report.stdout) as Report).ledgers?.[0]?.log_length);
    const receipt = recordedReceipt(archive, length - 2);
    for (let at = random(stride); at < receipt.length; at += stride) {
      const changed = Buffer.from(receipt);
      changed.writeUInt8(receipt.readUInt8(at) ^ (1 << random(8)), at);
      await isAccepted(changed, recordedKey, `${archive}, byte ${at}`);
    }
  }
});
