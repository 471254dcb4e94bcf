// What the page says of a file.
import { bytesToHex } from "@noble/hashes/utils.js";
import { readClaim } from "../src/claim.js";
import { KNOWN_LEDGERS } from "../src/generated/known.js";
import { type Payment, verifyReceipt } from "../src/receipt.js";

export interface Verdict {
  tone: "good" | "wait" | "bad";
  headline: string;
  advice: string;
  rows: [name: string, text: string | null][];
}

interface Token {
  symbol: string;
  decimals: number;
}

function amountText(amount: bigint, token?: Token): string {
  if (!token) return `${amount} base units`;
  const unit = 10n ** BigInt(token.decimals);
  const fraction = String(amount % unit)
    .padStart(token.decimals, "0")
    .replace(/0+$/, "");
  return `${amount / unit}${fraction && "."}${fraction} ${token.symbol} (${amount} base units)`;
}

/** The payer chose it, so it is shown as text only if that can hide nothing. */
function memoText(memo: Uint8Array): string {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(memo);
  const hex = `0x${bytesToHex(memo)}`;
  return /[\p{C}\p{Zl}\p{Zp}\uFFFD]/u.test(text) ? hex : `“${text}” (${hex})`;
}

function rowsOf(payment: Payment, token?: Token): Verdict["rows"] {
  const { operation, from, to, amount, memo, time, ledger, block } = payment;
  const date = new Date(Number(time / 1_000_000n)).toISOString();
  return [
    [operation === "approve" ? "Allowance" : "Amount", amountText(amount, token)],
    ["From", operation === "mint" ? "nobody: it was newly minted" : from],
    ["To", operation === "burn" ? "nobody: it was burned" : to],
    ["When", `${date.slice(0, 10)} ${date.slice(11, 19)} UTC`],
    ["Memo", memo?.length ? memoText(memo) : null],
    ["Ledger", token ? `${ledger} (${token.symbol})` : ledger],
    ["Block", block?.toString() ?? null],
  ];
}

function signedVerdict(payment: Payment): Verdict {
  const token = KNOWN_LEDGERS.get(payment.ledger);
  const rows = rowsOf(payment, token);
  if (payment.operation === "approve" || payment.operation === "burn") {
    const what = payment.operation === "burn" ? "a burn of tokens" : "a permission to spend";
    const advice = `It shows ${what}. No account received anything by it.`;
    return { tone: "wait", headline: "Mainnet signed this, but it pays nobody.", advice, rows };
  }
  const check =
    "Check that the account is yours, and that you have not counted this payment before.";
  if (token) return { tone: "good", headline: "Mainnet signed this payment.", advice: check, rows };
  return {
    tone: "wait",
    headline: "Mainnet signed this payment, on a ledger that this page does not know.",
    advice: `Anyone can run a ledger, so compare its id with that of the token you are owed. ${check}`,
    rows,
  };
}

export async function verdictOn(file: Blob): Promise<Verdict> {
  let claimed: Payment | undefined;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    claimed = (await readClaim(bytes)).payment;
    return signedVerdict(await verifyReceipt(bytes));
  } catch (error) {
    if (claimed)
      return {
        tone: "bad",
        headline: "This is NOT signed by mainnet. Do not rely on it.",
        advice: "It is forged, or from a test network. This is only what the file claims:",
        rows: rowsOf(claimed),
      };
    return {
      tone: "bad",
      headline: "This is NOT a valid receipt. Do not rely on it.",
      advice: `The file is damaged, forged or something else: ${(error as Error).message}.`,
      rows: [],
    };
  }
}
