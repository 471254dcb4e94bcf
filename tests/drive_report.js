// Appended to a report by html_test.c. Uses the page as a reader would, and writes what it saw
// into the title.
const seen = [];
const ids = () => Array.from(document.querySelectorAll(".calls tbody tr"), (row) => row.cells[0].textContent);
const look = (step) => seen.push(`${step}: ${document.querySelector("#shown").value}, ${ids()[0]}`);

function enter(selector, value) {
  const field = document.querySelector(selector);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

look("opened");
document.querySelector("#next").click();
look("next");
enter("#status", "found");
look("found");
enter("#status", "");
enter("#search", "PAY-77 absent");
look("search");
enter("#search", "");
const byAmount = document.querySelectorAll(".calls th button")[3];
byAmount.focus();
document.activeElement.click();
document.activeElement.click();
look("largest");
dispatchEvent(new Event("beforeprint"));
seen.push(`printed: ${ids().length}`);
seen.push(`fetched: ${performance.getEntriesByType("resource").length}`);
seen.push(`injected: ${document.querySelectorAll("img, #injected").length}`);
document.title = seen.join("; ");
