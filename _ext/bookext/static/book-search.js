// Adjust Sphinx's search: labels come first, pages rank by use, and excerpts keep their maths.
(() => {
  const plain = (text) => (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join(" ");
  const phrase = plain(new URLSearchParams(location.search).get("q") ?? "");

  Scorer.score = ([docname, , anchor, , score]) => {
    const uses = anchor ? 0 : ` ${BOOK_SEARCH.words[docname] ?? ""}`.split(` ${phrase}`).length - 1;
    return score + 5 * Math.log2(1 + uses);
  };

  const sphinxSearch = Search._performSearch;
  Search._performSearch = (...query) => {
    const { docnames, titles } = Search._index;
    const named = BOOK_SEARCH.results
      .filter(({ label }) => plain(label) === phrase.replace(/^eq(uation)? /, ""))
      .map(({ label, docname, anchor }) => {
        const title = `${label}, in ${titles[docnames.indexOf(docname)]}`;
        return [docname, title, `#${anchor}`, null, Infinity, ""];
      });
    // Sphinx shows the list from its end.
    return [...sphinxSearch(...query), ...named];
  };

  Search.makeSearchSummary = (html, keywords, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    const scope = page.getElementById(anchor.slice(1)) ?? page.querySelector(".bd-article");
    const paragraphs = [...scope.querySelectorAll("p")];
    const having = (word) => paragraphs.find((p) => plain(p.textContent).includes(word));
    const best = [phrase, ...keywords].map(having).find(Boolean) ?? paragraphs[0];
    const summary = document.createElement("p");
    summary.className = "context";
    // Cut between words or formulas, never inside one.
    const text = (best ?? scope.querySelector(".math"))?.textContent ?? "";
    const pieces = text.match(/(?:\\\(.*?\\\)|\\\[.*?\\\]|\S)+/gs) ?? [];
    const first = plain(pieces.join(" ")).includes(phrase) ? phrase.split(" ")[0] : [...keywords][0];
    const start = Math.max(0, pieces.findIndex((piece) => plain(piece).includes(first)) - 15);
    const end = start + 45;
    const excerpt =
      (start ? "… " : "") + pieces.slice(start, end).join(" ") + (end < pieces.length ? " …" : "");
    // The TeX stays out of the page, where Sphinx's marks on the search terms would split it.
    const parts = excerpt.split(/\\[([](.*?)\\[)\]]/s);
    summary.replaceChildren(...parts.map((part, i) => (i % 2 ? formula(part) : part)));
    return summary;
  };

  function formula(tex) {
    const span = document.createElement("span");
    span.className = "math";
    MathJax.startup.promise = MathJax.startup.promise.then(async () => {
      span.append(await MathJax.tex2chtmlPromise(tex, { display: false }));
      MathJax.startup.document.clear();
      MathJax.startup.document.updateDocument();
      fitToWidth(span.parentElement);
    });
    return span;
  }
})();
