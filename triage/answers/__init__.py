"""The answers that a card offers with no language model."""

from triage.answers.introductions import newcomers
from triage.answers.lines import Stock
from triage.answers.offers import holding_line, stock_answers
from triage.answers.sent import is_holding, is_stock

__all__ = ["Stock", "holding_line", "is_holding", "is_stock", "newcomers", "stock_answers"]
