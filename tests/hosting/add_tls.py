"""add_tls.py PORT ADDRESS NAME ROOT: lets hawser-cli, which has no TLS, reach an https site.

It carries each connection at PORT on loopback to the site NAME at ADDRESS, trusting the certificate
ROOT. The request gains a forged X-Forwarded-For, which the proxy must not pass on.
"""

import asyncio
import re
import ssl
import sys

PORT, ADDRESS, NAME, ROOT = sys.argv[1:]


async def copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    while data := await source.read(65536):
        target.write(data)
    target.close()


async def carry(from_game: asyncio.StreamReader, to_game: asyncio.StreamWriter) -> None:
    from_site, to_site = await asyncio.open_connection(
        ADDRESS, 443, ssl=ssl.create_default_context(cafile=ROOT), server_hostname=NAME)
    request = (await from_game.readuntil(b"\r\n\r\n")).decode()
    headers = f"Host: {NAME}\r\nX-Forwarded-For: 192.0.2.99"
    to_site.write(re.sub(r"Host: \S+", headers, request).encode())
    await asyncio.gather(copy(from_game, to_site), copy(from_site, to_game))


async def main() -> None:
    await (await asyncio.start_server(carry, "127.0.0.1", int(PORT))).serve_forever()


asyncio.run(main())
