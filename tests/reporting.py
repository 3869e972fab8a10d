"""A small tree with one finding of each severity. Its rules are its own, so the built-in tables may change freely."""

import json

from harness import cu2hip, write_tree

RULES = """\
cu2hip-rules 1
library "Acme FFT" rocm=acmeFFT link="-lacmefft -lacmecore"
rename acmeCudaRun acmeHipRun
rename acmeCudaWait acmeHipWait finding=behaviour-differs message="waits for longer" advice="Time it."
keep acmeHint finding=behaviour-differs severity=note message="is ignored"
unsupported acmeTune advice="Remove the call: 100% of plans [tune] themselves."
"""

TREE = {
    ".cu2hip.ini": "rules = acme.rules\ncuda-path = none\n",
    "acme.rules": RULES,
    "fft/plan.cpp": "void plan() {\n    acmeCudaRun();\n    acmeTune(1);\n    acmeTune(2);\n}\n",
    "fft/wait.cpp": "void wait() { acmeCudaWait(); acmeHint(); }\n",
    "app/main.cpp": "int main() { acmeCudaRun(); }\n",
    "app/plain.cpp": "int plain;\n",
}

HOSTILE_NAME = "a b|`c`,<img src=x onerror=alert(1)>%41\n::error::@team #1.cpp"
HOSTILE_LINE = "acmeTune(); // </script><script>alert(2)</script><!-- {{data}} \x1b[2J \u202e\n"


def acme_tree(folder, more=None):
    return write_tree(folder, TREE | (more or {}))


def check(folder, *flags):
    return cu2hip("check", *flags, cwd=folder)


def check_json(folder, *flags):
    done = check(folder, "--format", "json", *flags)
    assert done.returncode != 2, done.stderr
    return json.loads(done.stdout)


def places(report):
    return [(found["file"], found["line"], found["id"]) for found in report["findings"]]
