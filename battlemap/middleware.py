"""Checks and headers that apply to every request."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from battlemap import addresses
from battlemap.views.problems import problem

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)


class PolicyMiddleware(MiddlewareMixin):
    def process_response(self, _: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


class TextGZipMiddleware(GZipMiddleware):
    """Pictures and archives are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith("text/")
        return super().process_response(request, response) if is_text else response


class KnownHostMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            host = request.get_host()
        except DisallowedHost:
            message = "That is not a valid host name. Use the server's IP address instead."
            return problem(request, 400, "Unknown address", message)
        if addresses.is_known_host(host):
            return None
        message = (
            f"Battlemap has not been told that it is reached as {host}. The host can paste this "
            "address under Share, “Over the internet”, or set BATTLEMAP_PUBLIC_URL."
        )
        return problem(request, 400, "Unknown address", message)


class PublicCsrfMiddleware(CsrfViewMiddleware):
    """Trusts the public address, since a tunnel may hide its scheme or rewrite its host."""

    @property
    def allowed_origins_exact(self) -> set[str]:
        return {addresses.public_origin()} - {""}
