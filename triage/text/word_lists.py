"""The word lists of one package, from the files in its `words` folder."""

import re
from functools import cache
from importlib.resources import files

from triage.text.folding import fold
from triage.text.matching import any_of, spaced
from triage.text.notation import Entry, WordList, parse, spellings
from triage.text.tokens import words_of

LANGUAGES = ("en", "de", "es", "fr")
OTHER = "other"
"""The file for further languages, and for lists that belong to no one language."""

_LIST_NAME = re.compile(r"(?<!\(\?P)<(\w+)>")


@cache
def _read(package: str, language: str) -> dict[str, WordList]:
    file = files(package).joinpath(f"words/{language}.txt")
    return parse(file.read_text("utf-8")) if file.is_file() else {}


class WordLists:
    """Lists by name, in one language or in all of them. They are matched against folded text."""

    def __init__(self, package: str, language: str | None = None) -> None:
        self._package = package
        self._languages = (language,) if language else (*LANGUAGES, OTHER)
        # These run for every sentence, so each instance keeps its answers.
        self.words = cache(self._words)
        self.finder = cache(self._finder)
        self.pattern = cache(self._pattern)
        self._meanings = cache(self._meanings_of)

    def lists(self) -> list[tuple[str, WordList]]:
        """A name comes once for each language that has it."""
        return [pair for code in self._languages for pair in _read(self._package, code).items()]

    def phrases(self, *names: str) -> frozenset[str]:
        return frozenset(phrase for name in names for phrase, _ in self._spelled_out(name))

    def any_of(self, *names: str) -> str:
        """A pattern for any phrase of these lists, to build a larger one from."""
        are_stems = all(one.kind == "stems" for name in names for one in self._named(name))
        return any_of(self.phrases(*names), whole_words=not are_stems)

    def says(self, name: str, folded: str) -> bool:
        return self.finder(name).search(folded) is not None

    def count(self, name: str, folded: str) -> int:
        """How many different phrases of the list the text holds."""
        return len(set(map(spaced, self.finder(name).findall(folded))))

    def meaning(self, name: str, found: str) -> str:
        """What the list gives for text that one of its phrases matched."""
        meanings = self._meanings(name)
        if (meaning := meanings.get(spaced(found))) is not None:
            return meaning
        open_ended = (phrase for phrase in meanings if "*" in phrase)
        return next(meanings[one] for one in open_ended if re.fullmatch(any_of([one]), found))

    def _words(self, *names: str) -> frozenset[str]:
        """The single words of these lists, as `words_of` gives them."""
        return frozenset(words_of(" ".join(self.phrases(*names))))

    def _finder(self, *names: str) -> re.Pattern[str]:
        return re.compile(self.any_of(*names))

    def _pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which `<name>` stands for any phrase of that list."""
        return re.compile(_LIST_NAME.sub(lambda name: self.any_of(name[1]), template))

    def _meanings_of(self, name: str) -> dict[str, str]:
        return {spaced(phrase): meaning for phrase, meaning in self._spelled_out(name)}

    def _spelled_out(self, name: str) -> list[Entry]:
        return [
            Entry(phrase, entry.meaning)
            for one in self._named(name)
            for entry in one.entries
            for phrase in spellings(fold(entry.phrase))
        ]

    def _named(self, name: str) -> list[WordList]:
        if found := [one for listed, one in self.lists() if listed == name]:
            return found
        raise KeyError(f"{self._package} has no word list {name!r}")
