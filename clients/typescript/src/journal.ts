// The journal as a file that several processes may append to, and any of them die in doing so.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type FileHandle, open } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { Turns } from "./turns.js";

/** Numbers are decimal text, and times are in nanoseconds. */
export interface Send {
  request_id?: string;
  sent_at?: string;
  ingress_expiry?: string;
  outcome?: string;
  block?: string;
  answered_at?: string;
}

/** One attempt at a payment. A line has one of its sends, before or after the answer. */
export interface Entry {
  id: string;
  key?: string;
  ledger?: string;
  caller?: string;
  method?: string;
  arg_hex?: string;
  sends: Send[];
}

export type Append = (entry: Entry) => Promise<void>;

const NEWLINE = 0x0a;
const LONGEST_WAIT_FOR_LOCK_MS = 60_000;

/**
 * Node has no flock(2). But the lock belongs to the open file, which the child shares with us, so
 * it outlasts the child, and ends when we close the file or die.
 */
async function lock(file: FileHandle, path: string): Promise<void> {
  const child = spawn("flock", ["-x", "3"], { stdio: ["ignore", "ignore", "ignore", file.fd] });
  const timer = setTimeout(() => child.kill(), LONGEST_WAIT_FOR_LOCK_MS);
  try {
    await once(child, "exit");
  } catch (cause) {
    throw new Error(`${path}: cannot run flock, of util-linux, to lock it`, { cause });
  } finally {
    clearTimeout(timer);
  }
  if (child.exitCode !== 0) throw new Error(`${path}: cannot lock it; does a process hang on it?`);
}

async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

function parse(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** And not just mistyped. After a power cut, zeros may stand for what was written. */
function isCutShort(line: string): boolean {
  const bare = line.replace(/"(?:\\.|[^"\\])*(?:"|\\?$)/g, "");
  const isOpen = bare.split("{").length > bare.split("}").length;
  return line.startsWith("\0") || (line.startsWith("{") && isOpen);
}

export class Journal {
  readonly #path: string;
  readonly #turns = new Turns();
  readonly #byId = new Map<string, Entry>();
  readonly #byKey = new Map<string, Entry[]>();
  readonly #args = new Set<string | undefined>();
  #inode: bigint | undefined;
  #bytesRead = 0;
  #linesRead = 0;

  constructor(path: string) {
    this.#path = resolve(path);
  }

  /** The oldest first. An entry that someone else logged without a key goes by its id. */
  attempts(key: string): readonly Entry[] {
    const named = this.#byId.get(key);
    return [...(named && !named.key ? [named] : []), ...(this.#byKey.get(key) ?? [])];
  }

  hasId(id: string): boolean {
    return this.#byId.has(id);
  }

  hasArg(hex: string): boolean {
    return this.#args.has(hex);
  }

  /** While `work` runs, all that any process wrote has been read, and no other writes. */
  locked<T>(work: (append: Append) => Promise<T>): Promise<T> {
    return this.#turns.take(this.#path, async () => {
      const file = await open(this.#path, "a+");
      try {
        await lock(file, this.#path);
        await this.#catchUp(file);
        return await work(async (entry) => {
          await file.appendFile(`${JSON.stringify(entry)}\n`);
          await file.datasync();
          await this.#catchUp(file);
        });
      } finally {
        await file.close();
      }
    });
  }

  async #catchUp(file: FileHandle): Promise<void> {
    const { ino, size } = await file.stat({ bigint: true });
    if (this.#inode === undefined) await syncFolder(dirname(this.#path));
    this.#inode ??= ino;
    if (ino !== this.#inode || size < this.#bytesRead)
      throw new Error(`${this.#path} was replaced or cut, so it may lack keys that were paid`);

    let rest = Buffer.alloc(0);
    for (let at = this.#bytesRead; at < size;) {
      const chunk = Buffer.alloc(Math.min(Number(size) - at, 1 << 20));
      const { bytesRead } = await file.read(chunk, 0, chunk.length, at);
      if (!bytesRead) throw new Error(`${this.#path} was cut while it was read`);
      at += bytesRead;
      rest = Buffer.concat([rest, chunk.subarray(0, bytesRead)]);
      for (let end; (end = rest.indexOf(NEWLINE) + 1); rest = rest.subarray(end)) {
        this.#take(rest.toString("utf8", 0, end).trim());
        this.#bytesRead += end;
        this.#linesRead++;
      }
    }
    if (rest.length) await this.#mend(file, rest.toString().trim());
  }

  /**
   * A line is synced before its send leaves. So a torn one is of a send that never left, or the
   * answer to one that an earlier line still shows as open.
   */
  async #mend(file: FileHandle, last: string): Promise<void> {
    if (!last || parse(last) !== undefined) {
      await file.appendFile("\n");
    } else if (isCutShort(last)) {
      await file.truncate(this.#bytesRead);
      process.emitWarning(`${this.#path}: removed line ${this.#linesRead + 1}, which was torn`, {
        code: "ICRC3_TORN_LINE",
        detail: JSON.stringify(last),
      });
    } else {
      throw this.#unreadable();
    }
    await file.datasync();
    await this.#catchUp(file);
  }

  #unreadable(): Error {
    return new Error(
      `${this.#path}: line ${this.#linesRead + 1} is no entry of a journal in JSON Lines; ` +
        "mend it, since it may be of a key that was paid",
    );
  }

  #take(text: string): void {
    if (!text) return;
    // A person may log a payment too, with numbers for names, or without sends.
    const line = parse(text) as
      (Partial<Entry> & { id?: unknown; key?: unknown }) | null | undefined;
    const [id, key] = [line?.id, line?.key].map((name: unknown) =>
      typeof name === "string" || typeof name === "number" ? String(name) : undefined,
    );
    const sends = line?.sends ?? [{}];
    if (!id || !Array.isArray(sends)) throw this.#unreadable();

    const entry = this.#byId.get(id) ?? { ...line, id, key: undefined, sends: [] };
    this.#byId.set(id, entry);
    this.#args.add(entry.arg_hex);
    if (key && !entry.key) {
      entry.key = key;
      this.#byKey.set(key, [...(this.#byKey.get(key) ?? []), entry]);
    }
    for (const send of sends) {
      const open = entry.sends.findIndex((s) => !s.outcome && s.request_id === send.request_id);
      if (send.request_id && open >= 0) entry.sends[open] = send;
      else entry.sends.push(send);
    }
  }
}
