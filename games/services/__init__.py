"""Every write to a match.

Locks are taken in one order, so that nothing deadlocks: a player's lobby lock, the queue's
lock, match rows (a finished match before its rematch), then player rows by id.
"""
