"""The product as it is installed and packaged, used from outside the checkout."""
import os
import re
import subprocess
import tarfile

import pytest

pytestmark = pytest.mark.unsanitized


def output(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make(verbete, *arguments):
    return output("make", "-C", verbete.root, f"BUILD={verbete.path.parent}", *arguments)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def prefix(verbete, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    make(verbete, "install", f"PREFIX={folder}")
    return folder


@pytest.fixture(scope="module")
def lib(prefix):
    return next(prefix.rglob("libverbete.a")).parent


@pytest.fixture
def documented(verbete, write):
    """Writes out the C program and the CMake project of docs/install.md."""
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (verbete.root / "docs/install.md").read_text(),
                             re.DOTALL))
    write("w.txt", "casa\ncausa\nmesa\n")
    write("app.c", blocks["c"])
    write("CMakeLists.txt", blocks["cmake"])
    return blocks


def test_the_command_carries_its_layouts_and_profiles(prefix, write):
    write("w.txt", "мост\ncasa\n")
    command = prefix / "bin/verbete"
    output(command, "build", "w.txt", "--lang", "pt_BR", "-o", "w.vbt")
    assert output(command, "keypad", "list", "-d", "w.vbt", "--layout", "ru", "5566") == \
        "5566\tмост\n"
    assert output(command, "suggest", "-d", "w.vbt", "kaza") == "kaza\tcasa\n"
    assert "verbete-dictionaries" in output(prefix / "bin/verbete-dictionaries", "--help")


@pytest.mark.parametrize("library, table", [("libverbete.so", "--dynamic"), ("libverbete.a", "-g")])
def test_a_library_exports_just_what_the_header_declares(prefix, lib, library, table):
    listing = output("nm", "--defined-only", table, lib / library)
    exported = set(re.findall(r"^\w+ \w (\S+)$", listing, re.MULTILINE))
    header = (prefix / "include/verbete.h").read_text()
    declared = set(re.findall(r"^VERBETE_API [^;(]*?(verbete_\w+)[(;]", header, re.MULTILINE))
    assert "verbete_near" in exported and exported == declared


def test_the_shared_library_is_versioned(verbete, lib):
    version = verbete("--version").out.split()[1]
    assert (lib / "libverbete.so").resolve().name == f"libverbete.so.{version}"
    assert "soname: [libverbete.so.0]" in output("readelf", "-d", lib / "libverbete.so")


@pytest.mark.parametrize("static", [False, True])
def test_pkg_config(lib, documented, monkeypatch, static):
    monkeypatch.setenv("PKG_CONFIG_PATH", str(lib / "pkgconfig"))
    flags = output("pkg-config", "--cflags", "--libs", *["--static"] * static, "verbete").split()
    if static:
        flags[flags.index("-lverbete")] = "-l:libverbete.a"
    else:
        monkeypatch.setenv("LD_LIBRARY_PATH", str(lib))
    output("cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "app.c", "-o", "app", *flags)
    assert output("./app") == "casa\ncausa\n"


@pytest.mark.parametrize("static", [False, True])
def test_cmake_package(prefix, documented, write, static):
    if static:
        write("CMakeLists.txt", documented["cmake"].replace("REQUIRED", "REQUIRED static")
              .replace("verbete::verbete", "verbete::static"))
    output("cmake", "-S", ".", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    output("cmake", "--build", "build")
    assert output("build/app") == "casa\ncausa\n"
    assert ("libverbete" in output("readelf", "-d", "build/app")) != static


def test_the_manual_page_renders_without_warnings(prefix):
    done = subprocess.run(["groff", "-man", "-ww", "-Tutf8", "-P-cbou",
                           prefix / "share/man/man1/verbete.1"], capture_output=True)
    page = done.stdout.decode()
    assert (done.returncode, done.stderr) == (0, b"")
    assert "verbete keypad list" in page and "-k, --edits N" in page and "EXIT STATUS" in page


@pytest.mark.parametrize("typed, offered", [
    ("ne", "near"), ("key", "keypad"), ("keypad de", "decode"), ("help keypad l", "list"),
    ("near --sw", "--swaps"), ("keypad list 22 --aft", "--after"), ("judge o", "ortografia"),
    ("near --duplicates ''", "first last"), ("near -d ''", "")])
def test_bash_completion(verbete, prefix, typed, offered):
    script = prefix / "share/bash-completion/completions/verbete"
    result = verbete.shell(f"source {script}; COMP_WORDS=(verbete {typed}); "
                           'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _verbete; echo ${COMPREPLY[*]}')
    assert (result.out, result.err) == (offered + "\n", "")


def test_destdir_and_uninstall(verbete, prefix, write, tmp_path):
    place = (f"DESTDIR={tmp_path}/a stage", "PREFIX=/opt/v")
    staged = tmp_path / "a stage/opt/v"
    make(verbete, "install", *place)
    assert files_under(staged) == files_under(prefix)
    write(staged / "bin/other", "")
    make(verbete, "uninstall", *place)
    assert files_under(staged) == {"bin/other"} and not list(staged.rglob("*verbete*"))


def test_packages(verbete, prefix, tmp_path):
    make(verbete, "package", f"DIST={tmp_path}/dist")
    version = verbete("--version").out.split()[1]

    [package] = tmp_path.glob(f"dist/verbete_{version}_*.deb")
    assert "libutf8proc" in output("dpkg-deb", "--field", package, "Depends")
    output("dpkg-deb", "--extract", package, "root")
    assert files_under(tmp_path / "root/usr") == files_under(prefix)
    example = "root/usr/share/doc/verbete/examples/contests/jaspion"
    verbete.shell(f"root/usr/bin/verbete judge jaspion <{example}.in | cmp - {example}.out")

    with tarfile.open(tmp_path / f"dist/verbete-{version}.tar.gz") as archive:
        names = {os.path.relpath(name, f"verbete-{version}") for name in archive.getnames()}
    assert {"Makefile", "include/verbete.h", "cli/main.c"} <= names
    assert not [name for name in names if name.startswith(("..", "build/", ".git/"))]
