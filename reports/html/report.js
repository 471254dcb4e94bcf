// Filters, sorts and pages the table of calls. The page is complete without this.
(() => {
  "use strict";

  const PAGE_ROWS = 200;
  const STATUS_COLUMN = 1;
  const ACTION_COLUMN = 2;
  const AMOUNT_COLUMN = 3;

  /**
   * @template {Element} T
   * @param {string} selector
   * @param {new () => T} kind
   * @returns {T}
   */
  function one(selector, kind) {
    const element = document.querySelector(selector);
    if (!(element instanceof kind)) throw new Error(`the report has no ${selector}`);
    return element;
  }

  const controls = one("#controls", HTMLFormElement);
  const search = one("#search", HTMLInputElement);
  const status = one("#status", HTMLSelectElement);
  const action = one("#action", HTMLSelectElement);
  const shown = one("#shown", HTMLOutputElement);
  const previous = one("#previous", HTMLButtonElement);
  const next = one("#next", HTMLButtonElement);
  const body = one(".calls tbody", HTMLTableSectionElement);
  const headers = Array.from(one(".calls thead tr", HTMLTableRowElement).cells);

  /** @typedef {{row: Element, cells: string[], text: string}} Call */
  /** @type {Call[]} */
  const calls = Array.from(document.querySelectorAll(".calls tbody tr"), (row) => {
    const cells = Array.from(row.children, (cell) => cell.textContent || "");
    return { row, cells, text: cells.join(" ").toLowerCase() };
  });
  let matching = calls;
  let first = 0;

  /**
   * @param {number} from
   * @param {number} count
   */
  function show(from, count = PAGE_ROWS) {
    const page = matching.slice(from, from + count);
    first = from;
    body.replaceChildren();
    for (const call of page) body.append(call.row);
    const range = page.length ? `${from + 1} to ${from + page.length}` : "None";
    shown.value = `${range} of ${matching.length}` + (matching.length < calls.length ? ` matching, of ${calls.length}` : "");
    previous.hidden = next.hidden = matching.length <= PAGE_ROWS;
  }

  function filter() {
    const words = search.value.toLowerCase().split(/\s+/);
    matching = calls.filter((call) =>
      (!status.value || call.cells[STATUS_COLUMN] === status.value) &&
      (!action.value || call.cells[ACTION_COLUMN] === action.value) &&
      words.every((word) => call.text.includes(word)));
    show(0);
  }

  const collator = new Intl.Collator("en", { numeric: true });

  /** @param {number} column */
  function sortBy(column) {
    const sign = headers[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const header of headers) header.removeAttribute("aria-sort");
    headers[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    calls.sort((a, b) => sign * (column === AMOUNT_COLUMN
      ? (parseFloat(a.cells[column]) || 0) - (parseFloat(b.cells[column]) || 0)
      : collator.compare(a.cells[column], b.cells[column])));
    filter();
  }

  headers.forEach((header, column) => {
    const button = document.createElement("button");
    button.append(...Array.from(header.childNodes));
    button.addEventListener("click", () => sortBy(column));
    header.append(button);
  });
  for (const sheet of Array.from(document.querySelectorAll("#intents details"))) sheet.remove();
  controls.hidden = false;
  controls.addEventListener("input", filter);
  controls.addEventListener("change", filter);
  controls.addEventListener("submit", (event) => event.preventDefault());
  previous.addEventListener("click", () => show(Math.max(0, first - PAGE_ROWS)));
  next.addEventListener("click", () => show(first + PAGE_ROWS < matching.length ? first + PAGE_ROWS : first));
  addEventListener("beforeprint", () => show(0, matching.length));
  addEventListener("afterprint", () => show(0));
  show(0);
})();
