from datetime import timedelta

from bot.domain.backoff import Backoff


def test_the_wait_doubles_up_to_its_limit_however_long_the_failure_lasts():
    backoff = Backoff(longest=timedelta(seconds=30))

    assert [backoff.after(n).seconds for n in (0, 1, 4, 5, 10**9)] == [1, 2, 16, 30, 30]
