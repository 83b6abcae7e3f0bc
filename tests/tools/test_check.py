"""The arguments of ./check, and which scripts its ESLint reads."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.tools.tiny_project import ROOT, write

ESLINT = ROOT / "node_modules/.bin/eslint"

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="runs shell scripts")
needs_eslint = pytest.mark.skipif(not ESLINT.exists(), reason="./check installs ESLint")


def run(*command, text=None):
    return subprocess.run(command, cwd=ROOT, input=text, capture_output=True, text=True, check=False)


def unlinted():
    code = "import { unlinted } from './eslint.config.js'; console.log(JSON.stringify(unlinted))"
    return [ROOT / name for name in json.loads(run("node", "--input-type=module", text=code).stdout)]


def broken_rules(path, text):
    (result,) = json.loads(
        run(ESLINT, "--format=json", "--stdin", "--stdin-filename", path, text=text).stdout
    )
    return [message["ruleId"] for message in result["messages"]]


@pytest.fixture
def check(tmp_path):
    """Runs ./check with programs that only note how they were called, and gives its status and the notes."""
    shutil.copy(ROOT / "check", tmp_path)
    for name in ("pyproject.toml", "setup.py", "constraints.txt", "README.md", "LICENSE", "src/a.py"):
        write(tmp_path, name, "")
    write(tmp_path, "package.json", "{}")
    programs = [f"build/interpreted/bin/{name}" for name in ("ruff", "mypy", "lint-imports", "pytest")]
    programs += ["tools/python", ".check/bin/pytest", "node_modules/.bin/eslint"]
    programs += [f"path/{name}" for name in ("node", "npm", "apt-get", "sudo")]
    for name in programs:
        write(tmp_path, name, '#!/bin/sh\necho "${0##*/} $*" >>calls\n[ "${0##*/}" != "$FAILING" ]\n')
        (tmp_path / name).chmod(0o755)

    def check(*arguments, failing=""):
        env = os.environ | {"PATH": f"{tmp_path / 'path'}:{os.environ['PATH']}", "FAILING": failing}
        done = subprocess.run([tmp_path / "check", *arguments], env=env, capture_output=True, check=False)
        return done.returncode, (tmp_path / "calls").read_text().splitlines()

    return check


def test_the_quick_check_lints_and_passes_its_arguments_to_pytest(check):
    status, calls = check("--quick", "-k", "towers")
    assert status == 0
    programs = [call.split()[0] for call in calls]
    assert programs == ["node", "npm", "python", "ruff", "ruff", "mypy", "lint-imports", "eslint", "pytest"]
    assert calls[-1].endswith("-m not browser -k towers")


def test_the_full_check_tests_both_builds(check):
    status, calls = check()
    programs = [call.split()[0] for call in calls]
    assert (status, programs.count("python"), programs.count("pytest")) == (0, 2, 2)
    assert "eslint" in programs


@pytest.mark.parametrize("failing", ["node", "eslint", "pytest"])
def test_the_quick_check_ends_at_the_first_failure(check, failing):
    status, calls = check("--quick", failing=failing)
    assert status != 0
    assert calls[-1].split()[0] == failing


def test_an_unknown_flag_gets_the_usage():
    done = run("./check", "--quik")
    assert done.returncode == 2
    assert "unknown argument: --quik" in done.stderr
    assert "./check --quick" in done.stderr


@needs_eslint
def test_each_script_that_is_left_out_exists():
    assert [path for path in unlinted() if not path.is_file()] == []


@needs_eslint
def test_a_new_script_beside_the_older_ones_is_linted_as_a_browser_module():
    script = "export const title = document.title + misspelt;\n"
    folders = {path.parent for path in unlinted()}
    assert folders
    for folder in folders:
        assert broken_rules(folder / "new.js", script) == ["no-undef"]
