"""The manual's https, with a real nginx on loopback."""

import asyncio
import re
import socket
import ssl
from contextlib import asynccontextmanager
from ipaddress import ip_network

import aiohttp

from tests.support.certificates import NAME, self_signed
from tests.support.program import ROOT
from tests.support.server import LOOPBACK, needs
from tests.support.web import START, PageClient, web_server


@asynccontextmanager
async def nginx(folder, web_port):
    """With the manual's block, in which only the ports and the certificate's folder change."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    manual = (ROOT / "docs" / "browser.md").read_text(encoding="utf-8")
    block = re.search("```nginx\n(.*?)```", manual, re.DOTALL)[1]
    block = block.replace(":8080", f":{web_port}").replace(" 443 ", f" {LOOPBACK}:{port} ")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        f"http {{ {temporary} {block.replace('/etc/ssl/derby', str(folder))} }}"
    )
    process = await asyncio.create_subprocess_exec("nginx", "-p", folder, "-c", "nginx.conf")
    try:
        while not (folder / "nginx.pid").exists():  # it is written once the port is open
            assert process.returncode is None
            await asyncio.sleep(0.02)
        yield f"https://{LOOPBACK}:{port}"
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


@needs("nginx")
async def test_the_manuals_nginx_gives_https_and_the_players_own_address(home, tmp_path, games):
    self_signed(tmp_path)
    web = {"public_url": f"https://{NAME}", "trusted_proxies": (ip_network(LOOPBACK),)}
    trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    connector = aiohttp.TCPConnector(ssl=trust, local_addr=("127.0.0.2", 0))
    headers = {"Host": NAME, "X-Forwarded-For": "192.0.2.1"}  # which a player can make up
    async with (
        web_server(home, web) as site,
        nginx(tmp_path, site.host.web_port) as url,
        aiohttp.ClientSession(url, connector=connector, headers=headers) as http,
    ):
        cookie = (await http.get("/", server_hostname=NAME)).headers["Set-Cookie"]
        assert "; Secure" in cookie
        own = {"Origin": f"https://{NAME}", "Cookie": cookie.partition(";")[0]}
        page = PageClient(await http.ws_connect("/ws", headers=own, server_hostname=NAME))
        await page.socket.send_json(START)
        await page.until("ready")
        assert games[0].terminal.identity.address == "127.0.0.2"
