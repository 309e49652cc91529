"""The two parts of Celery that are replaced so that work resumes as soon as Redis does."""

from pathlib import Path
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from django.conf import settings
from kombu import Connection

from config.celery import SCHEDULE
from games.messaging import jobs

# Workers have nothing to tell each other, and each of these slows a reconnection or fails in one.
_UNUSED_STEPS = ("Mingle", "Gossip", "Heart")


class SteadyConsumer(Consumer):
    class Blueprint(Consumer.Blueprint):  # type: ignore[misc, valid-type]
        default_steps = [
            step for step in Consumer.Blueprint.default_steps if not step.endswith(_UNUSED_STEPS)
        ]

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        """Leave the messages in hand to the sweep. Putting them back would crash the worker."""
        for channel in self.connection.transport.channels:  # type: ignore[union-attr]
            channel.do_restore = False
        super().on_connection_error_after_connected(exc)

    def ensure_connected(self, conn: Connection) -> Connection:
        """Try every second. Celery's own pauses grow to 30 s, and every clock would wait."""
        conn.ensure_connection(
            errback=lambda error, _: jobs.logger.warning("No broker, retrying: %s", error),
            interval_start=1,
            interval_step=0,
            interval_max=1,
            callback=maybe_shutdown,
        )
        self.first_connection_attempt = False
        return conn


class StatelessScheduler(Scheduler):
    """Keeps no file and no connection: a tick that cannot be sent is simply skipped."""

    producer = None  # type: ignore[assignment]

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        # Ticks expire, so that a worker coming back does not wade through a pile of them.
        task = str(entry.task)
        jobs.enqueue(task, expires=max(5.0, SCHEDULE[task]))
        if settings.BEAT_FILE:  # Beat answers no ping, so its health check looks at this file.
            Path(settings.BEAT_FILE).touch()
