-- One of solo, table, search, challenge and night, in place of "matched".
ALTER TABLE rooms ADD COLUMN kind TEXT NOT NULL DEFAULT 'table';
ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'table';

UPDATE rooms SET kind = iif(private, 'challenge', 'search') WHERE matched;
UPDATE games SET kind = CASE
    WHEN night IS NOT NULL THEN 'night'
    WHEN NOT shared THEN 'solo'
    WHEN NOT matched THEN 'table'
    ELSE iif(private, 'challenge', 'search')
END;

DROP INDEX public_results;
ALTER TABLE rooms DROP COLUMN matched;
ALTER TABLE games DROP COLUMN matched;
CREATE INDEX public_results ON games (changed)
WHERE shared AND finished AND (NOT private OR kind = 'challenge' AND rated);
