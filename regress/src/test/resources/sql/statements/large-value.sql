-- Values that compress, that do not, and that are far larger than a page.
CREATE TABLE documents (id int PRIMARY KEY, revision int, body text, numbers int[]);
INSERT INTO documents VALUES (1, 0, repeat('compressible ', 100000), NULL);
INSERT INTO documents SELECT 2, 0, string_agg(md5(g::text), '' ORDER BY g), array_agg(g ORDER BY g) FROM generate_series(1, 20000) g;
SELECT id, length(body), md5(body), substr(body, 500000, 10), numbers[19999] FROM documents ORDER BY id;
UPDATE documents SET revision = 1;
UPDATE documents SET body = body || 'é', id = id + 10;
BEGIN;
DELETE FROM documents;
ROLLBACK;
VACUUM documents;
SELECT id, revision, length(body), md5(body), cardinality(numbers) FROM documents ORDER BY body;
VACUUM FULL documents;
SELECT count(*) FROM documents a JOIN documents b USING (body);
