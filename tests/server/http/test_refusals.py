"""Every refusal that a page can show reaches it in the page's language, and without keys or move texts."""

import ast
import importlib
import re
from pathlib import Path

import pytest

import spieltisch
from spieltisch.core.errors import Error, PackTooSmall, ValidationIssue
from spieltisch.lab.agents import AgentFailed
from spieltisch.server.errors import BackupFailed, CannotStart, CopyFailed, PruneFailed
from spieltisch.server.limits import Capacity, Limits
from spieltisch.server.workers.errors import JobFailed
from tests.server.support.client import ANN, BEN, TableClient, app_client, refusal
from tools import catalogues

SOURCE = Path(spieltisch.__file__).parent
GERMAN, ENGLISH = {"Spieltisch-Language": "de"}, {"Spieltisch-Language": "en"}

# The code that can refuse a page's request.
SERVING = (
    *("server/**/*.py", "lab/vetting.py", "core/packs/*.py", "core/util/files.py"),
    *(f"core/{name}.py" for name in ("bounds", "box", "game", "records", "registry", "schema")),
    *(f"games/*/{name}.py" for name in ("pack/*", "editor/*", "game", "inspection", "__init__")),
)
# Errors, and functions, that reach only the command line, a program or the server's log.
UNSEEN_ERRORS = (CannotStart, BackupFailed, CopyFailed, PruneFailed, JobFailed, AgentFailed)
UNSEEN_FUNCTIONS = {
    "server/roster.py": {"_check_name", "_games_of"},
    "server/owner/key.py": {"new_owner_key"},
    "core/registry.py": {"_load_newest"},
}


def needs_a_message(called, path):
    if called is ValueError:
        # In a pack's or options' schema, its text becomes that of a validation issue.
        return "pack" in path.parent.name
    if isinstance(called, type) and issubclass(called, Error):
        return called.summary is None and not issubclass(called, UNSEEN_ERRORS)
    return called in (ValidationIssue, Capacity) or getattr(called, "__name__", "") == "issue_at"


def is_written_out(node):
    """Whether an expression is a sentence in the source, and so no `Message`."""
    if isinstance(node, ast.IfExp):
        return is_written_out(node.body) or is_written_out(node.orelse)
    is_sentence = isinstance(node, ast.Constant) and " " in str(node.value)
    return is_sentence or isinstance(node, ast.JoinedStr)


def untranslated_in(path):
    relative = path.relative_to(SOURCE)
    module = importlib.import_module(
        ".".join(("spieltisch", *relative.with_suffix("").parts)).removesuffix(".__init__")
    )
    names = {"ValueError": ValueError, **vars(module)}
    for function in ast.walk(ast.parse(path.read_text("utf-8"))):
        if not isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            continue
        if function.name in UNSEEN_FUNCTIONS.get(relative.as_posix(), ()):
            continue
        assigned = {
            ast.unparse(node.targets[0]): node.value
            for node in ast.walk(function)
            if isinstance(node, ast.Assign)
        }
        for call in ast.walk(function):
            if isinstance(call, ast.Call) and needs_a_message(names.get(ast.unparse(call.func)), path):
                values = (assigned.get(ast.unparse(each), each) for each in call.args)
                if any(map(is_written_out, values)):
                    yield f"{relative}:{call.lineno}"


def test_every_refusal_is_a_message_or_has_a_summary():
    paths = [path for pattern in SERVING for path in SOURCE.glob(pattern) if "migrations" not in path.parts]
    assert [place for path in paths for place in untranslated_in(path)] == []


def test_no_text_for_pages_names_a_key_of_the_api():
    german = catalogues.translated(catalogues.SOURCE / "spieltisch")
    refusals = [
        template.text
        for path in SOURCE.glob("server/**/messages.py")
        for template in vars(
            importlib.import_module(".".join(path.relative_to(SOURCE.parent).with_suffix("").parts))
        ).values()
        if hasattr(template, "detail")
    ]
    assert len(refusals) > 50
    texts = [*refusals, *(german[text].string for text in refusals)]
    assert [text for text in texts if re.search(r"`\w+`|[Tt]oken", text)] == []


def new_table(game="pirates", seats=(ANN, BEN), **options):
    return {"game": game, "seats": seats, "options": options}


@pytest.mark.parametrize(
    ("path", "body", "german"),
    [
        (
            "/api/tables",
            new_table(auction=True, commanders=False),
            "Auktion gibt es nur mit Commanders",
        ),
        ("/api/tables", new_table(seats=[ANN], difficulty=7, commanders=False), "schwere Karten haben"),
        ("/api/tables", new_table("topoum", deck="expansion", expansion=False), "gehört zur Erweiterung"),
        ("/api/tables", new_table("havalandi", cards=["edge"]), "zwei verschiedene Endwertungskarten"),
        ("/api/tables", new_table(colour="red"), "Lade die Seite neu"),
        ("/api/tables", new_table("chess"), "nicht installiert"),
        ("/api/tables", new_table(seats=[ANN, {"name": "B\x07"}]), "Steuerzeichen"),
        ("/api/tables", new_table(seats=[ANN, {"bot": "oracle"}]), "Den Bot 'oracle' gibt es"),
        ("/api/tables", new_table() | {"pack": "ab"}, "nicht mehr auf dem Server"),
        ("/api/tables", new_table() | {"hold": "yes"}, "Lade die Seite neu"),
        ("/api/tables", b"{", "Lade die Seite neu"),
        ("/api/tables", b" " * 300_000, "mehr, als der Server annimmt"),
        ("/api/tables/ab/undo", {"version": 0}, "Diesen Tisch gibt es"),
        ("/api/nothing", {}, "Unter dieser Adresse"),
        ("/api/records", b"Dear Ben", "keine Spieltisch-Aufzeichnung"),
        ("/api/packs", b"a = " + b"[" * 200, "zu tief verschachtelt"),
        ("/workshop/topoum/draft/open", b'extends = "builtin"\ncolour = 1', "Das Paket hat einen Fehler"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_is_refused_in_german_and_a_program_in_english(client, path, body, german):
    content = {"content": body} if isinstance(body, bytes) else {"json": body}
    answer = client.post(path, headers=GERMAN, **content)
    usual = client.post(path, headers={"Accept-Language": "de"}, **content)
    assert answer.status_code == usual.status_code >= 400
    assert german in answer.json()["detail"]
    assert german not in usual.json()["detail"]
    assert not re.search(r"\b(the|is|of|not)\b|`", answer.json()["detail"])


def test_only_a_program_is_told_the_legal_moves(client):
    table = TableClient(client, "havalandi")
    version = client.get(table.path).json()["version"]

    def refused(language):
        body = {"version": version, "move": "card edge"}
        return refusal(
            client.post(f"{table.path}/moves", json=body, headers=table.headers(0) | language), 422
        )

    assert "The legal moves are" in refused({})
    assert refused(ENGLISH) == "That move is not possible now."
    assert refused(GERMAN) == "Dieser Zug ist gerade nicht möglich."


def test_a_limit_is_named_in_german(tmp_path):
    with app_client(tmp_path, limits=Limits(tables_a_minute=0)) as client:
        answer = client.post("/api/tables", json=new_table("havalandi"), headers=GERMAN)
    assert refusal(answer, 429) == "Das war zu viel in einer Minute. Versuch es in 60 Sekunden noch einmal."


def test_a_game_without_a_catalogue_keeps_its_own_words():
    assert Error("No ice.").said_in("de") == "No ice."
    assert PackTooSmall("No ice.", de="Kein Eis.").said_in("de") == "Kein Eis."
