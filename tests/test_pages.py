"""The HTML pages, in headless Chromium."""

import json
import shutil

import pytest
from helpers import run
from playwright.sync_api import expect, sync_playwright

from crfterm import extract, read, read_decisions
from crfterm.formats.lists import review

TEXT = "😀本文采用支持向量机</script><img src=x onerror=alert(1)><!--。"
TEXT += "支持向量机用于文本分类。我们用卷积神经网络识别图像。"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("install Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    with browser.new_context(offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.endswith(".html") or faults.append(request.url))
        yield page
        assert faults == []


def opened(page, path, *arguments):
    run(*arguments, "-o", path)
    page.goto(path.as_uri())


def exported(page, path):
    with page.expect_download() as download:
        page.click("#export")
    download.value.save_as(path)
    return read_decisions(path)


def shown(page):
    return page.locator("#rows .row > :nth-child(2)").all_text_contents()


def test_two_rounds_of_review(page, write, tmp_path):
    paper = write("a.txt", TEXT)
    listed = [term.term for term in extract(read(paper), top=6)]
    opened(page, tmp_path / "terms.html", "extract", paper, "--top", 6)
    assert shown(page) == listed
    for key in ("a", "r", "a", "z"):
        page.keyboard.press(key)
    page.reload()
    expect(page.locator("#counts")).to_have_text("6 terms: 1 accepted, 1 rejected, 4 undecided")
    expect(page.locator("#term")).to_have_text(listed[2])
    assert exported(page, tmp_path / "first.json") == {listed[0]: True, listed[1]: False}

    page.evaluate("localStorage.clear()")
    opened(page, tmp_path / "next.html", "extract", paper, "--top", 4, "--decisions", tmp_path / "first.json")
    assert shown(page) == listed[2:]
    page.keyboard.press("a")
    assert exported(page, tmp_path / "all.json") == {listed[0]: True, listed[1]: False, listed[2]: True}

    opened(page, tmp_path / "terms.html", "extract", write("other.txt", TEXT + "完。"), "--top", 6)
    expect(page.locator("#counts")).to_contain_text("0 accepted, 0 rejected")
    page.set_input_files("#file", tmp_path / "all.json")
    expect(page.locator("#counts")).to_contain_text("2 accepted, 1 rejected")


def test_search_sort_and_context(page, write, tmp_path):
    opened(page, tmp_path / "terms.html", "extract", write("a.txt", TEXT), "--top", 9)
    page.click("[data-sort=frequency]")
    frequencies = page.locator("#rows .row > :nth-child(4)").all_text_contents()
    assert frequencies == sorted(frequencies, reverse=True) != sorted(frequencies)
    page.keyboard.press("/")
    page.keyboard.type("a")  # a letter that is typed decides nothing
    expect(page.locator("#counts")).to_contain_text("0 accepted")
    page.fill("#search", "支持向量机")
    assert page.locator("#occurrences mark").all_text_contents() == ["支持向量机"] * 2
    expect(page.locator("#occurrences li").first).to_contain_text("</script><img src=x onerror=alert(1)><!--")


def test_only_the_rows_in_sight_of_20000_are_drawn(page, write):
    common = {"score": 0.5, "frequency": 1, "documents": 1, "variants": [], "abbreviation": "", "language": "zh"}
    terms = [{**common, "term": f"术语{number}", "occurrences": []} for number in range(20_000)]
    page.goto(write("a.html", review.page(terms, [], "key", "a")).as_uri())
    page.keyboard.press("End")
    assert shown(page)[-1] == "术语19999" and len(shown(page)) < 60
    expect(page.locator("[aria-selected=true]")).to_be_in_viewport()


def test_highlighted_documents(page, write, tmp_path):
    paper = write("<b>.txt", TEXT)
    opened(page, tmp_path / "a.html", "tag", paper)
    spans = json.loads(run("tag", paper, "--to", "jsonl"))["spans"]
    assert page.locator("mark").all_text_contents() == [span["text"] for span in spans] != []
    assert (page.text_content("p"), page.text_content("h2")) == (TEXT, "<b>.txt")
