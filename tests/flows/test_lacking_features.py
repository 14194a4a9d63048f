"""What a mailbox cannot do is not offered, and Slack says of it only what is so."""

import re
from datetime import timedelta

import pytest

from bot.domain.attachments import Failure, Hitch
from bot.domain.notice import Notice
from bot.domain.viewer import ANY_APP
from bot.slack.views.file_troubles import explanation
from bot.slack.views.notices import SENTENCES, sentence
from bot.store.tables import Account
from tests.support.world import COLLEAGUE, QUESTION, address_of, letter
from tests.support.world import OWNER as INES

PICTOR = "notifications@pictor.example"

on_dovecot = pytest.mark.dovecot


class Postbox:
    def __init__(self, world, mailbox):
        self.world, self.mailbox = world, mailbox

    async def receive(self, sender=COLLEAGUE, subject="Garden", text=QUESTION, **options):
        now = self.world.clock()
        mail = letter(sender, subject, text, now, to=self.mailbox.address, **options)
        uid = self.mailbox.deliver(bytes(mail), at=now)
        await self.world.poll()
        return uid

    async def receive_notification(self):
        text = "Someone liked your photo. See who it was in the app."
        await self.receive(f"Pictor <{PICTOR}>", "You have a new like", text)

    def counts(self, *folders):
        return [len(self.mailbox.messages(folder)) for folder in folders]


@pytest.fixture
def connect(world, dovecot):
    async def to(kind, *, beside_gmail=False):
        await (world.start() if beside_gmail else world.boot())
        address = "ines@postbox.example" if beside_gmail else address_of(INES)
        mailbox = dovecot(kind).mailbox(address)
        await world.connect(world.owner, mailbox, "imap")
        await world.poll()
        return Postbox(world, mailbox)

    return to


async def file_under(world, digest, values):
    await world.details(digest, "File under…")
    assert await world.submit(values) == {}


@on_dovecot
async def test_a_server_that_cannot_move_mail_is_never_asked_to(world, connect):
    world.profile |= {"when_done": "archive", "auto_archive": [PICTOR]}
    postbox = await connect("bare")
    await postbox.receive_notification()
    uid = await postbox.receive()
    digest = await world.digest()
    assert "Can go (1)" in digest.text

    await world.click(digest, "⋯")
    offered = [*digest.buttons, *world.owner.modal.buttons]
    await world.click(world.owner.modal, "Mute thread")
    await world.click(digest, "⋯")
    offered += world.owner.modal.buttons
    assert "Remind me" in offered
    assert not [label for label in offered if re.match("Archive|File under", label)]
    assert not re.search("rchiv|mov(ing|ed)", digest.text)

    await world.click(digest, "Undo")
    assert "1 needs you" in digest.text
    assert postbox.counts("INBOX") == [2]
    postbox.mailbox.move(uid, "INBOX", "Elsewhere")
    await world.poll()
    assert "No longer in the inbox" in digest.text


@on_dovecot
async def test_a_mixed_digest_archives_and_counts_only_what_can_move(world, connect):
    postbox = await connect("bare", beside_gmail=True)
    like = world.receive_notification()
    await postbox.receive_notification()
    digest = await world.digest()
    assert "Can go (2)" in digest.text

    await world.click(digest, "Archive 1")
    assert "1 archived" in digest.text
    assert not [label for label in digest.buttons if "Archive" in label]
    assert "INBOX" not in world.labels(like)
    assert postbox.counts("INBOX") == [1]


@on_dovecot
async def test_settings_without_effect_are_left_out_and_kept(world, connect):
    await connect("bare", beside_gmail=True)
    await world.command("settings")
    assert await world.submit({"When I am done with a thread": "archive"}) == {}
    await world.click(await world.home(), "Disconnect", near=world.mailbox.address)

    await world.command("settings")
    assert "rchive" not in world.owner.modal.text
    assert await world.submit({"Your topics": "kilns"}) == {}
    [account] = await world.rows(Account)
    assert account.settings == {"when_done": "archive", "keywords": "kilns"}


@on_dovecot
@pytest.mark.parametrize("kind", ["full", "poor"])
async def test_filing_moves_mail_from_folder_to_folder_and_undo_brings_it_back(
    world, connect, kind
):
    postbox = await connect(kind)
    await postbox.receive()
    digest = await world.digest()

    await file_under(world, digest, {"New folder": "Plants"})
    assert postbox.counts("INBOX", "Plants") == [0, 1]
    await world.poll()
    await file_under(world, digest, {"Or a new folder": "Bills"})
    assert postbox.counts("Plants", "Bills") == [0, 1]
    assert "filed under Bills ·" in digest.text
    await file_under(world, digest, {"Folder": "Plants"})
    assert postbox.counts("Plants", "Bills") == [1, 0]

    await world.click(digest, "Undo")
    await world.poll()
    assert postbox.counts("INBOX", "Plants", "Archive") == [1, 0, 0]
    assert "1 needs you" in digest.text


@on_dovecot
async def test_a_thread_that_was_filed_before_goes_to_that_folder_again(world, connect):
    postbox = await connect("full")
    await postbox.receive()
    await file_under(world, await world.digest(), {"New folder": "Plants"})
    [(raw, _)] = postbox.mailbox.messages("Plants").values()
    first = re.search(rb"(?i)message-id:\s+(<.+?>)", raw)[1].decode()
    await world.advance(minutes=1)
    await postbox.receive(subject="Re: Garden", In_Reply_To=first)

    digest = await world.digest()
    await world.details(digest, "Archive")
    await file_under(world, digest, {"Folder": "Plants"})
    assert postbox.counts("INBOX", "Archive", "Plants") == [0, 0, 2]


@on_dovecot
async def test_with_imap_alone_nothing_leads_to_google_or_a_calendar(world, connect):
    postbox = await connect("full")
    day = f"{world.clock() + timedelta(days=9):%A, %B %d}"
    text = f"Your appointment is confirmed for {day} at 3:00 PM at 12 Elm Street."
    await postbox.receive("Clinic <noreply@clinic.example>", "Appointment confirmed", text)
    await postbox.receive()
    digest = await world.digest()
    assert "📅" in digest.text

    await world.details(digest, "Read thread")
    assert "Your mailbox has any mail" in world.owner.modal.text
    surfaces = (digest, world.owner.modal, await world.home())
    shown = [text for one in surfaces for text in (one.text, *one.buttons)]
    shown += [await world.command(word) for word in ("help", "status", "nonsense")]
    assert not re.findall("(?i)gmail|google|token|calendar|open in", " ".join(shown))

    await world.command("calendar")
    assert "none comes with" in world.owner.modal.text
    await world.click(await world.home(), "Disconnect")
    assert "Only you can delete an app password" in world.latest.text


def test_no_sentence_begins_with_a_mailboxs_name_in_lower_case():
    told = [sentence(Notice(kind, cause="Why."), ANY_APP) for kind in SENTENCES]
    told += [explanation(Failure(hitch), ANY_APP) for hitch in Hitch]
    assert not [text for text in told if re.search(rf"(^|\. ){ANY_APP}", text)]
