from pathlib import Path

import yaml

from bot.demo.slack.files import file_json
from bot.listeners import buttons, commands, forms, home, messages
from bot.setup.slack_checks import member_at
from bot.slack import controls
from bot.slack.files import upload_of
from tests.support.world import EMERGENCY

MANIFEST = yaml.safe_load((Path(__file__).parents[3] / "manifest.yml").read_text("utf-8"))
SCOPE_OF_METHOD = {
    "chat.postMessage": "chat:write",
    "conversations.history": "im:history",
    "conversations.open": "im:write",
    "download": "files:read",
    "files.completeUploadExternal": "files:write",
    "users.info": "users:read",
    "users.lookupByEmail": "users:read.email",
}


def test_the_manifest_asks_for_exactly_what_is_listened_to():
    assert [each["command"] for each in MANIFEST["features"]["slash_commands"]] == [
        commands.COMMAND
    ]
    assert MANIFEST["settings"]["event_subscriptions"]["bot_events"] == [home.EVENT, messages.EVENT]


def test_every_control_has_a_listener():
    classes = [one for one in vars(controls).values() if isinstance(one, type)]
    named = {one for one in classes if issubclass(one, controls.Payload) and vars(one).get("name")}
    assert {*buttons.HANDLERS, *forms.FORMS, controls.Link} == named
    for kinds in (buttons.HANDLERS, forms.FORMS):
        assert len({kind.name for kind in kinds}) == len(kinds)


async def test_every_scope_is_used_and_none_is_missing(world):
    await world.start()
    world.slack.faults.inject("lost", "chat.postMessage")
    world.receive(text=EMERGENCY)
    await world.poll()
    assert "1 needs you" in await world.command("status")
    assert "1 needs you" in (await world.home()).text
    files = world.services.slack.files
    await files.share(world.owner.channel, None, "a.txt", b"a", "")
    upload = upload_of(file_json(world.owner.shared[0].files[0]))
    assert [piece async for piece in files.download(upload)] == [b"a"]
    world.owner.email = world.mailbox.address
    assert await member_at(world.services.settings, world.mailbox.address)

    used = {SCOPE_OF_METHOD.get(call.method) for call in world.slack.calls} - {None}
    assert used | {"commands"} == set(MANIFEST["oauth_config"]["scopes"]["bot"])
