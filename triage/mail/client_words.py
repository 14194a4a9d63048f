"""What mail clients and footers say, by language. Entries are lower case, separated by commas."""

import re
from collections.abc import Mapping

Words = Mapping[str, str]


def entries(words: Words) -> frozenset[str]:
    return frozenset(" ".join(one.split()) for line in words.values() for one in line.split(","))


def any_of(words: Words) -> str:
    """A pattern for any entry, the longest first."""
    longest_first = sorted(entries(words), key=lambda entry: (-len(entry), entry))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


WROTE: Words = {
    "en": "wrote, writes, has written, quoting",
    "de": "schrieb, geschrieben, schreibt, zitat von",
    "es": "escribió, escribio, va escriure",
    "fr": "a écrit, a ecrit, écrivait",
    "it": "ha scritto, scrisse",
    "pt": "escreveu",
    "nl": "schreef, geschreven",
    "nordic": "skrev, skriver, kirjoitti, skrifaði",
    "central": "napisał, napisała, pisze, napsal, napísal, írta, a scris, yazdı, έγραψε",
    "cyrillic": "написал, написала, пишет, писал, пише, написав",
    "asian": "写道, 寫道, 작성, 書きました, のメッセージ, のメール, đã viết, menulis, เขียนว่า",
    "semitic": "كتب, כתב",
}
# The first word of "On Monday, Ann wrote:".
ON: Words = {
    "en": "on, at, in a message",
    "de": "am",
    "romance": "el, le, il, em, no dia, în",
    "nl": "op",
    "nordic": "den, på",
    "other": "w dniu, dnia, dne, vào, pada, στις, 在, 於",
}

HEADER_LABELS: Mapping[str, Words] = {
    "from": {
        "western": "from, von, de, da, van, från, fra, lähettäjä, expéditeur, mittente",
        "eastern": "od, feladó, de la, kimden, gönderen, από, от, от кого, від",
        "asian": "发件人, 寄件者, 寄件人, 差出人, 送信者, 보낸 사람",
    },
    "date": {
        "western": """sent, date, gesendet, datum, enviado, enviado el, enviada, enviada em,
            enviado em, fecha, envoyé, envoyé le, date d'envoi, inviato, data, verzonden, skickat,
            sendt, dato, lähetetty, päivämäärä""",
        "eastern": """wysłano, wysłane, odesláno, elküldve, dátum, trimis, gönderildi, tarih,
            отправлено, дата, надіслано""",
        "asian": "发送时间, 日期, 时间, 寄件日期, 送信日時, 日付, 日時, 보낸 날짜, 날짜",
    },
    "to": {
        "western": "to, an, para, à, a, pour, aan, till, til, vastaanottaja, destinataire",
        "eastern": "do, komu, címzett, către, kime, προς, кому",
        "asian": "收件人, 收件者, 宛先, 받는 사람",
    },
    "copy": {"any": "cc, bcc, kopie, kopia, kopi, copie, копия, 抄送, reply-to, importance"},
    "subject": {
        "western": """subject, betreff, asunto, objet, sujet, oggetto, assunto, onderwerp, ämne,
            emne, aihe""",
        "eastern": "temat, předmět, tárgy, subiect, konu, θέμα, тема",
        "asian": "主题, 主旨, 件名, 제목",
    },
}

ORIGINAL_MESSAGE: Words = {
    "en": "original message, original appointment, original email, reply message, previous message",
    "de": "ursprüngliche nachricht, originalnachricht, original-nachricht, antwort nachricht",
    "es": "mensaje original",
    "fr": "message d'origine, message original, mail original, e-mail d'origine",
    "it": "messaggio originale",
    "pt": "mensagem original",
    "nl": "oorspronkelijk bericht, origineel bericht",
    "nordic": """ursprungligt meddelande, originalmeddelande, oprindelig meddelelse,
        opprinnelig melding, alkuperäinen viesti""",
    "eastern": "oryginalna wiadomość, wiadomość oryginalna, původní zpráva, исходное сообщение",
    "asian": "原始邮件, 邮件原件, 原始郵件, 元のメッセージ, 원본 메시지",
}
REPLY_ABOVE: Words = {
    "en": "above this line",
    "de": "oberhalb dieser linie, über dieser zeile, oberhalb dieser zeile",
    "es": "encima de esta línea",
    "fr": "au-dessus de cette ligne",
}
FORWARDED_MESSAGE: Words = {
    "en": "forwarded message, begin forwarded message, forwarded by",
    "de": "weitergeleitete nachricht, anfang der weitergeleiteten nachricht, weitergeleitet von",
    "es": "mensaje reenviado, inicio del mensaje reenviado",
    "fr": "message transféré, début du message réexpédié, début du message transféré",
    "it": "messaggio inoltrato, inizio messaggio inoltrato",
    "pt": "mensagem encaminhada, início da mensagem encaminhada, mensagem reencaminhada",
    "nl": "doorgestuurd bericht, begin doorgestuurd bericht",
    "nordic": "vidarebefordrat meddelande, videresendt besked, videresendt melding",
    "other": "пересылаемое сообщение, пересланное сообщение, 转发的邮件, 転送メッセージ",
}
FORWARD_PREFIXES: Words = {"any": "fw, fwd, wg, tr, rv, enc, i, vb, vl, doorst, pd, 转发, 転送"}
REPLY_PREFIXES: Words = {"any": "re, aw, sv, vs, antw, r, res, rif, odp, ynt, 回复, 答复"}

# "My answers are inline": the author wrote inside a quote that their client did not mark.
ANSWERS: Words = {
    "en": "answers, comments, responses, replies, notes, answered, responded",
    "de": "antworten, kommentare, anmerkungen",
    "es": "respuestas, comentarios",
    "fr": "réponses, commentaires",
}
INSIDE: Words = {
    "en": "inline, in-line, in line, below, in red, in blue, in green, in bold, in caps",
    "de": "unten, im text, in rot, in blau",
    "es": "abajo, entre líneas, en rojo, en azul",
    "fr": "ci-dessous, dans le texte, en rouge, en bleu",
}
