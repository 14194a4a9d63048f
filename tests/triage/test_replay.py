from tests.support.threads import OWNER, PROFILE, mail, thread
from triage.replay import replay

LAB, LABS = "Gareth Voss <gareth@vosslabs.example>", "gareth@vosslabs.example"


def exchange(sender, hours_ago):
    asked = mail(sender, "Which one?", hours_ago=hours_ago)
    return thread(asked, mail(OWNER, "That.", to=[sender], hours_ago=hours_ago - 1, after=asked))


def test_a_replay_never_looks_ahead():
    pairs = [(n, message) for n in range(4) for message in exchange(LAB, 90 - 9 * n).messages]
    whole = list(replay(pairs, PROFILE))
    assert len(whole) == 4
    assert list(replay(pairs[:3], PROFILE)) == whole[:2]
    assert whole[0][1].score < whole[-1][1].score
