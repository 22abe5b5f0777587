// Show the frame that the controls pick. Every number and coordinate comes from scene.py.
(async (root) => {
  const bytes = Uint8Array.from(atob(root.dataset.frames), (c) => c.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { marks, stories } = await new Response(unpacked).json();

  const menus = [...root.querySelectorAll("select")];
  const panels = root.querySelectorAll("svg");
  const readout = root.querySelector("output");
  const slider = root.querySelector("input");
  const [back, play, step] = root.querySelectorAll("button");
  const story = () => stories[menus.map((menu) => menu.value).join("|")];
  const now = () => (slider ? slider.valueAsNumber : 0);
  const atEnd = () => slider && slider.value === slider.max;
  let timer = null;

  function show(time) {
    const last = story().length - 1;
    const at = Math.max(0, Math.min(time, last));
    const [left, right, words, moment] = story()[at];
    [left, right].forEach((places, i) => {
      panels[i].innerHTML = places.map((place) => marks[place]).join("");
    });
    readout.textContent = words;
    if (!slider) return;
    slider.max = last;
    slider.value = at;
    slider.setAttribute("aria-valuetext", moment);
    root.querySelector(".pb-time b").textContent = moment;
    // Not `disabled`, which would drop the keyboard's focus.
    back.setAttribute("aria-disabled", at === 0);
    step.setAttribute("aria-disabled", at === last);
  }

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(tick, root.dataset.pace) : null;
    play.textContent = playing ? "Pause" : "Play";
    // A screen reader could not keep up.
    readout.setAttribute("aria-live", playing ? "off" : "polite");
  }

  function tick() {
    show(now() + 1);
    if (atEnd()) setPlaying(false);
  }

  function move(by) {
    setPlaying(false);
    show(now() + by);
  }

  // Otherwise JupyterLab takes the arrow keys and Enter for itself.
  for (const control of root.querySelectorAll("select, input, button"))
    control.dataset.lmSuppressShortcuts = true;
  for (const menu of menus) menu.onchange = () => show(atEnd() ? Infinity : now());
  if (slider) {
    slider.oninput = () => move(0);
    back.onclick = () => move(-1);
    step.onclick = () => move(1);
    play.onclick = () => {
      setPlaying(timer === null);
      if (timer !== null) show(atEnd() ? 0 : now() + 1);
    };
  }
  show(now());
})(document.currentScript.parentElement);
