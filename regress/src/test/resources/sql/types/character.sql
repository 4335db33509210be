SELECT 'it''s', E'tab\there \\ \x41 \101 \u00e9', U&'d\0061t\+000061', $$it's$$, $tag$a$$b$tag$, 'one'
    ' two';
SELECT E'\xff';
SELECT 'abcdef'::varchar(3), 'ab'::char(4), 'abc'::char, 'é😀x'::varchar(2), 'abc'::"char", length(repeat('n', 70)::name);
SELECT 'a'::char(3) = 'a'::char(5), 'a'::char(3) = 'a '::text, 'a '::varchar = 'a'::varchar, 'a'::char(3) || '|',
    length('a'::char(3)), octet_length('a'::char(3)), 'a'::char(3) LIKE 'a';
SELECT 'B' < 'a', 'z' < 'é', '' < ' ', '～' < '😀';
SELECT 'a'::varchar(0);

CREATE TABLE words (id int PRIMARY KEY, padded char(4), limited varchar(4), free text);
INSERT INTO words VALUES (1, 'a', 'a ', 'a  '), (2, 'abcd    ', 'abcd    ', ''), (3, 'éééé', '😀😀😀😀', NULL), (4, 12, 3.5, true);
INSERT INTO words (id, padded) VALUES (5, 'abcde');
INSERT INTO words (id, limited) VALUES (5, 'abcde');
SELECT * FROM words ORDER BY padded;
CREATE INDEX ON words (padded);
SELECT id FROM words WHERE padded = 'a  ';
SELECT max(padded), min(limited), string_agg(padded, ',' ORDER BY id) FROM words;
SELECT id FROM words WHERE free = 1;
