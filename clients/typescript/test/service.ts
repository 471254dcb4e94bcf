// A service that makes its payments, and is killed at its nth step: before, within or after a
// write, or on either side of a request.
import { writeSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { JournaledPayer } from "icrc3-audit";
import { agentFor, owner } from "./support.js";

export interface Order {
  url: string;
  rootKey: number[];
  ledger: string;
  journal: string;
  payments: number[];
  again: number[];
  stepsToLive: number;
  tearAt: number;
}

const order = JSON.parse(process.argv[2] ?? "") as Order;
const step = () => --order.stepsToLive || process.kill(process.pid, "SIGKILL");

const anyFile = await open(process.execPath);
await anyFile.close();
(Object.getPrototypeOf(anyFile) as FileHandle).appendFile = function (this: FileHandle, line) {
  const text = String(line);
  const tear = order.tearAt % text.length;
  for (const part of [text.slice(0, tear), text.slice(tear)]) {
    step();
    writeSync(this.fd, part);
  }
  step();
  return Promise.resolve();
};

const agent = agentFor(order.url, Uint8Array.from(order.rootKey), {
  fetch: (...request) => fetch(...request).finally(step),
});
const payer = new JournaledPayer({ ...order, agent, retries: 1, timeout: 5000 });

function pay(n: number) {
  const key = `pay-${n}`;
  const common = { key, amount: 500n, memo: Buffer.from(key), again: order.again.includes(n) };
  if (n % 5 === 3) return payer.approve({ ...common, spender: owner(2) });
  if (n % 5 === 4) return payer.transferFrom({ ...common, from: owner(3), to: owner(2) });
  return payer.transfer({ ...common, to: owner(2) });
}

for (const n of order.payments) {
  const result = await pay(n);
  if (result.outcome === "paid") writeSync(1, `pay-${n},${result.block}\n`);
}
