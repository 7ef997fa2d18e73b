CREATE TABLE people (
    id TEXT PRIMARY KEY, guest INTEGER NOT NULL, name TEXT NOT NULL, likeness TEXT NOT NULL UNIQUE,
    mu REAL NOT NULL, sigma REAL NOT NULL, games INTEGER NOT NULL, wins INTEGER NOT NULL,
    settings TEXT, seen REAL NOT NULL
);
CREATE TABLE games (
    id TEXT PRIMARY KEY, code TEXT NOT NULL, private INTEGER NOT NULL, for_rating INTEGER NOT NULL,
    matched INTEGER NOT NULL, rated INTEGER NOT NULL, header TEXT NOT NULL, steps TEXT NOT NULL,
    forfeits TEXT NOT NULL, finished INTEGER NOT NULL, changed REAL NOT NULL
);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, person TEXT NOT NULL, seat INTEGER,
    PRIMARY KEY (game, person)
);
CREATE INDEX seats_by_person ON seats (person);
CREATE TABLE bans (target TEXT PRIMARY KEY);
