ALTER TABLE rooms ADD COLUMN days INTEGER;
ALTER TABLE games ADD COLUMN days INTEGER;

-- How long the server has been running. Deadlines are on this clock, so no downtime counts.
CREATE TABLE uptime (seconds REAL NOT NULL);
INSERT INTO uptime VALUES (0);

-- A slow table or challenge that waits for its players. The columns are as in rooms.
CREATE TABLE offers (
    code TEXT PRIMARY KEY,
    private INTEGER NOT NULL,
    for_rating INTEGER NOT NULL,
    kind TEXT NOT NULL,
    turn_seconds INTEGER,
    opener_sits INTEGER NOT NULL,
    night INTEGER,
    days INTEGER NOT NULL,
    header TEXT NOT NULL,
    target INTEGER NOT NULL,
    challenged INTEGER REFERENCES members ON DELETE CASCADE,
    made REAL NOT NULL,
    deadline REAL NOT NULL
);
CREATE INDEX offers_by_challenged ON offers (challenged, deadline);
CREATE INDEX offers_by_deadline ON offers (deadline);

CREATE TABLE offer_seats (
    number INTEGER PRIMARY KEY,
    code TEXT NOT NULL REFERENCES offers ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    UNIQUE (code, member)
);
CREATE INDEX offer_seats_by_member ON offer_seats (member);

-- A slow game that is under way. These two tables are written with each of its steps.
CREATE TABLE slow_games (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    code TEXT NOT NULL UNIQUE,
    mover INTEGER,  -- the seat whose decision is awaited, or NULL while the computer is to go on
    turn INTEGER NOT NULL,
    deadline REAL NOT NULL
);
CREATE INDEX slow_games_by_deadline ON slow_games (deadline);

CREATE TABLE slow_players (  -- those for whom it is not over
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    game TEXT NOT NULL REFERENCES slow_games ON DELETE CASCADE,
    moves INTEGER NOT NULL,
    PRIMARY KEY (member, game)
);
CREATE INDEX slow_players_by_game ON slow_players (game);

CREATE TABLE game_chat (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    said REAL NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE INDEX game_chat_by_member ON game_chat (member);
ALTER TABLE seats ADD COLUMN looked REAL NOT NULL DEFAULT 0;  -- at a slow game's chat
ALTER TABLE lobby_chat ADD COLUMN said REAL;

-- What has ended without the member seeing it: a slow game, or else an offer.
CREATE TABLE endings (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    game TEXT REFERENCES games ON DELETE CASCADE,
    how TEXT,
    challenged INTEGER REFERENCES members ON DELETE CASCADE
);
CREATE INDEX endings_by_member ON endings (member);
CREATE UNIQUE INDEX endings_by_game ON endings (game, member);
ALTER TABLE members ADD COLUMN news_read REAL NOT NULL DEFAULT 0;
UPDATE members SET news_read = seen;
ALTER TABLE nights ADD COLUMN planned REAL NOT NULL DEFAULT 0;

CREATE TABLE blocks (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    blocked INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    PRIMARY KEY (member, blocked)
);

DROP INDEX games_under_way;
CREATE INDEX games_under_way ON games (id) WHERE shared AND NOT finished AND days IS NULL;
CREATE INDEX rated_games ON games (changed) WHERE rated AND finished;
CREATE INDEX live_games ON games (days) WHERE days IS NULL;
