"""Django's test client, less the bookkeeping that these tests do not read."""

from functools import partial

from django.core.signals import got_request_exception
from django.test import Client


class LightClient(Client):
    """Its responses have no `context` or `templates`, which Django's copies at every render."""

    def __init__(self, **options):
        super().__init__(**options)
        got_request_exception.connect(self.store_exc_info)

    def request(self, **request):
        self.exc_info = None
        response = self.handler(self._base_environ(**request))
        self.check_exception(response)
        response.client, response.request = self, request
        response.json = partial(self._parse_json, response)
        self.cookies.update(response.cookies)
        return response
