"""Previews, search, the map and the menus, as a reader uses them."""

import re

import pytest
from playwright.sync_api import expect


def test_the_top_of_the_site_leads_to_the_front_page(open_page):
    assert open_page("index.html").url.endswith("/chapters/index.html")


def test_hovering_previews_a_statement_from_another_page(open_page):
    page = open_page("4-2-the-limit")
    preview = page.get_by_role("tooltip")
    page.locator("article a[href$='.html#theorem-6']").first.hover()
    expect(preview).to_contain_text("Theorem 6")
    expect(preview.locator("mjx-container").first).to_be_visible()
    expect(preview).not_to_contain_text("\\(")

    preview.hover()
    page.wait_for_timeout(500)
    expect(preview).to_be_visible()
    page.mouse.move(0, 0)
    expect(preview).to_be_hidden()


@pytest.mark.parametrize("width", [360, 1280])
def test_focus_previews_an_equation_until_escape(open_page, width):
    page = open_page("map", width=width)
    preview = page.get_by_role("tooltip")
    link = page.locator("table a[href$='#eq-7']")
    link.focus()
    expect(preview.locator(".display-number")).to_have_text("(7)")
    expect(preview.locator("mjx-container")).to_be_visible()
    expect(preview).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(preview).to_be_hidden()
    expect(link).to_be_focused()


def test_previews_work_in_a_site_opened_from_disk(new_tab, site_folder):
    page, faults = new_tab(site_folder.as_uri())
    page.goto((site_folder / "chapters" / "map.html").as_uri())
    page.locator("table a[href$='#eq-7']").focus()
    expect(page.get_by_role("tooltip").locator("mjx-container")).to_be_visible()
    assert faults == []


def test_the_map_works_by_keyboard(open_page):
    page = open_page("map")
    expect(page.locator(".map-node")).to_have_count(17)
    page.locator(".map-node").first.focus()
    page.keyboard.press("Tab")
    expect(page.locator(".map-node").nth(1)).to_be_focused()

    page.locator(".map-node[href$='#corollary-7']").focus()
    expect(page.locator(".map-node.lit[href$='#theorem-6']")).to_have_count(1)
    page.keyboard.press("Enter")
    page.wait_for_selector("html[data-typeset] #corollary-7")
    expect(page.locator("#corollary-7")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "address", "within"),
    [
        ("Theorem 6", "2-2-representation.html#theorem-6", 1),
        ("(16)", "2-4-two-parameters.html#eq-16", 1),
        ("Ewens", "2-4-two-parameters.html", 3),
        ("stick-breaking", "5-1-sieve.html", 3),
    ],
)
def test_search(open_page, query, address, within):
    page = open_page("index")
    page.locator(".search-button__button:visible").first.click()
    page.locator("input[name=q]:visible").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    found = [link.get_attribute("href") for link in page.locator("ul.search > li > a").all()]
    assert any(address in href for href in found[:within]), found
    page.wait_for_load_state("networkidle")
    expect(page.locator("ul.search")).not_to_contain_text("\\")


def test_the_phone_menu_opens_and_leads_to_a_page(open_page):
    page = open_page("index", width=360, has_touch=True)
    page.locator(".primary-toggle:visible").tap()
    page.get_by_role("dialog").get_by_role("link", name="Map of the paper").tap()
    expect(page).to_have_url(re.compile("/chapters/map.html"))


def test_a_solution_is_folded_until_it_is_asked_for(open_page):
    page = open_page("2-1-partial-exchangeability")
    solution = page.locator(".solution").first
    expect(solution).to_be_hidden()
    page.locator("summary", has_text="Solution").first.press("Enter")
    expect(solution).to_be_visible()
