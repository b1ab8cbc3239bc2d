from bridge.model.errors import Refusal
from bridge.ui.lcars.masking import Mask
from bridge.ui.state.hosting import HostingPlan, SeatInvites


class PretendHosting:
    """The Host screen's network, with no socket."""

    fingerprint, reach, web_port, are_pages_public = "SHA256:" + "a" * 43, "127.0.0.1:2222", 0, False
    twitch_channel = ""

    def __init__(self, bus):
        self.plan, self.is_open = HostingPlan("127.0.0.1:2222", "", "127.0.0.1:8080", "0"), False
        seats = [*bus.campaign.state.officers, "gm", "viewer", "bot", "newcomer"]
        self._bus, self.invites = bus, dict.fromkeys(seats, 0)

    def places(self):
        return [SeatInvites(seat, count, 0) for seat, count in self.invites.items()]

    def recipes(self):
        return [("A tunnel", ""), ("", "ssh " * 60)]

    def mask(self):
        return Mask(frozenset(["127.0.0.1"]))

    def show_in(self, theme): ...
    def refresh(self): ...

    async def follow(self, plan, theme):
        if not plan.delay.isdigit():
            raise Refusal("The delay is a number of seconds.")
        self.plan = plan

    async def open(self, theme):
        self.is_open = True

    async def close(self):
        self.is_open = False

    async def switch_air(self):
        self._bus.announce(on_air=not self._bus.company.on_air)

    async def read_twitch(self, channel, token):
        self.twitch_channel = channel

    async def invite(self, seat, public_key=""):
        self.invites[seat] += 1
        return "ssh -p 2222 " + "t" * 40 + "@127.0.0.1", "Only this machine can reach it."

    async def revoke(self, seat):
        self.invites[seat] = 0
