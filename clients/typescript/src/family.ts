import type { Value } from "./cbor.js";

/** What a block says. */
export interface Movement {
  /** An `approve` pays nobody, so it has no `to`, and its amount is only an allowance. */
  operation: "transfer" | "mint" | "burn" | "approve";
  /** ICRC-1 text, or on the ICP ledger an account identifier. A mint has none. */
  from: string | null;
  /** Likewise. A burn has none. */
  to: string | null;
  /** In base units. */
  amount: bigint;
  /** The ICP ledger's numeric memo comes as eight big-endian bytes. */
  memo: Uint8Array | null;
  /** When the ledger made the block, in nanoseconds since 1970. */
  time: bigint;
}

/** One way in which a ledger writes and hashes its blocks. */
export interface Family {
  /** Under which a record has its block. */
  field: string;
  hash(block: Value): Uint8Array;
  parent(block: Value): Uint8Array | undefined;
  read(block: Value): Movement;
}
