CREATE TABLE people (id int PRIMARY KEY, name text, age int, city text);
INSERT INTO people VALUES (1, 'Ann', 30, 'Oslo'), (2, 'Bo', NULL, 'Rome'), (3, 'Cy', 25, NULL), (4, 'Di', 30, 'Rome'), (5, 'ed', 41, 'Oslo');

-- Names of columns.
SELECT id, people.name, age + 1, age::text, upper(name), CASE WHEN true THEN 1 END, (SELECT 1), 1 AS "A b", 2 two, ARRAY[1], EXISTS (SELECT), coalesce(age, 0)
FROM people WHERE id = 1;
SELECT p.* FROM people AS p (a, b) WHERE a = 2;
SELECT FROM people WHERE id < 3;
SELECT /* nested /* comment */ here */ 1 -- to the end of the line
    AS one;
TABLE people ORDER BY id LIMIT 1;

-- Filters and NULL.
SELECT id FROM people WHERE age <> 30 OR city IS NULL ORDER BY id;
SELECT id FROM people WHERE NOT (age > 26 AND city = 'Oslo') ORDER BY id;
SELECT id, age IN (25, NULL), age NOT IN (25, 41), age BETWEEN 25 AND 30, age NOT BETWEEN SYMMETRIC 35 AND 26, age ISNULL FROM people ORDER BY id;
SELECT id, CASE age WHEN 30 THEN 'thirty' WHEN NULL THEN 'never' ELSE city END, nullif(age, 30) FROM people ORDER BY id;
SELECT id, CASE WHEN age <> 30 THEN 100 / (age - 30) END, coalesce(id, 1 / (id - id)) FROM people ORDER BY id;

-- Order and limits.
SELECT name FROM people ORDER BY age, id;
SELECT name FROM people ORDER BY age DESC, name DESC;
SELECT name, city FROM people ORDER BY city NULLS FIRST, 1;
SELECT -id AS id FROM people ORDER BY id LIMIT 2;
SELECT -id AS id FROM people ORDER BY id + 0 LIMIT 2 OFFSET 1;
SELECT id FROM people ORDER BY id OFFSET 3 ROWS FETCH FIRST ROW ONLY;
SELECT id FROM people ORDER BY id LIMIT NULL OFFSET 4;
SELECT id FROM people LIMIT 0;
SELECT DISTINCT age FROM people ORDER BY age;
SELECT DISTINCT ON (city) city, name FROM people ORDER BY city, age DESC NULLS LAST;

-- Functions that return sets.
SELECT generate_series(1, 3), generate_series(10, 20, 10);
SELECT * FROM generate_series(5, 1, -2) WITH ORDINALITY AS s (value, position);
SELECT id, n FROM people, generate_series(1, id) AS n WHERE id < 3 ORDER BY 1, 2;

-- Mistakes.
SELECT absent FROM people;
SELECT * FROM absent;
SELECT people.id FROM people p;
SELECT *;
SELECT id FROM people ORDER BY 2;
SELECT DISTINCT age FROM people ORDER BY id;
SELECT DISTINCT ON (city) name FROM people ORDER BY age;
SELECT id FROM people LIMIT -1;
SELECT id FROM people WHERE generate_series(1, 2) = 1;
SELECT 1 +;
SELECT * FROM people WHERE;
SELEC 1;
SELECT $1;
