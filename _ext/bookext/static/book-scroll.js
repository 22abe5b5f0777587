// Whatever is wider than the column scrolls in a box of its own, which the keyboard can reach.
const SCROLLERS = "div.math, .too-wide, pre, .text_html, .pst-scrollable-table-container";
const SMALLEST_SCALE = 0.72;

function showIfMore(box) {
  box.classList.toggle("more-right", box.scrollLeft + box.clientWidth < box.scrollWidth - 2);
}

function fitToWidth(root) {
  // MathJax cannot break a line, so a long formula in a sentence gets a line to itself.
  for (const old of root.querySelectorAll(".too-wide")) {
    old.classList.remove("too-wide", "more-right");
    old.removeAttribute("tabindex");
  }
  const tooWide = [...root.querySelectorAll(".unbroken, :not(.unbroken) > span.math")].filter(
    (formula) => formula.offsetWidth > formula.closest("p, li, dd, div, section").clientWidth + 1,
  );
  for (const formula of tooWide) formula.classList.add("too-wide");

  // A display that nearly fits is set smaller instead.
  const displays = [...root.querySelectorAll(".display mjx-math")];
  for (const display of displays) display.style.fontSize = "";
  const fits = displays.map((d) => (d.closest(".math").clientWidth - 8) / d.offsetWidth);
  displays.forEach((display, i) => {
    if (SMALLEST_SCALE < fits[i] && fits[i] < 1) display.style.fontSize = `${fits[i]}em`;
  });

  const boxes = [...root.querySelectorAll(SCROLLERS)];
  const overflows = boxes.map((box) => box.scrollWidth > box.clientWidth + 1);
  boxes.forEach(showIfMore);
  boxes.forEach((box, i) => {
    if (overflows[i]) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
}

addEventListener("load", async () => {
  const main = document.querySelector("main");
  await MathJax.startup.promise;
  await document.fonts.ready;
  fitToWidth(main);
  addEventListener("resize", () => fitToWidth(main));
  main.addEventListener("toggle", (event) => fitToWidth(event.target), true);
  document.addEventListener(
    "scroll",
    ({ target }) => target.matches?.(SCROLLERS) && showIfMore(target),
    true,
  );
  // Typesetting has moved the place that the address points to.
  if (performance.getEntriesByType("navigation")[0].type === "navigate") {
    document.querySelector(":target")?.scrollIntoView({ behavior: "instant" });
  }
  document.documentElement.dataset.typeset = "done";
});
