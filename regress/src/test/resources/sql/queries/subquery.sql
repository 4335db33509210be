CREATE TABLE teams (id int PRIMARY KEY, name text);
CREATE TABLE players (id int PRIMARY KEY, team int, score int);
INSERT INTO teams VALUES (1, 'red'), (2, 'blue'), (3, 'empty');
INSERT INTO players VALUES (1, 1, 10), (2, 1, 20), (3, 2, NULL), (4, NULL, 5), (5, 2, 20);

SELECT name, (SELECT count(*) FROM players WHERE team = teams.id), (SELECT max(score) + 1 FROM players WHERE team = teams.id) FROM teams ORDER BY id;
SELECT name FROM teams WHERE (SELECT count(*) FROM players WHERE team = teams.id) = 0;
SELECT (SELECT id FROM players WHERE false), (SELECT name FROM teams ORDER BY id LIMIT 1);
SELECT name FROM teams WHERE EXISTS (SELECT 1 FROM players WHERE team = teams.id AND score > teams.id * 9) ORDER BY id;
SELECT name FROM teams WHERE NOT EXISTS (SELECT 1 FROM players WHERE team = teams.id);
SELECT name FROM teams WHERE EXISTS (SELECT count(*) FROM players WHERE team = teams.id) ORDER BY id;
SELECT name FROM teams WHERE id = 3 OR EXISTS (SELECT 1 FROM players WHERE team = teams.id AND score IS NULL) ORDER BY id;
SELECT id FROM players p WHERE score > (SELECT avg(score) FROM players WHERE team = p.team);

-- NULL in IN and its relatives.
SELECT id, id IN (SELECT team FROM players), id NOT IN (SELECT team FROM players WHERE team IS NOT NULL) FROM teams ORDER BY id;
SELECT name FROM teams WHERE id NOT IN (SELECT team FROM players);
SELECT id FROM players WHERE team NOT IN (SELECT id FROM teams WHERE false) ORDER BY id;
SELECT id, score >= ALL (SELECT score FROM players WHERE team = p.team), score < ANY (SELECT score FROM players) FROM players p ORDER BY id;
SELECT id FROM players WHERE (team, score) IN (SELECT team, max(score) FROM players GROUP BY team) ORDER BY id;

-- Two levels, and other places where a subquery may stand.
SELECT name FROM teams t WHERE EXISTS (SELECT 1 FROM players p WHERE p.team = t.id AND p.score IN (SELECT score FROM players WHERE team <> t.id)) ORDER BY id;
SELECT team, (SELECT name FROM teams WHERE id = team) FROM players GROUP BY team HAVING count(*) >= (SELECT min(id) + 1 FROM teams) ORDER BY team;
SELECT name, ARRAY(SELECT id FROM players WHERE team = teams.id ORDER BY id) FROM teams ORDER BY (SELECT -count(score) FROM players WHERE team = teams.id);
WITH best AS (SELECT team, max(score) AS score FROM players GROUP BY team), named (label) AS (SELECT name FROM teams, best WHERE team = id)
SELECT label, (SELECT count(*) FROM best) FROM named ORDER BY label;

SELECT (SELECT id FROM players);
SELECT name, (SELECT id FROM players WHERE team = teams.id) FROM teams;
SELECT (SELECT id, team FROM players);
SELECT 1 IN (SELECT id, team FROM players);
