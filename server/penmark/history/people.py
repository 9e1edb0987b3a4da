"""Joins the names and addresses under which one person commits, and tells people from programs."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

_BOT = re.compile(
    r"\bbot\b|[_-]bot(?![a-z])|(?-i:[a-z]Bot\b)|\b(depend[ae]|build|ci|release|snyk|weblate|ro)bot\b"
    r"|^(github.actions?|renovate|greenkeeper|semantic-release|travis.ci|jenkins)\b(?! \w+ <)",
    re.IGNORECASE,
)
_ASSISTANT = re.compile(
    r"noreply@anthropic\.com|\bcopilot\b|cursor ?agent|@cursor\.(com|sh)|@aider\.chat|^aider\b|\bcodex\b|\bchatgpt\b"
    r"|noreply@openai\.com|devin-ai|gemini-(cli|code)|google-labs-jules|openhands|amp@ampcode\.com",
    re.IGNORECASE,
)
# Converters and unconfigured machines give these to everyone, so they join nobody.
_PLACEHOLDER = re.compile(
    r"^[^@]*$|^(none|devnull|unknown|nobody|no-?reply|you|root)@|^(your name|unknown user|no author|john doe)@name$"
)


class Person(Struct, frozen=True, order=True, gc=False):
    name: str
    email: str

    def __str__(self) -> str:
        return f"{self.name} <{self.email}>"

    @property
    def is_bot(self) -> bool:
        return _is_bot(self)

    @property
    def is_assistant(self) -> bool:
        """Whether this is the signature of a coding assistant."""
        return _is_assistant(self)


@lru_cache(4096)  # a few people sign thousands of commits
def _is_bot(person: Person) -> bool:
    return bool(_BOT.search(str(person).rpartition("@")[0] or person.name))


@lru_cache(4096)
def _is_assistant(person: Person) -> bool:
    return bool(_ASSISTANT.search(str(person)))


class People:
    """Signatures that share an address or a full name are one person, known by the first one given."""

    def __init__(self, signatures: Iterable[Person] = ()) -> None:
        self._by_alias: dict[str, Person] = {}
        self._joined: dict[Person, Person] = {}
        ranks = {signature: rank for rank, signature in enumerate(dict.fromkeys(signatures))}
        for signature in ranks:
            same = {self._root(self._by_alias.setdefault(alias, signature)) for alias in _aliases(signature)}
            first, *others = sorted(same | {signature}, key=ranks.__getitem__)
            self._joined.update(dict.fromkeys(others, first))

    def identify(self, signature: Person) -> Person:
        """The person behind a signature. A stranger stands for themself."""
        known = (self._by_alias[alias] for alias in _aliases(signature) if alias in self._by_alias)
        return self._root(next(known, signature))

    def _root(self, person: Person) -> Person:
        while person in self._joined:
            person = self._joined[person]
        return person


@lru_cache(4096)
def _aliases(signature: Person) -> list[str]:
    email = signature.email.casefold()
    name = " ".join(unicodedata.normalize("NFC", signature.name).casefold().split())
    # A lone first name or handle is too common to join two addresses.
    is_full_name = " " in name or not name.isascii()
    aliases = [email, f"{name}@name"] if is_full_name else [email]
    return [alias for alias in aliases if not _PLACEHOLDER.search(alias)] or [f"{name} <{email}>"]
