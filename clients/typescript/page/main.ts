import { type Verdict, verdictOn } from "./words.js";

const input = document.querySelector("input") as HTMLInputElement;
const result = document.querySelector("#result") as HTMLElement;

function element(tag: string, ...content: (string | Node)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

function render(name: string, { tone, headline, advice, rows }: Verdict): HTMLElement[] {
  const heading = element("h2", headline);
  heading.className = tone;
  const all: Verdict["rows"] = [...rows, ["File", name]];
  const terms = all.flatMap(([term, text]) =>
    text ? [element("dt", term), element("dd", text)] : [],
  );
  return [heading, element("p", advice), element("dl", ...terms)];
}

let latest: File[] = [];

/** No verdict on an earlier file may stay in view, or overtake this one. */
async function check(list?: FileList | null): Promise<void> {
  const files = (latest = Array.from(list ?? []));
  result.replaceChildren(files.length ? "Checking…" : "");
  const shown = await Promise.all(files.map(async (f) => render(f.name, await verdictOn(f))));
  if (files === latest) result.replaceChildren(...shown.flat());
}

input.addEventListener("change", () => {
  void check(input.files);
  input.value = ""; // so that choosing the same name again reads it anew
});
window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", (event) => {
  event.preventDefault();
  void check(event.dataTransfer?.files);
});
