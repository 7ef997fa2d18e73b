-- A device's id may now also begin with "browser:", before the hash of a cookie.

-- What it calls itself: a key's latest login name, or a browser's make and system.
ALTER TABLE devices ADD COLUMN label TEXT NOT NULL DEFAULT '';
-- Who lets it into a private server: "host" for an invitation, or the device that linked it.
ALTER TABLE devices ADD COLUMN sponsor TEXT;
-- For a browser: the code of the room that it is in, to which a reload leads back.
ALTER TABLE devices ADD COLUMN room TEXT;

CREATE TABLE link_codes (
    hash TEXT PRIMARY KEY,
    member INTEGER REFERENCES members ON DELETE CASCADE,  -- NULL invites somebody new
    name TEXT,  -- for them, if the host chose one
    sponsor TEXT NOT NULL,  -- of the device that uses it
    expires REAL NOT NULL
);

CREATE TABLE retired_names (
    hash TEXT PRIMARY KEY,  -- of its likeness, so that a deleted member's name is not kept
    member INTEGER REFERENCES members ON DELETE SET NULL,  -- who may take it back
    expires REAL NOT NULL
);
CREATE INDEX retired_names_by_member ON retired_names (member);
