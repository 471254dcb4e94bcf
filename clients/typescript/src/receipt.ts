// Checking a receipt. Nothing here needs Node.
import { IC_ROOT_KEY } from "@icp-sdk/core/agent";
import { hexToBytes } from "@noble/hashes/utils.js";
import { verifyCertificate } from "./certificate.js";
import { type Payment, readClaim } from "./claim.js";

export type { Payment };

/**
 * Gives the payment that a receipt proves, or throws. `rootKey` is DER, and by default mainnet's.
 *
 * Anyone can run a ledger, and show one receipt twice: compare `ledger`, `to`, `amount` and `memo`
 * with what you are owed.
 */
export async function verifyReceipt(
  bytes: Uint8Array,
  { rootKey = hexToBytes(IC_ROOT_KEY) }: { rootKey?: Uint8Array | undefined } = {},
): Promise<Payment> {
  try {
    const { payment, ledger, certificate } = await readClaim(bytes);
    await verifyCertificate(certificate, ledger, rootKey);
    return payment;
  } catch (cause) {
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`the receipt proves nothing: ${why}`, { cause });
  }
}
