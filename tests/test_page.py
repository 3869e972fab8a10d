"""The HTML report, in a real browser."""

import json

import pytest
from browser import Browser
from harness import cu2hip
from reporting import HOSTILE_LINE, HOSTILE_NAME, acme_tree, check, check_json

pytestmark = pytest.mark.xdist_group("page")

PADDING = "int line;\r\n" * 40
LONG = b"// caf\xe9\r\n" + f"{PADDING}acmeCudaRun(1);\r\n{PADDING}acmeTune();".encode()


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    chromium.errors.clear()
    yield chromium
    assert chromium.errors == []
    assert [address for address in chromium.requests if not address.endswith(".html")] == []


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    more = {
        HOSTILE_NAME: HOSTILE_LINE,
        "fft/long.cpp": LONG,
        "app/k.cu": "__global__ void k() {}\nint x = acmeCudaRun();\n",
    }
    cu2hip("port", acme_tree(folder / "src", more), "-o", folder / "out", "--report", folder / "r.html")
    return folder / "r.html"


@pytest.fixture
def page(browser, report):
    browser.open(report)
    return browser


def listed(page):
    return page.texts(".file-row code")


def wait_for_file(page, name):
    heading = "document.querySelector('#file:not([hidden]) h1')?.textContent"
    page.wait_until(f"{heading}?.includes({json.dumps(name)})")


def open_file(page, name):
    page.click(".file-row", name)
    wait_for_file(page, name)


def follow(page, selector, holding):
    page.evaluate("window.moved = new Promise(done => addEventListener('hashchange', () => done())); 0")
    page.click(selector, holding)
    page.evaluate("moved")


def focused(page):
    return page.evaluate("document.activeElement.textContent")


def test_it_opens_with_what_was_ported_and_what_is_left(page):
    assert page.texts("h1") == ["3 of 6 files ported with no error"]
    assert page.texts(".cause .id") == ["unsupported-name", "behaviour-differs", "behaviour-differs"]
    assert page.texts(".cause .number") == ["4 in 3 files", "1 in 1 file", "1 in 1 file"]
    assert {"Acme FFT", "fft/", "app/"} <= set(page.texts(".chart-row .name"))
    assert "acmeFFT" in page.texts(".card .chip")
    assert "-lacmefft -lacmecore" in page.texts("pre")[0]
    assert listed(page)[0] == "fft/plan.cpp"


def test_charts_and_causes_filter_the_files(page):
    follow(page, ".chart-row", "app/")
    assert sorted(listed(page)) == ["app/k.cu", "app/main.cpp", "app/plain.cpp"]
    page.click("#linked-filters button")
    assert len(listed(page)) == 7
    page.click(".cause summary", "behaviour-differs")
    page.wait_until("document.querySelector('.subject')")
    assert "Before:" in page.texts(".cause .prose")[0]
    follow(page, ".subject", "acmeCudaWait")
    assert listed(page) == ["fft/wait.cpp"]


def test_a_file_is_shown_side_by_side_with_its_findings(page, report):
    open_file(page, "fft/long.cpp")
    assert (page.texts("del"), page.texts("ins")) == (["acmeCudaRun"], ["acmeHipRun"])
    assert page.evaluate("document.querySelector('.finding').previousSibling.textContent") == "83acmeTune();" * 2
    assert page.texts(".fold") == ["38 unchanged lines", "34 unchanged lines"]
    page.click(".fold")
    page.click(".fold")
    assert page.texts(".row code:nth-child(2)") == LONG.decode("latin-1").splitlines()
    assert (
        page.texts(".row code:nth-child(4)") == (report.parent / "out/fft/long.cpp").read_text("latin-1").splitlines()
    )


def test_an_added_line_stands_beside_nothing(page, report):
    open_file(page, "app/k.cu")
    assert page.texts(".row code:nth-child(4)") == (report.parent / "out/app/k.cu").read_text().splitlines()
    assert "#include <hip/hip_runtime.h>" in page.texts("code.absent ~ code.added")


def test_the_keyboard_is_enough(page):
    page.press("/", *"fft tune")
    assert listed(page) == ["fft/plan.cpp", "fft/long.cpp"]
    page.press("Enter", "Enter")
    wait_for_file(page, "fft/plan.cpp")
    page.press("n", "n")
    assert "at 4:5" in focused(page)
    page.press("p")
    assert "at 3:5" in focused(page)
    page.press("j")
    wait_for_file(page, "fft/long.cpp")
    page.press("Escape")
    page.wait_until("!document.getElementById('overview').hidden")
    assert focused(page).startswith("fft/plan.cpp")
    assert len(listed(page)) == 2


def test_hostile_names_and_lines_stay_text(page):
    open_file(page, "onerror")
    assert page.texts("#file h1") == [HOSTILE_NAME.replace("\n", "␊")]
    assert page.texts(".row code")[0] == HOSTILE_LINE.rstrip("\n").replace("\x1b", "␛").replace("\u202e", "\ufffd")
    assert page.texts("img, main script") == []


def test_light_and_dark(browser, report):
    def background(scheme):
        browser.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        browser.open(report)
        return browser.evaluate("getComputedStyle(document.body).backgroundColor")

    dark = background("dark")
    assert background("light") != dark
    browser.click("#theme")
    assert browser.evaluate("getComputedStyle(document.body).backgroundColor") == dark


def test_a_tree_with_no_cuda(browser, tmp_path):
    check(acme_tree(tmp_path), "app/plain.cpp", "--report", "r.html")
    browser.open(tmp_path / "r.html")
    assert browser.texts("h1") == ["There is nothing to port"]


def test_five_thousand_files_are_drawn_a_few_at_a_time(browser, tmp_path):
    one = check_json(acme_tree(tmp_path), "fft/plan.cpp")
    names = [f"part{number % 50}/file{number}.cpp" for number in range(5000)]
    many = {key: [entry | {"file": name} for name in names for entry in one[key]] for key in ("files", "findings")}
    (tmp_path / "many.json").write_text(json.dumps(one | many))
    cu2hip("merge", "many.json", "--report", "r.html", "--format", "markdown", cwd=tmp_path)
    browser.open(tmp_path / "r.html")
    assert browser.texts(".cause .number") == ["10,000 in 5,000 files"]
    assert browser.evaluate("document.querySelectorAll('*').length") < 2000
    browser.click("#file-list .more")
    assert len(listed(browser)) == 600
    browser.press("/", *"file4321")
    assert listed(browser) == ["part21/file4321.cpp"]
    open_file(browser, "file4321")
    assert browser.texts(".row code") == ["    acmeTune(1);", "    acmeTune(2);"]
