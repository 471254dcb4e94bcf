// One ledger behind the HTTP interface, on loopback. It deduplicates as DFINITY's does, and keeps
// no balances: a test says what it refuses.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { Cbor, requestIdOf } from "@icp-sdk/core/agent";
import { IDL } from "@icp-sdk/core/candid";
import { Principal } from "@icp-sdk/core/principal";
import { extend, fieldsOf, hashValue, Signer, tipOf, type Tree, type Value } from "./network.js";

export const LEDGER = "uxrrr-q7777-77774-qaaaq-cai";
export const MINUTE = 60_000_000_000n;
export const DAY = 1440n * MINUTE;

export type Fault =
  | "lose request"
  | "lose reply"
  | "hang" // after it has executed
  | "poll" // it executes, and the client must ask for the answer
  | "never execute" // although it was accepted
  | "forge" // a stranger certifies that it was paid
  | "backdate" // the network's key does, at a time before the call
  | "trap" // after it has executed
  | "be busy" // before it looks for a duplicate
  | "refuse";

export interface Content {
  request_type: string;
  sender: Uint8Array;
  method_name: string;
  arg: Uint8Array;
  ingress_expiry: bigint;
  paths: Uint8Array[][];
}

type Option<T> = [] | [T];
interface Account {
  owner: Principal;
  subaccount: Option<Uint8Array>;
}
interface Argument {
  amount: bigint;
  to: Option<Account>;
  from: Option<Account>;
  spender: Option<Account>;
  from_subaccount: Option<Uint8Array>;
  memo: Option<Uint8Array>;
  created_at_time: Option<bigint>;
}

const { Nat, Opt, Record, Text, Variant, Vec } = IDL;
const Blob = Vec(IDL.Nat8);
const Party = Opt(Record({ owner: IDL.Principal, subaccount: Opt(Blob) }));
const AnyArgument = Record({
  amount: Nat,
  to: Party,
  from: Party,
  spender: Party,
  from_subaccount: Opt(Blob),
  memo: Opt(Blob),
  created_at_time: Opt(IDL.Nat64),
});
const Errors = {
  Duplicate: Record({ duplicate_of: Nat }),
  InsufficientFunds: Record({ balance: Nat }),
  TemporarilyUnavailable: IDL.Null,
  TooOld: IDL.Null,
};
const Result = Variant({ Ok: Nat, Err: Variant(Errors) });
const Block = IDL.Rec();
Block.fill(Variant({ Nat, Text, Blob, Array: Vec(Block), Map: Vec(IDL.Tuple(Text, Block)) }));
const Page = Record({
  log_length: Nat,
  blocks: Vec(Record({ id: Nat, block: Block })),
  archived_blocks: Vec(IDL.Null),
});

function variantOf(value: Value): object {
  if (typeof value === "bigint") return { Nat: value };
  if (typeof value === "string") return { Text: value };
  if (value instanceof Uint8Array) return { Blob: value };
  if (Array.isArray(value)) return { Array: value.map(variantOf) };
  return { Map: fieldsOf(value).map(([key, field]) => [key, variantOf(field)]) };
}

const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
const logged = ([account]: Option<Account>) =>
  account && [account.owner.toUint8Array(), ...account.subaccount];
const replied = (result: object): Tree => [
  ["status", "replied"],
  ["reply", IDL.encode([Result], [result])],
];

export class Replica {
  readonly root = new Signer(1);
  readonly blocks: Value[] = [];
  /** The memo of each call that executed, as text, with its block. */
  readonly executed: [memo: string, block: bigint][] = [];
  readonly calls: Content[] = [];
  fault: (call: Content) => Fault | undefined = () => undefined;
  /** How far the network's clock is ahead. */
  ahead = 0n;
  url = "";
  readonly #byTransaction = new Map<string, bigint>();
  readonly #statuses = new Map<string, Tree>();
  readonly #server = createServer((request, response) => {
    void buffer(request).then((body) => this.#serve(Uint8Array.from(body), response));
  });

  static async start(): Promise<Replica> {
    const replica = new Replica();
    const mint = { op: "mint", amt: 1n, to: [new Uint8Array()] };
    extend(replica.blocks, { ts: replica.now - DAY, tx: mint });
    await once(replica.#server.listen(0, "127.0.0.1"), "listening");
    replica.url = `http://127.0.0.1:${(replica.#server.address() as AddressInfo).port}`;
    return replica;
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }

  get now(): bigint {
    return BigInt(Date.now()) * 1_000_000n + this.ahead;
  }

  #execute({ method_name, sender, arg }: Content, isRefused: boolean): object {
    const [given] = IDL.decode([AnyArgument], arg) as unknown as [Argument];
    const [memo] = given.memo;
    const [stamp] = given.created_at_time;
    const tx = {
      op: method_name === "icrc2_approve" ? "approve" : "xfer",
      from: logged(given.from) ?? [sender, ...given.from_subaccount],
      to: logged(given.to),
      spender: given.from.length ? [sender] : logged(given.spender),
      amt: given.amount,
      memo,
      ts: stamp,
    };
    if (stamp && stamp + DAY < this.now) return { Err: { TooOld: null } };
    const original = stamp && this.#byTransaction.get(hex(hashValue(tx)));
    if (original) return { Err: { Duplicate: { duplicate_of: original } } };
    if (isRefused) return { Err: { InsufficientFunds: { balance: 0n } } };
    const block = BigInt(this.blocks.length);
    extend(this.blocks, { ts: this.now, tx });
    this.#byTransaction.set(hex(hashValue(tx)), block);
    this.executed.push([Buffer.from(memo ?? []).toString(), block]);
    return { Ok: block };
  }

  async #query({ method_name, arg }: Content): Promise<object> {
    const reply = (type: IDL.Type, value: unknown) => ({
      status: "replied",
      reply: { arg: IDL.encode([type], [value]) },
    });
    if (method_name === "icrc3_get_tip_certificate") {
      const tip = await tipOf(this.blocks, Principal.fromText(LEDGER), this.now, this.root);
      return reply(Opt(Record({ certificate: Blob, hash_tree: Blob })), [tip]);
    }
    if (method_name !== "icrc3_get_blocks")
      return {
        status: "rejected",
        reject_code: 5,
        error_code: "IC0536",
        reject_message: "Canister has no query method",
      };
    const [[{ start, length }]] = IDL.decode(
      [Vec(Record({ start: Nat, length: Nat }))],
      arg,
    ) as unknown as [[{ start: bigint; length: bigint }]];
    const blocks = this.blocks
      .map((block, id) => ({ id, block: variantOf(block) }))
      .slice(Number(start), Number(start + length));
    return reply(Page, { log_length: this.blocks.length, blocks, archived_blocks: [] });
  }

  async #status(id: Uint8Array | undefined, signer = this.root, time = this.now): Promise<object> {
    const status = id && this.#statuses.get(hex(id));
    const requests: Tree = status ? [["request_status", [[id, status]]]] : [];
    return {
      status: "replied",
      certificate: await signer.certify([...requests, ["time", time]]),
    };
  }

  async #serve(body: Uint8Array, response: ServerResponse): Promise<unknown> {
    const { content } = Cbor.decode<{ content: Content }>(body);
    const answer = (value: object) => response.end(Cbor.encode(value));
    if (content.request_type === "query") return answer(await this.#query(content));
    if (content.request_type !== "call") return answer(await this.#status(content.paths[0]?.[1]));

    this.calls.push(content);
    if (content.ingress_expiry < this.now || content.ingress_expiry > this.now + 5n * MINUTE)
      return response.writeHead(400).end("Invalid request expiry");
    const fault = this.fault(content);
    const id = requestIdOf({ ...content });
    if (fault === "lose request") return response.destroy();
    if (fault === "never execute") return response.writeHead(202).end();
    if (fault === "forge" || fault === "backdate") {
      this.#statuses.set(hex(id), replied({ Ok: 0n }));
      if (fault === "backdate") return answer(await this.#status(id, this.root, this.now - DAY));
      return answer(await this.#status(id, new Signer(2)));
    }
    const busy = fault === "be busy" ? { Err: { TemporarilyUnavailable: null } } : undefined;
    const result = replied(busy ?? this.#execute(content, fault === "refuse"));
    this.#statuses.set(hex(id), fault === "trap" ? [["status", "rejected"]] : result);
    if (fault === "lose reply") return response.destroy();
    if (fault === "poll") return response.writeHead(202).end();
    return fault === "hang" || answer(await this.#status(id));
  }
}
