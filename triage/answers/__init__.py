"""The answers that a card offers with no language model."""

from triage.answers.introductions import newcomers
from triage.answers.lines import Stock
from triage.answers.offers import holding_line, stock_answers
from triage.answers.sent import is_stock, only_puts_off, own_requests

__all__ = [
    "Stock",
    "holding_line",
    "is_stock",
    "newcomers",
    "only_puts_off",
    "own_requests",
    "stock_answers",
]
