// Sending one envelope, once. The agent's own `call` retries and signs anew by itself, so that
// envelopes would leave of which the journal knows nothing. It lends only its settings here.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import {
  AnonymousIdentity,
  Cbor,
  type HttpAgent,
  type HttpAgentRequest,
  type Identity,
  requestIdOf,
} from "@icp-sdk/core/agent";
import type { Principal } from "@icp-sdk/core/principal";
import { type Answer, decodeAnswer } from "./calls.js";
import { leafAt, verifyCertificate } from "./certificate.js";

export const MILLISECOND = 1_000_000n;
const MINUTE_MS = 60_000;
/** The network allows five, by its own clock. */
const EXPIRY_MINUTES = 4;
/** The network takes no envelope this long before it expires, so no true answer is as old. */
const LONGEST_LIFE = 10n * 60_000n * MILLISECOND;

export interface Envelope {
  body: Uint8Array;
  requestId: Uint8Array;
  expiry: bigint;
}

/** The network would not take the envelope's expiry, so the clocks differ. */
export class ClockError extends Error {}

/** Settles by `ms` even if `work` does not heed its signal. */
async function within<T>(ms: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const ended = new AbortController();
  const timeout = sleep(ms, undefined, ended).then(() => {
    throw new Error(`no answer came within ${ms} ms`);
  });
  return Promise.race([work(ended.signal), timeout]).finally(() => ended.abort());
}

export class Sender {
  constructor(
    readonly agent: HttpAgent,
    readonly ledger: Principal,
    readonly timeout: number,
  ) {}

  /** The network's time, as far as the agent knows it. */
  now(): bigint {
    return BigInt(Math.round(Date.now() + this.agent.getTimeDiffMsecs())) * MILLISECOND;
  }

  async syncTime(): Promise<void> {
    await within(this.timeout, () => this.agent.syncTime({ canisterId: this.ledger })).catch(
      (error: unknown) => this.agent.log.warn(`cannot learn the network's time: ${String(error)}`),
    );
  }

  async identity(): Promise<Identity> {
    const identity = (await this.agent.config.identity) ?? new AnonymousIdentity();
    if (identity.getPrincipal().toText() !== (await this.agent.getPrincipal()).toText())
      throw new Error("the agent's identity was replaced; create the agent with the one that pays");
    return identity;
  }

  async #sign(request_type: "call" | "read_state", fields: object): Promise<Envelope> {
    const identity = await this.identity();
    const minutes = this.agent.config.ingressExpiryInMinutes ?? EXPIRY_MINUTES;
    const ingress_expiry = this.now() + BigInt(Math.round(minutes * MINUTE_MS)) * MILLISECOND;
    const sender = identity.getPrincipal().toUint8Array();
    const body = { request_type, sender, ingress_expiry, ...fields };
    const request = { endpoint: request_type, request: {}, body } as unknown as HttpAgentRequest;
    const signed = (await identity.transformRequest(request)) as { body: { content: typeof body } };
    // A signer may have changed it, and what counts is what leaves.
    const { content } = signed.body;
    const expiry = BigInt(content.ingress_expiry.toString());
    return { body: Cbor.encode(signed.body), requestId: requestIdOf(content), expiry };
  }

  signCall(method_name: string, arg: Uint8Array): Promise<Envelope> {
    const [canister_id, nonce] = [this.ledger.toUint8Array(), new Uint8Array(randomBytes(16))];
    return this.#sign("call", { canister_id, method_name, arg, nonce });
  }

  #post(version: number, endpoint: string, { body }: Envelope, signal: AbortSignal) {
    const { fetch = globalThis.fetch, fetchOptions, callOptions, credentials } = this.agent.config;
    const headers: Record<string, string> = { "Content-Type": "application/cbor" };
    if (credentials) {
      const { name, password } = credentials;
      headers.Authorization = `Basic ${btoa(password ? `${name}:${password}` : name)}`;
    }
    const path = `api/v${version}/canister/${this.ledger.toText()}/${endpoint}`;
    return fetch(new URL(path, this.agent.host), {
      ...(endpoint === "call" ? callOptions : fetchOptions),
      method: "POST",
      headers,
      body: new Uint8Array(body),
      signal,
    });
  }

  /** Undefined while the call has not ended. */
  async #read(response: Response, call: Envelope): Promise<Answer | undefined> {
    const body = new Uint8Array(await response.arrayBuffer());
    if (response.status === 202) return undefined;
    if (response.status !== 200) {
      const message = `HTTP ${response.status}: ${new TextDecoder().decode(body)}`;
      throw /expiry/i.test(message) ? new ClockError(message) : new Error(message);
    }
    const reply = Cbor.decode<{ certificate?: Uint8Array; reject_message?: string }>(body);
    if (!reply.certificate) throw new Error(`no certificate: ${reply.reject_message ?? ""}`);
    const rootKey = this.agent.rootKey ?? (await this.agent.fetchRootKey());
    const { tree, time } = await verifyCertificate(reply.certificate, this.ledger, rootKey);
    if (time < call.expiry - LONGEST_LIFE) throw new Error("the certificate predates the call");

    const leaf = (name: string) => leafAt(tree, "request_status", call.requestId, name);
    const text = (name: string) => new TextDecoder().decode(leaf(name));
    const [status, bytes] = [text("status"), leaf("reply")];
    if (status === "replied" && bytes) return decodeAnswer(bytes);
    // A ledger can trap after it has paid, so a reject is no refusal.
    if (status === "rejected") throw new Error(`rejected: ${text("reject_message")}`);
    if (status === "done") throw new Error("the network has forgotten the answer");
    return undefined;
  }

  /** Gives the ledger's certified answer, or throws. */
  send(call: Envelope): Promise<Answer> {
    return within(this.timeout, async (signal) => {
      let response = await this.#post(4, "call", call, signal);
      if (response.status === 404) response = await this.#post(2, "call", call, signal);
      let answer = await this.#read(response, call);
      for (let pause = 100; !answer; pause = Math.min(2 * pause, 1000)) {
        await sleep(pause, undefined, { signal });
        const paths = [[new TextEncoder().encode("request_status"), call.requestId]];
        const poll = await this.#sign("read_state", { paths });
        answer = await this.#read(await this.#post(3, "read_state", poll, signal), call);
      }
      return answer;
    });
  }
}
