"""The manual's settings for Caddy and nginx, in front of a real server on loopback. `make proxies` runs these."""

import os
import re
import shutil
import socket
import subprocess
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import trustme

from bridgehead.store import Store, hosts
from tests.browser.test_friends import invite_play_and_concede
from tests.web.processes import Process

pytestmark = pytest.mark.proxies

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
LARGEST_IMPORT = 32 << 20


def settings(program, upstream):
    found = re.search(rf"With {program}.*?```text\n(.*?)```", MANUAL, re.DOTALL)[1]
    return found.replace("127.0.0.1:8945", f"127.0.0.1:{upstream}")


def caddy(folder, port, upstream):
    site = settings("Caddy", upstream).replace("club.example {", f"localhost:{port} {{\nbind 127.0.0.1\ntls pem pem")
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + site)
    return ["caddy", "run"]


def nginx(folder, port, upstream):
    spools = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    tls = f"listen 127.0.0.1:{port} ssl; ssl_certificate pem; ssl_certificate_key pem;"
    http = f"http {{ access_log off; {spools} server {{ {tls} {settings('nginx', upstream)} }} }}"
    (folder / "nginx.conf").write_text(f"daemon off; master_process off; pid pid; events {{}} {http}")
    return ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def wait_for(proxy, port):
    while True:
        assert proxy.poll() is None, "The proxy stopped while starting."
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                return
        time.sleep(0.05)


@pytest.fixture(params=[caddy, nginx])
def server(request, db_url, tmp_path):
    if not shutil.which(request.param.__name__):
        pytest.fail(f"Install {request.param.__name__}, and put it on PATH.", pytrace=False)
    port, upstream = free_port(), free_port()
    url = f"https://localhost:{port}"
    trustme.CA().issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "pem")
    command, homeless = request.param(tmp_path, port, upstream), {**os.environ, "XDG_CONFIG_HOME": str(tmp_path)}
    with Process(db_url, port=upstream, url=url), subprocess.Popen(command, cwd=tmp_path, env=homeless) as proxy:
        wait_for(proxy, port)
        yield SimpleNamespace(url=url, db_url=db_url)
        proxy.kill()


def test_friends_play_over_https(server, new_page, page_errors):
    pages = invite_play_and_concede(server, partial(new_page, ignore_https_errors=True), page_errors)
    for page in pages:
        assert page.url.startswith(server.url)
        assert {(cookie["secure"], cookie["httpOnly"]) for cookie in page.context.cookies()} == {(True, True)}


def test_the_largest_import_gets_past_the_proxy(server, new_page):
    host = new_page(ignore_https_errors=True)
    with Store(server.db_url) as store:
        host.request.post(f"{server.url}/host", form={"key": hosts.replace_key(store.database)})
    file = {"name": "a.bridgehead", "mimeType": "application/octet-stream", "buffer": bytes(LARGEST_IMPORT)}
    answer = host.request.post(f"{server.url}/import", multipart={"save": file})
    assert answer.status == 400 and "not a saved Bridgehead game" in answer.text()


def test_a_visitor_cannot_escape_a_rate_by_naming_another_address(server, new_page):
    visitor = new_page(ignore_https_errors=True).request
    tries = (
        visitor.post(f"{server.url}/api/join", data={"token": "guess"}, headers={"x-forwarded-for": f"192.0.2.{n}"})
        for n in range(100)
    )
    assert any(answer.status == 429 for answer in tries)
