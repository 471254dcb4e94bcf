// Makes the receipt page one file.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// It is not minified, so that a payee can read what it does.
const { outputFiles } = await build({
  entryPoints: ["page/main.ts"],
  bundle: true,
  format: "esm",
  target: "es2022",
  write: false,
});
const script = `<script type="module">\n${outputFiles[0].text}</script>`;
const page = readFileSync("page/index.html", "utf8").replace("<!-- main.ts -->", () => script);
writeFileSync("dist/receipt.html", page);
