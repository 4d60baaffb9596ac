"""A real nginx with TLS, set up by the very words of the hosting page."""

import re
import subprocess

from tests.hosting.programs import required
from tests.hosting.services import Service
from tests.running_server import CHECKOUT

# A browser takes any name under "localhost" to loopback, and Battlemap knows none of them.
HOST = "club.localhost"

CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {
        listen 127.0.0.1:PORT ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        LOCATION
    }
}
"""
MAKE_CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
    f"-subj /CN={HOST} -keyout key.pem -out certificate.pem"
)


class Nginx(Service):
    def __init__(self, sub_path=""):
        super().__init__()
        self.sub_path = sub_path
        self.origin = f"https://{HOST}:{self.port}"
        self.url = self.origin + sub_path

    def before(self, server, *, forgetting=None):
        """`forgetting` names a header that the host left out of the block."""
        page = (CHECKOUT / "docs/hosting.md").read_text(encoding="utf-8")
        block = re.search(r"```nginx\n(.*?)```", page, re.S)[1]
        block = block.replace("/battlemap/", f"{self.sub_path}/")
        block = block.replace("http://127.0.0.1:8420", server.url)
        self._location = re.sub(f"proxy_set_header {forgetting} .*", "", block)
        return self

    def prepare(self):
        make = [required("openssl"), *MAKE_CERTIFICATE.split()]
        subprocess.run(make, cwd=self.folder, check=True, capture_output=True)
        text = CONFIGURATION.replace("PORT", str(self.port)).replace("LOCATION", self._location)
        (self.folder / "nginx.conf").write_text(text)
        return [required("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
