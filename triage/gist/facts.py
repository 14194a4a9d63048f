"""How much a sentence's figures count towards a decision."""

from functools import lru_cache

from triage.drafting.facts import FactKind, facts_in

SUM, DATE = 3, 2
_READ_CHARACTERS = 600


@lru_cache(maxsize=1024)
def weight_of_facts(sentence: str) -> int:
    kinds = {fact.kind for fact in facts_in(sentence[:_READ_CHARACTERS])}
    return SUM * (FactKind.AMOUNT in kinds) + DATE * (FactKind.TIME in kinds)
