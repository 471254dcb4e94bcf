// Appended to a report by html_test.c. Uses the page as a reader would, and writes what it saw
// into the title.
const seen = [];
const ids = () => Array.from(document.querySelectorAll("#calls tbody tr"), (row) => row.cells[0].textContent);
const look = (step) => seen.push(`${step}: ${document.querySelector("#calls output").value}, ${ids()[0]}`);

function enter(name, value) {
  const field = document.querySelector(`#calls [name="${name}"]`);
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

look("opened");
const turn = (label) => Array.from(document.querySelectorAll("#calls button")).find((button) => button.textContent === label).click();
turn("Next");
turn("Next page");
turn("Previous");
look("turned");
enter("page", "4");
look("last");
enter("Action", "Done");
look("found");
enter("Action", "");
enter("search", "PAY-77 absent");
look("search");
enter("search", "");
const byAmount = Array.from(document.querySelectorAll("#calls th button")).find((button) => button.textContent.startsWith("Amount"));
byAmount.focus();
document.activeElement.click();
document.activeElement.click();
look("largest");
dispatchEvent(new Event("beforeprint"));
seen.push(`printed: ${ids().length}`);
seen.push(`fetched: ${performance.getEntriesByType("resource").length}`);
seen.push(`injected: ${document.querySelectorAll("img, #injected").length}`);
dispatchEvent(new Event("afterprint"));
document.querySelector(".command button").focus();
seen.push(`copy: ${document.activeElement.textContent}`);
enter("Action", "Done");
look("again");

const navigated = () => new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
(async () => {
  history.back();
  await navigated();
  look("back");
  document.querySelector(".tile").click();
  seen.push(`tile: Action=${document.querySelector('#calls [name="Action"]').value}`);
  document.title = seen.join("; ");
})();
