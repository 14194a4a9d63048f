"""The owner's rules. Those made in Slack lie over the profile file's, which can be turned off."""

from bot.domain.rules import ListedRule, key_of
from bot.domain.states import Actor
from bot.store.tables import PostKind
from bot.store.transaction import Transaction
from bot.workflows.owner import Owner
from triage.rules.notation import check_beside, check_snippet
from triage.rules.rule import Rule


def listed(owner: Owner) -> list[ListedRule]:
    account = owner.account
    return [
        *(ListedRule(rule, is_from_file=False, is_on=True) for rule in account.rules_added),
        *(
            ListedRule(rule, is_from_file=True, is_on=rule not in account.rules_removed)
            for rule in owner.file_rules
        ),
    ]


def named(owner: Owner, key: str) -> Rule | None:
    return next((one.rule for one in listed(owner) if key_of(one.rule) == key), None)


def in_force(owner: Owner, key: str) -> Rule | None:
    return rule if (rule := named(owner, key)) in owner.profile.rules else None


async def remove(tx: Transaction, owner: Owner, key: str) -> None:
    if rule := in_force(owner, key):
        await exchange(tx, owner, rule, None)


def beside(owner: Owner, replaced: Rule | None) -> list[Rule]:
    return [rule for rule in owner.profile.rules if rule != replaced]


def check(owner: Owner, rule: Rule, replaced: Rule | None) -> None:
    """Raises RuleError."""
    check_beside(rule, beside(owner, replaced))
    check_snippet(rule, owner.profile.snippets)


async def exchange(tx: Transaction, owner: Owner, old: Rule | None, new: Rule | None) -> None:
    """A new rule comes first, and a changed one keeps its place."""
    account = owner.account
    added = [*account.rules_added] if old in account.rules_added else [old, *account.rules_added]
    kept = None if new in owner.file_rules else new
    account.rules_added = tuple(filter(None, (kept if one == old else one for one in added)))
    is_off = {*account.rules_removed, old} - {new}
    account.rules_removed = tuple(rule for rule in owner.file_rules if rule in is_off)
    tx.audit(Actor.OWNER, "rule", added=new is not None, removed=old is not None)
    tx.redraw_all(PostKind.RULE)
