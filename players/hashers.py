from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's 19 MiB. Django's 100 MiB on 8 threads would let sign-ups stall moves."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1
