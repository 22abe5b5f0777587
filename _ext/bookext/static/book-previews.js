// Preview a statement or an equation while a link to it has the pointer or the focus.
(() => {
  const DELAY_MS = 200;
  const MARGIN_PX = 12;
  const box = document.createElement("div");
  box.id = "book-preview";
  box.role = "tooltip";
  box.hidden = true;
  document.body.append(box);
  let shown = null;
  let timer;

  const entryFor = (link) => {
    const id = link.getAttribute("href").split("#")[1];
    return Object.hasOwn(BOOK_PREVIEWS, id) ? BOOK_PREVIEWS[id] : null;
  };

  const linkAt = (event) => {
    const link = event.target.closest?.(".bd-article a[href]");
    return link && entryFor(link) ? link : null;
  };

  function hide() {
    clearTimeout(timer);
    shown?.removeAttribute("aria-describedby");
    shown = null;
    box.hidden = true;
  }

  function place() {
    const link = shown.getBoundingClientRect();
    const [above, below] = [link.top, innerHeight - link.bottom].map((room) => room - MARGIN_PX);
    const onMap = shown.closest("svg") !== null;
    const isBelow = below > above || (!onMap && box.scrollHeight + MARGIN_PX < below);
    box.style.maxHeight = `${(isBelow ? below : above) - 6}px`;
    box.style.top = `${isBelow ? link.bottom + 6 : link.top - 6 - box.offsetHeight}px`;
    // On the map, the link's neighbours are what the reader is looking at.
    if (onMap) {
      box.style.top = `${isBelow ? innerHeight - MARGIN_PX - box.offsetHeight : MARGIN_PX}px`;
    }
    const rightmost = document.documentElement.clientWidth - box.offsetWidth - MARGIN_PX;
    const centred = (link.left + link.right - box.offsetWidth) / 2;
    box.style.left = `${Math.max(MARGIN_PX, Math.min(centred, rightmost))}px`;
  }

  async function show(link) {
    hide();
    shown = link;
    await MathJax.startup.promise;
    if (shown !== link) return;
    const { html, page } = entryFor(link);
    MathJax.typesetClear([box]);
    box.innerHTML = `${html}<footer></footer>`;
    box.lastChild.textContent = page;
    box.style.visibility = "hidden";
    box.hidden = false;
    await MathJax.typesetPromise([box]);
    if (shown !== link) return;
    fitToWidth(box);
    place();
    box.style.visibility = "";
    link.setAttribute("aria-describedby", box.id);
  }

  function soon(action) {
    clearTimeout(timer);
    timer = setTimeout(action, DELAY_MS);
  }

  // The delay lets the pointer cross from the link into the box.
  document.addEventListener("pointerover", (event) => {
    if (event.pointerType === "touch") return;
    const link = linkAt(event);
    if (box.contains(event.target) || (link && link === shown)) clearTimeout(timer);
    else if (link) soon(() => show(link));
    else if (shown !== document.activeElement) soon(hide);
    else clearTimeout(timer);
  });
  document.addEventListener("focusin", (event) => {
    const link = linkAt(event);
    if (link?.matches(":focus-visible")) show(link);
    else if (!box.contains(event.target)) hide();
  });
  document.addEventListener("click", (event) => box.contains(event.target) || hide());
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  addEventListener("scroll", () => shown && place(), { passive: true });
})();
