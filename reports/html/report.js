// Filters, sorts and pages each table, by what the URL says: #calls?Action=Done&sort=Amount&page=2.
// The page is complete without this.
"use strict";

const PAGE_ROWS = 200;
const FEW_ROWS = 10;
const PHONE = matchMedia("(max-width: 48rem)");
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

// The keyboard goes on from where a link leads.
/** @param {HTMLElement} target */
function visit(target) {
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

// Where a table would be cut at its edge, or on a phone, each row is a card.
/** @param {Element} holder */
function fit(holder) {
  const titles = Array.from(holder.getElementsByTagName("th"), (header) => header.textContent || "");
  for (const row of Array.from(holder.getElementsByTagName("tbody")[0].rows))
    titles.forEach((title, column) => (row.cells[column].dataset.label = title));
  holder.classList.remove("cards");
  holder.classList.toggle("cards", PHONE.matches || holder.scrollWidth > holder.clientWidth);
}

/** @param {HTMLElement} listing */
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
    if (value) state.set(name, value);
    else state.delete(name);
    history[name === "search" ? "replaceState" : "pushState"](null, "", `#${listing.id}?${state}`);
    show();
  }

  function clearFilters() {
    titles.forEach((title) => state.delete(title));
    choose("page", "");
    search.focus();
  }

  /** @type {(label: string, step: number) => HTMLButtonElement} */
  function turner(label, step) {
    const button = /** @type {HTMLButtonElement} */ (make("button", { type: "button" }, label));
    button.onclick = () => {
      choose("page", `${Number(page.value) + step}`);
      if (button.disabled || !form.contains(button)) visit(listing);
    };
    return button;
  }

  /** @type {(label: string, input: HTMLElement) => HTMLElement} */
  const control = (label, input) => make("label", {}, `${label} `, input);
  const search = make("input", { type: "search", name: "search" });
  const page = /** @type {HTMLSelectElement} */ (make("select", { name: "page" }));
  const [previous, next, more] = [turner("Previous", -1), turner("Next", 1), turner("Next page", 1)];
  const pager = make("span", { className: "pager" }, previous, control("Page", page), next);
  const clear = make("button", { type: "button", onclick: clearFilters }, "Clear filters");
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
  const status = make("p", {}, shown, " ", clear);
  form.append(pager, status);
  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) choose(target.name, target.value);
  });
  listing.prepend(form);
  listing.append(make("p", { className: "pager" }, more));

  const filters = () => titles.filter((title) => state.get(title));

  function searched() {
    const wanted = searchable(state.get("search") || "").split(/\s+/).filter(Boolean);
    return rows.filter((row) => wanted.every((word) => searchable(textOf(row.replace(/<td/g, "\t<"))).includes(word)));
  }

  /** @param {string[]} found */
  function sorted(found) {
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

  // A printout has this too, so it says all that was left out.
  /** @type {(first: number, last: number, found: number, hidden: number) => string} */
  function summary(first, last, found, hidden) {
    const text = state.get("search")?.trim();
    const terms = filters().map((title) => `${title}: ${state.get(title)}`).concat(text ? [`search: ${text}`] : []);
    const range = found ? `Rows ${first} to ${last} of ${found}` : "No rows";
    if (!terms.length) return range;
    const hint = text && hidden ? ` The filters hide ${hidden} that the search finds.` : "";
    return `${range}, out of ${rows.length}. Filtered by ${terms.join("; ")}.${hint}`;
  }

  function show(pageRows = PAGE_ROWS) {
    const hits = searched();
    const active = filters().map((title) => ({ column: titles.indexOf(title), value: state.get(title) }));
    const found = sorted(hits.filter((row) => active.every(({ column, value }) => cell(row, column) === value)));
    const pages = Math.ceil(found.length / pageRows) || 1;
    const number = Math.max(1, Math.min(Math.floor(Number(state.get("page"))) || 1, pages));
    const start = (number - 1) * pageRows;
    const part = found.slice(start, start + pageRows);
    body.innerHTML = part.join(""); // markup that this page's own writer escaped
    fit(listing);
    form.hidden = rows.length <= FEW_ROWS && found.length === rows.length && !form.contains(document.activeElement);
    page.replaceChildren(...Array.from({ length: pages }, (_, at) => new Option(`${at + 1}`)));
    for (const field of Array.from(form.querySelectorAll("input, select")))
      Object.assign(field, { value: field === page ? number : state.get(field.getAttribute("name") || "") || "" });
    pager.hidden = pages === 1;
    previous.disabled = number === 1;
    next.disabled = more.hidden = number === pages;
    clear.hidden = !active.length;
    status.className = active.length ? "wait" : "plain";
    shown.textContent = summary(start + 1, start + part.length, found.length, hits.length - found.length);
  }

  // A link to anything else, such as a row's card, leaves the table as it is.
  function follow() {
    const [name, query] = location.hash.slice(1).split("?");
    if (name === listing.id || !name) state = new URLSearchParams(query);
    show();
    if (name === listing.id) visit(listing);
  }

  addEventListener("popstate", follow);
  addEventListener("beforeprint", () => show(rows.length));
  addEventListener("afterprint", () => show());
  follow();
}

// Only the command that the clipboard has now says so.
/** @param {Element} code */
function offerCopy(code) {
  const button = make("button", {}, "Copy");
  /** @param {string} label */
  function mark(label) {
    document.querySelectorAll(".command button").forEach((other) => (other.textContent = "Copy"));
    button.textContent = label;
  }
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(code.textContent || "");
      mark("Copied");
    } catch {
      getSelection()?.selectAllChildren(code);
      mark("Selected: copy it yourself");
    }
  };
  code.closest("p")?.append(button);
}

/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".listing")).forEach(enliven);
document.querySelectorAll(".schedule").forEach(fit);
addEventListener("resize", () => document.querySelectorAll(".listing, .schedule").forEach(fit));
document.querySelectorAll(".command code").forEach(offerCopy);
addEventListener("popstate", () => {
  const target = document.getElementById(location.hash.slice(1));
  if (target) visit(target);
});
