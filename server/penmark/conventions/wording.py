"""Conventions in words, for findings and reports alike."""

from penmark.conventions.families import Rule
from penmark.conventions.scopes import subject
from penmark.settings.drift import TaughtRule
from penmark.syntax.habits.declarations import Habit

_TELLING_SHARE = 0.9


def norm(habit: Habit, option: str, scope: str) -> str:
    """Such as "This repository builds strings with f-strings"."""
    return f"{subject(scope)} {habit.says(option) if option else 'has no one way'}"


def tally_of(rule: Rule) -> str:
    """By files where a few long ones would make the count mislead."""
    if rule.count < _TELLING_SHARE * rule.total:
        return f"{rule.files:,} files to {rule.files_against:,}{' in recent code' * rule.recent}"
    return f"{rule.count:,} of {rule.total:,}{' in recent code' * rule.recent}"


def lesson(rule: TaughtRule) -> str:
    return rule.message or f"Write `{' '.join(rule.after.split())}` instead of `{' '.join(rule.before.split())}`."


def listed(items: list[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
