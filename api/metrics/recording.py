"""What a web process measures itself. `serve` gives its processes a folder to add it up in."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from http import HTTPMethod
from pathlib import Path

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, multiprocess
from prometheus_client.registry import Collector

from api.live.holds import Hold

_own = CollectorRegistry()
_requests = Counter(
    "sushi_requests", "Requests answered.", ["method", "route", "status"], registry=_own
)
_latency = Histogram(
    "sushi_request_seconds",
    "Time to an answer, queueing included. A stream's or long poll's wait is not.",
    ["method", "route"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=_own,
)
_streams, _polls = (
    Gauge(name, description, multiprocess_mode="livesum", registry=_own)
    for name, description in (
        ("sushi_open_streams", "Open streams."),
        ("sushi_open_polls", "Long polls that are waiting."),
    )
)

Handler = Callable[[HttpRequest], HttpResponse]


def label_route(get_response: Handler) -> Handler:
    """Middleware that tells the gateway which route answered. Paths would be endless labels."""
    if not settings.METRICS_TOKEN:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.resolver_match:
            response.route = request.resolver_match.route  # type: ignore[attr-defined]
        return response

    return middleware


def note_answer(method: str, response: HttpResponseBase, seconds: float) -> None:
    if settings.METRICS_TOKEN:
        known = method if method in HTTPMethod.__members__ else "other"
        counter, histogram = _series(
            known, getattr(response, "route", "other"), response.status_code
        )
        counter.inc()
        histogram.observe(seconds)


def note_hold(hold: Hold, change: int) -> None:
    if settings.METRICS_TOKEN:
        (_streams if hold.is_stream else _polls).inc(change)


def recorded() -> Iterable[Metric]:
    """The sum over every process of this `serve`. Those that ended keep their counts."""
    folder = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not folder:
        return _own.collect()
    for gauges in Path(folder).glob("gauge_livesum_*.db"):
        if not _is_alive(int(gauges.stem.rpartition("_")[2])):
            gauges.unlink(missing_ok=True)
    collector: Collector = multiprocess.MultiProcessCollector(None)  # type: ignore[no-untyped-call]
    return collector.collect()


@cache  # Looking up labels costs more than counting does.
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return _requests.labels(method, route, status), _latency.labels(method, route)


def _is_alive(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True
