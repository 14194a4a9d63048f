import pytest

from tests.triage.mail.samples import read
from triage.mail.message import Address, Authentication, Automation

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


@pytest.mark.parametrize("group", ["shop@kiln.example", "potters@googlegroups.com"])
@pytest.mark.parametrize("headers", [{}, {"X_Original_From": f"{MIRA.name} <{MIRA.email}>"}])
def test_the_author_behind_a_groups_from_is_found(group, headers):
    message = rewritten(group, **headers)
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
