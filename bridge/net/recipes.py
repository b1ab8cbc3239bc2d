"""Ways to reach friends from behind a home router, as headings and their steps."""


def recipes(port: int) -> list[tuple[str, str]]:
    """Each pair is a heading, or a step's number and its text."""
    ways = {
        "On the same network": [
            f"Listen on 0.0.0.0:{port}, and allow that port through this machine's firewall.",
            "Find this machine's address: `ipconfig` on Windows, `ipconfig getifaddr en0` on macOS, `hostname -I` on "
            "Linux.",
            f"Give friends THAT-ADDRESS:{port}.",
        ],
        "A port forward": [
            "Do the first two steps above.",
            f"On the router's settings page, forward TCP port {port} to port {port} at this machine's address.",
            "Read the router's public (WAN) address from the same page. If it starts with 10. or 100.64 to 100.127, "
            "your provider shares it, and only the two ways below will work.",
            f"Give friends PUBLIC-ADDRESS:{port}. Remove the forward when the game is over.",
        ],
        "Tailscale": [
            "You and each friend install Tailscale and sign in.",
            "In its admin console, share this machine with each friend.",
            "Run `tailscale ip -4` for this machine's address.",
            f"Listen on THAT-ADDRESS:{port}, and give friends the same.",
        ],
        "ssh -R, through a server of your own": [
            "On the server, put `GatewayPorts clientspecified` in /etc/ssh/sshd_config, reload sshd, and allow port "
            f"{port} through its firewall.",
            f"Listen on 127.0.0.1:{port}.",
            f"In another terminal, keep this running: ssh -N -R 0.0.0.0:{port}:127.0.0.1:{port} YOU@SERVER",
            f"Give friends SERVER:{port}. The server relays the game and cannot read it.",
        ],
    }
    return [
        passage
        for heading, steps in ways.items()
        for passage in ((heading, ""), *((str(number), step) for number, step in enumerate(steps, 1)))
    ]
