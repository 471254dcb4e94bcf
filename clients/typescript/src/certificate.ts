// DFINITY's code checks the signatures and the delegation. This adds what the interface
// specification asks of a certificate's form, and judges ages by the certificate's own time.
import {
  Cbor,
  type Cert,
  Certificate,
  decodeCanisterRanges,
  type HashTree,
  lookup_path,
  lookupResultToBuffer,
} from "@icp-sdk/core/agent";
import type { Principal } from "@icp-sdk/core/principal";
import { bytesToHex } from "@noble/hashes/utils.js";
import { decodeOne, Fields, type Value } from "./cbor.js";
import { readLeb128 } from "./leb128.js";

const OLDEST_DELEGATION = 30n * 86_400n * 1_000_000_000n;
const SIGNATURE_BYTES = 48;

export function leafAt(tree: HashTree, ...path: (string | Uint8Array)[]): Uint8Array | undefined {
  return lookupResultToBuffer(lookup_path(path, tree));
}

/** The labels of one level, in hex. */
function labelsOf(node: Value | undefined, isInFork = false): string[] {
  const [kind, first, second, ...rest] = Array.isArray(node) ? node : [];
  const bytes = first instanceof Uint8Array ? first : undefined;
  if (kind === 0n && first === undefined) return [];
  if (kind === 1n && !rest.length) return [...labelsOf(first, true), ...labelsOf(second, true)];
  if (kind === 2n && bytes && !rest.length) {
    checkLevel(second);
    return [bytesToHex(bytes)];
  }
  if (kind === 3n && bytes && second === undefined && !isInFork) return [];
  if (kind === 4n && bytes?.length === 32 && second === undefined) return [];
  throw new Error("a hash tree is malformed");
}

function checkLevel(node: Value | undefined): void {
  let before: string | undefined;
  for (const label of labelsOf(node)) {
    if (before !== undefined && before >= label) throw new Error("a hash tree is out of order");
    before = label;
  }
}

export function decodeHashTree(bytes: Uint8Array): HashTree {
  checkLevel(decodeOne(bytes));
  return Cbor.decode(bytes);
}

function uniqueFields(value: Value): Fields {
  if (value instanceof Fields && new Map(value.entries).size === value.entries.length) return value;
  throw new Error("the certificate is malformed");
}

function checkForm(bytes: Value | undefined, mayDelegate: boolean): void {
  const fields = uniqueFields(bytes instanceof Uint8Array ? decodeOne(bytes) : null);
  const signature = fields.get("signature");
  if (!(signature instanceof Uint8Array) || signature.length !== SIGNATURE_BYTES)
    throw new Error("the certificate has no signature");
  checkLevel(fields.get("tree"));
  const delegation = fields.get("delegation") ?? null;
  if (delegation === null) return;
  if (!mayDelegate) throw new Error("the delegation has a delegation of its own");
  checkForm(uniqueFields(delegation).get("certificate"), false);
}

function timeOf(tree: HashTree): bigint {
  const leaf = leafAt(tree, "time") ?? new Uint8Array();
  const [time, size] = readLeb128(leaf) ?? [];
  if (time === undefined || size !== leaf.length) throw new Error("a certificate shows no time");
  return time;
}

function checkDelegation({ tree, delegation }: Cert, canister: Principal): void {
  if (!delegation) return;
  const inner = Cbor.decode<Cert>(delegation.certificate).tree;
  if (timeOf(tree) - timeOf(inner) > OLDEST_DELEGATION)
    throw new Error("the delegation is more than 30 days older than the certificate");
  // The agent passes over these where there are shards too. The replica has both agree.
  const flat = leafAt(inner, "subnet", delegation.subnet_id, "canister_ranges");
  if (flat && !decodeCanisterRanges(flat).some(([a, z]) => a.ltEq(canister) && z.gtEq(canister)))
    throw new Error("the subnet may not speak for this canister");
}

/** Reads a certificate, and proves nothing. */
export function decodeCertificate(bytes: Uint8Array): Cert {
  checkForm(bytes, true);
  return Cbor.decode(new Uint8Array(bytes));
}

/** Throws unless the network signed it for this canister. Its own age is no fault. */
export async function verifyCertificate(
  bytes: Uint8Array,
  canister: Principal,
  rootKey: Uint8Array,
): Promise<{ tree: HashTree; time: bigint }> {
  checkForm(bytes, true);
  const { cert } = await Certificate.create({
    certificate: new Uint8Array(bytes), // it misreads a Buffer
    rootKey: new Uint8Array(rootKey),
    principal: { canisterId: canister },
    disableTimeVerification: true,
  });
  checkDelegation(cert, canister);
  return { tree: cert.tree, time: timeOf(cert.tree) };
}
