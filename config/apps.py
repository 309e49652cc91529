"""Django imports this before any model. Not the settings' job: beat loads them, and no model."""

import django_stubs_ext

django_stubs_ext.monkeypatch()
