"""A page reads cleanly in stock JupyterLab."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from bookext.pages import Page
from playwright.sync_api import expect

PAGE = Path(__file__).parents[2] / "chapters" / "2-1-partial-exchangeability.ipynb"

PROSE = """(cells) => cells.map((cell) => {
    const copy = cell.cloneNode(true);
    copy.querySelectorAll("mjx-container, code").forEach((e) => e.remove());
    return copy.textContent;
}).join("\\n")"""


@pytest.fixture
def lab(tmp_path):
    """The origin and token of a JupyterLab on loopback, with none of the user's settings."""
    shutil.copy(PAGE, tmp_path)
    token = secrets.token_hex()
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    env = os.environ | dict.fromkeys(folders, str(tmp_path / "home")) | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    # By default the server asks other hosts for news, updates and extensions.
    command += [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with subprocess.Popen(command, cwd=tmp_path, env=env) as server:
        try:
            deadline = time.monotonic() + 90
            # It writes this file once it is listening, just after the one that has its port.
            while not list(tmp_path.glob("home/jpserver-*-open.html")):
                assert server.poll() is None and time.monotonic() < deadline, "it did not start"
                time.sleep(0.2)
            (info,) = tmp_path.glob("home/jpserver-*.json")
            yield f"http://127.0.0.1:{json.loads(info.read_text())['port']}", token
        finally:
            server.terminate()


def test_a_page_shows_no_raw_markup(lab, new_tab):
    origin, token = lab
    # Tall, since JupyterLab renders only the cells in view.
    page, faults = new_tab(origin, viewport={"width": 1200, "height": 20_000})
    page.goto(f"{origin}/lab/tree/{PAGE.name}?token={token}")
    cells = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown:visible")
    open_cells = [c for c in Page.read(PAGE).cells if not (c.is_code or "jupyter" in c.metadata)]
    expect(cells).to_have_count(len(open_cells), timeout=90_000)
    with_maths = cells.filter(has=page.locator("mjx-container"))
    expect(with_maths).to_have_count(sum("$" in c.prose for c in open_cells), timeout=60_000)

    expect(cells.locator("blockquote strong", has_text="Definition 4")).to_have_count(1)
    expect(cells.locator("mjx-merror")).to_have_count(0)
    assert re.findall(r".*(?:\\[a-zA-Z]|\$|\*\*|:::|\{\w+\}`).*", cells.evaluate_all(PROSE)) == []
    assert faults == []
