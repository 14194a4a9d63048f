from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from triage.deadlines import find_event, revise_event
from triage.mail.message import Event

ZONE = ZoneInfo("America/Chicago")
SENT = datetime(2026, 6, 10, 10, tzinfo=ZONE)


def told(event):
    if event is None:
        return None
    end = f"-{event.end:%H:%M}" if event.end else ""
    state = " cancelled" if event.cancelled else ""
    return f"{event.start:%m-%d %H:%M}{end} {event.location}".strip() + state


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Your eye exam is on Monday, June 15 at 2:40 PM.", "06-15 14:40"),
        ("See you tomorrow at 7pm at Café Lumen!", "06-11 19:00 Café Lumen"),
        ("The concert is Friday from 6-7:30pm in the gym.", "06-12 18:00-19:30 gym"),
        ("The workshop runs June 16, 11-1pm in Room 204.", "06-16 11:00-13:00 Room 204"),
        ("Table for four confirmed: Sat 13 June, 19:30.", "06-13 19:30"),
        ("Booked.\nDate: June 18\nTime: 9:00 AM\nLocation: 12 Oak Ave", "06-18 09:00 12 Oak Ave"),
        ("Your interview is June 18 at 1pm ET. To cancel, call us.", "06-18 12:00"),
        ("Your visit is June 18 at 1pm. Visits cancelled late incur a fee.", "06-18 13:00"),
        ("Your lesson is on June 18. Please arrive at 4:15pm.", "06-18 16:15"),
        ("RSVP by Friday at 5pm. The party is June 20 at 3pm.", "06-20 15:00"),
        ("The meeting has moved from Thursday at 2pm to Friday at 11am.", "06-12 11:00"),
        ("Your appointment on June 18 at 1pm has been cancelled.", "06-18 13:00 cancelled"),
        ("Ihr Termin ist am Montag, den 15.06. um 9.30 Uhr.", "06-15 09:30"),
        (
            "Der Elternabend findet am 18. Juni von 19 bis 21 Uhr in der Aula statt.",
            "06-18 19:00-21:00 Aula",
        ),
        ("Das Training am Freitag um 17 Uhr fällt leider aus.", "06-12 17:00 cancelled"),
        (
            "Le recordamos su cita el lunes 15 de junio a las 10:30 en la Clínica Sol.",
            "06-15 10:30 Clínica Sol",
        ),
        ("Su reserva para el sábado a las 9 de la noche está confirmada.", "06-13 21:00"),
        (
            "La réunion aura lieu mardi 16 juin de 14h à 15h30 en salle B.",
            "06-16 14:00-15:30 salle B",
        ),
        ("Votre rendez-vous du 16 juin à 9h est annulé.", "06-16 09:00 cancelled"),
        ("Can we meet Thursday at 2pm or Friday at 10am?", None),
        ("Could we meet on Thursday at 2 or 3?", None),
        ("For the interview I can do Monday at 9am or Tuesday at 4pm.", None),
        ("The meeting was on Monday at 3pm.", None),
        ("Thanks for the visit on June 2 at 3pm.", None),
        ("We should have a meeting next week.", None),
        ("Send the meeting notes by Friday at 5pm.", None),
        ("The prices change on Friday at 5pm.", None),
    ],
)
def test_an_appointment_in_plain_text(text, expected):
    assert told(find_event("Hello", text, SENT, ZONE)) == expected


@pytest.mark.parametrize(
    ("subject", "text", "expected"),
    [
        ("Hello", "The breakfast meeting is on Friday at 7:15.", "06-12 07:15"),
        ("Hello", "Your appointment is on Friday at 8.", "06-12 08:00"),
        ("Hello", "The meeting is on Friday at 6.", "06-12 18:00"),
        ("Hello", "Dinner is on Friday at 8.", "06-12 20:00"),
        ("Supper", "See you on Friday at 7.", "06-12 19:00"),
        ("Supper", "Breakfast is on Friday at 7.", "06-12 07:00"),
        ("Hello", "Dinner is on Friday from 7 to 9:30.", "06-12 19:00-21:30"),
        ("Hola", "La cena es el viernes a las 9.", "06-12 21:00"),
        ("Hallo", "Das Abendessen ist am Freitag um 7 Uhr.", "06-12 19:00"),
        ("Salut", "Le dîner aura lieu vendredi à 8h.", "06-12 20:00"),
        ("Hallo", "Ihr Termin ist am Freitag um 7 Uhr.", "06-12 07:00"),
        ("Hello", "See you today at 7.", "06-10 19:00"),
        ("Hello", "See you tomorrow at 3.", "06-11 15:00"),
        ("Hello", "See you tomorrow at 10.", "06-11 10:00"),
        ("Hello", "See you tomorrow evening at 7.", "06-11 19:00"),
        ("Party", "See you tomorrow at 07:00.", "06-11 07:00"),
        ("Party", "See you tomorrow at 7am.", "06-11 07:00"),
        ("Hello", "See you tomorrow at 7.", None),
        ("Hello", "The rehearsal is on Friday at 8.", None),
        ("Hello", "The meeting is on Friday at 7.", None),
        ("Hello", "Our flight is on Friday at 6:40.", None),
        ("Hello", "The meeting about the dinner is on Friday at 9.", None),
        ("Hello", "The party is on Saturday at 9:30.", "06-13 09:30"),
        ("Hola", "Nos vemos el viernes a las 7.", None),
    ],
)
def test_an_hour_with_no_am_or_pm_is_read_by_its_occasion_or_not_at_all(subject, text, expected):
    assert told(find_event(subject, text, SENT, ZONE)) == expected


@pytest.mark.parametrize(("was", "expected"), [(9, "06-12 08:00"), (19, "06-12 20:00")])
def test_a_move_to_such_an_hour_stays_in_its_half_of_the_day(was, expected):
    event = Event("Meeting", datetime(2026, 6, 12, was, tzinfo=ZONE))
    assert told(revise_event(event, "We've moved it to 8:00.", SENT, ZONE)) == expected


def test_the_subject_gives_the_title_and_may_give_the_time():
    event = find_event("Re: Fwd: Review meeting Fri Jun 12, 2026 2pm - 3pm", "Hi!", SENT, ZONE)
    assert told(event) == "06-12 14:00-15:00"
    assert event.title.startswith("Review meeting")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We've moved it to 4pm.", "06-12 16:00-17:00 Studio"),
        ("It is rescheduled to Monday.", "06-15 14:00-15:00 Studio"),
        ("Let's do Monday at 9am instead.", "06-15 09:00-10:00 Studio"),
        ("Wir haben den Termin auf Montag um 8 Uhr verschoben.", "06-15 08:00-09:00 Studio"),
        ("Sorry, I have to cancel.", "06-12 14:00-15:00 Studio cancelled"),
        ("Could we move it to Monday?", "06-12 14:00-15:00 Studio"),
        ("It is not cancelled.", "06-12 14:00-15:00 Studio"),
        ("My train was cancelled but I'll be there.", "06-12 14:00-15:00 Studio"),
        ("I changed the slides to Monday's figures.", "06-12 14:00-15:00 Studio"),
        ("If it rains it will be cancelled.", "06-12 14:00-15:00 Studio"),
    ],
)
def test_a_later_message_gives_only_what_changes(text, expected):
    start = datetime(2026, 6, 12, 14, tzinfo=ZONE)
    event = Event("Fitting", start, start + timedelta(hours=1), location="Studio")
    assert told(revise_event(event, text, SENT, ZONE)) == expected
