-- Whether a member has ever played a rated game out. Only then does anybody gain by their forfeit.
ALTER TABLE members ADD COLUMN played_out INTEGER NOT NULL DEFAULT 0;
UPDATE members SET played_out = games > (
    SELECT count(*) FROM seats JOIN games ON games.id = game
    WHERE member = members.id AND rated AND finished AND instr(header, char(10) || 'forfeit: ')
) WHERE games > 0;

-- The rating of a member who was deleted during a rated game, for as long as that game goes on.
CREATE TABLE vacated_seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    played_out INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
);

-- The names of those who were merged into a member. Games and nights that had both still show them.
CREATE TABLE merged_names (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (member, name)
);

-- Whom a ban was meant for, whatever they are called by now.
ALTER TABLE bans ADD COLUMN member INTEGER REFERENCES members ON DELETE SET NULL;
UPDATE bans SET member = coalesce(
    (SELECT member FROM devices WHERE id = target), (SELECT id FROM members WHERE name = bans.name)
) WHERE name IS NOT NULL;

-- A browser's address names its room.
ALTER TABLE devices DROP COLUMN room;

CREATE INDEX games_under_way ON games (id) WHERE shared AND NOT finished;

-- A private game without an opener is a challenge.
DROP INDEX public_results;
CREATE INDEX public_results ON games (changed)
WHERE shared AND finished AND (NOT private OR matched AND rated);

-- It has a row while the file may hold remains of what was deleted, as older versions left them.
CREATE TABLE needs_vacuum (yes INTEGER PRIMARY KEY);
INSERT INTO needs_vacuum VALUES (1);
