"""Prometheus metrics. Nothing is recorded or shown until SUSHI_METRICS_TOKEN is set."""
