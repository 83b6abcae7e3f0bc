"""The public modules and names of earlier releases that have moved, been renamed or been retired.

Each still imports, with a `DeprecationWarning` that names its replacement. Paths are below `spieltisch`.
"""

import codecs
import importlib
import re
import sys
import warnings
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, BinaryIO

# An old module, and the one that now has its names.
MODULES = {
    "adapters.openspiel.trails": "adapters.openspiel.history",
    "bots.ladder": "bots.levels",
    "core.bits": "core.util.bits",
    "core.components": "core.packs.components",
    "core.evaluation": "core.ai.evaluation",
    "core.extras": "core.util.extras",
    "core.files": "core.util.files",
    "core.hexes": "core.util.hexes",
    "core.inspection": "core.packs.inspection",
    "core.mistakes": "core.packs.validation",
    "core.notebook": "core.display.notebook",
    "core.observing": "core.ai.observer",
    "core.pack_checking": "core.packs.checking",
    "core.pack_complaints": "core.messages",
    "core.pack_merging": "core.packs.merging",
    "core.pack_schemas": "core.packs.json_schema",
    "core.pack_spelling": "core.packs.normalizing",
    "core.pack_text": "core.packs.parsing",
    "core.pack_writing": "core.packs.writing",
    "core.packs": "core.packs.model",
    "core.phrases": "core.i18n",
    "core.printing": "core.display.text",
    "core.rng": "core.util.rng",
    "core.shapes": "core.packs.shapes",
    "core.shelf": "core.registry",
    "core.showing": "core.display.position",
    "core.vecs": "core.util.vecs",
    "core.view_observer": "core.ai.view_observer",
    "core.words": "core.i18n",
    "lab.balance.survey": "lab.balance.simulation",
    "lab.balance.tallies": "lab.balance.totals",
    "lab.balance.verdicts": "lab.balance.results",
    "lab.chances": "lab.analysis.win_probability",
    "lab.cluster": "lab.runners.cluster",
    "lab.crews": "lab.runners.processes",
    "lab.findings": "lab.analysis.findings",
    "lab.hints": "lab.analysis.hints",
    "lab.luck": "lab.analysis.luck",
    "lab.mistakes": "lab.analysis.mistakes",
    "lab.names": "core.seat_names",
    "lab.passages": "lab.analysis.segments",
    "lab.review": "lab.analysis.review",
    "lab.sitting": "lab.bot_game",
    "lab.turns": "lab.analysis.turns",
    "server.links": "server.http.links",
}

# By old module: a name, and what it is called now. With a module in front, it has moved there.
NAMES = {
    "adapters.openspiel.parameters": {"MISTAKABLE": "LOOKS_LIKE_OTHER_TYPE"},
    "adapters.openspiel.trails": {
        "Trail": "History",
        "Memory": "InformationState",
        "compact": "compact_json",
    },
    "bots.greedy": {
        "POSITIONS": "MOST_POSITIONS",
        "greediest": "greedy_action",
        "best_run_from": "best_reachable_score",
        "merit": "greedy_score",
    },
    "bots.ladder": {"HAZE": "NOISE", "Thought": "SearchResult", "SHARE": "TIME_SHARES"},
    "bots.lookahead": {"CLOSE": "CANDIDATE_MARGIN"},
    "bots.playouts": {"searched": "search_with_playouts", "worth": "playout_value"},
    "bots.search": {"DOUBT": "EVALUATION_ERROR", "WIN": "WIN_BONUS", "take_best": "back_up_best_value"},
    "core.choices": {"MORE_ROOM": "GROWTH_BLOCK"},
    "core.errors": {
        "Mistake": "ValidationIssue",
        "inert": "strip_controls",
        "way_out": "did_you_mean",
        "Unseatable": "PackTooSmall",
        "dotted": "dotted_path",
        "summary": "issue_summary",
    },
    "core.evaluation": {"PLAIN": "LINEAR_SUM", "TIMED": "FADING_SUM"},
    "core.extras": {"needing": "requires_extra"},
    "core.mistakes": {"Flaws": "MultipleIssues", "mistakes_in": "issues_in", "COMPLAINTS": "MESSAGES"},
    "core.pack_merging": {"merged": "merge_with_builtin", "with_guesses": "with_key_suggestions"},
    "core.pack_spelling": {"spelt": "normalized", "spelt_key": "normalized_key"},
    "core.pack_text": {
        "TEXT": "STRING_OR_COMMENT",
        "TRUTH": "BOOLEAN",
        "MOST_VALUES": "core.bounds.MOST_IN_PACK",
        "DEEPEST": "core.bounds.DEEPEST_PACK",
    },
    "core.pack_writing": {"commented": "as_commented_toml"},
    "core.packs": {
        "flaw": "issue_at",
        "meanings": "enum_descriptions",
        "heading": "top_level_value",
        "check_heading": "check_game_and_format",
        "parse_pack": "core.packs.parsing.parse_pack",
        "read_pack": "core.packs.files.read_pack",
    },
    "core.phrases": {"Phrase": "Message", "Template": "MessageTemplate", "templates_of": "message_templates"},
    "core.printing": {"GLUE": "NO_BREAK_SPACE"},
    "core.rng": {"scrambled": "scramble_seed", "LOW": "LOW_32_BITS", "WORD": "LOW_64_BITS"},
    "core.scene": {"Glance": "SeatView", "glance": "seat_view"},
    "core.schema": {"MOST_MISTAKES": "MOST_ISSUES"},
    "core.showing": {"Showing": "PositionDisplay"},
    "core.state": {"OfferingState": "MoveCachingState"},
    "core.view_observer": {"EXACT": "LARGEST_EXACT_NUMBER", "SPELLED_BYTES": "OVERFLOW_BYTES"},
    "core.words": {"Words": "Translator", "words": "translator"},
    "lab.agents": {"names_code": "is_import_path", "SEEDS": "SEED_LIMIT", "ABOUT_FACTORIES": "FACTORY_HELP"},
    "lab.arena": {"Z": "Z_95", "interval": "wilson_interval"},
    "lab.balance.report": {"bars": "histogram_bars", "FEATURED": "FEATURED_COMPONENTS"},
    "lab.balance.survey": {"Survey": "Simulation", "Played": "GameSummary"},
    "lab.balance.tallies": {"Tally": "Totals", "TableSize": "PlayerCountTotals", "Uptake": "ComponentTotals"},
    "lab.balance.verdicts": {
        "judged": "summarize",
        "SeatVerdict": "SeatResult",
        "TableVerdict": "PlayerCountResult",
        "ComponentVerdict": "ComponentResult",
        "Spread": "Distribution",
        "ENOUGH": "FEWEST_GAMES",
    },
    "lab.chances": {
        "chances": "win_probabilities",
        "chances_of": "win_probabilities_after",
        "shares": "win_shares",
        "terms": "softmax_terms",
        "Sight": "Knowledge",
        "DEALS": "RESAMPLES",
        "LOGISTIC": "LOGISTIC_SLOPE",
        "guessed_leads": "estimated_leads",
    },
    "lab.cluster": {"Cluster": "DaskRunner", "LOST": "CONNECTION_ERRORS", "AHEAD": "BATCHES_AHEAD"},
    "lab.crews": {
        "Crew": "lab.runners.protocol.Runner",
        "CrewFailed": "lab.runners.protocol.RunnerFailed",
        "Processes": "ProcessRunner",
        "AHEAD": "GAMES_AHEAD",
    },
    "lab.findings": {"Stroke": "LuckEvent"},
    "lab.luck": {"strokes": "luck_events"},
    "lab.mistakes": {
        "Judge": "MistakeFinder",
        "Verdict": "TurnComparison",
        "SURE": "SIGNIFICANT_ERRORS",
        "THROWN": "THROWN_AWAY_WIN",
        "FINDING_SHARE": "BEST_TURN_SHARE",
        "SEARCHING_SHARE": "SECOND_SEARCH_SHARE",
    },
    "lab.passages": {"Passage": "Segment", "passages": "segments"},
    "lab.review": {
        "LUCK": "LUCK_PERCENT",
        "FIRST_LOOKS": "FIRST_LOOK_PERCENT",
        "SECOND_LOOKS": "SECOND_LOOK_PERCENT",
        "MOST_STROKES": "MOST_LUCK_EVENTS",
        "NOTABLE": "NOTABLE_LUCK",
    },
    "lab.selfplay.rows": {"unpacked": "unpack_table"},
    "lab.selfplay.shards": {
        "opened": "open_shards",
        "ANOTHER": "CHOOSE_ANOTHER_FOLDER",
        "DRAFT": "UNFINISHED",
    },
    "lab.sitting": {"Sitting": "BotGame"},
    "lab.turns": {
        "Turn": "RatedTurn",
        "Turns": "TurnSearch",
        "Clock": "BudgetClock",
        "starts_afresh": "interrupts_turn",
        "random_ends": "random_final_states",
    },
    "lab.vetting": {"seated": "playable_trials", "STOPS": "CHECKED_DECISIONS"},
    "server.errors": {
        "TooMuch": "TooManyRequests",
        "StoreFailed": "DatabaseFailed",
        "NoSuchTable": "server.tables.errors.NoSuchTable",
        "NoSuchSeat": "server.tables.errors.NoSuchSeat",
        "NotInLesson": "server.tables.errors.NotInLesson",
        "HintFailed": "server.tables.errors.HintFailed",
        "DamagedTable": "server.tables.errors.DamagedTable",
    },
    "server.limits": {"GENEROUS": "DEFAULT_LIMITS", "TableQuota": "RateLimiter"},
}


def _lock(file: BinaryIO) -> bool:
    import filelock

    return filelock.lock_descriptor(file.fileno(), blocking=False)


def _numbered(names: Sequence[str]) -> list[str]:
    return [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TARGET_ATTRIBUTE = re.compile(r"""\sdata-(moves|pick)=(["'])(.*?)\2""", re.DOTALL)

# By old module: a name that the package no longer has, with its old value and what to use in its place.
RETIRED: dict[str, dict[str, tuple[object, str]]] = {
    "core.pack_text": {
        "TOO_MANY": ("has more than the limit of 50,000 values.", "spieltisch.core.bounds.too_many_values"),
        "TOO_DEEP": ("is nested too deeply: the limit is 120 levels.", "spieltisch.core.bounds.too_deep"),
    },
    "core.files": {
        "lock": (_lock, "filelock.lock_descriptor"),
        "MARKS": (_BYTE_ORDER_MARKS, "spieltisch.core.util.files.decoded"),
    },
    "lab.clicks": {"ATTRIBUTE": (_TARGET_ATTRIBUTE, "spieltisch.core.scene.Drawing.targets")},
    "lab.names": {"numbered": (_numbered, "spieltisch.core.seat_names.seat_names")},
}

PREFIX = "spieltisch."


def install() -> None:
    """Give each module in the tables, and each package that lost one, a `__getattr__` for its old names."""
    sys.meta_path.insert(0, _Finder())
    for name in _AFFECTED:
        if module := sys.modules.get(PREFIX + name):
            _add_old_names(module)


_AFFECTED = {*MODULES, *NAMES, *RETIRED, *(old.rpartition(".")[0] for old in MODULES)}


def _add_old_names(module: ModuleType) -> None:
    old = module.__name__.removeprefix(PREFIX)

    def warn(name: str, replacement: str) -> None:
        message = f"{module.__name__}.{name} is deprecated. Use {replacement}."
        warnings.warn(message, DeprecationWarning, stacklevel=3)

    def look_up(name: str) -> Any:
        if f"{old}.{name}" in MODULES:
            return importlib.import_module(f"{module.__name__}.{name}")
        if name == "__all__" and old in MODULES:
            moved = vars(importlib.import_module(PREFIX + MODULES[old]))
            every_name = (*moved, *NAMES.get(old, ()), *RETIRED.get(old, ()))
            return [each for each in every_name if not each.startswith("_")]
        if name in RETIRED.get(old, ()):
            value, replacement = RETIRED[old][name]
            warn(name, replacement)
            return value
        home, _, new = NAMES.get(old, {}).get(name, name).rpartition(".")
        home = home or MODULES.get(old, old)
        if not name.startswith("__") and (home, new) != (old, name):
            names = vars(importlib.import_module(PREFIX + home))
            if new in names:
                warn(name, f"{PREFIX}{home}.{new}")
                return names[new]
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = look_up


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(PREFIX) or name.removeprefix(PREFIX) not in _AFFECTED:
            return None
        spec = PathFinder.find_spec(name, path)
        # An upgrade can leave the empty folder of an old package behind. It has no loader.
        if spec is None or spec.loader is None:
            return ModuleSpec(name, _Loader(None))
        spec.loader = _Loader(spec.loader)
        return spec


class _Loader(Loader):
    """Loads a module as usual, or an empty one for a module that is gone, and adds the old names."""

    def __init__(self, usual: Loader | None) -> None:
        self._usual = usual

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._usual.create_module(spec) if self._usual else None

    def exec_module(self, module: ModuleType) -> None:
        if self._usual:
            self._usual.exec_module(module)
        _add_old_names(module)

    def __getattr__(self, name: str) -> Any:
        """Tracebacks and `importlib.resources` ask the loader for a module's files."""
        return getattr(self._usual, name)
