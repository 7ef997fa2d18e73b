-- More of a room's options, which its games keep too.
ALTER TABLE rooms ADD COLUMN turn_seconds INTEGER;
ALTER TABLE rooms ADD COLUMN opener_sits INTEGER NOT NULL DEFAULT 1;
ALTER TABLE rooms ADD COLUMN night INTEGER;
ALTER TABLE games ADD COLUMN turn_seconds INTEGER;
ALTER TABLE games ADD COLUMN opener_sits INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN night INTEGER;
CREATE INDEX public_results ON games (changed) WHERE shared AND finished AND NOT private;

CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    seats INTEGER NOT NULL,
    starts REAL NOT NULL,
    ends REAL NOT NULL,  -- from then on no game begins
    over INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE night_players (
    id INTEGER PRIMARY KEY,
    night INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    member INTEGER REFERENCES members ON DELETE SET NULL,  -- a guest's place outlasts the guest
    name TEXT NOT NULL,
    paused INTEGER NOT NULL,
    UNIQUE (member, night)
);
CREATE INDEX night_players_by_night ON night_players (night);

-- Written with the step that decides a game. It stays if the game is deleted.
CREATE TABLE night_results (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES night_players ON DELETE CASCADE,
    game TEXT NOT NULL,
    seat INTEGER NOT NULL,
    people INTEGER NOT NULL,
    began INTEGER NOT NULL,  -- whether they had the first move
    won INTEGER NOT NULL,
    forfeited INTEGER NOT NULL,
    given_away REAL,  -- this and the rest are NULL until the game is graded
    at_stake REAL,
    mistake TEXT,  -- the costliest: its turn, step, move played, best move and loss, as JSON
    UNIQUE (player, game)
);

CREATE TABLE lobby_chat (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER REFERENCES members ON DELETE SET NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL
);
