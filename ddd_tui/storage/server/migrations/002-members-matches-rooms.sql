-- Times are seconds since 1970.

ALTER TABLE seats RENAME TO old_seats;
ALTER TABLE games RENAME TO old_games;

CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guest INTEGER NOT NULL,
    name TEXT NOT NULL,
    likeness TEXT NOT NULL UNIQUE,  -- the same for names that could be mistaken for each other
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,  -- rated ones
    wins INTEGER NOT NULL,
    seen REAL NOT NULL,
    settings TEXT
);
CREATE INDEX members_by_rating ON members (mu - 3 * sigma DESC, name) WHERE games > 0;

CREATE TABLE devices (
    id TEXT PRIMARY KEY,  -- its kind, a colon and a hash: "SHA256:" for a key, or "guest:"
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    added REAL NOT NULL,
    seen REAL NOT NULL
);
CREATE INDEX devices_by_member ON devices (member);

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    target INTEGER NOT NULL,
    latest_game TEXT NOT NULL,  -- whose record has the score
    open INTEGER NOT NULL,  -- whether it can go on
    changed REAL NOT NULL
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    finished INTEGER NOT NULL,
    decided INTEGER NOT NULL DEFAULT 0,  -- whether it has a result, though places may be open
    changed REAL NOT NULL,
    shared INTEGER NOT NULL,  -- whether it began with two members or more
    rated INTEGER NOT NULL,
    match_id TEXT REFERENCES matches,
    code TEXT NOT NULL,  -- this and the next three are its room's
    private INTEGER NOT NULL,
    for_rating INTEGER NOT NULL,
    matched INTEGER NOT NULL,
    header TEXT NOT NULL,  -- of its record, with the seed
    steps TEXT NOT NULL  -- one a line
);
CREATE INDEX games_by_match ON games (match_id) WHERE match_id IS NOT NULL;

CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    seat INTEGER,  -- NULL for somebody who plays several seats, or none
    points_before INTEGER,  -- the rating, if this game changed it
    points_after INTEGER,
    deleted INTEGER NOT NULL DEFAULT 0,  -- from this member's history, though not from the others'
    PRIMARY KEY (game, member)
);
CREATE INDEX seats_by_member ON seats (member);

CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    private INTEGER NOT NULL,
    for_rating INTEGER NOT NULL,
    matched INTEGER NOT NULL,
    header TEXT NOT NULL,  -- of a record without a seed: the seating, the bots and the length
    target INTEGER NOT NULL,
    opener INTEGER REFERENCES members ON DELETE SET NULL,
    game TEXT  -- its latest, once there is one
);

ALTER TABLE bans ADD COLUMN name TEXT;
ALTER TABLE bans ADD COLUMN since REAL;

-- Each person becomes a member with one device.
INSERT INTO members (id, guest, name, likeness, mu, sigma, games, wins, seen, settings)
SELECT rowid, guest, name, likeness, mu, sigma, games, wins, seen, settings FROM people;

INSERT INTO devices (id, member, added, seen) SELECT id, rowid, seen, seen FROM people;

-- Forfeits, a digit for each seat, become lines of the record. When each happened was not stored,
-- so it is put after the last turn; every turn ends in a step with "@" or "pass".
WITH seat_numbers (seat) AS (VALUES (0), (1), (2), (3), (4), (5))
INSERT INTO games (
    id, finished, changed, shared, rated, code, private, for_rating, matched, header, steps
)
SELECT
    id, finished, changed, (SELECT count(*) > 1 FROM old_seats WHERE game = id), rated,
    code, private, for_rating, matched,
    header || coalesce((
        SELECT group_concat(printf(
            'forfeit: %d after %d, absent%s',
            seat,
            length(steps) - length(replace(replace(steps, 'pass', 'pas'), '@', '')),
            char(10)
        ), '')
        FROM seat_numbers WHERE instr(forfeits, seat)
    ), ''),
    steps
FROM old_games;

-- A game that can still change keeps the date under which it was last played.
UPDATE games SET decided = finished, header = header || CASE WHEN finished THEN '' ELSE
    'date: ' || strftime('%Y-%m-%dT%H:%M:%S+00:00', changed, 'unixepoch') || char(10) END;

-- A match that is under way takes its id from its unfinished game.
INSERT INTO matches (id, target, latest_game, open, changed)
SELECT id, target, id, 1, changed FROM (
    SELECT
        id, changed,
        CAST(substr(header, instr(header, char(10) || 'match: to ') + 11) AS INTEGER) AS target
    FROM games WHERE NOT finished AND instr(header, char(10) || 'match: to ')
) WHERE target > 1;

UPDATE games SET match_id = id, header = header || 'match-id: ' || id || char(10)
WHERE id IN (SELECT id FROM matches);

-- A guest who has left is no longer among the people, and had no history to keep.
INSERT INTO seats (game, member, seat)
SELECT game, people.rowid, seat FROM old_seats JOIN people ON people.id = person;

DROP TABLE old_seats;
DROP TABLE old_games;
DROP TABLE people;
