"""Messages that make things prompt. Any may be lost: the database says what is due."""
