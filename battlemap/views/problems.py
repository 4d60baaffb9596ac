"""Pages that say what went wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battlemap import addresses
from battlemap.api.json_io import STATUS, refusal_response
from rules import Refusal


def problem(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    """A page for a browser, or the API's JSON for a script."""
    is_script = any(header in request.headers for header in ("HX-Request", "Authorization"))
    if is_script or request.path_info.startswith("/api/"):
        return refusal_response(Refusal(title.lower().replace(" ", "_"), message), status)
    return render(request, "problem.html", {"title": title, "message": message}, status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return problem(request, STATUS[type(refusal)], "Not possible", refusal.message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "That form could not be trusted. Reload the page, with cookies allowed, and retry."
    if reason.startswith("Origin checking failed"):
        message = addresses.explain_unknown(request.META["HTTP_ORIGIN"])
    return problem(request, 403, "Form refused", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, "Not found", "There is nothing at this address.")


def server_error(request: HttpRequest) -> HttpResponse:
    message = "Something broke in Battlemap. The window that runs the server has the details."
    return problem(request, 500, "Server error", message)
