"""What the installed package holds. `./check` installs a wheel, so no file here comes from the checkout."""

import re
from pathlib import Path

import pytest

import spieltisch
from tools import catalogues

ROOT = Path(__file__).parent.parent.parent


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


def test_every_source_file_is_installed():
    assert files(ROOT / "src" / "spieltisch") <= files(Path(spieltisch.__file__).parent)


def test_no_compiled_file_hides_a_source():
    assert not [path for path in files(ROOT / "src") if path.suffix in (".so", ".pyd")]


def test_safari_gets_its_prefix_for_user_select():
    for sheet in (ROOT / "src").rglob("*.css"):
        text = sheet.read_text("utf-8")
        assert text.count("user-select:") == 2 * text.count("-webkit-user-select:"), sheet


def values(text):
    return set(re.findall(r"%\((\w+)\)", text)) - {"num"}


@pytest.mark.parametrize("package", catalogues.packages(), ids=lambda path: f"{path.parent.name}.{path.name}")
def test_every_text_has_its_german(package):
    german = catalogues.translated(package)
    for message in catalogues.extracted(package):
        if message.id:
            found = german.get(message.id, message.context)
            assert found, message.id
            texts = found.string if message.pluralizable else [found.string]
            english = "".join(message.id) if message.pluralizable else message.id
            assert all(text and values(text) <= values(english) for text in texts), message.id


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda path: path.name
)
def test_the_docs_links_lead_somewhere_and_their_examples_run(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    monkeypatch.chdir(tmp_path)
    names = {}
    # An example that needs a library which the tests do not install is marked `py`.
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example, names)
