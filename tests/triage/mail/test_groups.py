import pytest

from tests.triage.mail.samples import read
from triage.mail.message import Address, Authentication, Automation
from triage.model.privacy import is_private
from triage.profile import build_profile

MIRA = Address("mira.okafor@tidewater.example", "Mira Okafor")
SEAL = "arc=pass (i=2 spf=pass dmarc=pass fromdomain=tidewater.example)"
FAIL = "dmarc=fail (p=NONE dis=NONE{}) header.from=tidewater.example"


def through(group, **headers):
    return {
        "To": group,
        "Delivered_To": "sam@kiln.example",
        "List_Post": f"<mailto:{group}>",
        "List_Id": f"<{group.replace('@', '.')}>",
        "List_Unsubscribe": "<mailto:leave@kiln.example>",
        "Precedence": "list",
    } | headers


def rewritten(group, dmarc="pass", **headers):
    checked = f"mx.google.com; dmarc={dmarc} header.from={group.partition('@')[2]}"
    author = {"X_Original_Sender": MIRA.email, "Authentication_Results": checked} | headers
    return read(**through(group, From=f"\"'{MIRA.name}' via Shop\" <{group}>", **author))


@pytest.mark.parametrize(
    ("results", "expected"),
    [
        (f"{SEAL}; {FAIL.format(' arc=pass')}", Authentication.PASS),
        (f"dkim=pass header.i=@kiln.example; {SEAL}; {FAIL.format('')}", Authentication.PASS),
        (f"dkim=pass header.i=@googlegroups.com; {SEAL}; {FAIL.format('')}", Authentication.PASS),
        (f"dkim=pass header.i=@own-seal.example; {SEAL}; {FAIL.format('')}", Authentication.FAIL),
        (f"arc=pass (i=2 spf=pass); {FAIL.format(' arc=pass')}", Authentication.FAIL),
        (f"{SEAL.replace('tidewater', 'other')}; {FAIL.format(' arc=pass')}", Authentication.FAIL),
        (f'spf=pass smtp.mailfrom="; {SEAL}"@x; {FAIL.format(" arc=pass")}', Authentication.FAIL),
    ],
)
def test_a_failure_after_a_relay_is_forgiven_only_on_a_seal_that_counts(results, expected):
    headers = through("shop@kiln.example", Authentication_Results=f"mx.google.com; {results}")
    assert read(**headers).authentication is expected


@pytest.mark.parametrize(
    "headers",
    [
        {"Return_Path": "<shop+bncAB12@kiln.example>"},
        {"X_Original_From": "boss@kiln.example"},
        {"X_Original_From": f"{MIRA.name} <{MIRA.email}>", "X_Original_Sender": None},
    ],
)
def test_the_author_behind_a_groups_from_is_found(headers):
    message = rewritten("shop@kiln.example", **headers)
    assert (message.sender, message.authentication) == (MIRA, Authentication.UNKNOWN)


def test_that_author_is_judged_by_the_check_that_the_group_made():
    failed = f"mx.google.com; {FAIL.format('')}"
    message = rewritten("shop@kiln.example", X_Original_Authentication_Results=failed)
    assert message.authentication is Authentication.FAIL


@pytest.mark.parametrize(
    ("group", "dmarc"), [("shop@stranger.example", "pass"), ("shop@kiln.example", "none")]
)
def test_nobody_else_can_name_an_author(group, dmarc):
    assert rewritten(group, dmarc).sender.email == group


def test_the_headers_of_the_firms_own_group_make_no_newsletter_of_a_notice():
    notice = {"From": "no-reply@gas.example", "body": "The supply will be off on Monday."}
    assert read(**through("shop@kiln.example", **notice)).automation is Automation.NOTIFICATION
    assert read(**through("all@gas.example", **notice)).automation is Automation.NEWSLETTER


@pytest.mark.parametrize(
    "headers",
    [{"Return_Path": "<jo@kiln.example>"}, {"X_Original_Sender": [MIRA.email, "x@y.example"]}],
)
def test_nor_can_a_colleague_who_poses_as_a_group_or_a_second_header(headers):
    assert rewritten("jo@kiln.example", **headers).sender.email == "jo@kiln.example"


def test_no_seal_outweighs_a_failure_that_the_group_itself_saw():
    results = {
        "Authentication_Results": f"mx.google.com; {SEAL}; {FAIL.format(' arc=pass')}",
        "X_Original_Authentication_Results": f"mx.google.com; {FAIL.format('')}",
    }
    assert read(**through("shop@kiln.example", **results)).authentication is Authentication.FAIL


def test_mail_through_a_private_group_stays_private_though_it_names_the_group_nowhere_else():
    profile = build_profile({"private": {"senders": ["hr@kiln.example"]}})
    assert is_private([rewritten("hr@kiln.example", To="jo@kiln.example")], profile)


def test_a_public_group_names_only_an_author_who_passed_its_check():
    group, passed = "potters@googlegroups.com", "dmarc=pass header.from=tidewater.example"
    checked = rewritten(group, X_Original_Authentication_Results=f"mx.google.com; {passed}")
    assert (checked.sender, rewritten(group).sender.email) == (MIRA, group)


def test_a_customer_who_speaks_of_unsubscribing_is_a_person():
    complaint = {"From": "office@acme.example", "body": "I did unsubscribe. Why was I charged?"}
    assert read(**through("shop@kiln.example", **complaint)).automation is None
