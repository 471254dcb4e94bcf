// Filters, sorts and pages each table, by what the URL says: #calls?Action=ask&sort=Amount&page=2.
// The page is complete without this.
"use strict";

const PAGE_ROWS = 200;
const FEW_ROWS = 10;
const collator = new Intl.Collator("en", { numeric: true });

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(markup: string) => string} */
const textOf = (markup) =>
  markup.replace(/<[^>]*>/g, "").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)).trim();

// A number is found however it is grouped.
/** @type {(text: string) => string} */
const searchable = (text) => text.toLowerCase().replace(/(?<=\d)[,'_ ](?=\d{3}(\D|$))/g, "");

/** @param {Element} listing */
function enliven(listing) {
  const body = listing.getElementsByTagName("tbody")[0];
  const headers = Array.from(listing.getElementsByTagName("th"));
  const titles = headers.map((header) => header.textContent || "");
  const later = (listing.querySelector("noscript")?.textContent || "").split("\n").slice(1, -1);
  const rows = Array.from(body.rows, (row) =>
    row.outerHTML.replace(/&amp;/g, "&#38;").replace(/&lt;/g, "&#60;").replace(/&gt;/g, "&#62;"),
  ).concat(later);
  /** @type {(row: string, column: number) => string} */
  const cell = (row, column) => textOf("<" + row.split("<td", column + 2)[column + 1]);
  let state = new URLSearchParams();

  /** @type {(name: string, value: string) => void} */
  function choose(name, value) {
    state.delete("page");
    state.set(name, value);
    history[name === "search" ? "replaceState" : "pushState"](null, "", `#${listing.id}?${state}`);
    show();
  }

  /** @type {(label: string, input: HTMLElement) => HTMLElement} */
  const control = (label, input) => make("label", {}, `${label} `, input);
  const search = make("input", { type: "search", name: "search" });
  const page = /** @type {HTMLSelectElement} */ (make("select", { name: "page" }));
  const shown = make("output", {});
  const form = /** @type {HTMLFormElement} */ (make("form", { onsubmit: () => false }, control("Search", search)));
  headers.forEach((header, column) => {
    const title = titles[column];
    const onclick = () => choose("sort", state.get("sort") === title ? `-${title}` : title);
    header.replaceChildren(make("button", { onclick }, title));
    if (header.className !== "filter") return;
    const values = Array.from(new Set(rows.map((row) => cell(row, column))), (text) => new Option(text));
    form.append(control(title, make("select", { name: title }, new Option("all", ""), ...values.filter((option) => option.value))));
  });
  form.append(control("Page", page), shown);
  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) choose(target.name, target.value);
  });
  listing.prepend(form);
  listing.classList.add("labelled");

  function matching() {
    const wanted = searchable(state.get("search") || "").split(/\s+/).filter(Boolean);
    const found = rows.filter((row) =>
      titles.every((title, column) => !state.get(title) || cell(row, column) === state.get(title)) &&
      wanted.every((word) => searchable(textOf(row.replace(/<td/g, "\t<"))).includes(word)));
    const column = titles.indexOf((state.get("sort") || "").replace(/^-/, ""));
    const sign = state.get("sort")?.startsWith("-") ? -1 : 1;
    headers.forEach((header, at) => (header.ariaSort = at !== column ? null : sign > 0 ? "ascending" : "descending"));
    if (column < 0) return found;
    const isNumber = headers[column].className === "number";
    return found
      .map((row) => ({ row, text: cell(row, column), size: isNumber ? parseFloat(searchable(cell(row, column))) || 0 : 0 }))
      .sort((a, b) => sign * (a.size - b.size || collator.compare(a.text, b.text)))
      .map(({ row }) => row);
  }

  function show(pageRows = PAGE_ROWS) {
    const found = matching();
    const pages = Math.ceil(found.length / pageRows) || 1;
    const number = Math.max(1, Math.min(Number(state.get("page")) || 1, pages));
    const part = found.slice((number - 1) * pageRows, number * pageRows);
    body.innerHTML = part.join(""); // markup that this page's own writer escaped
    for (const row of Array.from(body.rows))
      titles.forEach((title, column) => (row.cells[column].dataset.label = title));
    form.hidden = rows.length <= FEW_ROWS && found.length === rows.length && !form.contains(document.activeElement);
    page.replaceChildren(...Array.from({ length: pages }, (_, at) => new Option(`${at + 1}`)));
    for (const field of Array.from(form.querySelectorAll("input, select")))
      Object.assign(field, { value: field === page ? number : state.get(field.getAttribute("name") || "") || "" });
    shown.textContent = `${part.length} of ${found.length} rows` + (found.length < rows.length ? `, out of ${rows.length}` : "");
  }

  function follow() {
    const [name, query] = location.hash.slice(1).split("?");
    state = new URLSearchParams(name === listing.id ? query : "");
    show();
    if (name === listing.id) listing.scrollIntoView();
  }

  addEventListener("popstate", follow);
  addEventListener("beforeprint", () => show(rows.length));
  addEventListener("afterprint", () => show());
  follow();
}

document.querySelectorAll(".listing").forEach(enliven);
document.querySelectorAll(".command code").forEach((code) => {
  const button = make("button", {}, "Copy");
  button.onclick = () => navigator.clipboard.writeText(code.textContent || "").then(
    () => (button.textContent = "Copied"),
    () => getSelection()?.selectAllChildren(code),
  );
  code.closest("p")?.append(button);
});
