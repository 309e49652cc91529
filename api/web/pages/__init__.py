"""The pages on which people type a password: sign in, sign up and reset."""
