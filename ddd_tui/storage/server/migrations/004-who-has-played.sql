-- Whether a member ever had a game, since games are deleted and expire.
ALTER TABLE members ADD COLUMN has_played INTEGER NOT NULL DEFAULT 0;
UPDATE members SET has_played = games > 0 OR id IN (SELECT member FROM seats);
