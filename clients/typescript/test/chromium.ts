// Chromium, driven by its DevTools protocol over a pipe. It can resolve no name.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { scratch } from "./support.js";

interface Message {
  id?: number;
  method?: string;
  params?: { request?: { url: string } };
  result?: unknown;
  error?: { message: string };
}

export async function openChromium() {
  const home = scratch();
  const flags = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
    `--user-data-dir=${home}`,
  ];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const child = spawn("chromium", flags, {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    env: { ...process.env, HOME: home },
  });
  const requested: string[] = [];
  let [unread, count, sessionId] = ["", 0, undefined as string | undefined];
  (child.stdio[4] as Readable).setEncoding("utf8").on("data", (chunk: string) => {
    const texts = (unread + chunk).split("\0");
    unread = texts.pop() ?? "";
    for (const message of texts.map((text) => JSON.parse(text) as Message)) {
      if (message.params?.request) requested.push(message.params.request.url);
      child.emit(`devtools ${message.id ?? message.method ?? ""}`, message);
    }
  });

  async function send<T>(method: string, params = {}): Promise<T> {
    const id = ++count;
    (child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const [{ result, error }] = (await once(child, `devtools ${id}`)) as [Message];
    if (error) throw new Error(`${method}: ${error.message}`);
    return result as T;
  }

  const target = await send<object>("Target.createTarget", { url: "about:blank" });
  ({ sessionId } = await send<{ sessionId: string }>("Target.attachToTarget", {
    ...target,
    flatten: true,
  }));
  await Promise.all([send("Page.enable"), send("Network.enable")]);
  return {
    requested,
    send,
    async visit(url: string) {
      await Promise.all([
        once(child, "devtools Page.loadEventFired"),
        send("Page.navigate", { url }),
      ]);
    },
    async evaluate(expression: string): Promise<string> {
      type Evaluated = { result: { value?: string; description?: string } };
      const { result } = await send<Evaluated>("Runtime.evaluate", {
        expression,
        awaitPromise: true,
      });
      return result.value ?? result.description ?? "";
    },
    async close() {
      await Promise.all([once(child, "close"), send("Browser.close")]);
    },
  };
}
