// All of a receipt's check but the signature.
import { uint8Equals } from "@icp-sdk/core/agent";
import { Principal } from "@icp-sdk/core/principal";
import { decodeSequence, Fields, type Value } from "./cbor.js";
import { decodeCertificate, decodeHashTree, leafAt } from "./certificate.js";
import type { Family, Movement } from "./family.js";
import { icp } from "./icp.js";
import { icrc3, readTip } from "./icrc3.js";

export interface Payment extends Movement {
  /** The canister's id. */
  ledger: string;
  /** Null on the ICP ledger, where nothing certifies it. */
  block: bigint | null;
}

/** The payment was made if the network signed the certificate for this ledger. */
export interface Claim {
  payment: Payment;
  ledger: Principal;
  certificate: Uint8Array;
}

const FORMAT = 1n;
const LIMIT_BLOCK_ID = 2n ** 63n - 1n;

function readHeader(header: Value | undefined): { ledger: Principal; id: bigint } {
  if (!(header instanceof Fields) || !header.hasJust("receipt", "ledger", "block"))
    throw new Error("it does not start with a receipt's header");
  if (header.get("receipt") !== FORMAT) throw new Error("it is of a newer format");
  const [text, id] = [header.get("ledger"), header.get("block")];
  if (typeof text !== "string" || typeof id !== "bigint" || !/^[a-z2-7-]+$/i.test(text))
    throw new Error("its header is malformed");
  return { ledger: Principal.fromText(text.toLowerCase()), id };
}

function readTipReply(tip: Value | undefined): { certificate: Uint8Array; tree?: Uint8Array } {
  if (tip instanceof Fields) {
    const [certificate, tree] = [tip.get("certificate"), tip.get("hash_tree")];
    if (certificate instanceof Uint8Array && tip.hasJust("certificate")) return { certificate };
    if (certificate instanceof Uint8Array && tree instanceof Uint8Array && tip.entries.length === 2)
      return { certificate, tree };
  }
  throw new Error("its header is not followed by a tip");
}

/** Gives the first block and the hash of the last, if each names the one before as its parent. */
function followChain(records: Value[], firstId: bigint, family: Family): [Value, Uint8Array] {
  let chain: [Value, Uint8Array] | undefined;
  for (const [at, record] of records.entries()) {
    const id = firstId + BigInt(at);
    const isRecord = record instanceof Fields && record.hasJust("id", family.field);
    if (!isRecord || record.get("id") !== id || id > LIMIT_BLOCK_ID)
      throw new Error(`the record of block ${id} is not in its place`);
    const block = record.get(family.field) ?? null;
    const parent = family.parent(block);
    if (parent ? parent.length !== 32 : id > 0n) throw new Error(`block ${id} has no parent`);
    if (chain && parent && !uint8Equals(parent, chain[1]))
      throw new Error(`block ${id - 1n} or the next was changed`);
    chain = [chain ? chain[0] : block, family.hash(block)];
  }
  if (!chain) throw new Error("it has no block");
  return chain;
}

export async function readClaim(bytes: Uint8Array): Promise<Claim> {
  const [header, reply, ...records] = decodeSequence(bytes);
  const { ledger, id } = readHeader(header);
  const { certificate, tree } = readTipReply(reply);
  const family = tree ? icrc3 : icp;
  const [block, lastHash] = followChain(records, id, family);

  const state = decodeCertificate(certificate).tree;
  const data = leafAt(state, "canister", ledger.toUint8Array(), "certified_data");
  if (!data) throw new Error(`its certificate is not that of ledger ${ledger.toText()}`);
  const tip = tree ? await readTip(decodeHashTree(tree), data) : { hash: data };
  if (!uint8Equals(tip.hash, lastHash)) throw new Error("its last block is not the certified one");

  // Hashes do not cover ids, so either block 0 or the certified index must fix them.
  const isFirst = id === 0n && !family.parent(block);
  if (tree && !isFirst && tip.index !== id + BigInt(records.length - 1))
    throw new Error("its blocks do not have the certified numbers");
  const payment = { ledger: ledger.toText(), block: tree ? id : null, ...family.read(block) };
  return { payment, ledger, certificate };
}
