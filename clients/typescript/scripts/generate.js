// Takes from the program what the package must not have a second copy of.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const read = (path) => readFileSync(`../../${path}`, "utf8");
rmSync("dist", { recursive: true, force: true });
mkdirSync("src/generated", { recursive: true });
copyFileSync("../../LICENSE", "LICENSE");

const schema = { ...JSON.parse(read("docs/report.schema.json")), title: "Report" };
const types = await compile(schema, "Report", { additionalProperties: false });
writeFileSync("src/generated/report.ts", types);

const rows = read("audit/proof/known_ledgers.c").matchAll(/\{"(\w+)", "([a-z0-9-]+-cai)", (\d+),/g);
const known = [...rows].map(([, symbol, id, decimals]) => [id, { symbol, decimals: +decimals }]);
writeFileSync(
  "src/generated/known.ts",
  `export const KNOWN_LEDGERS = new Map(${JSON.stringify(known)});\n`,
);
