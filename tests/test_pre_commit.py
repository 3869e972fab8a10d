"""The hooks, run by the real pre-commit from a local git URL."""

import os
import shutil

import yaml
from harness import CU2HIP, ROOT, run, write_tree
from trees import GIT_ENVIRONMENT, PLAIN, PLAIN_PORTED, UNSUPPORTED, commit_all, git


def hook_repository(folder):
    for name in (".pre-commit-hooks.yaml", "tools/pre-commit-hook", "src/base/settings.h"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return commit_all(folder)


def test_the_hooks_port_a_commit_and_stop_one_that_is_not_portable(tmp_path):
    hooks = hook_repository(tmp_path / "hooks")
    chosen = [{"id": "cu2hip-check"}, {"id": "cu2hip-port", "args": ["src", "-o", "hip"]}]
    config = {"repos": [{"repo": hooks.as_uri(), "rev": git(hooks, "rev-parse", "HEAD").strip(), "hooks": chosen}]}
    project = write_tree(tmp_path / "project", {".pre-commit-config.yaml": yaml.dump(config), "src/a.cu": PLAIN})
    environment = {**GIT_ENVIRONMENT, "PRE_COMMIT_HOME": str(tmp_path / "cache")}
    environment["PATH"] = f"{CU2HIP.parent}:{os.environ['PATH']}"
    first = run("pre-commit", "run", "--all-files", cwd=commit_all(project), env=environment)
    assert (first.returncode, "The port has new files" in first.stdout) == (1, True)
    git(write_tree(project, {"-dash.cu": PLAIN}), "add", "-A")
    passed = run("pre-commit", "run", "--all-files", cwd=project, env=environment)
    assert passed.returncode == 0, passed.stdout
    assert (project / "hip/a.cu").read_text() == PLAIN_PORTED

    git(write_tree(project, {"src/new one.cu": UNSUPPORTED}), "add", "-A")
    stopped = run("pre-commit", "run", "cu2hip-check", cwd=project, env=environment)
    assert stopped.returncode == 1
    assert "src/new one.cu:2:16: error" in stopped.stdout


def test_the_hook_builds_its_own_version_if_another_is_installed(tmp_path):
    hooks = hook_repository(tmp_path / "hooks")
    write_tree(tmp_path, {"bin/cu2hip": "#!/bin/sh\necho cu2hip 0.0.0\n"})
    (tmp_path / "bin/cu2hip").chmod(0o755)
    environment = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    failed = run(hooks / "tools/pre-commit-hook", "check", env=environment)
    assert failed.returncode == 2
    assert "could not be built: run 'make setup'" in failed.stderr
    write_tree(hooks, {"Makefile": f"all:\n\tmkdir build && ln -s '{CU2HIP}' build/cu2hip\n"})
    assert "Usage: cu2hip check" in run(hooks / "tools/pre-commit-hook", "check", "--help", env=environment).stdout
