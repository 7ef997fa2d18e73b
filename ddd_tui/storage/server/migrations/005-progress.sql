CREATE TABLE progress (
    member INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
    document TEXT NOT NULL  -- as in progress.json at home
);

-- Each member's latest day of puzzles, repeated from the document so that it can be ranked.
CREATE TABLE puzzle_scores (
    member INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
    day TEXT NOT NULL,
    solved INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    changed REAL NOT NULL
);
CREATE INDEX puzzle_scores_by_day ON puzzle_scores (day);
