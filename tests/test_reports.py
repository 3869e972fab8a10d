"""Each report format, from the real binary."""

import json
import os
import pty
import re
import subprocess
from urllib.parse import unquote

import pytest
from harness import CU2HIP, cu2hip
from reporting import HOSTILE_LINE, HOSTILE_NAME, acme_tree, check, check_json, places

pytestmark = pytest.mark.xdist_group("reports")

NAMES = ["r.json", "r.sarif", "r.gitlab.json", "r.github", "r.md", "r.txt"]


def reports_on(folder, more=None):
    """The tree is named from its parent, so paths have to be joined to its own."""
    acme_tree(folder / "src", more)
    done = cu2hip("check", "src", *(f"--report={name}" for name in NAMES), cwd=folder)
    assert done.returncode == 1
    return {name: (folder / name).read_text() for name in NAMES} | {"stdout": done.stdout}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return reports_on(tmp_path_factory.mktemp("plain"))


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    return reports_on(tmp_path_factory.mktemp("hostile"), {HOSTILE_NAME: HOSTILE_LINE})


def test_text_reads_like_a_compiler(plain):
    assert plain["r.txt"] == plain["stdout"]
    assert plain["stdout"].startswith(
        "src/fft/plan.cpp:3:5: error: 'acmeTune' has no counterpart in ROCm [unsupported-name]\n"
        "    3 |     acmeTune(1);\n"
        "      |     ^~~~~~~~\n"
        "      = help: Remove the call: 100% of plans [tune] themselves.\n"
    )
    assert plain["stdout"].endswith(
        "Checked 4 files: a port would change 3, with 3 edits.\n"
        "ROCm libraries needed: acmeFFT\n"
        "Link with: -lacmefft -lacmecore\n"
        "2 errors in 1 file, 1 warning, 1 note. `cu2hip explain unsupported-name` says more.\n"
    )


@pytest.mark.parametrize(
    ("variables", "coloured"),
    [({}, True), ({"NO_COLOR": "1"}, False), ({"NO_COLOR": ""}, True), ({"TERM": "dumb"}, False)],
)
def test_colour_on_a_terminal(tmp_path, variables, coloured):
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm"} | variables
    subprocess.run([CU2HIP, "check"], cwd=acme_tree(tmp_path), env=environment, stdout=theirs, timeout=600)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"acmeTune" in shown
    assert (b"\x1b[" in shown) == coloured


def test_json_has_the_promised_fields(plain):
    report = json.loads(plain["r.json"])
    assert (report["version"], report["root"]) == (1, "src")
    promised = {
        "id": "behaviour-differs",
        "severity": "warning",
        "file": "fft/wait.cpp",
        "line": 1,
        "column": 15,
        "message": "'acmeCudaWait' waits for longer",
        "help": "Time it.",
    }
    assert report["findings"][2].items() >= promised.items()
    assert report["summary"].items() >= {"files": 4, "changed_files": 3, "errors": 2, "files_with_errors": 1}.items()
    assert [(library["name"], library["rocm"]) for library in report["libraries"]] == [("Acme FFT", "acmeFFT")]


def test_sarif_describes_each_result_and_rule(plain):
    log = json.loads(plain["r.sarif"])
    (run,) = log["runs"]
    assert log["version"] == "2.1.0"
    assert run["invocations"][0]["executionSuccessful"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert set(rules) == {result["ruleId"] for result in run["results"]}
    assert "Before:" in rules["unsupported-name"]["help"]["markdown"]
    assert [result["level"] for result in run["results"]] == ["error", "error", "warning", "note"]
    first = run["results"][0]
    assert first["message"]["text"].endswith(r"100% of plans \[tune\] themselves.")
    assert first["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "src/fft/plan.cpp"},
        "region": {"startLine": 3, "startColumn": 5, "endColumn": 13},
    }


def test_github_annotations(plain):
    lines = plain["r.github"].splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::error", "::warning", "::notice"]
    assert lines[0] == (
        "::error file=src/fft/plan.cpp,line=3,col=5,endColumn=13,title=cu2hip unsupported-name::src/fft/plan.cpp:3:5: "
        "'acmeTune' has no counterpart in ROCm%0ARemove the call: 100%25 of plans [tune] themselves."
    )


def test_gitlab_fingerprints_are_unique_and_survive_moved_lines(plain, tmp_path):
    issues = json.loads(plain["r.gitlab.json"])
    assert issues[0]["location"] == {"path": "src/fft/plan.cpp", "lines": {"begin": 3}}
    assert [issue["severity"] for issue in issues] == ["critical", "critical", "minor", "info"]
    moved = reports_on(tmp_path, {"fft/plan.cpp": "\n\n\n\nacmeTune(1);\nacmeTune(2);\nacmeTune(2);\n"})
    before, after = ({issue["fingerprint"] for issue in json.loads(each["r.gitlab.json"])} for each in (plain, moved))
    assert before < after
    assert (len(before), len(after)) == (4, 5)


def test_markdown_groups_by_cause(plain):
    assert plain["r.md"].startswith("## cu2hip: 2 errors in 1 file, 1 warning, 1 note\n")
    assert "| error | unsupported-name `acmeTune` | 2 | 1 | Remove the call" in plain["r.md"]
    assert "| `src/fft/wait.cpp:1` | warning | 'acmeCudaWait' waits for longer |" in plain["r.md"]


def test_markdown_fits_in_a_comment_and_keeps_the_errors(tmp_path):
    tree = acme_tree(tmp_path, {"a.cpp": "acmeCudaWait();\n" * 1500})
    markdown = check(tree, "--format", "markdown").stdout
    assert len(markdown) < 65536
    assert "`fft/plan.cpp:4` | error" in markdown
    shown = len(re.findall(r"(?m)^\| `.*:\d+` \|", markdown))
    assert f"have {1504 - shown} more findings" in markdown


def test_hostile_text_stays_text(hostile):
    path = f"src/{HOSTILE_NAME}"
    assert not re.search("[\x1b\u202e]|\n::", hostile["stdout"])
    assert json.loads(hostile["r.json"])["findings"][0]["file"] == HOSTILE_NAME
    assert json.loads(hostile["r.gitlab.json"])[0]["location"]["path"] == path

    location = json.loads(hostile["r.sarif"])["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w/.%-]+", location["artifactLocation"]["uri"])
    assert unquote(location["artifactLocation"]["uri"]) == path

    annotations = hostile["r.github"].splitlines()
    assert len(annotations) == 5
    assert unquote(re.match(r"::error file=([^,:]+),line=1,", annotations[0])[1]) == path

    (row,) = (line for line in hostile["r.md"].splitlines() if "onerror" in line)
    unescaped = re.sub(r"\\.", "", row)
    assert unescaped.count("|") == 4
    assert not re.search("[<>`]|@team|#1", unescaped)


def test_a_clean_tree_gives_empty_reports(tmp_path):
    tree = acme_tree(tmp_path)
    assert check(tree, "app", *(f"--report={name}" for name in NAMES)).stdout.endswith("\nNo findings.\n")
    assert json.loads((tree / "r.sarif").read_text())["runs"][0]["results"] == []
    assert json.loads((tree / "r.gitlab.json").read_text()) == []
    assert (tree / "r.github").read_text() == ""


def test_an_unknown_format_lists_the_choices(tmp_path):
    by_suffix, by_name = check(tmp_path, "--report", "r.pdf"), check(tmp_path, "--format", "pdf")
    assert (by_suffix.returncode, by_name.returncode) == (2, 2)
    assert ".sarif" in by_suffix.stderr
    assert "markdown" in by_name.stderr


def test_comments_silence_findings_and_edits(tmp_path):
    source = """\
acmeTune(); // cu2hip: ignore unsupported-name -- NVIDIA only
// cu2hip: off
acmeCudaRun(); acmeTune();
// cu2hip: on
acmeCudaRun(); // cu2hip: ignore unsupported-name
acmeTune("// cu2hip: ignore unsupported-name"); // cu2hip: ignore unsuported-name
"""
    tree = acme_tree(tmp_path, {"a.cpp": source})
    done = cu2hip("port", "a.cpp", "--report", "r.json", cwd=tree)
    assert done.stdout == source.replace("on\nacmeCudaRun", "on\nacmeHipRun")
    expected = [("a.cpp", 5, "comment-unused"), ("a.cpp", 6, "unsupported-name"), ("a.cpp", 6, "comment-invalid")]
    assert places(json.loads((tree / "r.json").read_text())) == expected
    assert "Did you mean 'unsupported-name'?" in done.stderr


def test_comments_work_in_build_files(tmp_path):
    kept = "# cu2hip: off\nNVIDIA_ONLY = nvcc -lcudart\n# cu2hip: on\n"
    tree = acme_tree(tmp_path, {"Makefile": kept + "app: a.cu\n\tnvcc a.cu -o app\n"})
    ported = cu2hip("port", "Makefile", cwd=tree).stdout
    assert kept in ported
    assert "\tnvcc" not in ported


class TestBaseline:
    @pytest.fixture
    def tree(self, tmp_path):
        assert check(acme_tree(tmp_path), "--write-baseline", "b.json").returncode == 0
        return tmp_path

    def test_moved_and_reformatted_lines_stay_accepted(self, tree):
        before = (tree / "b.json").read_text()
        (tree / "fft/plan.cpp").write_bytes(b"// new\r\n\r\n\tacmeTune( 2 );\r\n\r\nacmeTune(1);\r\n")
        done = check(tree, "--baseline", "b.json", "--fail-on", "note")
        assert done.returncode == 0
        assert "No new findings; 4 accepted by the baseline." in done.stdout
        (tree / "fft/plan.cpp").write_text("\nacmeTune(2);\nacmeTune(1);\n")
        check(tree, "--write-baseline", "b.json")
        assert (tree / "b.json").read_text() == before

    def test_a_copy_another_line_and_another_file_are_new(self, tree):
        acme_tree(tree, {"fft/plan.cpp": "acmeTune(1);\nacmeTune(1);\nacmeTune(3);\n", "b.cpp": "acmeTune(2);\n"})
        report = check_json(tree, "--baseline", "b.json")
        assert [place[:2] for place in places(report)] == [("b.cpp", 1), ("fft/plan.cpp", 2), ("fft/plan.cpp", 3)]
        assert (report["summary"]["accepted"], report["summary"]["outdated"]) == (3, 1)

    def test_it_serves_a_run_with_another_root(self, tree):
        port = ["port", "fft", "-o", "out"]
        assert "No new findings; 4 accepted" in cu2hip(*port, "--baseline", "b.json", cwd=tree).stdout
        cu2hip(*port, "--write-baseline", "ci/narrow.json", cwd=tree)
        assert "No new findings; 4 accepted" in check(tree, "--baseline", "ci/narrow.json").stdout

    def test_it_serves_a_copy_of_the_tree_and_may_move(self, tree, tmp_path_factory):
        assert check_json(acme_tree(tmp_path_factory.mktemp("copy")), "--baseline", tree / "b.json")["findings"] == []
        (tree / "b.json").rename(tree / "app/b.json")
        assert check_json(tree, "--baseline", "app/b.json")["findings"] == []

    def test_files_that_were_not_named_are_not_outdated(self, tree):
        summary = check_json(tree / "fft", "wait.cpp", "--baseline", "../b.json")["summary"]
        assert (summary["accepted"], summary["outdated"]) == (2, 0)

    @pytest.mark.parametrize(
        ("contents", "complaint"),
        [
            ('{"version": 1, "kind": "baseline", "acce', "b.json:1: not a cu2hip baseline"),
            ('{"version": 1, "kind": "report", "findings": []}', "b.json: not a cu2hip baseline"),
            ('{"version": 2, "kind": "baseline"}', "needs a newer cu2hip"),
            ('{"version": 1, "kind": "baseline", "root": "", "accepted": [{"file": 1}]}', "'file' is missing or wrong"),
        ],
    )
    def test_a_bad_one_is_refused(self, tmp_path, contents, complaint):
        done = check(acme_tree(tmp_path, {"b.json": contents}), "--baseline", "b.json")
        assert done.returncode == 2
        assert complaint in done.stderr
