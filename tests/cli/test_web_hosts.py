"""Where the port for browsers listens, and the link that goes with it."""

import socket
from ipaddress import ip_network

import psutil
import pytest

from ddd_tui.cli.server import web_hosts
from ddd_tui.cli.server.options import ServerOptions
from scripts.cluster_processes import cluster_in


@pytest.mark.parametrize(
    ("host", "web_host", "proxies", "hosts"),
    [
        ("0.0.0.0", None, "", "0.0.0.0"),
        ("0.0.0.0", None, "127.0.0.1", "127.0.0.1"),
        ("", None, "127.0.0.0/8", "127.0.0.1"),
        ("192.0.2.7", None, "127.0.0.2", "127.0.0.1"),
        ("127.0.0.5", None, "127.0.0.1", "127.0.0.5"),
        ("::", None, "::1", "::1"),
        ("", None, "::1 127.0.0.1", "127.0.0.1 ::1"),
        ("0.0.0.0", None, "127.0.0.1 10.0.0.2", "0.0.0.0"),
        ("0.0.0.0", None, "0.0.0.0/0", "0.0.0.0"),
        ("0.0.0.0", "10.0.0.1", "10.0.0.2", "10.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1", ""),
    ],
)
def test_only_proxies_on_this_computer_close_the_port(monkeypatch, host, web_host, proxies, hosts):
    monkeypatch.setattr(web_hosts, "_has_ipv6", lambda: True)
    trusted = tuple(map(ip_network, proxies.split()))
    options = ServerOptions(None, host, 0, web_host=web_host, trusted_proxies=trusted)
    assert web_hosts.web_hosts(options) == hosts.split(" ")


@pytest.mark.parametrize(
    ("flags", "host", "link"),
    [
        ("--web-host 127.0.0.2", "127.0.0.2", "http://127.0.0.2:{}"),
        ("--trusted-proxy 127.0.0.1", "127.0.0.1", "http://127.0.0.1:{}"),
        ("--trusted-proxy 127.0.0.1 --name derby.example", "127.0.0.1", "https://derby.example"),
    ],
)
def test_the_port_listens_there_alone_and_the_link_leads_to_it(tmp_path, flags, host, link):
    with cluster_in(tmp_path) as cluster:
        server = cluster.serve("--port", 0, "--web-port", 0, *flags.split())
        said, port = server.wait_for(r"In a browser: (\S+) \(served on port (\d+)\)").groups()
        sockets = psutil.Process(server.popen.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.laddr.port == int(port)] == [host]
    assert said == link.format(port)


def test_a_computer_without_ipv6_still_serves_its_proxy(monkeypatch):
    def refuse(*args, **options):
        raise OSError

    monkeypatch.setattr(socket, "create_server", refuse)
    trusted = (ip_network("127.0.0.1"), ip_network("::1"))
    assert web_hosts.web_hosts(ServerOptions(None, "", 0, trusted_proxies=trusted)) == ["127.0.0.1"]
