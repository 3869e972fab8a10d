"""From the release archive to a git clone, an installation and a Debian package, all outside the checkout."""

import os

import pytest
from harness import CORPUS, ROOT, read_tree, succeed, write_tree

pytestmark = pytest.mark.xdist_group("install")


def make(folder, *words):
    """Without the variables of the make that runs the tests, such as SANITIZE."""
    kept = [f"{name}={os.environ[name]}" for name in ("PATH", "LLVM_CONFIG") if name in os.environ]
    return succeed("env", "-i", *kept, "make", "-C", folder, "CFLAGS=-O0", *words, timeout=1800)


def assert_ports_a_project(program, out):
    succeed(program, "port", CORPUS / "demo", "-o", out, cwd=out.parent)
    assert any(b"hipMalloc" in contents for contents in read_tree(out).values())


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    work = tmp_path_factory.mktemp("install")
    make(ROOT, "dist", f"BUILD={work}")
    (archive,) = work.glob("cu2hip-*.tar.gz")
    succeed("tar", "-xf", archive, cwd=work)
    origin = work / archive.name.removesuffix(".tar.gz")
    git = ["git", "-C", origin, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "--force", "."], ["commit", "-m", "Release"]):
        succeed(*git, *words)
    succeed("git", "clone", origin.as_uri(), work / "clone")
    make(work / "clone", "-j2")
    return work / "clone"


@pytest.fixture(scope="module")
def package(clone):
    make(clone, "deb")
    (package,) = (clone / "build").glob("cu2hip_*.deb")
    return package


def test_install_and_uninstall(clone, tmp_path):
    places = [f"DESTDIR={tmp_path}/my stage", "PREFIX=/opt/tools"]
    prefix = write_tree(tmp_path / "my stage/opt/tools", {"bin/other": "not ours"})
    make(clone, "install", *places)
    assert set(read_tree(prefix)) >= {
        "share/man/man1/cu2hip.1",
        "share/man/man5/cu2hip-rules.5",
        "share/bash-completion/completions/cu2hip",
        "share/zsh/site-functions/_cu2hip",
        "share/fish/vendor_completions.d/cu2hip.fish",
    }
    assert_ports_a_project(prefix / "bin/cu2hip", tmp_path / "out")

    lists = "cmake_minimum_required(VERSION 3.21)\nproject(user NONE)\nfind_package(Cu2hip REQUIRED)\n"
    user = write_tree(tmp_path / "user", {"CMakeLists.txt": lists})
    succeed("cmake", "-S", user, "-B", user / "build", f"-DCMAKE_PREFIX_PATH={prefix}")

    make(clone, "uninstall", *places)
    assert list(read_tree(prefix)) == ["bin/other"]


def test_the_package_ports_a_project(package, tmp_path):
    succeed("dpkg-deb", "--extract", package, tmp_path / "root")
    assert_ports_a_project(tmp_path / "root/usr/bin/cu2hip", tmp_path / "out")
    assert (tmp_path / "root/usr/share/man/man1/cu2hip.1.gz").is_file()


def test_the_package_names_what_it_needs(package):
    depends = succeed("dpkg-deb", "--field", package, "Depends").stdout
    assert all(name in depends for name in ("libclang1-", "libclang-common-", "libgit2", "libjansson"))
    succeed("dpkg-checkbuilddeps", "-I", "-d", depends.strip(), "/dev/null")
