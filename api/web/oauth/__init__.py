"""OAuth 2 for third-party frontends: the authorization code grant with PKCE, and no other."""
