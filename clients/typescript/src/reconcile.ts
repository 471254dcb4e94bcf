import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Report } from "./generated/report.js";

export interface ReconcileOptions {
  archives: readonly string[];
  journal: string;
  /** `dfinity`, `cycles`, `motoko` or `icp`. Mainnet's known ledgers need none. */
  profile?: string | undefined;
  /** As DER. The default is mainnet's. */
  rootKey?: Uint8Array | undefined;
  /** The default is `icrc3-audit`, on the PATH. */
  program?: string | undefined;
  /** Further arguments, such as `["--settlements", "log"]`. */
  args?: readonly string[] | undefined;
}

export type ReconcileReport = Report &
  Required<Pick<Report, "ledgers" | "summary" | "intents" | "findings">>;

/** The program could not read its input, or verification failed. Only then is there a `report`. */
export class ReconcileError extends Error {
  override name = "ReconcileError";

  constructor(
    message: string,
    readonly exitCode: number | null,
    readonly report?: ReconcileReport,
  ) {
    super(message);
  }
}

const [CLEAN, ATTENTION, UNVERIFIED] = [0, 1, 3];

async function run(program: string, args: string[]): Promise<ReconcileReport> {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
  const [out, err] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  const code = child.exitCode;
  if (!out || (code !== CLEAN && code !== ATTENTION && code !== UNVERIFIED))
    throw new ReconcileError(err.trim() || `${program} gave no report`, code);
  const report = JSON.parse(out) as ReconcileReport;
  if (code !== UNVERIFIED) return report;
  const [problem] = [...report.ledgers, report.settlement_log].flatMap((of) => of?.problems ?? []);
  throw new ReconcileError(`verification failed: ${problem?.message ?? ""}`, code, report);
}

const asPath = (path: string) => (path.startsWith("-") ? `./${path}` : path);

/** Runs `icrc3-audit reconcile`, and gives its report, also where a payment needs attention. */
export async function reconcile(options: ReconcileOptions): Promise<ReconcileReport> {
  const { archives, journal, profile, rootKey, program = "icrc3-audit" } = options;
  const args = ["reconcile", ...archives.map(asPath), "--journal", asPath(journal)];
  args.push(
    "--format",
    "json",
    ...(profile ? ["--profile", profile] : []),
    ...(options.args ?? []),
  );
  if (!rootKey) return run(program, args);
  const folder = await mkdtemp(join(tmpdir(), "icrc3-audit-"));
  try {
    await writeFile(join(folder, "root-key.der"), rootKey);
    return await run(program, [...args, "--root-key", join(folder, "root-key.der")]);
  } finally {
    await rm(folder, { recursive: true });
  }
}
