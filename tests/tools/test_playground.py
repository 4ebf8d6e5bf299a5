"""The playground in Chromium. The CDN's addresses are answered from the npm packages."""

import mimetypes
import os
import shutil
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.mazes.writer import write_maze
from micromouse_tools import api
from micromouse_tools.playground import site
from micromouse_tools.playground.libraries import CDN, library_files
from tests.support.browser import chromium
from tests.support.command_line import call, refusal
from tests.support.runs import STAIRS, maze_of

LONG_MS = 120_000
STEPS = sorted(site.COURSE.glob("*.py"))


class Playground:
    """`strays` holds the page's errors, and its requests to any place that it should not use."""

    def __init__(self, context, address, from_cdn):
        self.address, self.strays, self._from_cdn = address, [], from_cdn
        context.route(lambda url: not url.startswith(address), self._answer)
        self.page = context.new_page()
        self.page.on("pageerror", self.strays.append)
        self.page.goto(address)
        expect(self.page.locator(".cm-content")).to_be_visible(timeout=LONG_MS)  # it has loaded

    def _answer(self, route):
        url = route.request.url
        if (data := self._from_cdn.get(url.removeprefix(CDN))) is None:
            self.strays.append(url)
            route.abort()
        else:
            kind = "text/javascript" if url.endswith("js") else mimetypes.guess_type(url)[0]
            headers = {"Access-Control-Allow-Origin": "*"}
            route.fulfill(body=data, content_type=kind or "application/zip", headers=headers)

    def write(self, code):
        self.page.click(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def run(self):
        self.page.click("#run")
        expect(self.page.locator("#stop")).to_be_disabled(timeout=LONG_MS)
        return self.page.text_content("#result")

    def paste_maze(self, text):
        self.page.click("[data-panel=maze]")
        self.page.click("#paste-maze")
        self.page.fill("#paste-dialog textarea", text)
        self.page.click("#paste-dialog .primary")

    def use_maze(self, text):
        self.paste_maze(text)
        expect(self.page.locator("#paste-dialog")).to_be_hidden(timeout=LONG_MS)

    def download(self, *buttons):
        with self.page.expect_download(timeout=LONG_MS) as download:
            for button in buttons:
                self.page.click(button)
        return Path(download.value.path())

    def saved_maze(self):
        return read_maze(self.download("#save-maze", "#save-dialog .primary"))


@pytest.fixture(scope="module")
def browser():
    if not (shutil.which("npm") or os.getenv("CI")):
        pytest.skip("no npm: install Node.js")
    with chromium() as opened:
        yield opened


@contextmanager
def served(browser, folder, *flags):
    assert call("playground", folder / "class", *flags).status == 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site, "USUAL_PORT", 0)
        server = site.local_server(folder)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, browser.new_context(viewport={"width": 1024, "height": 600}) as context:
        address = f"http://127.0.0.1:{server.server_port}/class/"
        opened = Playground(context, address, {} if flags else dict(library_files()))
        yield opened
        server.shutdown()
    assert opened.strays == []


@pytest.fixture(scope="module")
def playground(browser, tmp_path_factory):
    with served(browser, tmp_path_factory.mktemp("site"), "--offline") as opened:
        yield opened


@pytest.mark.slow
def test_from_the_cdn_it_gives_the_laptops_result_by_keyboard_alone(browser, tmp_path):
    with served(browser, tmp_path) as playground:
        page = playground.page
        assert not list(tmp_path.rglob("*.wasm"))
        page.focus("#new-maze")
        page.keyboard.press("Enter")
        page.keyboard.type("contest (")
        page.focus("#new-dialog .primary")
        page.keyboard.press("Enter")
        page.focus("#example")
        for key in ("End", "Tab", "Enter", "Control+Enter"):
            page.keyboard.press(key)
        expect(page.locator("#here table")).to_be_attached(timeout=LONG_MS)
        for name, strategy in (("yours", STEPS[-1]), ("flood", "flood")):
            result = api.simulate("contest", strategy=strategy)
            figures = (
                "solved",
                result.explore["moves"],
                result.explore["turns"],
                result.run["moves"],
            )
            cells = page.locator("#here tr", has_text=name).locator("td").all_text_contents()
            assert cells[:4] == list(map(str, figures))
        expect(page.frame_locator("#replay").get_by_label("Pause")).to_be_visible()
        page.focus(".cm-content")
        page.keyboard.press("Escape")
        page.keyboard.press("Tab")
        expect(page.locator("#output")).to_be_focused()


@pytest.mark.parametrize("fault", ["1 / 0", "1 +"])
def test_an_error_points_at_its_line_and_printed_text_stays_text(playground, fault):
    playground.write(f"def explore(mouse):\n    print('<b>hi')\n    {fault}\n")
    assert "line 3" in playground.run()
    marked = playground.page.locator(".cm-line:has(.cm-lintRange-error)")
    expect(marked).to_have_text(fault)
    assert playground.page.text_content("#printed") == ("<b>hi\n" if "/" in fault else "")


def test_a_loop_that_never_ends_can_be_stopped(playground):
    page = playground.page
    playground.write("def explore(mouse):\n    print('in')\n    sum(iter(int, 1))\n")
    page.click("#run")
    expect(page.locator("#printed")).to_contain_text("in", timeout=LONG_MS)
    page.click("#stop")
    expect(page.locator("#result")).to_have_text("You stopped it.")
    playground.write("def explore(mouse):\n    while True: pass\n")
    assert "line 2: never ends" in playground.run()


def test_the_maze_is_edited_by_pointer_and_keyboard_and_undone(playground):
    page, before = playground.page, maze_of(STAIRS)
    playground.use_maze(STAIRS)
    x, y = page.eval_on_selector(
        "#maze", "svg => { const {x, y} = new DOMPoint(1, 3.5).matrixTransform(svg.getScreenCTM());"
        " return [x, y]; }",
    )  # fmt: skip
    page.mouse.click(x - 2, y)
    for key in ("ArrowUp", "s", "ArrowRight", "g", "Shift+ArrowUp", "Control+z"):
        page.keyboard.press(key)
    after = playground.saved_maze()
    assert (after.start, after.goals) == ((0, 1), ((1, 1),))
    changes = [old ^ new for old, new in zip(before.cells, after.cells, strict=True)]
    assert changes == [2, 8] + [0] * 18
    for _ in range(3):
        page.click("#undo")
    assert playground.saved_maze().cells == before.cells


def test_a_bad_maze_is_refused_and_the_text_is_kept(playground):
    playground.paste_maze("hello")
    expect(playground.page.locator("#paste-dialog .trouble")).to_contain_text(
        "pasted maze", timeout=LONG_MS
    )
    assert playground.page.input_value("#paste-dialog textarea") == "hello"
    playground.page.keyboard.press("Escape")


def test_the_set_puts_the_student_beside_the_built_in_strategies(playground):
    page = playground.page
    playground.write(STEPS[2].read_text())
    page.click("[data-panel=compare]")
    page.click("#run-set")
    expect(page.locator("#status")).to_contain_text("12 mazes", timeout=LONG_MS)
    solved = page.locator("#set tbody tr").first.locator("td").all_text_contents()
    assert solved[:2] == ["12 of 12"] * 2 and solved[2] != "12 of 12"


def test_a_link_runs_nothing_and_loses_nothing(playground):
    page, shared, own = playground.page, "print('ran')  # é", "# my own"
    playground.use_maze(STAIRS)
    playground.write(shared)
    page.click("#share")
    expect(page.locator("#link")).to_be_visible()
    link = page.input_value("#link")
    page.keyboard.press("Escape")
    page.click("#undo")
    playground.write(own)
    page.reload()
    expect(page.locator(".cm-content")).to_have_text(own, timeout=LONG_MS)
    page.goto(link)
    expect(page.locator(".cm-content")).to_have_text(shared)
    assert playground.saved_maze().cells == maze_of(STAIRS).cells  # so Python has started
    assert page.text_content("#output") == ""
    page.click("#restore")
    assert playground.download("#save-code").read_text("utf-8") == own
    page.goto(link[:-20])
    expect(page.locator("#status")).to_contain_text("damaged")
    expect(page.locator(".cm-content")).to_have_text(own)


def test_a_tablet_need_not_scroll_sideways(playground):
    for width in (600, 1024):
        playground.page.set_viewport_size({"width": width, "height": 600})
        assert playground.page.evaluate("document.documentElement.scrollWidth") == width


def test_another_sites_index_is_not_written_over(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "not a playground" in refusal("playground", tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_serve_opens_the_site_on_this_computer_until_ctrl_c(tmp_path, monkeypatch):
    pages, has_browsed, own_thread = [], threading.Event(), threading.current_thread()

    def browse(address):
        try:
            with closing(HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
                for path in ("/", "/playground/main.js"):
                    connection.request("GET", path)
                    with connection.getresponse() as page:
                        pages.append((page.status, page.getheader("Content-Type")))
                        page.read()
        finally:
            has_browsed.set()

    def press_ctrl_c(server):
        # Other tests' servers run in other threads, and must go on.
        if has_browsed.is_set() and threading.current_thread() is own_thread:
            raise KeyboardInterrupt

    monkeypatch.setattr("socketserver.BaseServer.service_actions", press_ctrl_c)
    monkeypatch.setattr(site, "USUAL_PORT", 0)
    monkeypatch.setattr("webbrowser.open", browse)
    status, out, err = call("playground", tmp_path, "--serve")
    assert status == 0 and out.startswith("http://127.0.0.1:") and "Ctrl-C" in err
    assert pages == [(200, "text/html"), (200, "text/javascript")]


def test_serve_takes_another_port_if_the_usual_one_is_in_use(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "USUAL_PORT", 0)
    with site.local_server(tmp_path) as first:
        monkeypatch.setattr(site, "USUAL_PORT", first.server_port)
        with site.local_server(tmp_path) as second:
            assert second.server_port != first.server_port


def test_each_run_shows_its_replay_with_marks_that_can_be_read(playground):
    page = playground.page
    page.set_viewport_size({"width": 1366, "height": 650})
    playground.use_maze(write_maze(read_maze("contest")).decode())
    playground.write(STEPS[3].read_text())
    for _ in range(2):
        playground.run()
        expect(page.frame_locator("#replay").locator("#marks text").first).to_be_in_viewport()
    expect(page.locator("#replay")).to_be_focused()


def test_no_example_loses_earlier_work(playground):
    page = playground.page
    for code in ("# first", "# second"):
        playground.write(code)
        page.click("#load-example")
    page.reload()
    page.select_option("#earlier", "1", timeout=LONG_MS)
    page.click("#restore")
    expect(page.locator(".cm-content")).to_have_text("# first")
