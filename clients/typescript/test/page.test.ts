import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { IC_ROOT_KEY } from "@icp-sdk/core/agent";
import { openChromium } from "./chromium.js";
import { madeReceipt, ROOT, TX } from "./receipts.js";
import { LEDGER } from "./replica.js";
import { owner, PACKAGE, recordedReceipt, scratch } from "./support.js";

const CKBTC = "mxzaz-hqaaa-aaaar-qaada-cai";
const PAGE = join(PACKAGE, "dist/receipt.html");
const AXE = readFileSync(join(PACKAGE, "node_modules/axe-core/axe.min.js"), "utf8");
const VERDICT = `new Promise((done) => setInterval(() =>
  document.querySelector("h2") && done(document.querySelector("#result").innerText), 20))`;

test(
  "the page says what a receipt proves, and fetches nothing",
  { timeout: 120_000 },
  async (t) => {
    const browser = await openChromium();
    t.after(() => browser.close());

    async function expectAccessible() {
      for (const value of ["light", "dark"]) {
        const features = [{ name: "prefers-color-scheme", value }];
        await browser.send("Emulation.setEmulatedMedia", { features });
        const run = `axe.run({ preload: false }).then((r) => r.violations.map((v) => v.id).join())`;
        assert.equal(await browser.evaluate(`${AXE};${run}`), "");
      }
    }

    async function drop(receipt: Uint8Array): Promise<string> {
      const verdict = await browser.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array([${receipt.join()}])], "receipt.cbor"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    } ${VERDICT}`);
      return verdict.replace(/\s+/g, " ");
    }

    await browser.visit(pathToFileURL(PAGE).href);
    assert.match(await browser.evaluate("document.body.innerText"), /not from the payer/);
    await expectAccessible();
    const receipt = await madeReceipt(CKBTC);
    assert.match(
      await drop(receipt),
      /^This is NOT signed by mainnet.* Amount 150000000 base units/,
    );
    assert.match(
      await drop(recordedReceipt("icp/final", 60)),
      /^This is NOT signed.* To [0-9a-f]{64}/,
    );
    await expectAccessible();

    // Mainnet signs nothing for a test, so the rest is tried on a copy with our key in its place.
    const folder = scratch();
    const [copy, file] = [join(folder, "page.html"), join(folder, "receipt")];
    const key = new RegExp(IC_ROOT_KEY.replace(/./g, '$&(?:"\\s*\\+\\s*")?'));
    writeFileSync(
      copy,
      readFileSync(PAGE, "utf8").replace(key, Buffer.from(ROOT.der).toString("hex")),
    );
    await browser.visit(pathToFileURL(copy).href);

    writeFileSync(file, receipt);
    const { result } = await browser.send<{ result: object }>("Runtime.evaluate", {
      expression: 'document.querySelector("input")',
    });
    await browser.send("DOM.setFileInputFiles", { ...result, files: [file] });
    const paid = (await browser.evaluate(VERDICT)).replace(/\s+/g, " ");
    assert.match(paid, /^Mainnet signed this payment\. .* Amount 1\.5 ckBTC/);
    assert.ok(paid.includes(`From ${owner(1)} To ${owner(2)} When 2026-10-09 12:00:00 UTC`), paid);
    assert.ok(paid.includes("<b>rent</b>"));
    await expectAccessible();

    assert.match(
      await drop(await madeReceipt(LEDGER)),
      /does not know.* Amount 150000000 base units/,
    );
    await expectAccessible();
    const approval = { op: "approve", from: TX.from, spender: TX.to, amt: 1n };
    assert.match(
      await drop(await madeReceipt(CKBTC, { tx: approval })),
      /pays nobody.* 0\.00000001 ckBTC/,
    );
    receipt.write("r3nt", receipt.indexOf("rent"));
    assert.match(await drop(receipt), /^This is NOT a valid receipt(?!.*Amount)/);
    assert.deepEqual(
      browser.requested,
      [PAGE, copy].map((path) => pathToFileURL(path).href),
    );
  },
);
