import gzip
import tarfile
import zipfile
from datetime import UTC, datetime
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.offline import mailbox
from bot.offline.mailbox import read_mailbox
from bot.offline.threads import find_owner, gmail_thread_id, parse_entry, thread_keys
from tests.bot.offline.exports import SEPARATOR, mbox_bytes, received, sent
from triage.mail.parse import parse_message

BODY = "Hello\n\nFrom here on it is easy."
MBOX = mbox_bytes(received("a", body=BODY), received("b"))
TAKEOUT = "Takeout/Mail/All mail Including Spam and Trash.mbox"


def zipped(files):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(name, content):
    packed, info = BytesIO(), tarfile.TarInfo(name)
    info.size = len(content)
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        archive.addfile(info, BytesIO(content))
    return packed.getvalue()


SAVED = {
    "as Takeout's zip": zipped({"Takeout/archive_browser.html": b"<p>", TAKEOUT: MBOX}),
    "as Takeout's tgz": tarred(TAKEOUT, MBOX),
    "as it is": MBOX,
    "gzipped": gzip.compress(MBOX),
    "on Windows": b"\xef\xbb\xbf" + MBOX.replace(b"\n", b"\r\n"),
    "with blank lines": b"\n\n" + MBOX + b"\n\n",
    "with From unescaped": MBOX.replace(b">From", b"From"),
    "by Thunderbird": MBOX.replace(SEPARATOR, b"From - Thu Mar 12 15:00:00 2026\n"),
    "with bare separators": MBOX.replace(SEPARATOR, b"From \n"),
}


def messages_in(path, content=None):
    if content is not None:
        path.write_bytes(content)
    return [parse_entry(entry) for entry in read_mailbox(path)]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_an_mbox_reads_the_same_however_it_was_saved(tmp_path, content):
    first, second = messages_in(tmp_path / "mail", content)
    assert (first.text, second.message_id) == (BODY, "b")


@given(st.lists(st.integers(0, 3000), min_size=1, max_size=6), st.integers(300, 2500))
def test_chunk_borders_lose_nothing(tmp_path_factory, sizes, chunk):
    raws = [received(str(n), body="x" * size) for n, size in enumerate(sizes)]
    path = tmp_path_factory.getbasetemp() / "chunks.mbox"
    path.write_bytes(mbox_bytes(*raws))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mailbox, "_CHUNK", chunk)
        assert [entry.raw.strip() for entry in read_mailbox(path)] == [r.strip() for r in raws]


def test_an_oversized_message_is_cut_short_and_the_next_is_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(mailbox, "_CHUNK", 2000)
    monkeypatch.setattr(mailbox, "MAX_MESSAGE_BYTES", 10_000)
    (tmp_path / "mail").write_bytes(mbox_bytes(received("a", body="x" * 100_000), received("b")))
    huge, small = read_mailbox(tmp_path / "mail")
    assert 10_000 < len(huge.raw) < 20_000
    assert (small.raw.strip(), small.place) == (received("b"), f"{tmp_path / 'mail'}, message 2")


def test_takeout_s_own_time_corrects_a_wrong_date(tmp_path):
    content = b"From 17@xxx Wed Mar 11 10:00:00 +0000 2026\n" + received("a", hours_ago=-9000)
    [message] = messages_in(tmp_path / "mail", content)
    assert message.sent_at == datetime(2026, 3, 11, 10, tzinfo=UTC)


def test_folders_of_files_are_read_and_name_their_mail(tmp_path):
    files = ["A.EML", ".Sent/cur/1", "cur/2:2,S", "new/3", "tmp/4", "notes.txt", "._A.EML"]
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(received(name, X_Gmail_Labels=None))
    labels = {message.message_id: message.labels for message in messages_in(tmp_path)}
    assert labels == {"A.EML": set(), ".Sent/cur/1": {"sent"}, "cur/2:2,S": set(), "new/3": set()}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (gzip.compress(MBOX)[:-20], "incomplete archive"),
        (MBOX.decode().encode("utf-16"), "UTF-16"),
        (MBOX.replace(b"\n", b"\r"), "line ends"),
        (zipped({TAKEOUT: MBOX})[:-30], "incomplete archive"),
        (zipped({"Takeout/archive_browser.html": b"<p>"}), "holds no mail"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, cause):
    with pytest.raises(UserError, match=cause):
        messages_in(tmp_path / "mail", content)


def test_a_folder_without_mail_says_so(tmp_path):
    with pytest.raises(UserError, match="holds no mail"):
        messages_in(tmp_path)


def test_threads_follow_gmail_s_id_or_else_the_references():
    raws = [
        received("a", X_GM_THRID="7"),
        received("b", parent="a"),
        received("c", parent="missing"),
        received("d", References="<missing> <lost>"),
        received("e", parent="a", X_GM_THRID="8"),
        received("f", body="X-GM-THRID: 7"),
    ]
    a, b, c, d, e, f = thread_keys((gmail_thread_id(raw), parse_message(raw)) for raw in raws)
    assert (a, c) == (b, d)
    assert len({a, c, e, f}) == 4


def test_the_owner_is_whoever_wrote_the_sent_mail():
    raws = [sent("a", From="sales@kiln.example"), sent("b"), sent("c"), received("d")]
    owner = find_owner(map(parse_message, raws))
    assert owner.name == "Sam Reyes"
    assert owner.addresses == ("sam@kiln.example", "sales@kiln.example")


def test_in_takeout_a_line_that_only_looks_like_a_separator_splits_nothing(tmp_path):
    patch = "From 3f2a91 Mon Sep 17 00:00:00 2001\nFrom: Mira\nSubject: [PATCH] Cone table"
    separator = b"From 1790001@xxx Thu Mar 12 15:00:00 +0000 2026\r\n"
    raws = (received("a", body=f"Try this:\n\n{patch}"), received("b"))
    content = b"".join(separator + raw + b"\n\n" for raw in raws)

    first, second = messages_in(tmp_path / "mail", content)
    assert ("3f2a91" in first.text, second.message_id) == (True, "b")


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("Gesendet,Wichtig", {"sent", "wichtig"}),
        ("=?UTF-8?Q?Entw=C3=BCrfe?=", {"draft"}),
        ("Corbeille,Catégorie : Réseaux sociaux", {"trash", "category social"}),
        ("Recibidos,Categoría: promociones", {"inbox", "category promotions"}),
        ("ゴミ箱", {"trash"}),
        ("Posteingang,Gesendet an Kunden", {"inbox", "gesendet an kunden"}),
        ("Inbox,Junk,Enviados", {"inbox", "junk", "enviados"}),
    ],
)
def test_takeouts_labels_are_known_in_the_accounts_language(tmp_path, header, labels):
    [message] = messages_in(tmp_path / "mail", received("a", X_Gmail_Labels=header))
    assert message.labels == labels
