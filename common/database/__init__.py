"""Django's database backends with time-outs, and the database's clock."""
