CREATE TABLE l (id int, k int, a text);
CREATE TABLE r (id int, k bigint, b text);
INSERT INTO l VALUES (1, 1, 'one'), (2, 2, 'two'), (3, 2, 'deux'), (4, NULL, 'none'), (5, 5, 'five');
INSERT INTO r VALUES (1, 2, 'zwei'), (2, 2, 'dos'), (3, NULL, 'nil'), (4, 1, 'eins'), (5, 9, 'neun');

SELECT a, b FROM l JOIN r ON l.k = r.k ORDER BY a, b;
SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND b <> 'dos' AND a <> 'one' ORDER BY a, b;
SELECT a, b FROM l LEFT JOIN r ON l.k = r.k WHERE b IS NULL ORDER BY a;
SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k WHERE coalesce(a, '') <> 'two' ORDER BY a, b;
SELECT k, a, b FROM l FULL JOIN r USING (k) ORDER BY k, a, b;
SELECT a, b FROM l FULL JOIN r ON l.k = r.k AND l.id > r.id ORDER BY a, b;
SELECT * FROM l NATURAL JOIN r;
SELECT count(*) FROM l CROSS JOIN r, l AS again;
SELECT a, b FROM l JOIN r ON l.k > r.k OR l.id = r.id + 4 ORDER BY a, b;
SELECT a, b FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k WHERE l.id = 4;
SELECT a, b FROM l LEFT JOIN r ON false WHERE l.id = 1;

-- A constant on the nullable side must become NULL with its row.
SELECT a, marker, filled FROM l LEFT JOIN (SELECT k, 1 AS marker, coalesce(b, '?') AS filled FROM r WHERE id > 1) s USING (k) ORDER BY a;
SELECT x.a, y.b, z.a FROM l x LEFT JOIN (r y JOIN l z ON z.id = y.id AND z.k = 2) ON x.k = y.k ORDER BY 1, 2;
SELECT x.a, y.b, z.a FROM l x LEFT JOIN r y ON x.k = y.k LEFT JOIN l z ON z.id = coalesce(y.id, 5) ORDER BY 1, 2;
SELECT a, top.b FROM l LEFT JOIN LATERAL (SELECT b FROM r WHERE r.k = l.k ORDER BY b LIMIT 1) top ON true ORDER BY a;

-- More rows than a batch holds, with and without an index.
CREATE TABLE big (id int PRIMARY KEY, parent int, label text);
INSERT INTO big SELECT g, g / 3, 'n' || g % 100 FROM generate_series(1, 10000) g;
ANALYZE big;
SELECT count(*), sum(c.id), count(p.id) FROM big c LEFT JOIN big p ON p.id = c.parent;
SELECT count(*) FROM big x JOIN big y USING (label) WHERE x.id <= 100;
SELECT a, label FROM l JOIN big ON big.id = l.k ORDER BY a;
SELECT count(*) FROM big x JOIN big y ON x.id::numeric = y.parent * 1.0;

SELECT id FROM l, r;
SELECT * FROM l, l;
SELECT * FROM l JOIN r USING (a);
SELECT * FROM l JOIN r ON l.a;
SELECT * FROM l, (SELECT l.k) s;
