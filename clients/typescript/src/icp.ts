// The ICP ledger's blocks. The field numbers are those of its types.proto, where every leaf is a
// message that wraps its value as field 1.
import { sha256 } from "@noble/hashes/sha2.js";
import { identifierText } from "./accounts.js";
import type { Value } from "./cbor.js";
import type { Family, Movement } from "./family.js";
import { readLeb128 } from "./leb128.js";

const BLOCK = { parent: 1, time: 2, transaction: 3 };
const TX = { burn: 1, mint: 2, send: 3, memo: 4, memoBytes: 7 };
const MOVE = { from: 1, to: 2, amount: 3, approve: 5, spend: 6 };
const WRAPPED = 1;

type Message = Map<number, bigint | Uint8Array>;

function malformed(): never {
  throw new Error("a block is not one of the ICP ledger's");
}

/** It may have no field past `last`, since that could change what the others mean. */
function split(bytes: Value | undefined, last: number): Message {
  let rest = bytes instanceof Uint8Array ? bytes : malformed();
  const take = (size: number) => {
    const taken = size <= rest.length ? rest.slice(0, size) : malformed();
    rest = rest.subarray(size);
    return taken;
  };
  const varint = () => {
    const [value, size] = readLeb128(rest) ?? malformed();
    take(size);
    return value;
  };
  const message: Message = new Map();
  while (rest.length) {
    const key = Number(varint());
    const [field, wireType] = [Math.floor(key / 8), key % 8];
    if (!field || field > last || message.has(field) || (wireType && wireType !== 2)) malformed();
    message.set(field, wireType ? take(Number(varint())) : varint());
  }
  return message;
}

function numberIn(message: Message, field: number): bigint | undefined {
  if (!message.has(field)) return undefined;
  const value = split(message.get(field), WRAPPED).get(WRAPPED) ?? 0n;
  return typeof value === "bigint" ? value : malformed();
}

function bytesIn(message: Message, field: number): Uint8Array | undefined {
  if (!message.has(field)) return undefined;
  const value = split(message.get(field), WRAPPED).get(WRAPPED) ?? new Uint8Array();
  return value instanceof Uint8Array ? value : malformed();
}

function party(move: Message, field: number): string | null {
  const bytes = bytesIn(move, field);
  return bytes ? identifierText(bytes) : null;
}

function memoOf(tx: Message): Uint8Array | null {
  const bytes = bytesIn(tx, TX.memoBytes);
  const number = numberIn(tx, TX.memo);
  if (bytes?.length || !number) return bytes ?? null;
  const memo = new Uint8Array(8);
  new DataView(memo.buffer).setBigUint64(0, number);
  return memo;
}

function read(encoded: Value): Movement {
  const block = split(encoded, BLOCK.transaction);
  const tx = split(block.get(BLOCK.transaction), TX.memoBytes);
  const [kind, ...others] = (["burn", "mint", "send"] as const).filter((name) => tx.has(TX[name]));
  if (!kind || others.length) malformed();
  const move = split(tx.get(TX[kind]), MOVE.spend);
  const common = {
    from: party(move, MOVE.from),
    memo: memoOf(tx),
    time: numberIn(block, BLOCK.time) ?? malformed(),
  };
  if (move.has(MOVE.approve)) {
    // An approval is a Send of nothing, to the spender.
    const allowance = numberIn(split(move.get(MOVE.approve), 3), 1) ?? malformed();
    return { operation: "approve", ...common, to: null, amount: allowance };
  }
  return {
    operation: kind === "send" ? "transfer" : kind,
    ...common,
    to: party(move, MOVE.to),
    amount: numberIn(move, MOVE.amount) ?? malformed(),
  };
}

export const icp: Family = {
  field: "encoded",
  hash: (block) => sha256(block instanceof Uint8Array ? block : malformed()),
  parent: (block) => bytesIn(split(block, BLOCK.transaction), BLOCK.parent),
  read,
};
