// The arguments and answers of ICRC-1 and ICRC-2, in Candid.
import { IDL } from "@icp-sdk/core/candid";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type Account, accountText, parseAccount } from "./accounts.js";

interface Common {
  /** Your name for the payment. It is made at most once. */
  key: string;
  /** In base units. */
  amount: bigint;
  memo?: Uint8Array | undefined;
  /** By default, whatever the ledger charges. */
  fee?: bigint | undefined;
  /** Make a new attempt. Give it only after a refusal, or a report's `resend`. */
  again?: boolean | undefined;
}

export interface Transfer extends Common {
  /** A principal or an ICRC-1 account, as are `spender` and `from`. */
  to: string;
  fromSubaccount?: Uint8Array | undefined;
}

export interface Approve extends Common {
  spender: string;
  fromSubaccount?: Uint8Array | undefined;
  expectedAllowance?: bigint | undefined;
  /** In nanoseconds since 1970. */
  expiresAt?: bigint | undefined;
}

export interface TransferFrom extends Common {
  from: string;
  to: string;
  spenderSubaccount?: Uint8Array | undefined;
}

/** One field of an argument: how it is given, and what a repeated key must have the same. */
interface Field {
  type: IDL.Type;
  toCandid(given: unknown): unknown;
  identity?(candid: never): string;
}

function nat(given: unknown): bigint {
  if (typeof given === "bigint" && given >= 0n) return given;
  throw new TypeError("expected a bigint that is not negative");
}

function blob(given: unknown, size?: number): Uint8Array {
  if (given instanceof Uint8Array && given.length === (size ?? given.length))
    return Uint8Array.from(given);
  throw new TypeError(`expected a Uint8Array${size ? ` of ${size} bytes` : ""}`);
}

function optional(type: IDL.Type, read: (given: unknown) => unknown): Field {
  return { type: IDL.Opt(type), toCandid: (given) => (given == null ? [] : [read(given)]) };
}

const Blob = IDL.Vec(IDL.Nat8);
const account: Field = {
  type: IDL.Record({ owner: IDL.Principal, subaccount: IDL.Opt(Blob) }),
  toCandid: (given) => parseAccount(String(given)),
  identity: (candid: Account) => accountText(candid),
};
const subaccount: Field = {
  ...optional(Blob, (given) => blob(given, 32)),
  identity: ([bytes]: Account["subaccount"]) => (bytes?.some(Boolean) ? bytesToHex(bytes) : ""),
};
const common = {
  amount: { type: IDL.Nat, toCandid: nat, identity: String },
  fee: optional(IDL.Nat, nat),
  memo: optional(Blob, blob),
};

const METHODS = {
  icrc1_transfer: { ...common, to: account, from_subaccount: subaccount },
  icrc2_approve: {
    ...common,
    spender: account,
    from_subaccount: subaccount,
    expected_allowance: optional(IDL.Nat, nat),
    expires_at: optional(IDL.Nat64, nat),
  },
  icrc2_transfer_from: { ...common, from: account, to: account, spender_subaccount: subaccount },
} satisfies Record<string, Record<string, Field>>;

export type Method = keyof typeof METHODS;

const camelCase = (name: string) => name.replace(/_(.)/g, (_, c: string) => c.toUpperCase());

/** A checked copy of what was asked for, still without a stamp. */
export class Call {
  readonly key: string;
  readonly #fields: [string, Field][];
  readonly #type: IDL.Type;
  readonly #values: Record<string, unknown> = {};

  constructor(
    readonly method: Method,
    request: Common,
  ) {
    const given = new Map<string, unknown>(Object.entries(request));
    // The program reads neither a NUL nor half a surrogate pair.
    if (typeof request.key !== "string" || !/^[^\0\p{Surrogate}]+$/u.test(request.key))
      throw new TypeError("key: expected text that names the payment");
    this.key = request.key;
    this.#fields = Object.entries(METHODS[method]);
    for (const [name, field] of this.#fields) {
      try {
        this.#values[name] = field.toCandid(given.get(camelCase(name)));
      } catch (cause) {
        throw new TypeError(`${camelCase(name)}: ${(cause as Error).message}`, { cause });
      }
    }
    // To pass over a misspelt `fromSubaccount` would pay from another account.
    const known = ["key", "again", ...this.#fields.map(([name]) => camelCase(name))];
    const stray = [...given.keys()].find((name) => !known.includes(name));
    if (stray) throw new TypeError(`${stray}: expected one of ${known.join(", ")}`);
    const types = Object.fromEntries(this.#fields.map(([name, { type }]) => [name, type]));
    this.#type = IDL.Record({ ...types, created_at_time: IDL.Opt(IDL.Nat64) });
  }

  encode(stamp: bigint): Uint8Array {
    return IDL.encode([this.#type], [{ ...this.#values, created_at_time: [stamp] }]);
  }

  /** Why an argument of this method is no attempt at this payment, if it is none. */
  differenceFrom(arg: Uint8Array): string | undefined {
    const [sent] = IDL.decode([this.#type], arg) as unknown as [Record<string, unknown[]>];
    if (!sent.created_at_time?.length) return "no stamp";
    const [name] =
      this.#fields.find(
        ([name, field]) =>
          field.identity?.(sent[name] as never) !== field.identity?.(this.#values[name] as never),
      ) ?? [];
    return name && `another ${camelCase(name)}`;
  }
}

/** The errors of the standards that say that nothing was done. */
export const REFUSALS = [
  "AllowanceChanged",
  "BadBurn",
  "BadFee",
  "CreatedInFuture",
  "Expired",
  "GenericError",
  "InsufficientAllowance",
  "InsufficientFunds",
  "TemporarilyUnavailable",
  "TooOld",
];

const Result = IDL.Variant({
  Ok: IDL.Nat,
  Err: IDL.Variant({
    Duplicate: IDL.Record({ duplicate_of: IDL.Nat }),
    ...Object.fromEntries(REFUSALS.map((name) => [name, IDL.Reserved])),
  }),
});

/** In the journal's words. */
export interface Answer {
  outcome: string;
  block?: bigint;
}

export function decodeAnswer(reply: Uint8Array): Answer {
  type Decoded = { Ok: bigint } | { Err: { Duplicate?: { duplicate_of: bigint } } };
  const [result] = IDL.decode([Result], reply) as unknown as [Decoded];
  if ("Ok" in result) return { outcome: "Ok", block: result.Ok };
  const [outcome = "unknown"] = Object.keys(result.Err);
  return { outcome, block: result.Err.Duplicate?.duplicate_of };
}
