// Receipts that are made up, and signed by a test network.
import { Cbor } from "@icp-sdk/core/agent";
import { Principal } from "@icp-sdk/core/principal";
import { extend, Signer, tipOf, type Value } from "./network.js";
import { user } from "./support.js";

export const ROOT = new Signer(1);
export const TIME = 1_791_547_200_000_000_000n;
export const TX = {
  op: "xfer",
  from: [user(1).getPrincipal().toUint8Array()],
  to: [user(2).getPrincipal().toUint8Array()],
  amt: 150_000_000n,
  memo: new TextEncoder().encode("<b>rent</b>"),
};

/** The header, the tip and the records of a receipt for block 1 of 3, which has `fields`. */
export async function partsOf(
  ledger: string,
  fields: Record<string, Value> = {},
  delegation?: { subnet: Signer; proof: object },
) {
  const blocks: Value[] = [];
  for (const own of [{}, fields, {}]) extend(blocks, { ts: TIME, tx: TX, ...own });
  const signer = delegation?.subnet ?? ROOT;
  const tip = await tipOf(blocks, Principal.fromText(ledger), TIME, signer, delegation?.proof);
  const [genesis, first, last] = blocks.map((block, id) => ({ id, block: block as object }));
  if (!genesis || !first || !last) throw new Error("a block is missing");
  return { header: { receipt: 1, ledger, block: 1 }, tip, genesis, first, last };
}

export const sequence = (...items: object[]) => Buffer.concat(items.map((i) => Cbor.encode(i)));

export async function madeReceipt(ledger: string, fields?: Record<string, Value>): Promise<Buffer> {
  const { header, tip, first, last } = await partsOf(ledger, fields);
  return sequence(header, tip, first, last);
}
