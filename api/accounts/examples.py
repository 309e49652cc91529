FIELDS = {
    "id": "42",
    "username": "ana",
    "password": "correct horse battery",
    "new_password": "another good long one",
    "token": "shown-only-this-once",
    "name": "Kaiten",
    "email": "ana@example.com",
    "expires_in": 30 * 86400,
}
