"""A history of any size, bulk-loaded by copying one match that was really played."""

from collections.abc import Mapping

import psycopg

PLAYERS = 100_000
REGULAR = "player1"
"""Sits in every 50th match, so this history grows too."""
OCCASIONAL = "player5000"

_PLAYERS = """
INSERT INTO players_player SELECT (jsonb_populate_record(p, jsonb_build_object(
  'id', 1000 + n, 'username', 'player' || n, 'username_key', 'player' || n,
  'username_skeleton', 'player' || n, 'kind', 'human'))).*
FROM players_player p, generate_series(1, %(players)s) n WHERE p.id = %(creator)s"""

_MATCHES = """
INSERT INTO games_match ({columns}) SELECT {values}
FROM games_match t, generate_series(1, %(matches)s) n WHERE t.id = %(template)s"""
_MATCH_VALUES = {
    "id": "1000 + n",
    "public_id": "left(md5(n::text), 16)",
    "rated": "n %% 2 = 0",
    "rating_status": "CASE n %% 2 WHEN 0 THEN 'applied' ELSE 'unrated' END",
    # One a minute, up to a day ago: the pace is the same, and the history is longer.
    "created_at": "now() - (%(matches)s - n + 1450) * interval '1 minute'",
    "ended_at": "now() - (%(matches)s - n + 1440) * interval '1 minute'",
}

_SEATS = """
INSERT INTO games_seat ({columns}) SELECT {values}
FROM generate_series(1, %(matches)s) n, games_seat t WHERE t.match_id = %(template)s ORDER BY n"""
_SEAT_VALUES = {
    "id": "1000 + n * 3 + t.number",
    "match_id": "1000 + n",
    "player_id": """CASE
      WHEN t.number = 0 AND n %% 50 = 0 THEN 1001
      WHEN t.number = 1 AND n %% 3 = 0 THEN (SELECT id FROM players_player WHERE username = 'easy')
      ELSE 1002 + (n::bigint * 7919 + t.number * 33331) %% (%(players)s - 1) END""",
}

# Every tenth match has its rounds, belts and trays, and every hundredth its events.
_ROUNDS = """
INSERT INTO games_round ({columns}) SELECT {values}
FROM generate_series(10, %(matches)s, 10) n, games_round t WHERE t.match_id = %(template)s"""
_ROUND_VALUES = {"id": "1000 + n * 3 + t.number", "match_id": "1000 + n"}
_DICE = """
INSERT INTO {table} ({columns}) SELECT {values}
FROM generate_series(10, %(matches)s, 10) n, {table} t JOIN games_round r ON r.id = t.round_id
WHERE r.match_id = %(template)s"""
_DICE_VALUES = {"id": "DEFAULT", "round_id": "1000 + n * 3 + r.number"}
_EVENTS = """
INSERT INTO games_event ({columns}) SELECT {values}
FROM generate_series(100, %(matches)s, 100) n, games_event t WHERE t.match_id = %(template)s
ORDER BY n, t.seq"""
_EVENT_VALUES = {"id": "DEFAULT", "match_id": "1000 + n"}

_RATINGS_AND_TOTALS = """
INSERT INTO players_ratingentry (player_id, match, kind, before, change, at)
  SELECT s.player_id, m.public_id, 'result', 1500, 40 * random() - 20, m.ended_at
  FROM games_seat s JOIN games_match m ON m.id = s.match_id WHERE m.rated AND s.player_id > 1000;
UPDATE players_player p SET rating = 1500 + e.change, rated_matches = e.n
  FROM (SELECT player_id, sum(change) AS change, count(*) AS n
    FROM players_ratingentry GROUP BY 1) e WHERE p.id = e.player_id;
INSERT INTO players_ratingband (floor, players)
  SELECT floor(rating), count(*) FROM players_player WHERE rated_matches > 0 GROUP BY 1;
INSERT INTO games_tally (player_id, seat_count, matches, wins, completed, best_score,
    nigiri, maki, dumpling, tempura, sashimi, puddings, tokens)
  SELECT player_id, 3, count(*), count(*) FILTER (WHERE place = 1), count(*), max(banked),
    sum(banked), 0, 0, 0, 0, sum(pudding_points), sum(token_points)
  FROM games_seat WHERE match_id > 1000 GROUP BY 1;
INSERT INTO games_rivalry (player_id, opponent_id, wins, draws, losses)
  SELECT a.player_id, b.player_id, count(*) FILTER (WHERE a.place < b.place),
    count(*) FILTER (WHERE a.place = b.place), count(*) FILTER (WHERE a.place > b.place)
  FROM games_seat a JOIN games_seat b ON a.match_id = b.match_id AND a.player_id < b.player_id
  WHERE a.match_id > 1000 GROUP BY 1, 2"""


def generate(url: str, template_id: str, matches: int) -> None:
    """Add PLAYERS players, and copies of the finished three-seat match `template_id`."""
    with psycopg.connect(url, autocommit=True, cursor_factory=psycopg.ClientCursor) as database:
        database.execute("SET session_replication_role = replica")  # No foreign key checks.
        database.execute("SET work_mem = '256MB'")
        find = "SELECT id, creator_id FROM games_match WHERE public_id = %s"
        [(template, creator)] = database.execute(find, [template_id]).fetchall()
        sizes = {"template": template, "creator": creator, "matches": matches, "players": PLAYERS}
        database.execute(_PLAYERS, sizes)
        for table, statement, overrides in (
            ("games_match", _MATCHES, _MATCH_VALUES),
            ("games_seat", _SEATS, _SEAT_VALUES),
            ("games_round", _ROUNDS, _ROUND_VALUES),
            ("games_belt", _DICE, _DICE_VALUES),
            ("games_tray", _DICE, _DICE_VALUES),
            ("games_event", _EVENTS, _EVENT_VALUES),
        ):
            copy_rows(database, table, statement, overrides, sizes)
        for table in ("players_player", "games_match", "games_seat", "games_round"):
            last = f"(SELECT max(id) FROM {table})"
            database.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), {last})")
        database.execute(_RATINGS_AND_TOTALS)
        database.execute("VACUUM ANALYZE")
        database.execute("CHECKPOINT")


def copy_rows(
    database: psycopg.Connection,
    table: str,
    statement: str,
    overrides: Mapping[str, str],
    sizes: Mapping[str, int],
) -> None:
    """Run an INSERT whose columns are those of the template `t`, but for `overrides`."""
    described = database.execute(f"SELECT * FROM {table} LIMIT 0").description or ()
    names = [c.name for c in described if overrides.get(c.name) != "DEFAULT"]
    values = ", ".join(overrides.get(name, f"t.{name}") for name in names)
    database.execute(statement.format(table=table, columns=", ".join(names), values=values), sizes)


def bytes_a_match(url: str) -> dict[str, float]:
    """Table and index bytes for one match with all its rows."""
    owners = {
        "games_match": "count(*)",
        "games_seat": "count(*) / 3",
        "games_round": "count(*) / 3",
        "games_belt": "count(*) / 9",
        "games_tray": "count(*) / 9",
        "games_event": "count(DISTINCT match_id)",
        "players_ratingentry": "count(*) / 3",
        "games_rivalry": "count(*) / 3",
    }
    with psycopg.connect(url) as database:
        return {
            table: database.execute(
                f"SELECT pg_total_relation_size('{table}') / ({matches}) FROM {table}"
            ).fetchall()[0][0]
            for table, matches in owners.items()
        }
