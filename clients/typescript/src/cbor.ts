// CBOR as archives have it. The agent's decoder cannot serve: it reads no sequence and no big
// number, and loses the repeated keys that a block's hash covers.
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";

/** A plain bigint is a Nat. */
export type Value = bigint | Int | string | Uint8Array | Value[] | Fields | null;

export class Int {
  constructor(readonly value: bigint) {}
}

export class Fields {
  constructor(readonly entries: [string, Value][]) {}

  /** Of a repeated key, the first. */
  get(name: string): Value | undefined {
    return this.entries.find(([key]) => key === name)?.[1];
  }

  hasJust(...names: string[]): boolean {
    return this.entries.length === names.length && names.every((n) => this.get(n) !== undefined);
  }
}

const [NAT, NEGATIVE, BYTES, TEXT, ARRAY, MAP, TAG] = [0, 1, 2, 3, 4, 5, 6];
const [BIG_NAT, BIG_NEGATIVE, TYPED_OBJECT, SELF_DESCRIBED] = [2n, 3n, 27n, 55799n];
const [INDEFINITE, NULL, BREAK] = [31, 0xf6, 0xff];
const LIMIT_DEPTH = 512;
const LIMIT_NUMBER_BYTES = 4096;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export const bigEndian = (bytes: Uint8Array): bigint => BigInt(`0x0${bytesToHex(bytes)}`);

class Reader {
  #at = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.#at === this.bytes.length;
  }

  #fail(why: string): never {
    throw new Error(`the CBOR is malformed at byte ${this.#at}: ${why}`);
  }

  #take(size: bigint): Uint8Array {
    if (size > this.bytes.length - this.#at) this.#fail("it is cut short");
    return this.bytes.slice(this.#at, (this.#at += Number(size)));
  }

  #skip(byte: number): boolean {
    const isThere = this.bytes[this.#at] === byte;
    if (isThere) this.#at++;
    return isThere;
  }

  /** The count is null where a break ends the items. */
  #head(): [major: number, count: bigint | null] {
    const [byte = 0] = this.#take(1n);
    const info = byte & 31;
    if (info === INDEFINITE) return [byte >> 5, null];
    if (info > 27) this.#fail("a reserved length");
    return [byte >> 5, info < 24 ? BigInt(info) : bigEndian(this.#take(1n << BigInt(info - 24)))];
  }

  #repeat<T>(count: bigint | null, read: () => T): T[] {
    const items: T[] = [];
    while (count === null ? !this.#skip(BREAK) : items.length < count) items.push(read());
    return items;
  }

  #string(major: number, size: bigint | null): Uint8Array {
    if (size !== null) return this.#take(size);
    const chunks = this.#repeat(null, () => {
      const [kind, part] = this.#head();
      return kind === major && part !== null ? this.#take(part) : this.#fail("a bad chunk");
    });
    return concatBytes(...chunks);
  }

  #tagged(tag: bigint, content: Value): Value {
    if (tag === SELF_DESCRIBED) return content;
    if (content instanceof Uint8Array && content.length <= LIMIT_NUMBER_BYTES) {
      if (tag === BIG_NAT) return bigEndian(content);
      if (tag === BIG_NEGATIVE) return new Int(-1n - bigEndian(content));
    }
    if (tag === TYPED_OBJECT && Array.isArray(content) && content.length === 2) {
      const [type, number] = content;
      if (type === "Int" && typeof number === "bigint") return new Int(number);
    }
    return this.#fail(`a tag ${tag} that archives do not have`);
  }

  item(depth = 0): Value {
    if (depth > LIMIT_DEPTH) this.#fail("it is nested too deeply");
    if (this.#skip(NULL)) return null;
    const [major, count] = this.#head();
    const next = () => this.item(depth + 1);
    const entry = (): [string, Value] => {
      const key = next();
      return typeof key === "string" ? [key, next()] : this.#fail("a key that is not text");
    };
    if (major === BYTES) return this.#string(major, count);
    if (major === TEXT) return utf8.decode(this.#string(major, count));
    if (major === ARRAY) return this.#repeat(count, next);
    if (major === MAP) return new Fields(this.#repeat(count, entry));
    if (major === NAT && count !== null) return count;
    if (major === NEGATIVE && count !== null) return new Int(-1n - count);
    if (major === TAG && count !== null) return this.#tagged(count, next());
    return this.#fail("an item that archives do not have");
  }
}

/** RFC 8742. The result shares no memory with `bytes`. */
export function decodeSequence(bytes: Uint8Array): Value[] {
  const reader = new Reader(new Uint8Array(bytes)); // a Buffer's slices would be views
  const items: Value[] = [];
  while (!reader.isAtEnd) items.push(reader.item());
  return items;
}

export function decodeOne(bytes: Uint8Array): Value {
  const [item, ...rest] = decodeSequence(bytes);
  if (item === undefined || rest.length) throw new Error("expected exactly one item of CBOR");
  return item;
}
