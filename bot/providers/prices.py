"""Anthropic's list prices, in US dollars for a million tokens in and out."""

_PRICES = {
    "claude-haiku-5-5": (0.10, 0.50),
    "claude-haiku-4-5": (1.0, 5.0),
    "claude-sonnet-5-6": (2.0, 10.0),
    "claude-sonnet-5-5": (2.0, 10.0),
}
# Set high, so that the daily budget still holds for a model that is not listed.
_UNLISTED = (15.0, 75.0)


def list_price(model: str, input_tokens: int, output_tokens: int) -> float:
    rates = next((rates for name, rates in _PRICES.items() if model.startswith(name)), _UNLISTED)
    return (input_tokens * rates[0] + output_tokens * rates[1]) / 1_000_000
