// Appended to the report on corpora/dfinity by html_test.c, as drive_report.js is to another.
const seen = [];
const rows = () => Array.from(document.querySelectorAll("#calls tbody tr"));
const column = (title) => rows().map((row) => row.querySelector(`[data-label^="${title}"]`).textContent.trim());
const tile = (title) => Array.from(document.querySelectorAll(".tile")).find((one) => one.firstChild.textContent === title);
const button = (label) => Array.from(document.querySelectorAll("#calls button")).find((one) => one.textContent === label);
const settled = () => new Promise((resolve) => setTimeout(resolve, 10));

function search(text) {
  const field = document.querySelector('#calls [name="search"]');
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  return column("Id").join(" ");
}

async function follow(link) {
  link.click();
  await settled();
}

async function useTiles() {
  for (const title of ["Done", "Waiting", "Paid twice", "Send again"]) {
    await follow(tile(title));
    seen.push(`${title}: ${tile(title).querySelector("strong").textContent} = ${rows().length} at ${document.activeElement.id}`);
    if (title === "Paid twice") seen.push(`blocks: ${column("Block").join(" and ")}, ${rows()[0].className}`);
  }
  seen.push(`sum: ${column("Amount").reduce((sum, text) => sum + Number(text), 0).toFixed(4)}`);
  seen.push(`payers: ${column("Details").filter((text) => text.startsWith("From ")).length}`);
}

function useSearch() {
  search("25.4123 TKA");
  dispatchEvent(new Event("beforeprint"));
  seen.push(document.querySelector("#calls output").value);
  dispatchEvent(new Event("afterprint"));
  button("Clear filters").click();
  seen.push(`tokens: ${column("Id")}`, `base units: ${search("2541230000")}`);
}

async function useLinks() {
  search("pay-0060");
  await follow(rows()[0].querySelector("a"));
  seen.push(`card: ${document.activeElement.querySelector("h3").textContent}, ${rows().length} row`);
  await follow(tile("To decide"));
  seen.push(`decisions: ${document.activeElement.querySelectorAll(".card").length}`);
}

async function useCopy() {
  const buttons = Array.from(document.querySelectorAll(".command button")).slice(0, 2);
  const labels = () => buttons.map((one) => one.textContent).join(", ");
  Object.defineProperty(navigator, "clipboard", { value: { writeText: async () => {} }, configurable: true });
  for (const one of buttons) await follow(one);
  seen.push(`copied: ${labels()}`);
  Object.defineProperty(navigator, "clipboard", { value: undefined });
  await follow(buttons[0]);
  seen.push(`without: ${labels()}, ${getSelection().toString().slice(0, 18)}`);
}

(async () => {
  for (const step of [useTiles, useSearch, useLinks, useCopy]) await step();
  document.title = seen.join("; ");
})();
