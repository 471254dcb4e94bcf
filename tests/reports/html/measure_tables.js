// Appended to a report by html_test.c. Counts the tables that are cut at their edge, and the
// figures that do not end under the end of their heading.
function rightOf(cell) {
  const range = document.createRange();
  range.selectNodeContents(cell);
  return range.getBoundingClientRect().right;
}

const astray = Array.from(document.querySelectorAll("td.number:not(:empty)")).filter(
  (cell) => Math.abs(rightOf(cell) - rightOf(cell.closest("table").rows[0].cells[cell.cellIndex])) > 2,
);
const cards = document.querySelectorAll(".cards").length;
const cut = [1280, 900, 390].map((width) => {
  document.body.style.width = `${width}px`;
  dispatchEvent(new Event("resize"));
  return Array.from(document.querySelectorAll(".listing, .schedule")).filter((one) => one.scrollWidth > one.clientWidth).length;
});
document.title = `astray: ${astray.length}; as cards: ${cards}; cut: ${cut}`;
