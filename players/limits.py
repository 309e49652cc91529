"""Every limit on what one caller may do. docs/limits.md has the same table."""

BODY_BYTES = 64 * 1024
JSON_DEPTH = 16
PENDING_ANALYSES_PER_PLAYER = 20
OPEN_MATCHES_PER_PLAYER = 200
# Streams and long polls, in one web process.
HOLDS_PER_PLAYER = 250
HOLDS_PER_ADDRESS = 500
