"""Checks and headers that apply to every request."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from battlemap.access import addresses
from battlemap.models import Battle
from battlemap.web.views.problems import problem, storage_failure

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)


class PolicyMiddleware(MiddlewareMixin):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        # A server with an https URL may also be reached over plain http on the local network.
        if (cookie := response.cookies.get(settings.CSRF_COOKIE_NAME)) and not request.is_secure():
            cookie["secure"] = ""
        return response


class TextGZipMiddleware(GZipMiddleware):
    """Compresses only text and SVG, since other pictures and archives are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "image/svg"))
        return super().process_response(request, response) if is_text else response


class KnownAddressMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            host = request.get_host()
        except DisallowedHost:
            message = "That is not a valid host name. Use the server's IP address instead."
            return problem(request, 400, "Unknown address", message)
        if not addresses.is_known_host(host):
            return problem(request, 400, "Unknown address", addresses.explain_unknown(host))
        # A proxy may hide the scheme or rewrite the host, and the CSRF check compares both.
        if (origin := request.META.get("HTTP_ORIGIN")) and addresses.is_own_origin(origin, host):
            request.META["HTTP_ORIGIN"] = f"{request.scheme}://{host}"
        return None


class StorageFailureMiddleware(MiddlewareMixin):
    """Explains a full disk, or a locked or unreachable database."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Battle.DoesNotExist):
            return problem(request, 409, "Stale", "A backup was being restored. Try again.")
        return storage_failure(request, error)
