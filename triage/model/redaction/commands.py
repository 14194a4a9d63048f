"""Passwords on a command line, which each tool takes in its own way."""

import re
from collections.abc import Iterator

from triage.model.redaction.context import WORDS
from triage.model.redaction.logins import looks_like_password
from triage.model.redaction.secret import Secret, SecretKind

# `$NAME`, `<name>` and `{name}` stand in for a value, and `-x` is the next option.
_VALUE = (
    r"(?:'([^'\n]{1,200})'|\"(?!\$)([^\"\n]{1,200})\""
    r"|(?![$<{-])([^\s'\"`]{0,199}[^\s'\"`.,;]))"
)
_USER = r"[^\s'\":,%/]{1,100}"
_WORD = r"[^\s-]\S{0,100} "


def _after_user(option: str, joint: str) -> str:
    quoted = rf"['\"]{_USER}{joint}(?!\$)([^'\"\n]{{1,200}})['\"]"
    return rf"{option}(?:{quoted}|{_USER}{joint}{_VALUE})"


# The tools, and what follows them up to the password.
_TOOLS = {
    r"mysql[a-z]{0,10}|mariadb(?:-[a-z]{1,10})?|7z[az]?|rar|unrar": rf"\s-h?p{_VALUE}",
    r"sshpass": rf"\A -p ?{_VALUE}",
    r"mongo[a-z]{0,7}|cqlsh|cypher-shell": rf"\s-p {_VALUE}",
    r"login": rf"\s-p (?!\d{{1,5}}\b){_VALUE}",  # docker login, az login and their like
    r"sqlcmd|osql|isql|bcp|ipmitool|zip|unzip|mosquitto_[ps]ub": rf"\s-P ?{_VALUE}",
    r"redis-cli|valkey-cli": rf"\s-a {_VALUE}",
    r"ldap[a-z]{3,6}": rf"\s-w ?{_VALUE}",
    r"snmp[a-z]{3,8}": rf"\s-[cAX] {_VALUE}",
    r"openssl": rf"\s(?:pass:|-k ){_VALUE}",
    r"curl": _after_user(r"\s(?:-[a-zA-Z]{0,5}[uU] ?|--(?:proxy-)?user[ =])", ":"),
    r"https?|xh": _after_user(r"\s(?:-a |--auth[ =])", ":"),
    r"lftp": _after_user(r"\s-u ", ","),
    r"smbclient|rpcclient|smbget": _after_user(r"\s(?:-U ?|--user=)", "%"),
    r"sqlplus|expdp|impdp|sqlldr|rman": r"\A (?:-\w+ |target )?\w{1,60}/([^\s@]{1,100})",
    r"htpasswd": rf"\A (?:-\w{{1,5}} )?-\w{{0,4}}b\w{{0,4}} (?:{_WORD}){{1,2}}{_VALUE}",
    r"net use": rf"\s/u(?:ser)?:{_WORD}(?!/){_VALUE}|\\\\{_WORD}(?![/*]){_VALUE} /u",
    r"cmdkey|xfreerdp|schtasks": rf"\s/(?:p:|pass:|[rR][pP] ){_VALUE}",
    r"ConvertTo-SecureString": rf"\A (?:-String )?{_VALUE}",
}
_TOOL = re.compile(rf"\b({'|'.join(_TOOLS)})(?:\.exe)?(?= )")
_ARGUMENTS = {re.compile(names): re.compile(arguments) for names, arguments in _TOOLS.items()}
# A command goes on past a backslash, and past a line end that a mail client put before an option.
_COMMAND = re.compile(
    r"(?=[^\n]{0,200}(?: -|[/\\]))(?:\\\r?\n|\n(?=[ \t]{0,9}-)|(?! && | \| |; )[^\n]){0,400}"
)

# Options and variables that say what they hold, whatever the tool.
_NAMED_OPTION = re.compile(
    r"-(?<![\w-]-)(?!-no-|-ask-)(?:(?:src|dest)?(?:store|key)pass|(?<=\S -)(?:pw|password)"
    r"|-(?:[a-z]{1,12}-){0,3}(?:pass(?:word|wd|phrase)?|pwd?|secret|token))"
    rf"(?:=| (?!{WORDS.any_of('small', 'is', 'and', 'option')} )){_VALUE}"
)
_VARIABLE = re.compile(
    rf"(?:PASSWORD|_PASS|_PWD|_SECRET|_AUTH|SSHPASS)=(?!true|false|[01]\b){_VALUE}"
)
# With any other tool, a user's option and then a value that looks the part.
_USER_THEN_PASSWORD = re.compile(
    rf" -(?:[uU]|-user(?:name)?)[ =]?{_USER}(?::|(?: \S{{1,60}}){{0,6}}? -[pPw] ?){_VALUE}"
)


def command_secrets(text: str) -> Iterator[Secret]:
    may_hold_a_command = " -" in text or "/" in text or "\\" in text
    for tool in _TOOL.finditer(text) if may_hold_a_command else ():
        if command := _COMMAND.match(text, tool.end()):
            arguments = next(
                found for names, found in _ARGUMENTS.items() if names.fullmatch(tool[1])
            )
            for argument in arguments.finditer(command[0]):
                yield _secret(argument, command.start())
    yield from map(_secret, _NAMED_OPTION.finditer(text))
    yield from map(_secret, _VARIABLE.finditer(text))
    for argument in _USER_THEN_PASSWORD.finditer(text):
        if looks_like_password(argument[argument.lastindex or 0]):
            yield _secret(argument)


def _secret(argument: re.Match[str], offset: int = 0) -> Secret:
    start, end = argument.span(argument.lastindex or 0)
    return Secret(offset + start, offset + end, SecretKind.PASSWORD)
