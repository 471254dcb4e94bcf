import { type HashTree, reconstruct, uint8Equals } from "@icp-sdk/core/agent";
import { compare } from "@icp-sdk/core/candid";
import { Principal } from "@icp-sdk/core/principal";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { accountText } from "./accounts.js";
import { bigEndian, Fields, Int, type Value } from "./cbor.js";
import { leafAt } from "./certificate.js";
import type { Family, Movement } from "./family.js";
import { encodeLeb128, readLeb128 } from "./leb128.js";

function hashAll(parts: Uint8Array[]): Uint8Array {
  return parts.reduce((state, part) => state.update(part), sha256.create()).digest();
}

function hash(value: Value): Uint8Array {
  if (value === null) throw new Error("a block holds a null");
  if (typeof value === "bigint") return sha256(encodeLeb128(value));
  if (typeof value === "string") return sha256(utf8ToBytes(value));
  if (value instanceof Int) return sha256(encodeLeb128(value.value, true));
  if (value instanceof Uint8Array) return sha256(value);
  if (Array.isArray(value)) return hashAll(value.map(hash));
  const pairs = value.entries.map(([key, field]) => concatBytes(hash(key), hash(field)));
  return hashAll(pairs.sort(compare));
}

// The hash does not cover types, so a field of the wrong one was perhaps hidden on purpose.
function field<T extends Value>(map: Value, name: string, is: (v: Value) => v is T): T | undefined {
  if (!(map instanceof Fields)) throw new Error("a block is not a map");
  const value = map.get(name);
  if (value === undefined || is(value)) return value;
  throw new Error(`a block's ${name} has the wrong type`);
}

const isNat = (value: Value) => typeof value === "bigint";
const isText = (value: Value) => typeof value === "string";
const isBlob = (value: Value) => value instanceof Uint8Array;
const isMap = (value: Value) => value instanceof Fields;
const isTime = (value: Value): value is bigint => isNat(value) && value < 2n ** 64n;

function isAccount(value: Value): value is [Uint8Array] | [Uint8Array, Uint8Array] {
  if (!Array.isArray(value) || !value.every(isBlob)) return false;
  const [owner, subaccount, ...rest] = value;
  return !!owner && owner.length <= 29 && (subaccount?.length ?? 32) === 32 && !rest.length;
}

function party(tx: Value, name: string): string | null {
  const account = field(tx, name, isAccount);
  if (!account) return null;
  const [owner, ...subaccount] = account;
  return accountText({ owner: Principal.fromUint8Array(owner), subaccount });
}

const BY_BTYPE = new Map<string | undefined, Movement["operation"]>([
  ["1xfer", "transfer"],
  ["2xfer", "transfer"],
  ["1mint", "mint"],
  ["1burn", "burn"],
  ["2approve", "approve"],
]);
const BY_OP = new Map<string | undefined, Movement["operation"]>([
  ["xfer", "transfer"],
  ["mint", "mint"],
  ["burn", "burn"],
  ["approve", "approve"],
]);

function read(block: Value): Movement {
  const tx = field(block, "tx", isMap) ?? new Fields([]);
  const btype = field(block, "btype", isText);
  const operation = btype === undefined ? BY_OP.get(field(tx, "op", isText)) : BY_BTYPE.get(btype);
  const amount = field(tx, "amt", isNat);
  const time = field(block, "ts", isTime);
  if (!operation || amount === undefined || time === undefined)
    throw new Error("its block is no transfer, mint, burn or approval");
  for (const name of ["fee", "expected_allowance"]) field(tx, name, isNat);
  for (const name of ["ts", "expires_at"]) field(tx, name, isTime);
  field(tx, "spender", isAccount);
  const [from, to, memo] = [party(tx, "from"), party(tx, "to"), field(tx, "memo", isBlob) ?? null];
  const pays = operation === "transfer" || operation === "mint";
  return { operation, from, to: pays ? to : null, amount, memo, time };
}

export const icrc3: Family = {
  field: "block",
  hash,
  parent: (block) => field(block, "phash", isBlob),
  read,
};

/** The standard says LEB128. Older ledgers, and Motoko's, wrote big-endian. */
function readIndex(leaf: Uint8Array, mayBeLeb128: boolean): bigint {
  const [value] = readLeb128(leaf) ?? [];
  const isLeb128 = mayBeLeb128 && value !== undefined && uint8Equals(encodeLeb128(value), leaf);
  return isLeb128 ? value : bigEndian(leaf);
}

export async function readTip(
  tree: HashTree,
  certifiedData: Uint8Array,
): Promise<{ hash: Uint8Array; index?: bigint }> {
  if (!uint8Equals(await reconstruct(tree), certifiedData))
    throw new Error("the tip's hash tree is not the one that was certified");
  const standard = leafAt(tree, "last_block_hash");
  const tip = standard ?? leafAt(tree, "tip_hash");
  const index = leafAt(tree, "last_block_index");
  if (!tip) throw new Error("the tip names no block");
  return { hash: tip, index: index && readIndex(index, !!standard) };
}
