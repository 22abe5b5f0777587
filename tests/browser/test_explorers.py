"""Each control of each explorer changes the picture to the right values.

tests/test_explorers.py checks the frames against the paper. Here the page must show those frames.
"""

from functools import cache
from itertools import product

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from partbook import explorers
from tests.browser.test_jupyterlab import lab as lab

PAGES = {
    "restaurant": "2-4-two-parameters",
    "paintbox": "1-2-paintbox",
    "relabelling": "2-1-partial-exchangeability",
    "density": "2-3-symmetry",
    "sieve": "5-1-sieve",
}
TIMED = [name for name in PAGES if name != "relabelling"]

# The texts that stick out of their panel, or are less than 11 px high on the screen.
ILLEGIBLE = """(root) => [...root.querySelectorAll("svg text")].filter((text) => {
    const [box, panel] = [text, text.ownerSVGElement].map((e) => e.getBoundingClientRect());
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    return size < 11 || box.left < panel.left - 1 || box.right > panel.right + 1;
}).map((text) => text.textContent)"""


@cache
def built(name):
    return getattr(explorers, name)()


@pytest.fixture
def open_explorer(open_page):
    def open_explorer(name, **options):
        root = open_page(PAGES[name], **options).locator(".pb-explorer")
        expect(root.locator("output")).not_to_be_empty()
        return root

    return open_explorer


def button(root, name):
    return root.get_by_role("button", name=name)


def assert_shows(root, frame):
    shown = root.evaluate("(r) => [...r.querySelectorAll('svg, output')].map((e) => e.innerHTML)")
    drawn = ["".join(mark.svg() for mark in panel) for panel in (frame.left, frame.right)]
    assert shown == [*(svg.replace("&#x27;", "'") for svg in drawn), frame.readout]


@pytest.mark.parametrize("name", PAGES)
def test_every_choice_shows_its_frames(open_explorer, name):
    explorer, root = built(name), open_explorer(name)
    choices, step = explorer.stills[0]
    assert_shows(root, explorer.stories[choices][step])
    for choices, story in explorer.stories.items():
        for label, choice in zip(explorer.menus, choices, strict=True):
            root.get_by_role("combobox", name=label).select_option(choice)
        if explorer.slider:
            root.get_by_role("slider", name=explorer.slider).fill(str(len(story) - 1))
        assert_shows(root, story[-1])


@pytest.mark.parametrize(
    ("name", "choices", "key", "values"),
    [
        ("restaurant", ["α = 1/2, θ = 1"], "Home", "Next customer: 1/4; new table 3/4."),
        ("restaurant", ["α = −1, θ = 3 (m = 3)"], "Home", "Next customer: 1/2; new table 1/2."),
        ("paintbox", ["1/2, 1/4 and dust"], "End", "tending to 0.500, 0.250, 0.000, 0.000."),
        ("relabelling", ["shirts", "swap 1 and 4"], None, "Chances changed: 0 of 15."),
        ("relabelling", ["queue", "swap 2 and 3"], None, "as before: 4."),
        ("density", ["α = 0, θ = 3"], "Home", "p(2,1) = 0.1667 and p(1,2) = 0.1111."),
        ("density", ["α = 1/2, θ = 1"], "End", "p(2,1) = 0.1250 and p(1,2) = 0.1250."),
        ("sieve", ["all 1/2"], "Home", "Coins: 11, each with chance W₁ = 0.500 of heads."),
    ],
)
def test_known_values(open_explorer, name, choices, key, values):
    root = open_explorer(name)
    for place, choice in enumerate(choices):
        root.locator("select").nth(place).select_option(choice)
    if key:
        root.get_by_role("slider").press(key)
    expect(root.locator("output")).to_contain_text(values)


def use_the_keyboard(root, explorer):
    (first, *others), _ = explorer.stills[0]
    options = next(iter(explorer.menus.values()))
    story = explorer.stories[options[options.index(first) + 1], *others]
    keys = root.page.keyboard
    root.locator("select").first.focus()
    for key in ["ArrowDown", *["Tab"] * len(explorer.menus), "Home"]:
        keys.press(key)
    assert_shows(root, story[0])
    for presses, step in [
        (["ArrowRight"], 1),
        (["Tab", "Enter"], 0),
        (["Enter"], 0),
        (["Tab", "Tab", "Space"], 1),
    ]:
        for key in presses:
            keys.press(key)
        assert_shows(root, story[step])
        expect(root.get_by_role("slider")).to_have_attribute("aria-valuetext", story[step].moment)


@pytest.mark.parametrize("name", TIMED)
def test_the_keyboard(open_explorer, name):
    use_the_keyboard(open_explorer(name), built(name))


@pytest.mark.parametrize("name", TIMED)
def test_stepping_and_playing_by_touch(open_explorer, name):
    explorer, root = built(name), open_explorer(name, width=360, has_touch=True)
    story, clock = explorer.stories[explorer.stills[0][0]], root.page.clock
    clock.install(time=0)
    clock.pause_at(3600)
    root.get_by_role("slider").tap(position={"x": 2, "y": 19})
    for label, ticks, step in [
        ("Step", 2, 1),
        ("Back", 2, 0),
        ("Play", 1, 2),
        ("Pause", 2, 2),
        ("Play", 30, -1),
        ("Step", 0, -1),
        ("Play", 0, 0),
    ]:
        # Forced, since a reader can tap a button that is greyed out.
        button(root, label).tap(force=True)
        clock.run_for(ticks * explorer.pace)
        assert_shows(root, story[step])


@pytest.mark.parametrize(("name", "theme"), list(product(PAGES, ["light", "dark"])))
def test_legible_on_a_phone(open_explorer, name, theme):
    root = open_explorer(name, width=360, theme=theme)
    options = {"resultTypes": ["violations"], "preload": False}
    found = Axe().run(root.page, context=".pb-explorer", options=options).response["violations"]
    assert [v["id"] for v in found if v["impact"] in {"serious", "critical"}] == []
    ink = root.locator("svg text").first.evaluate("(e) => getComputedStyle(e).fill")
    assert ink == {"light": "rgb(34, 39, 46)", "dark": "rgb(227, 231, 236)"}[theme]
    for option in next(iter(built(name).menus.values())):
        root.locator("select").first.select_option(option)
        for key in ["Home", "End"] if name in TIMED else [None]:
            if key:
                root.get_by_role("slider").press(key)
            assert root.evaluate(ILLEGIBLE) == []
            assert root.evaluate("(r) => r.scrollWidth <= r.parentElement.clientWidth")


def test_two_copies_in_jupyterlab(lab, new_tab, tmp_path):
    origin, token = lab
    cell = nbformat.v4.new_code_cell(
        "from partbook import explorers\n\ndisplay(explorers.restaurant(), explorers.restaurant())"
    )
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "two.ipynb")
    page, faults = new_tab(origin, viewport={"width": 1200, "height": 1600})
    page.goto(f"{origin}/lab/tree/two.ipynb?token={token}")
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=90_000)
    page.locator(".jp-CodeCell .cm-content").press("Control+Enter")
    expect(page.locator(".pb-explorer output:not(:empty)")).to_have_count(2, timeout=90_000)

    explorer, (first, second) = built("restaurant"), page.locator(".pb-explorer").all()
    use_the_keyboard(second, explorer)
    choices, step = explorer.stills[0]
    assert_shows(first, explorer.stories[choices][step])
    assert faults == []
