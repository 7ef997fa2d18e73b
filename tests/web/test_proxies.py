"""https behind a proxy: the manual's real ones, and the headers that others send."""

import hashlib
import re
import ssl
from contextlib import asynccontextmanager
from ipaddress import ip_network

import aiohttp
import pytest

from scripts.cluster_processes import free_port
from tests.support import proxies
from tests.support.certificates import NAME, self_signed
from tests.support.server import LOOPBACK, needs
from tests.support.web import START, PageClient, web_server

HTTPS = f"https://{NAME}"
PUBLIC = {"public_url": HTTPS}
TRUSTING = {"trusted_proxies": (ip_network(LOOPBACK),)}
SECURE, PLAIN = "__Host-ddd-device", "ddd-device"


def device_of(token):
    return f"browser:{hashlib.sha256(token.encode()).hexdigest()}"


def cookie_header(response):
    return "; ".join(f"{name}={cookie.value}" for name, cookie in response.cookies.items())


def nginx_block(*left_out):
    lines = proxies.manuals_block("nginx").splitlines()
    return "\n".join(line for line in lines if not set(left_out) & set(line.split()))


def caddy_block(inside=""):
    return proxies.manuals_block("caddyfile").replace(":8080", f":8080 {{\n{inside}\n}}")


@asynccontextmanager
async def player(folder, port):
    """At an address of their own, and with one that they have made up."""
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    connector = aiohttp.TCPConnector(ssl=trust, local_addr=("127.0.0.2", 0))
    headers = {"Host": NAME, "X-Forwarded-For": "192.0.2.1"}
    url = f"https://{LOOPBACK}:{port}"
    async with aiohttp.ClientSession(url, connector=connector, headers=headers) as http:
        yield http


REAL = {
    "nginx": nginx_block(),
    "nginx, Host rewritten": nginx_block("Host", "X-Forwarded-Proto"),
    "nginx, an upstream": "upstream game { server 127.0.0.1:8080; }"
    + re.sub("http://.*;", "http://game;", nginx_block("Host")),
    "nginx, with the port": nginx_block().replace("$remote_addr", "$remote_addr:$remote_port"),
    "caddy": proxies.manuals_block("caddyfile"),
    "caddy, Host rewritten": caddy_block("header_up Host {upstream_hostport}"),
    "caddy, with the port": caddy_block("header_up X-Forwarded-For {remote}"),
}


@pytest.mark.parametrize(
    "case", [pytest.param(case, marks=needs(case.partition(",")[0])) for case in REAL]
)
async def test_a_real_proxy_gives_https_and_the_players_own_address(home, tmp_path, sessions, case):
    self_signed(tmp_path)
    proxy = getattr(proxies, case.partition(",")[0])
    async with (
        web_server(home, PUBLIC | TRUSTING) as site,
        proxy(tmp_path, REAL[case], site.host.web_port) as port,
        player(tmp_path, port) as http,
    ):
        response = await http.get("/", server_hostname=NAME)
        own = {"Origin": HTTPS, "Cookie": cookie_header(response)}
        page = PageClient(await http.ws_connect("/ws", headers=own, server_hostname=NAME))
        await page.socket.send_json(START)
        await page.until("Quick game")
        identity, cookie = sessions[0].identity, response.cookies[SECURE]
        assert (identity.address, identity.device) == ("127.0.0.2", device_of(cookie.value))
        assert cookie["secure"]


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(n)) for n in ("nginx", "caddy")])
async def test_the_manuals_proxies_log_no_code_while_the_server_is_down(tmp_path, name):
    self_signed(tmp_path)
    async with (
        getattr(proxies, name)(tmp_path, REAL[name], free_port()) as port,
        player(tmp_path, port) as http,
    ):
        assert (await http.get("/link/PAPRIKA", server_hostname=NAME)).status == 502
    assert "PAPRIKA" not in (tmp_path / "proxy.log").read_text()


@pytest.mark.parametrize(
    ("web", "headers"),
    [
        (PUBLIC, {}),
        (PUBLIC, {"Host": "localhost:8080", "X-Forwarded-Proto": "https"}),
        (PUBLIC, {"Host": f"{NAME}:8080"}),
        (PUBLIC | TRUSTING, {}),
        (PUBLIC | TRUSTING, {"X-Forwarded-Proto": "https, http"}),
        (PUBLIC | TRUSTING, {"Host": "game:8080"}),
        (PUBLIC | TRUSTING, {"Host": "host.docker.internal:8080"}),
        (PUBLIC | TRUSTING, {"Host": "game.lan.example", "X-Forwarded-Host": NAME}),
        ({"name": NAME} | TRUSTING, {}),
        ({"name": NAME} | TRUSTING, {"Host": NAME}),
    ],
)
async def test_the_socket_finds_the_pages_cookie_whatever_host_has_become(
    home, sessions, web, headers
):
    async with web_server(home, web) as site:
        first = await site.get("/", headers)
        again = await site.get("/", headers | {"Cookie": cookie_header(first)})
        await site.open(headers | {"Origin": HTTPS, "Cookie": cookie_header(again)})
    assert sessions[0].identity.device == device_of(first.cookies[SECURE].value)


async def test_http_and_https_keep_their_own_tokens(home, sessions):
    tokens = {SECURE: "a" * 64, PLAIN: "b" * 64}
    both = {"Cookie": "; ".join(map("=".join, tokens.items()))}
    async with web_server(home, PUBLIC | TRUSTING) as site:
        renewed = (await site.get("/", both)).cookies
        assert {name: cookie.value for name, cookie in renewed.items()} == tokens
        await site.open(both | {"Origin": HTTPS})
        await site.open(both)
        planted = {"Cookie": f"{PLAIN}={tokens[PLAIN]}", "Origin": HTTPS}
        assert (await site.get("/", planted)).cookies[SECURE].value != tokens[PLAIN]
        assert "Allow cookies" in (await (await site.open(planted)).last_word())["text"]
    assert [each.identity.device for each in sessions] == [*map(device_of, tokens.values())]


@pytest.mark.parametrize(
    ("web", "headers", "status"),
    [
        (PUBLIC | TRUSTING, {"Host": "elsewhere.example"}, 421),
        (PUBLIC | TRUSTING, {"Host": "game"}, 200),
        (PUBLIC, {"Host": "game"}, 421),
        (TRUSTING, {"Host": "game"}, 421),
        (PUBLIC, {"Host": "elsewhere.example", "X-Forwarded-Host": NAME}, 421),
    ],
)
async def test_a_page_under_a_strange_name_gets_no_socket(home, web, headers, status):
    async with web_server(home, web) as site:
        assert (await site.get("/", headers)).status == status
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await site.socket(headers | {"Origin": f"http://{headers['Host']}"})


async def test_a_forwarded_address_may_have_a_port_and_brackets(home, sessions):
    cases = {
        "203.0.113.7:51234": "203.0.113.7",
        "[2001:db8::7]:51234": "2001:db8::7",
        "[2001:db8::7]:443": "2001:db8::7",
        "[2001:db8::7]": "2001:db8::7",
        "2001:db8::7:443": "2001:db8::7:443",
        "2001:db8::7:51234": "2001:db8::7",
        "[::ffff:203.0.113.7]:1": "203.0.113.7",
        "192.0.2.1:1, 203.0.113.7:2,, 127.0.0.1:3": "203.0.113.7",
        "192.0.2.1, unknown:80": LOOPBACK,
        "192.0.2.1, []:80": LOOPBACK,
        "203.0.113.7:http": LOOPBACK,
    }
    async with web_server(home, TRUSTING) as site:
        for forwarded in cases:
            await site.open({"X-Forwarded-For": forwarded})
    assert [each.identity.address for each in sessions] == list(cases.values())
