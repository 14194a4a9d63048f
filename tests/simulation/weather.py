"""The faults of single requests to Google and Slack."""

from random import Random

from bot.demo.google import Fault
from bot.demo.slack.faults import Fault as SlackFault
from tests.simulation.stage import LATE_EFFECTS_WITHIN

ANY_CALL = [
    *(Fault.RATE_LIMIT, Fault.RATE_LIMIT_403, Fault.UNAUTHORIZED, Fault.ERROR_BEFORE),
    *(Fault.DISCONNECT, Fault.ERROR_AFTER, Fault.ANSWER_LOST, Fault.GARBLED),
    Fault.FAILED_PRECONDITION,
]
A_SEND = [*ANY_CALL, Fault.ANSWER_LOST, Fault.DELAYED_EFFECT, Fault.DELAYED_EFFECT, Fault.REFUSED]
SENDS = ("drafts.send", "events.insert", "events.patch", "events.delete")
FAULT_RATES = {
    "drafts.send": 0.25,
    "drafts.create": 0.1,
    "threads.get": 0.06,
    "events.insert": 0.3,
    "events.patch": 0.3,
    "events.delete": 0.3,
    "events.get": 0.06,
    "events.list": 0.06,
    "freebusy.query": 0.15,
}
ANY_RATE = 0.02
SLACK_RATES = {
    "download": 0.25,
    "upload": 0.15,
    "files.completeUploadExternal": 0.25,
    "response_url": 0.1,
}
SLACK_RATE = 0.05
ANY_SLACK_CALL = ["down", "5xx", "429", "slow", "lost", "lost"]
A_RESPONSE = [*ANY_SLACK_CALL, "expired_url"]


class Weather:
    def __init__(self, stage, seed):
        # Requests may arrive in any order, so their faults have a stream of their own.
        self.stage, self.random = stage, Random(f"faults {seed}")
        self.is_calm = False
        self._doomed = {}
        stage.google.faults.choose, stage.slack.faults.choose = self.for_google, self.for_slack

    def spoil(self, method, name=""):
        """Its next call fails for certain, and is counted under that name."""
        self._doomed[method] = name or method

    def _strikes(self, method, rate):
        if not (method in self._doomed or self.random.random() < rate):
            return False
        if method in self._doomed or method in FAULT_RATES | SLACK_RATES:
            self.stage.counts[f"faults on {self._doomed.pop(method, method)}"] += 1
        return True

    def for_google(self, call):
        stage = self.stage
        if call.method == "drafts.send":
            stage.note_send(call.target)
        if self.is_calm or not self._strikes(call.method, FAULT_RATES.get(call.method, ANY_RATE)):
            return None
        fault = self.random.choice(A_SEND if call.method in SENDS else ANY_CALL)
        if fault is Fault.DELAYED_EFFECT and not stage.release_at:
            stage.release_at = stage.clock() + LATE_EFFECTS_WITHIN * self.random.random()
        stage.counts[f"Gmail: {fault}"] += 1
        return fault

    def for_slack(self, method):
        # The SDK waits out a failure to connect on the real clock.
        if method == "apps.connections.open":
            return None
        if not self._strikes(method, SLACK_RATES.get(method, SLACK_RATE)):
            return None
        kind = self.random.choice(A_RESPONSE if method == "response_url" else ANY_SLACK_CALL)
        self.stage.counts[f"Slack: {kind}"] += 1
        return SlackFault(kind, 0.05 if kind == "slow" else 3)
