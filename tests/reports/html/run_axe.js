// Appended to a report by html_test.c, after axe-core.
/* global axe */
axe.run({ preload: false, resultTypes: ["violations"] }).then(({ violations }) => {
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  document.title = `serious: ${serious.map(({ id }) => id).join() || "none"}`;
});
