// A test network's signatures, and ICRC-3's hash. It shares no code with the package.
import { createHash } from "node:crypto";
import { Cbor, type HashTree, reconstruct } from "@icp-sdk/core/agent";
import { lebEncode } from "@icp-sdk/core/candid";
import { Principal } from "@icp-sdk/core/principal";
import { bls12_381 } from "@noble/curves/bls12-381.js";

const bls = bls12_381.shortSignatures;
const DER_PREFIX = "308182301d060d2b0601040182dc7c0503010201060c2b0601040182dc7c05030201036100";

export type Tree = Uint8Array | string | bigint | [label: string | Uint8Array, Tree][];

export function hashTree(tree: Tree): unknown[] {
  if (typeof tree === "bigint") return [3, lebEncode(tree)];
  if (!Array.isArray(tree)) return [3, Uint8Array.from(Buffer.from(tree))];
  return tree
    .map(([label, child]) => [2, Uint8Array.from(Buffer.from(label)), hashTree(child)] as const)
    .sort((a, b) => Buffer.compare(a[1], b[1]))
    .reduce<unknown[]>((left, right, at) => (at ? [1, left, right] : [...right]), [0]);
}

export const rootHash = (tree: Tree) => reconstruct(hashTree(tree) as HashTree);

export class Signer {
  readonly #secret: Uint8Array;
  readonly der: Uint8Array;

  constructor(seed: number) {
    this.#secret = new Uint8Array(32).fill(seed);
    const point = bls.getPublicKey(this.#secret).toBytes();
    this.der = Uint8Array.from([...Buffer.from(DER_PREFIX, "hex"), ...point]);
  }

  async certify(tree: Tree, delegation?: object): Promise<Uint8Array> {
    const message = Buffer.concat([Buffer.from("\x0dic-state-root"), await rootHash(tree)]);
    const signature = bls.sign(bls.hash(message), this.#secret).toBytes();
    return Cbor.encode({ tree: hashTree(tree), signature, ...(delegation && { delegation }) });
  }

  async delegate(subnet: Signer, canister: Principal, time: bigint): Promise<object> {
    const subnet_id = Principal.selfAuthenticating(subnet.der).toUint8Array();
    const ranges = Cbor.encode([[canister.toUint8Array(), canister.toUint8Array()]]);
    const state: Tree = [
      ["canister_ranges", ranges],
      ["public_key", subnet.der],
    ];
    return {
      subnet_id,
      certificate: await this.certify([
        ["subnet", [[subnet_id, state]]],
        ["time", time],
      ]),
    };
  }
}

export type Value = bigint | string | Uint8Array | Value[] | { [key: string]: Value | undefined };

const sha256 = (...parts: (Uint8Array | string)[]) =>
  Uint8Array.from(parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest());

export const fieldsOf = (map: Record<string, Value | undefined>) =>
  Object.entries(map).filter((entry): entry is [string, Value] => entry[1] !== undefined);

export function hashValue(value: Value): Uint8Array {
  if (typeof value === "bigint") return sha256(lebEncode(value));
  if (typeof value === "string" || value instanceof Uint8Array) return sha256(value);
  if (Array.isArray(value)) return sha256(...value.map(hashValue));
  const pairs = fieldsOf(value).map(([k, field]) => Buffer.concat([sha256(k), hashValue(field)]));
  return sha256(...pairs.sort((a, b) => Buffer.compare(a, b)));
}

/** What `icrc3_get_tip_certificate` gives for these blocks. */
export async function tipOf(
  blocks: Value[],
  ledger: Principal,
  time: bigint,
  signer: Signer,
  delegation?: object,
): Promise<{ certificate: Uint8Array; hash_tree: Uint8Array }> {
  const tip: Tree = [
    ["last_block_hash", hashValue(blocks.at(-1) ?? "")],
    ["last_block_index", BigInt(blocks.length - 1)],
  ];
  const canister: Tree = [[ledger.toUint8Array(), [["certified_data", await rootHash(tip)]]]];
  const certificate = await signer.certify(
    [
      ["canister", canister],
      ["time", time],
    ],
    delegation,
  );
  return { certificate, hash_tree: Cbor.encode(hashTree(tip)) };
}

/** Adds a block, with its `phash`. */
export function extend(blocks: Value[], fields: Record<string, Value>): void {
  const last = blocks.at(-1);
  blocks.push(last ? { phash: hashValue(last), ...fields } : fields);
}
