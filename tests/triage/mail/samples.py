from triage.mail.parse import parse_message

DEFAULT_HEADERS = {
    "From": "Mira Okafor <mira.okafor@tidewater.example>",
    "To": "sam@kiln.example",
    "Date": "Tue, 10 Mar 2026 09:30:00 -0500",
    "Subject": "Re: Glaze order",
    "Message-ID": "<one@tidewater.example>",
    "Content-Type": "text/plain; charset=utf-8",
}


def raw_mail(body="Hello", **headers):
    """`Reply_To="x"` sets Reply-To, None leaves a header out, and a list repeats it."""
    merged = DEFAULT_HEADERS | {name.replace("_", "-"): value for name, value in headers.items()}
    lines = [
        f"{name}: {one}"
        for name, value in merged.items()
        if value is not None
        for one in (value if isinstance(value, list) else [value])
    ]
    return "\n".join([*lines, "", body]).encode()


def read(body="Hello", **headers):
    return parse_message(raw_mail(body, **headers), checked_by="mx.google.com")


def read_html(html, **headers):
    return read(html, Content_Type="text/html; charset=utf-8", **headers)


def read_parts(kind, *parts, **headers):
    body = "".join(f"--edge\n{part}\n" for part in parts) + "--edge--\n"
    return read(body, Content_Type=f"multipart/{kind}; boundary=edge", **headers)
