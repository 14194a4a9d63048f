from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from triage.deadlines import find_deadline, find_return

CHICAGO, BERLIN = ZoneInfo("America/Chicago"), ZoneInfo("Europe/Berlin")
WEDNESDAY = datetime(2026, 6, 10, 10, 0)  # noqa: DTZ001


def due(text, zone=CHICAGO, sent=WEDNESDAY):
    found = find_deadline(text, sent.replace(tzinfo=zone).astimezone(UTC), zone)
    return found and found.strftime("%Y-%m-%d %H:%M").removeprefix("2026-").removesuffix(" 23:59")


def table(rows):
    return [
        tuple(cell.strip().replace("\\n", "\n") for cell in row.split("|"))
        for row in rows.strip().splitlines()
    ]


ENGLISH = """
06-12       | Send the draft by Friday.
06-12       | SEND THE DRAFT BY FRIDAY
06-12       | Please get the signed lease back to the agent in Denver no later\\nthan Friday.
06-12       | Deadline:\\nFriday
06-12       | The deadline for the grant application is this Friday.
06-12       | Friday is the last day to enrol.
06-12       | I need the totals Friday at the latest.
06-12       | Could you send the totals on Friday?
06-12       | It isn't due until Friday.
06-12       | I don't need it until Friday.
06-12       | You have until Friday to object.
06-12       | If we don't hear by Friday, we'll give the slot away.
06-12       | Can I have your comments by the end of the week?
06-12       | Please sign it this week.
06-12       | I'm away until Monday, so please reply by Friday.
06-12       | Payment is due in two days.
06-12       | Please respond within 2 business days.
06-12       | Due: 2026-06-12
06-12       | RSVP by 6/12.
06-12       | Comments are due by **Fri., June 12th**.
06-12       | I sent the form last week and need it back by Friday.
06-12       | No rush, but I'd like it by Friday.
06-12       | We'll need your figures by Friday.
06-12       | Let me know by Friday if you can't come.
06-12       | Please let me know if you can attend by Friday.
06-12       | Please confirm by Friday or Monday.
06-17       | Please reply by Wednesday of next week.
06-19       | Can you finish it by next Friday?
06-19       | I need it by the end of next week.
06-15       | Please pay within three working days.
06-24       | You must respond within 14 days.
06-25       | Reply by 25/06/2026.
06-30       | Expenses must be filed by month end.
06-30       | Your membership expires on 30 June.
06-30       | Your licence will expire at the end of June.
06-30       | The quote is valid through Jun. 30, 2026.
07-03       | Rent is due on the 3rd.
07-01       | Please move out by the first of July.
07-08       | Return it by 7/8.
2027-01-15  | Submissions are due January 15.
06-10       | Can you approve this today?
06-10       | Unless we pay tonight, they cut the power.
06-10       | This has to go out today.
06-10       | Bring the form tonight or she can't swim.
06-10 15:00 | Can you pick up the keys at 3?
06-10 14:00 | Could you call me at 2?
06-10 14:30 | Shall we meet at 2:30?
06-10 16:00 | Are you free at 4?
06-10 17:00 | ¿Podemos hablar a las 5?
06-10       | Today, can you ring the bank?
06-10 17:00 | Numbers by COB please.
06-10 17:00 | Can you get it to me by 5?
06-10 15:15 | Could you collect the parcel at 3:15 today?
06-10 14:00 | I need an answer by 3pm ET.
06-10 12:00 | Please call me within 2 hours.
06-10 19:00 | Get it in before 5 p.m. Pacific.
06-10 21:00 | Please upload it by 9 tonight.
06-11 09:00 | I need it first thing tomorrow.
06-11 12:00 | Please have it ready by tomorrow morning.
06-11 09:30 | The bid is due tomorrow at 9:30am.
06-11 17:00 | Need your sign-off EOD Thursday.
06-12 10:00 | Entries close 12 June at 17:00 CEST.
06-12 14:00 | Please reply by 2 p.m. on Friday, June 12.
06-16       | The deadline has moved from Friday to Tuesday.
06-16       | It was due Thursday, but we've extended it to the 16th.
06-16       | Please send it by Tuesday instead of Friday.
06-16       | I said by Friday. Make that Tuesday.
06-16       | No need to finish by Friday; the new deadline is Tuesday.
06-11       | The outline is due Thursday and the paper is due June 30.
06-08       | The report was due Monday and I still don't have it.
06-01       | Your invoice was due on June 1 and remains unpaid.
"""
OTHERS = """
06-12       | Bitte schicken Sie mir die Unterlagen bis Freitag.
06-12       | Ich brauche deine Rückmeldung spätestens am Freitag.
06-12       | Kannst du das bis Ende der Woche erledigen?
06-12       | Anmeldeschluss ist der 12. Juni 2026.
06-12       | Der Betrag ist am 12.06.2026 fällig.
06-12       | Wir bitten um Antwort bis zum 12.6.
06-12       | Das Angebot gilt bis einschließlich Fr, 12.06.
06-12       | Ihr Zertifikat läuft am 12. Juni ab.
06-12       | Wäre super, wenn ich die Zahlen bis Freitag hätte.
06-12       | Denk bitte daran, die Folien bis Freitag hochzuladen.
06-12       | Ich würde mich über Ihre Zusage bis Freitag freuen.
06-20       | Mándalo antes del 20.
06-20       | Bitte bis zum 20. überweisen.
06-24       | Bitte zahlen Sie innerhalb von 14 Tagen.
06-11 12:00 | Ich benötige die Freigabe bis morgen 12 Uhr.
06-10 15:30 | Kannst du Lena heute um 15.30 Uhr abholen?
06-10       | Das muss heute noch raus.
06-16       | Die Frist wurde vom 12. Juni auf den 16. Juni verschoben.
06-12       | Necesito el informe antes del viernes.
06-12       | ¿Me lo puedes mandar para el viernes 12?
06-12       | La fecha límite es el 12 de junio de 2026.
06-12       | Tienes hasta el 12/06 para firmar.
06-12       | La factura vence el día 12.
06-12       | Por favor, envíanos el contrato a más tardar el viernes.
06-12       | Por favor, revisa el borrador para el viernes.
06-11 12:00 | Lo necesito para mañana por la mañana.
06-11 17:00 | Confirma antes de mañana a las 5 de la tarde.
06-10 16:00 | ¿Puedes recoger a Inés hoy a las 4?
06-20       | Debe pagar en un plazo de diez días.
06-16       | El plazo se ha ampliado hasta el martes.
06-12       | Merci de me répondre avant vendredi.
06-12       | Il me faut le devis d’ici la fin de la semaine.
06-12       | Pourriez-vous nous le renvoyer pour le 12 juin ?
06-12       | Vous avez jusqu'au 12/06/2026 pour régler.
06-12       | Réponse souhaitée vendredi au plus tard.
06-12       | La date limite de dépôt est fixée au vendredi 12 juin.
07-01       | Votre abonnement expire le 1er juillet.
06-11 14:30 | Peux-tu valider avant demain 14h30 ?
06-11 12:00 | J'en ai besoin pour demain midi.
06-12 10:00 | Veuillez confirmer sous 48h.
06-10       | Si on ne paie pas aujourd'hui, ils annulent.
06-16       | L'échéance est reportée au 16 juin.
"""
NOT_DEADLINES = """
How are you today?
Can you find out why it stopped at 2:10 today?
Thank you for paying by Friday.
Please ring us Monday through Friday.
Merci de votre appel aujourd'hui.
Hope you are having a good day today, please say hi to Sam.
I'm at the dentist today, can you send the file?
Can you send me the notes from yesterday?
Could you share today's prices?
Can you send the slides from Monday?
Please find attached the agenda for tomorrow.
Please let me know if you have any questions today.
There is no need to reply by Friday.
It doesn't have to be done today.
This is no longer due on Friday.
We finished the move by Monday and everyone was pleased.
The shop had sold out by noon.
The essay was due on May 4 and I got an A.
I am out of the office until June 17.
Please note that I'm on vacation through Friday.
I'll send you the photos by Friday.
Your parcel should arrive by Thursday.
We usually respond within 24 hours.
Feel free to stop by tomorrow.
Sales rose by 5 percent, and costs by 3/4 of that.
Cutting it by 10 may be too much.
Please upgrade to 2.3 before 3.12 ships.
Please raise the limit by 5.
Please shorten it by 2 pages.
The delay is due to Friday's storm.
The flight was cancelled due to snow on Monday.
Meet me by the 3rd floor lifts.
At the end of the day, we need better tools.
The meeting has moved to Tuesday.
Please call me at 555-0142.
Can you sell at 11?
Why did he call at 2?
If you need help we are here 24/7.
Please read https://example.com/due/2026-06-12.
It is due by February 30.
Please reply by 25:99.
Bis morgen!
Danke dir und bis Freitag.
Ich bin bis zum 19. Juni im Urlaub.
Das muss nicht bis Freitag fertig sein.
Guten Morgen, kannst du mir die Datei schicken?
Vor zwei Wochen haben wir bitte nichts bestellt.
Hasta mañana.
Estaré de vacaciones hasta el lunes.
No hace falta que lo envíes antes del viernes.
¿Cómo estás hoy?
Je suis absent jusqu'au 19 juin.
Pas besoin de répondre avant vendredi.
Nous avions terminé avant le 3 juin.
À demain !
"""


@pytest.mark.parametrize(("expected", "text"), table(ENGLISH))
def test_english(expected, text):
    assert due(text) == expected


@pytest.mark.parametrize(("expected", "text"), table(OTHERS))
def test_german_spanish_and_french(expected, text):
    assert due(text, BERLIN) == expected


@pytest.mark.parametrize("text", NOT_DEADLINES.strip().splitlines())
def test_a_time_is_not_always_a_deadline(text):
    assert due(text) is None


def test_tomorrow_counts_from_the_owners_day_not_from_utc():
    assert due("Please pay by tomorrow.", sent=WEDNESDAY.replace(hour=22)) == "06-11"


def test_end_of_day_after_hours_is_midnight():
    assert due("I need it by EOD.", sent=WEDNESDAY.replace(hour=18)) == "06-10"


@pytest.mark.parametrize(
    ("text", "zone", "expected"),
    [
        ("Please reply by 7/8.", "Europe/London", "08-07"),
        ("Please reply by 7/8.", "UTC", None),
        ("Please reply by Wednesday 8/7.", "America/Chicago", "07-08"),
        ("Please reply by 12/6.", "America/Chicago", None),
        ("Please reply by 6/12.", "UTC", "06-12"),
        ("Merci de répondre avant le 7/8.", "America/Chicago", "08-07"),
    ],
)
def test_a_date_that_reads_two_ways_is_settled_or_left_out(text, zone, expected):
    assert due(text, ZoneInfo(zone)) == expected


def test_clock_changes():
    saturday = WEDNESDAY.replace(month=3, day=7, hour=12)
    assert due("Please reply by 2:30am tomorrow.", sent=saturday) == "03-08 03:30"
    assert due("Please reply within 24 hours.", sent=saturday) == "03-08 13:00"


@pytest.mark.parametrize(
    "text",
    [
        "I am away from June 8 and back on June 22.",
        "Ich bin vom 8.6. bis 22.6. nicht im Büro.",
        "Estaré fuera hasta el 22 de junio.",
        "Je serai de retour le lundi 22 juin.",
    ],
)
def test_an_away_notice_names_the_return(text):
    back = find_return(text, WEDNESDAY.replace(tzinfo=BERLIN), BERLIN)
    assert f"{back:%m-%d}" == "06-22"
