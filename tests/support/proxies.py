"""The manual's nginx and Caddy on loopback, with `folder`'s certificate. Each gives its port."""

import asyncio
import os
import re
from contextlib import asynccontextmanager

from scripts.cluster_processes import free_port
from tests.support.certificates import NAME
from tests.support.lobby import eventually
from tests.support.program import ROOT
from tests.support.server import LOOPBACK


def manuals_block(language):
    manual = (ROOT / "docs" / "browser.md").read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1]


@asynccontextmanager
async def nginx(folder, block, web_port, port=None):
    port = port or free_port()
    block = block.replace(":8080", f":{web_port}").replace(" 443 ", f" {LOOPBACK}:{port} ")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid proxy.pid; error_log stderr; events {}"
        f"http {{ {temporary} {block.replace('/etc/ssl/derby', str(folder))} }}"
    )
    async with _running(folder, "nginx", "-p", folder, "-c", "nginx.conf"):
        await eventually((folder / "proxy.pid").exists, (folder / "proxy.log").read_text)
        yield port


@asynccontextmanager
async def caddy(folder, block, web_port, port=None):
    port, log = port or free_port(), folder / "proxy.log"
    # So it asks nobody for a certificate, and opens no other port.
    offline = "{\nadmin off\nauto_https off\nocsp_stapling off\n"
    site = f"https://:{port} {{\nbind {LOOPBACK}\ntls fullchain.pem privkey.pem"
    block = block.replace(":8080", f":{web_port}").replace("{\n", offline, 1)
    (folder / "Caddyfile").write_text(block.replace(f"{NAME} {{", site))
    async with _running(folder, "caddy", "run", "--config", "Caddyfile"):
        await eventually(lambda: "serving initial configuration" in log.read_text(), log.read_text)
        yield port


@asynccontextmanager
async def _running(folder, *command):
    environ = os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    with (folder / "proxy.log").open("w") as log:
        process = await asyncio.create_subprocess_exec(
            *command, cwd=folder, env=environ, stdout=log, stderr=log
        )
    try:
        yield
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
