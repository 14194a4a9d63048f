"""The people whom the profile names: the owner, VIPs, family and colleagues."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import translate
from functools import lru_cache

from triage.profile import Profile
from triage.text.domains import is_public, organisation
from triage.text.names import name_key, name_words

_FULL_NAME = re.compile(r"(?=\b([^\W\d_a-z]\w+ [^\W\d_a-z]\w+))")


@dataclass(frozen=True, slots=True)
class Circle:
    owner_names: frozenset[str]
    owner_key: frozenset[str]
    own_domains: frozenset[str]
    domains: frozenset[str]
    """The organisations of the owner, VIPs and family."""
    names: dict[frozenset[str], str]
    """The addresses of VIPs and family, by `name_key`."""
    first_names: dict[str, str]
    vips: re.Pattern[str]
    loose_vips: re.Pattern[str]
    """Patterns like `security@*`, which anyone can match by registering a domain."""
    family: re.Pattern[str]
    keywords: re.Pattern[str]


def circle_of(profile: Profile) -> Circle:
    return _circle(
        profile.name,
        profile.addresses,
        profile.vip_senders,
        profile.family,
        profile.keywords,
        profile.context,
    )


@lru_cache(maxsize=64)
def _circle(
    name: str,
    addresses: tuple[str, ...],
    vips: tuple[str, ...],
    family: tuple[str, ...],
    keywords: tuple[str, ...],
    context: str,
) -> Circle:
    listed = [address for address in (*vips, *family) if "*" not in address]
    first_names = {words[0]: address for address in listed if (words := _local_words(address))}
    names = {name_key(address.partition("@")[0]): address for address in listed}
    # The prose often completes a name: `martin@` and "Martin Reyes is our CEO".
    for full_name in _FULL_NAME.findall(context):
        if (key := name_key(full_name)) and (address := first_names.get(name_words(full_name)[0])):
            names[key] = address
    names.pop(frozenset(), None)
    owner_names = name_words(name) or (_local_words(addresses[0]) if addresses else ())
    topics = "|".join(re.escape(keyword.lower()) for keyword in keywords)
    return Circle(
        owner_names=frozenset(owner_names),
        owner_key=name_key(name),
        own_domains=_domains(addresses),
        domains=_domains((*addresses, *vips, *family)),
        names=names,
        first_names=first_names,
        vips=_globs(pattern for pattern in vips if "*" not in organisation(pattern)),
        loose_vips=_globs(pattern for pattern in vips if "*" in organisation(pattern)),
        family=_globs(family),
        keywords=re.compile(rf"\b(?:{topics})s?\b" if topics else r"\A(?!)"),
    )


def _local_words(address: str) -> tuple[str, ...]:
    return name_words(address.partition("@")[0])


def _domains(addresses: Iterable[str]) -> frozenset[str]:
    domains = map(organisation, addresses)
    return frozenset(domain for domain in domains if "*" not in domain and not is_public(domain))


def _globs(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns)) or "(?!)")
