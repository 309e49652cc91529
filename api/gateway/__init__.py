"""The ASGI application: Django on a few threads, and all waiting in the event loop."""
