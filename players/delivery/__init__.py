"""Sending notices by webhook, Web Push and mail. docs/delivery.md describes the whole."""
