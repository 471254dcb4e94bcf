// ICRC-1's textual encoding of accounts, and the ICP ledger's identifiers.
import { base32Encode, getCrc32, Principal } from "@icp-sdk/core/principal";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";

export interface Account {
  owner: Principal;
  subaccount: [] | [Uint8Array];
}

function checksum(bytes: Uint8Array): Uint8Array {
  const sum = new Uint8Array(4);
  new DataView(sum.buffer).setUint32(0, getCrc32(bytes));
  return sum;
}

export function accountText({ owner, subaccount: [subaccount] }: Account): string {
  if (!subaccount?.some(Boolean)) return owner.toText();
  const sum = base32Encode(checksum(concatBytes(owner.toUint8Array(), subaccount)));
  return `${owner.toText()}-${sum}.${bytesToHex(subaccount).replace(/^0+/, "")}`;
}

/** Takes only the one spelling that the standard allows, so the checksums must hold. */
export function parseAccount(text: string): Account {
  try {
    const [, owner = text, digits] = /^(.*)-[a-z2-7]{7}\.([0-9a-f]{1,64})$/.exec(text) ?? [];
    const account: Account = {
      owner: Principal.fromText(owner),
      subaccount: digits ? [hexToBytes(digits.padStart(64, "0"))] : [],
    };
    if (accountText(account) === text) return account;
  } catch {
    // The message below says more than the principal's own.
  }
  const hint = /^[0-9a-f]{64}$/i.test(text) ? "; ICRC methods take no account identifier" : "";
  throw new TypeError(`${JSON.stringify(text)} is not a principal or an ICRC-1 account${hint}`);
}

/** A block has the hash with its checksum, or in the ledger's early days without. */
export function identifierText(bytes: Uint8Array): string {
  return bytesToHex(bytes.length === 28 ? concatBytes(checksum(bytes), bytes) : bytes);
}
