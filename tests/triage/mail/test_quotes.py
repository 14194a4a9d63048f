import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.triage.mail.samples import read, read_html
from triage.mail.quotes import FORWARD_MARKER, Setting, new_text

OWN = "Twelve jars will do.\nCan you ship on Friday?"
OLD = "How many jars do you want?"
SAM = "Sam Reyes <sam@kiln.example>"

ATTRIBUTIONS = [
    f"On Mon, Mar 9, 2026 at 4:12\u202fPM {SAM} wrote:",
    "On Mon, Mar 9, 2026 at 4:12 PM Sam Reyes <\nsam@kiln.example> wrote:",
    "On Mon, Mar 9, 2026 at 4:12 PM Sam Reyes <sam@kiln.example\n> wrote:",
    f"On Monday, March 9, 2026, 04:12:09 PM CDT, {SAM}\nwrote:",
    "On 09/03/2026 16:12, Sam Reyes wrote:",
    "Sam Reyes wrote on 09/03/2026\n16:12:",
    f"Am Mo., 9. März 2026 um 16:12 Uhr schrieb {SAM}:",
    f"{SAM} hat am 09.03.2026 16:12 CET geschrieben:",
    "El lun, 9 mar 2026 a las 16:12, Sam Reyes\n(<sam@kiln.example>) escribió:",
    f"Le lun. 9 mars 2026 à 16:12, {SAM} a\nécrit\xa0:",
    f"Il giorno lun 9 mar 2026 alle ore 16:12 {SAM} ha scritto:",
    f"pon., 9 mar 2026 o 16:12 {SAM} napisał(a):",
    f"пн, 9 мар. 2026 г. в 16:12, {SAM}:",
    f"2026年3月9日(月) 16:12 {SAM}:",
    f"{SAM} 于2026年3月9日周一 16:12写道：",
    f"2026년 3월 9일 (월) 오후 4:12, {SAM}님이 작성:",
    f"---- On Mon, 09 Mar 2026 16:12:09 -0500 {SAM} wrote ---",
]
HEADER_BLOCKS = [
    f"From: {SAM}\nSent: Monday, March 9, 2026 4:12 PM\nTo: Mira Okafor\nSubject: Glaze order",
    f"{'_' * 32}\nVon: {SAM}\nGesendet: Montag, 9. März 2026 16:12\nAn: Mira\nBetreff: Glasur",
    f"De : {SAM}\nEnvoyé : lundi 9 mars 2026 16:12\nÀ : Mira\nObjet : Émail",
    f"*De:* {SAM}\n*Enviado el:* lunes, 9 de marzo de 2026 16:12\n*Para:* Mira\n*Asunto:* Esmalte",
    "-----Original Message-----\nFrom: Reyes, Sam\nSent: Monday\nTo: Okafor, Mira\nSubject: Jars",
    "Sam Reyes@KILN\n03/09/2026 04:12 PM\nTo: Mira Okafor/Tidewater\ncc:\nSubject: Glaze order",
    f"发件人： {SAM}\n发送时间： 2026年3月9日 16:12\n收件人： Mira\n主题： 釉",
    "---- Replied Message ----",
    "-----Ursprüngliche Mitteilung-----",
    "----- Mensaje anterior -----",
    "-------- Courriel d'origine --------",
    "##- Please type your reply above this line -##",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("sign", ["> ", ""])
@pytest.mark.parametrize("mark", ATTRIBUTIONS + HEADER_BLOCKS)
def test_the_earlier_message_goes(mark, sign, gap):
    message = read(f"{OWN}{gap}{mark}\n\n{sign}{OLD}\n{sign}Sam\n")
    assert (message.text, message.quotes_earlier_mail) == (OWN, True)


@pytest.mark.parametrize("mark", [*ATTRIBUTIONS, "Sam wrote:", f"{SAM} writes:"])
def test_a_bottom_post_stays(mark):
    assert read(f"{mark}\n> {OLD}\n\n{OWN}").text == OWN


def test_inline_answers_stay():
    body = f"{ATTRIBUTIONS[0]}\n> {OLD}\ntwelve\n> Which colour?\n\nCeladon.\n\n> Sam"
    assert read(body).text == "twelve\n\nCeladon."


def test_answers_typed_into_an_unmarked_quote_stay_but_older_mail_goes():
    body = (
        f"My answers are in red below.\n\n{HEADER_BLOCKS[0]}\n\n{OLD} TWELVE\n\n"
        f"{HEADER_BLOCKS[0]}\n\nAn older note"
    )
    assert read(body).text == f"My answers are in red below.\n\n{OLD} TWELVE"


@pytest.mark.parametrize(
    "body",
    [
        "On Monday the inspector wrote:\nThe flue must be replaced by June.",
        "On 3 May 2026 we open the new studio.\nHere is what the architect wrote:\n\nKeep it dry.",
        "Your trip:\nFrom: Leeds\nTo: York\nDate: 3 May 2026, 14:00\nBring the samples.",
        "From: the look of it, we are late.\nTo be fair, so are they.",
        "Yield so far:\n>90% on the first firing\n>= 80% on the second",
        "Try this:\n```\n> fire --cone 6\n```\nThen wait.",
        "The original message was lost.\nPlease send it again.",
        "The schedule for 12 May 2026, 9:00:\nLoad the kiln.",
        "Before 9:00 on 12 May 2026, please write to jo@kiln.example:\nshe has the key.",
        "Part one\n-----\nPart two needs your signature.",
    ],
)
def test_words_that_only_look_like_a_quote_stay(body):
    message = read(body)
    assert (message.text, message.quotes_earlier_mail) == (body, False)


def test_a_citation_in_a_new_message_stays():
    body = "The lease says\n\n> No kilns above the ground floor.\n\nDoes that bind us?"
    assert read(body, Subject="Lease").text == body


def test_a_reply_with_no_words_of_its_own_is_empty():
    assert read(f"{HEADER_BLOCKS[0]}\n\n{OLD}").text == ""


@pytest.mark.parametrize(
    "forward",
    [
        f"---------- Forwarded message ---------\n{HEADER_BLOCKS[0]}\n\n{OLD}",
        f"{HEADER_BLOCKS[0]}\n\n{OLD}",
        f"Begin forwarded message:\n\n> From: {SAM}\n> Subject: Jars\n> To: Mira\n>\n> {OLD}",
        f"> Begin forwarded message:\n>\n> From: {SAM}\n> Subject: Jars\n> To: Mira\n>\n> {OLD}",
    ],
)
def test_a_forward_keeps_its_content_but_not_the_history_under_it(forward):
    body = f"Yours, I think.\n\n{forward}\n\n{ATTRIBUTIONS[0]}\n> An older note"
    expected = f"Yours, I think.\n\n{FORWARD_MARKER}\nFrom: {SAM}\n\n{OLD}"
    assert read(body, Subject="Fwd: Jars").text == expected


@pytest.mark.parametrize(
    "quote",
    [
        '<div class="gmail_quote"><div class="gmail_attr">On Mon, Mar 9, 2026 at 4:12 PM Sam'
        ' &lt;<a href="mailto:s@k.example">s@k.example</a>&gt; wrote:<br></div>'
        f'<blockquote class="gmail_quote">{OLD}</blockquote></div>',
        '<blockquote type="cite"><div>On 9 Mar 2026, at 16:12, Sam wrote:</div>'
        f"<div>{OLD}</div></blockquote>",
        '<hr><div id="divRplyFwdMsg"><b>From:</b> Sam<br><b>Sent:</b> 9 March 2026 16:12<br>'
        f"<b>To:</b> Mira<br><b>Subject:</b> Jars</div><div>{OLD}</div>",
        "<table><tr><th>From:</th><td>s@k.example</td></tr><tr><th>To:</th><td>Mira</td></tr>"
        f"<tr><th>Subject:</th><td>Jars</td></tr></table><p>{OLD}</p>",
    ],
)
def test_html_quotes_go(quote):
    assert read_html(f"<div>{OWN.replace(chr(10), '<br>')}</div>{quote}").text == OWN


def test_text_that_gmail_indented_stays():
    indent = '<blockquote style="margin:0 0 0 40px;border:none;padding:0px">Cone 6</blockquote>'
    assert read_html(f"<div>Fire to:</div>{indent}").text == "Fire to:\n\nCone 6"


FRAGMENTS = st.sampled_from(
    [*ATTRIBUTIONS, *HEADER_BLOCKS, "", ">", "> x", "--", "```", "Thanks,", "Mira", FORWARD_MARKER]
)
BODIES = st.lists(FRAGMENTS | st.text(max_size=20), max_size=15).map("\n".join)
SUBJECTS = st.sampled_from(["Jars", "Re: Jars", "Fwd: Jars"]).map(Setting)


@given(BODIES, SUBJECTS)
def test_the_opening_sentence_always_survives(rest, subject):
    assert new_text(f"Twelve jars will do.\n\n{rest}", subject).text.startswith("Twelve jars")


@given(BODIES, SUBJECTS)
def test_line_ends_make_no_difference(body, subject):
    body = body.replace("\r", "")
    assert new_text(body.replace("\n", "\r\n"), subject) == new_text(body, subject)


@pytest.mark.parametrize(
    "attribution",
    [
        f"{SAM}:",
        "Sam Reyes (2026-03-09 16:12:09)",
        "On 3/9/26 4:12 PM, Sam Reyes wrote",
    ],
)
def test_a_line_that_lacks_a_verb_or_a_colon_introduces_only_a_marked_quote(attribution):
    assert read(f"{OWN}\n\n{attribution}\n> {OLD}").text == OWN
    assert OLD in read(f"{OWN}\n\n{attribution}\n{OLD}").text


@pytest.mark.parametrize(
    ("above", "below"), [("", ""), ("Hi Sam,\n\n", ""), ("Good news.\n\n", f"\n\n> {OLD}")]
)
def test_an_unmarked_answer_below_an_attribution_is_kept(above, below):
    assert read(f"{above}{ATTRIBUTIONS[0]}\n{OWN}{below}").text == above + OWN


@pytest.mark.parametrize(("above", "kept"), [("Sent from my iPad", ""), ("Thanks,", "Thanks,")])
def test_below_a_signature_or_a_sign_off_it_is_the_earlier_message(above, kept):
    assert read(f"{above}\n\n{ATTRIBUTIONS[0]}\n{OLD}").text == kept
