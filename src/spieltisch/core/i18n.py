"""Translations and templates of one package: its `locale/LANGUAGE.po` and its `templates/`."""

import functools
import gettext
import io
from importlib import resources
from typing import Any

import jinja2
from babel.lists import format_list
from babel.messages import mofile, pofile
from markupsafe import Markup

LANGUAGES = ("en", "de")


def N_(message: str) -> str:  # noqa: N802 (gettext's own name)
    """Mark a text for the catalogue, to be translated later."""
    return message


class Words:
    """Texts use `%(name)s` for their values. They are plain text, and templates escape them.

    A text or template that the package lacks is taken from the package `base`.
    """

    def __init__(self, package: str, language: str, base: str | None = None) -> None:
        self.language = language
        self._catalogue = _catalogue(package, language)
        if base:
            self._catalogue.add_fallback(_catalogue(base, language))
        folders = [
            name for name in (package, base) if name and (resources.files(name) / "templates").is_dir()
        ]
        self.templates = jinja2.Environment(
            loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in folders]),
            autoescape=True,
            auto_reload=False,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
            extensions=["jinja2.ext.i18n"],
        )
        self.templates.policies["ext.i18n.trimmed"] = True
        self.templates.install_gettext_translations(self._catalogue, newstyle=True)  # type: ignore[attr-defined]
        self.templates.globals["language"] = language

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate. Name the object `_` where you call it, so that its texts are extracted."""
        return self._catalogue.gettext(message) % values

    def ngettext(self, one: str, many: str, num: int, /, **values: object) -> str:
        """Translate a text with the count `%(num)d`."""
        return self._catalogue.ngettext(one, many, num) % {"num": num, **values}

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return self._catalogue.pgettext(context, message) % values

    def all_of(self, items: list[str]) -> str:
        """Join with commas and "and"."""
        return format_list(items, locale="en_GB" if self.language == "en" else self.language)

    def render(self, template: str, /, **values: Any) -> Markup:
        return Markup(self.templates.get_template(template).render(values))


@functools.cache
def words(package: str, language: str, base: str | None = None) -> Words:
    return Words(package, language if language in LANGUAGES else LANGUAGES[0], base)


def _catalogue(package: str, language: str) -> gettext.NullTranslations:
    """Compile the catalogue in memory, so that there is no binary file to go stale."""
    source = resources.files(package).joinpath("locale").joinpath(f"{language}.po")
    if not source.is_file():
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
