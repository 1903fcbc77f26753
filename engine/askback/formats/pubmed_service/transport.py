"""Requests within NCBI's rules: named, spaced out, and repeated with patience."""

import os
import threading
import time
from collections.abc import Callable, Mapping
from typing import TypeVar
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from askback.errors import UsageError
from askback.formats.pubmed_service.replies import BadReply, ServiceError, stated_error

T = TypeVar("T")

NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
TOOL = "askback"
ATTEMPTS = 5
_RATE, _RATE_WITH_KEY = 3, 10
_MARGIN = 1.1  # requests that leave evenly do not arrive so
_LONGEST_WAIT = 120
_TIMEOUTS = (10, 120)
_LONGEST_CAUSE = 400
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class _Pace:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last = float("-inf")

    def wait(self, interval: float) -> None:
        with self._lock:
            time.sleep(min(interval, max(0, self._last + interval - time.monotonic())))
            self._last = time.monotonic()


_pace = _Pace()  # the limit is on the user, so all connections of a process share it


class Transport:
    def __init__(self, url: str | None, email: str | None) -> None:
        self._url = (url or os.environ.get("ASKBACK_EUTILS_URL") or NCBI).strip().rstrip("/")
        self._key = os.environ.get("NCBI_API_KEY", "").strip()
        self.email = (email or os.environ.get("NCBI_EMAIL", "")).strip()
        self._host = self._checked_host()
        if self.email and ("@" not in self.email or " " in self.email):
            raise UsageError("the e-mail address for NCBI is not one", "correct --email or NCBI_EMAIL")
        self._session = requests.Session()

    def close(self) -> None:
        self._session.close()

    def ask(self, utility: str, parameters: Mapping[str, object], read: Callable[[bytes], T]) -> T:
        attempt = 1
        while True:
            try:
                return read(self._post(utility, parameters))
            except BadReply as reply:
                failure = reply
            # Raised out here, the error has no earlier one attached that might quote the key.
            if not failure.passing or attempt == ATTEMPTS or failure.wait > _LONGEST_WAIT:
                tries = f", {attempt} times" if attempt > 1 else ""
                cause = failure.cause.replace(self._key, "***") if self._key else failure.cause
                raise ServiceError(
                    f"PubMed's {utility} at {self._host} failed{tries}: {cause[:_LONGEST_CAUSE]}",
                    failure.fix or "try again later",
                )
            time.sleep(max(failure.wait, 2 ** (attempt - 1)))
            attempt += 1

    def _post(self, utility: str, parameters: Mapping[str, object]) -> bytes:
        """Always POST: no request is too long for it, and the key stays out of addresses, which get logged."""
        identity = {"tool": TOOL, "email": self.email or None, "api_key": self._key or None}
        _pace.wait(_MARGIN / (_RATE_WITH_KEY if self._key else _RATE))
        try:
            response = self._session.post(
                f"{self._url}/{utility}.fcgi",
                {"db": "pubmed", "retmode": "xml", **parameters, **identity},
                timeout=_TIMEOUTS,
                allow_redirects=False,  # the key goes to no other address
            )
        except requests.exceptions.SSLError:
            fix = "behind a proxy, set REQUESTS_CA_BUNDLE to its certificate"
            raise BadReply("no secure connection could be made", False, fix) from None
        except requests.RequestException as error:
            cause = (
                "no answer came in time" if isinstance(error, requests.Timeout) else "the connection failed"
            )
            raise BadReply(cause, True, "check the network, HTTPS_PROXY and ASKBACK_EUTILS_URL") from None
        if response.status_code != 200:
            raise _failure(response)
        return response.content

    def _checked_host(self) -> str:
        try:
            address = urlsplit(self._url)
            host, port = address.hostname, address.port
        except ValueError:
            host = None
        if not host or address.scheme not in ("http", "https") or address.query:
            raise UsageError(
                "--url or ASKBACK_EUTILS_URL is no base address of the E-utilities", f"write it like {NCBI}"
            )
        if self._key and address.scheme == "http" and host not in _THIS_MACHINE:
            raise UsageError(
                f"the API key would travel to {host} unencrypted", "use https://, or unset NCBI_API_KEY"
            )
        return f"{host}:{port}" if port else host


def _failure(response: requests.Response) -> BadReply:
    status, said = response.status_code, stated_error(response.content)
    cause = f"HTTP {status}: {said}" if said else f"HTTP {status}"
    try:
        wait = Retry(0).parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        wait = 0
    if status == 429:
        fix = "others at your address may be using PubMed too; set NCBI_API_KEY to a key of your own, or wait"
        return BadReply(cause, True, fix, wait)
    if "api key" in said.lower():
        return BadReply(cause, False, "correct NCBI_API_KEY, or unset it")
    if 300 <= status < 400 or status in (401, 403, 404):
        return BadReply(cause, False, "check the address; if it is right, NCBI may have blocked your network")
    # Under load, efetch answers 400 to requests that it takes a moment later.
    return BadReply(cause, status >= 500 or status == 408 or (status == 400 and not said), wait=wait)
