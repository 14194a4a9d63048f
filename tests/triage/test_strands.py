from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.threads import NOW, OWNER, PROFILE, mail, thread
from triage.audience import addressed, audience, reached, seen_by
from triage.history import History
from triage.pipeline import assess
from triage.strands import strands_of
from triage.verdict import Category

ADA = "Ada Finch <ada@meadowfarm.example>"
BO = "Bo Lund <bo@meadowfarm.example>"
HUGH = "Hugh Pemberton <hugh@brackenvet.example>"
LIST = {"List-Id": "<talk.vets.example>", "List-Post": "<mailto:talk@vets.example>"}
ASK, OTHER_ASK = "Noor, could you send the quote?", "Noor, what is our margin on it?"
REMARK = "The mare is eating well."


def split(*messages):
    """Each strand as the positions of its messages."""
    strands = strands_of(thread(*messages), PROFILE)
    return sorted([messages.index(one) for one in strand.messages] for strand in strands)


def judge(*messages):
    return assess(thread(*messages), PROFILE, History(), NOW)


def test_an_aside_is_a_strand_of_its_own_whatever_it_says():
    for aside in (OTHER_ASK, REMARK):
        asked = mail(ADA, ASK, cc=[HUGH])
        assert split(asked, mail(HUGH, aside), mail(ADA, REMARK, cc=[HUGH])) == [[0, 2], [1]]


def test_whoever_writes_to_the_asker_too_is_in_their_strand():
    assert split(mail(ADA, ASK, cc=[BO]), mail(BO, "+1", cc=[ADA, HUGH])) == [[0, 1]]


def test_two_questions_that_different_people_saw_are_two_strands():
    assert split(mail(HUGH, OTHER_ASK), mail(HUGH, ASK, cc=[ADA])) == [[0], [1]]


def test_a_question_goes_to_more_people_only_when_its_asker_puts_it_to_them():
    assert split(mail(ADA, ASK, cc=[BO]), mail(ADA, "Any news?")) == [[0, 1]]
    assert split(mail(ADA, ASK), mail(ADA, "Any news?", cc=[BO])) == [[0], [1]]
    again = mail(ADA, "Adding Bo. Could you send the quote and the terms?", cc=[BO])
    assert split(mail(ADA, ASK), again) == [[0, 1]]


def test_an_answer_to_a_newcomer_leaves_a_private_question_open():
    asks = mail(HUGH, OTHER_ASK), mail(ADA, ASK, cc=[HUGH])
    assert split(*asks, mail(OWNER, "Here it is.", to=[ADA], cc=[HUGH])) == [[0], [1, 2]]


def test_a_reply_that_reaches_the_asker_by_bcc_answers_them():
    intro = mail(HUGH, "Noor, meet Ada. Could you help her with the mare?", to=[OWNER, ADA])
    for to in ([ADA], []):
        moved = mail(OWNER, "Gladly, Ada.", to=to, after=intro, headers={"Bcc": HUGH})
        assert split(intro, moved) == [[0, 1]]
        assert not judge(intro, moved).needs_reply
    assert split(intro, mail(OWNER, "Gladly, Ada.", to=[ADA], after=intro)) == [[0], [1]]


def test_a_blind_copy_is_in_no_visible_audience():
    own = mail(OWNER, "Ada, can you come on Monday?", to=[ADA], headers={"Bcc": HUGH})
    assert audience(own, PROFILE) == addressed(own, PROFILE) == {"ada@meadowfarm.example"}
    assert reached(own, PROFILE) == {"ada@meadowfarm.example", "hugh@brackenvet.example"}
    assert seen_by(["hugh@brackenvet.example"], own, thread(own), PROFILE) is None
    # What they write back is an aside, and not the answer that the owner waits for.
    assert split(own, mail(HUGH, REMARK, after=own)) == [[0], [1]]


def test_bcc_on_received_mail_is_not_believed():
    forged = mail(BO, "I have dealt with it.", headers={"Bcc": ADA})
    assert forged.bcc and reached(forged, PROFILE) == {"bo@meadowfarm.example"}
    assert split(mail(ADA, ASK), forged) == [[0], [1]]


def test_a_reply_to_earlier_mail_does_not_answer_a_later_emergency():
    asked = mail(ADA, ASK)
    reply = mail(OWNER, "Here it is.", to=[ADA], after=asked)
    alarm = mail(ADA, "The stables are on fire right now. Come at once!", after=asked)
    assert split(asked, alarm, reply) == [[0, 2], [1]]
    assert split(asked, mail(ADA, REMARK, after=asked), reply) == [[0, 1, 2]]


@pytest.mark.parametrize(
    "later",
    [
        "Here is the photo of the foal. No need to reply.",
        "Could you send the invoice by 20 May?",
        "Are you in on Friday?",
    ],
)
def test_a_dated_ask_outlasts_mail_about_something_else(later):
    first = mail(ADA, "Please send the lab results by 18 May. The invoice is paid.", hours_ago=2)
    verdict = judge(first, mail(ADA, later, after=first))
    assert (verdict.about, verdict.deadline.day, verdict.needs_reply) == (first.key, 18, True)


def test_two_customers_of_one_form_are_two_askers():
    forms = [mail("forms@formly.example", ASK, headers={"Reply-To": one}) for one in (ADA, BO)]
    assert split(*forms) == [[0], [1]]


def test_a_reply_to_all_answers_both_where_someone_was_only_added():
    asks = mail(ADA, ASK), mail(ADA, "Noor, when can you come out?", cc=[BO])
    assert split(*asks, mail(OWNER, "Yes; Monday.", to=[ADA], cc=[BO])) == [[0, 1, 2]]


def test_a_reply_to_all_does_not_answer_an_aside_though_it_reaches_its_author():
    asks = mail(ADA, ASK, cc=[HUGH]), mail(HUGH, OTHER_ASK)
    assert split(*asks, mail(OWNER, "Here it is.", to=[ADA], cc=[HUGH])) == [[0, 2], [1]]


def test_an_answer_to_one_of_two_askers_leaves_the_other_waiting():
    asks = mail(ADA, ASK, cc=[HUGH]), mail(HUGH, OTHER_ASK, cc=[ADA])
    assert split(*asks, mail(OWNER, "A fifth.", to=[HUGH])) == [[0], [1, 2]]


def test_the_owner_goes_on_waiting_for_a_client_when_a_colleague_writes_aside():
    asked = mail(OWNER, "Ada, can you confirm Monday?", to=[ADA])
    assert split(asked, mail(HUGH, REMARK, after=asked)) == [[0], [1]]
    assert split(asked, mail(BO, "Ada is away; Monday is fine.", after=asked)) == [[0, 1]]


def test_a_list_is_one_strand_and_is_reached_by_its_address():
    to = ["talk@vets.example"]
    posts = mail(ADA, ASK, to=to, headers=LIST), mail(BO, OTHER_ASK, to=to, headers=LIST)
    assert split(*posts, mail(OWNER, "See the wiki.", to=to)) == [[0, 1, 2]]


def test_a_second_ask_neither_replaces_the_first_nor_takes_its_date():
    first = mail(ADA, "Please send the lab results by 18 May.", hours_ago=2)
    second = mail(ADA, "Is the surgery still on Mill Lane?", after=first)
    verdict = judge(first, second)
    assert (verdict.about, verdict.deadline.day) == (first.key, 18)
    assert [(ask.about, ask.due) for ask in verdict.other_asks] == [(second.key, None)]


def test_an_ask_that_is_put_again_with_a_new_date_is_one_ask():
    first = mail(ADA, "Please send the lab results by 18 May.", hours_ago=2)
    for again in ("Please send the results by 20 May.", "Could you make it 20 May instead?"):
        verdict = judge(first, mail(ADA, again, after=first))
        assert (verdict.other_asks, "results" in verdict.ask) == ((), True)
    assert judge(first, mail(ADA, "Please send the results by 20 May.")).deadline.day == 20


def test_neither_an_open_ask_nor_a_later_remark_hides_an_emergency():
    alarm = mail(HUGH, "The kennel block is on fire right now. The fire brigade is here.", cc=[ADA])
    before, after = mail(ADA, ASK, cc=[HUGH]), mail(ADA, "Oh no.", cc=[HUGH])
    for verdict in (judge(before, alarm), judge(alarm, after), judge(before, alarm, after)):
        assert (verdict.category, verdict.about) == (Category.URGENT, alarm.key)
    over = mail(HUGH, "False alarm, all clear.", cc=[ADA])
    assert judge(alarm, over).category is not Category.URGENT


@st.composite
def threads(draw):
    people = [ADA, BO, HUGH, OWNER]
    messages = []
    for number in range(draw(st.integers(1, 7))):
        sender = draw(st.sampled_from(people))
        others = [person for person in people[:3] if person != sender]
        copied = draw(st.lists(st.sampled_from(others), unique=True, min_size=sender == OWNER))
        to, cc = (copied[:1], copied[1:]) if sender == OWNER else ([OWNER], copied)
        text = draw(st.sampled_from([f"Noor, could you check stall {number}?", REMARK]))
        messages.append(mail(sender, text, to=to, cc=cc, now=NOW + timedelta(minutes=number)))
    return thread(*messages)


@given(threads())
def test_every_message_is_in_one_strand_and_no_ask_closes_unreached(whole):
    strands = strands_of(whole, PROFILE)
    assert sorted(m.key for one in strands for m in one.messages) == sorted(
        m.key for m in whole.messages
    )
    for strand in strands:
        for at, message in enumerate(strand.messages):
            answer = next(filter(PROFILE.wrote, strand.messages[at:]), message)
            if "?" in message.text and answer is not message:
                assert message.sender.email in audience(answer, PROFILE)


@given(threads())
def test_a_draft_may_draw_only_on_what_all_its_readers_have(whole):
    readers = audience(whole.last, PROFILE)
    seen = seen_by(readers, whole.last, whole, PROFILE)
    for message in seen.messages:
        assert readers <= {person.email for person in (message.sender, *message.to, *message.cc)}
    assert len(seen.whole) == len(whole.messages)
    assert seen_by(["new@elsewhere.example"], whole.last, whole, PROFILE) is None
