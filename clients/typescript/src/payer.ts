import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { HttpAgent } from "@icp-sdk/core/agent";
import { Principal } from "@icp-sdk/core/principal";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Answer, Approve, Transfer, TransferFrom } from "./calls.js";
import { Call, REFUSALS } from "./calls.js";
import { ClockError, type Envelope, MILLISECOND, Sender } from "./envelope.js";
import { type Append, type Entry, Journal, type Send } from "./journal.js";
import { Turns } from "./turns.js";

export interface PayerOptions {
  /** Its identity pays, and its root key checks the answers. */
  agent: HttpAgent;
  /** The canister's id. */
  ledger: string;
  /** The file's path. Payers and processes may share one. */
  journal: string;
  /** How often one call sends its bytes again for want of an answer. The default is 3. */
  retries?: number | undefined;
  /** How long a send waits for its answer, in milliseconds. The default is 60,000. */
  timeout?: number | undefined;
}

export type PaymentResult =
  | { outcome: "paid"; block: bigint }
  /** Every send was refused. `error` is the ledger's name for why, such as `InsufficientFunds`. */
  | { outcome: "refused"; error: string }
  /** It may have been paid, or yet be. Repeat the call as it was, or reconcile. */
  | { outcome: "unknown" };

/** A send that is in the journal, and may leave. */
interface Prepared {
  line: Entry;
  envelope: Envelope;
  isNewAttempt: boolean;
}

const isRefusal = ({ outcome = "" }: { outcome?: string }) => REFUSALS.includes(outcome);

function resultOf(attempts: readonly Entry[]): PaymentResult {
  const block = attempts.flatMap(({ sends }) => sends).find((send) => send.block != null)?.block;
  if (block !== undefined) return { outcome: "paid", block: BigInt(block) };
  const sends = attempts.at(-1)?.sends ?? [];
  const error = sends.at(-1)?.outcome;
  return error && sends.every(isRefusal) ? { outcome: "refused", error } : { outcome: "unknown" };
}

/** A ledger may give these before it looks for a duplicate, and take the same bytes a moment later. */
const PASSING = [
  "GenericError",
  "InsufficientAllowance",
  "InsufficientFunds",
  "TemporarilyUnavailable",
];
const isLasting = (send: { outcome?: string }) =>
  isRefusal(send) && !PASSING.includes(send.outcome ?? "");

/**
 * Whether `again` can be true of this key. No report says `resend` while an unanswered envelope may
 * still land. And a later attempt may be what this same `again` began before a crash, so there the
 * ledger must first have refused its bytes for good, and not called them a duplicate.
 */
function mayStartAnew(attempts: readonly Entry[], now: bigint): boolean {
  const sends = attempts.at(-1)?.sends ?? [];
  const asOf = attempts.length > 1 ? BigInt(sends.findLast(isLasting)?.sent_at ?? 0) : now;
  return sends.every((send) => isRefusal(send) || BigInt(send.ingress_expiry ?? 0) < asOf);
}

/** Makes each key's payment at most once, and keeps the journal that `reconcile` decides. */
export class JournaledPayer {
  readonly #sender: Sender;
  readonly #journal: Journal;
  readonly #retries: number;
  readonly #turns = new Turns();

  constructor({ agent, ledger, journal, retries = 3, timeout = 60_000 }: PayerOptions) {
    if (!Number.isInteger(retries) || retries < 0)
      throw new TypeError("retries: expected a whole number, 0 or more");
    if (!(timeout > 0 && timeout < 2 ** 31))
      throw new TypeError("timeout: expected milliseconds, more than 0 and fewer than 2^31");
    this.#sender = new Sender(agent, Principal.fromText(ledger), timeout);
    this.#journal = new Journal(journal);
    this.#retries = retries;
  }

  async transfer(request: Transfer): Promise<PaymentResult> {
    return this.#inTurn(new Call("icrc1_transfer", request), request);
  }

  async approve(request: Approve): Promise<PaymentResult> {
    return this.#inTurn(new Call("icrc2_approve", request), request);
  }

  async transferFrom(request: TransferFrom): Promise<PaymentResult> {
    return this.#inTurn(new Call("icrc2_transfer_from", request), request);
  }

  #inTurn(call: Call, { again }: { again?: boolean | undefined }): Promise<PaymentResult> {
    return this.#turns.take(call.key, () => this.#pay(call, again === true));
  }

  async #pay(call: Call, again: boolean): Promise<PaymentResult> {
    const [sender, journal] = [this.#sender, this.#journal];
    const isPaid = () => Promise.resolve(resultOf(journal.attempts(call.key)).outcome === "paid");
    // What `again` does hangs on which envelopes have expired, by the network's clock.
    const needsTime =
      again || (sender.agent.config.shouldSyncTime && !sender.agent.hasSyncedTime());
    if (needsTime && !(await journal.locked(isPaid))) await sender.syncTime();

    for (let retries = 0; ;) {
      const next = await journal.locked((append) => this.#prepare(call, again, append));
      if ("outcome" in next) return next;

      let answer: Answer = { outcome: "unknown" };
      again &&= !next.isNewAttempt;
      try {
        answer = await sender.send(next.envelope);
      } catch (error) {
        sender.agent.log.warn(`${next.line.id}: ${String(error)}`);
        again = false; // no report has seen this send
        if (error instanceof ClockError) await sender.syncTime();
      }
      await journal.locked((append) => append(this.#answered(next.line, answer)));

      const attempts = journal.attempts(call.key);
      const result = resultOf(attempts);
      if (result.outcome !== "unknown") return result;
      if (isRefusal(answer)) {
        if (!again || !isLasting(answer) || !mayStartAnew(attempts, sender.now())) return result;
      } else {
        if (retries === this.#retries) return result;
        await sleep(Math.min(100 * 2 ** retries++, 5000));
      }
    }
  }

  /** Decides and logs under one lock, so that two processes never begin two attempts. */
  async #prepare(call: Call, again: boolean, append: Append): Promise<Prepared | PaymentResult> {
    const sender = this.#sender;
    const caller = (await sender.identity()).getPrincipal().toText();
    const parties = { ledger: sender.ledger.toText(), caller, method: call.method };
    const attempts = this.#journal.attempts(call.key);
    for (const attempt of attempts) checkSamePayment(attempt, parties, call);

    const result = resultOf(attempts);
    if (result.outcome === "paid" || (result.outcome === "refused" && !again)) return result;
    const open = again && mayStartAnew(attempts, sender.now()) ? undefined : attempts.at(-1);
    const id = open?.id ?? this.#newId(call.key);
    const arg_hex = open?.arg_hex ?? this.#stamp(call);

    const envelope = await sender.signCall(call.method, hexToBytes(arg_hex));
    const send: Send = {
      request_id: bytesToHex(envelope.requestId),
      sent_at: String(sender.now()),
      ingress_expiry: String(envelope.expiry),
    };
    const line = { id, key: call.key, ...parties, arg_hex, sends: [send] };
    await append(line);
    return { line, envelope, isNewAttempt: !open };
  }

  #answered(line: Entry, { outcome, block }: Answer): Entry {
    const answer = { outcome, block: block?.toString(), answered_at: String(this.#sender.now()) };
    return { ...line, sends: line.sends.map((send) => ({ ...send, ...answer })) };
  }

  #newId(key: string): string {
    let number = 1;
    while (this.#journal.hasId(`${key}/${number}`)) number++;
    return `${key}/${number}`;
  }

  /** The ledger would take two payments with the same bytes for one, and the clock is too coarse. */
  #stamp(call: Call): string {
    for (;;) {
      const stamp = this.#sender.now() + BigInt(randomInt(Number(MILLISECOND)));
      const hex = bytesToHex(call.encode(stamp));
      if (!this.#journal.hasArg(hex)) return hex;
    }
  }
}

function checkSamePayment(attempt: Entry, parties: Partial<Entry>, call: Call): void {
  const start = `the key ${JSON.stringify(call.key)} is that of ${attempt.id}, which`;
  if (!attempt.arg_hex || !attempt.sends.every((send) => send.request_id))
    throw new Error(`${start} was logged by someone else; reconcile says what became of it`);
  const other = (["ledger", "caller", "method"] as const).find((n) => attempt[n] !== parties[n]);
  const difference = other ? `another ${other}` : call.differenceFrom(hexToBytes(attempt.arg_hex));
  if (difference) throw new Error(`${start} has ${difference}; give each payment its own key`);
}
