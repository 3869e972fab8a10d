"""Small cases that anyone can add: tests/cases/AREA/NAME.cu, with its port in NAME.expected.

A line that must get a finding ends in `// expect: ID...`, and no other line may get one.
A first line `// flags: ...` adds flags. UPDATE_EXPECTED=1 writes the .expected files.
"""

import os
import re
import shlex

import pytest
from harness import ROOT, port_files, port_tree

CASES = ROOT / "tests" / "cases"
SOURCES = sorted(path for path in CASES.glob("*/*") if path.suffix in (".cu", ".cuh", ".cpp", ".c", ".h"))


def expected_findings(text):
    marks = (re.search(r"(?://|/\*) expect: ([a-z0-9, -]+)", line) for line in text.splitlines())
    return {(number, name) for number, mark in enumerate(marks, 1) if mark for name in re.findall(r"[\w-]+", mark[1])}


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_case(source, tmp_path):
    text = source.read_bytes().decode()
    header = re.match(r"// flags: (.*)", text)
    flags = shlex.split(header[1]) if header else []
    port = port_files(tmp_path, {source.name: text}, *flags)

    expected = source.with_suffix(".expected")
    if os.environ.get("UPDATE_EXPECTED"):
        expected.write_bytes(port.text(source.name).encode())
    assert port.text(source.name) == expected.read_bytes().decode()
    assert {(found["line"], found["id"]) for found in port.findings} == expected_findings(text)
    assert port_tree(port.out, tmp_path / "again", *flags).text(source.name) == port.text(source.name)
