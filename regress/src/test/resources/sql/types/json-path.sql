SELECT p::jsonpath FROM unnest(ARRAY[
    'lax $.a."b c"[*].*', 'STRICT $.**{1 to last}[1, 2 to last - 1].size()', '$.a ? (@.b > 1 && (@.c <> "x\n" || !(@.d == null)))', '1 + 2 * -$x - -3',
    '($ + 1).abs()', '$ ? (exists (@.a) && (@ < 1e2) is unknown)', '$ ? (@ like_regex "^a" flag "si" || @ starts with $"p q")', '$.size == .5']) p;
SELECT ''::jsonpath;
SELECT '$.'::jsonpath;
SELECT '@.a'::jsonpath;
SELECT '$ ? (last > 0)'::jsonpath;

CREATE TABLE track (id int, doc jsonb);
INSERT INTO track VALUES (1, '{"name": "Ab", "legs": [{"km": 1.5, "at": "2024-01-02", "tags": ["x", "y"]}, {"km": 12, "at": "2024-01-02 10:00:00+02"}, {"km": null}], "n": [[1], 2]}');
SELECT p, jsonb_path_query_array(doc, p::jsonpath, '{"least": 2}') FROM track, unnest(ARRAY[
    '$.legs.km', '$.legs[last].km', '$.legs[0 to 1, 9].tags[*]', '$.name[0]', '$.absent.deeper', '$.n[*]', '$.n.type()', '$.n.size()', '$.legs[1].*',
    'strict $.**.km', '$.n.**{last}', '$.legs ? (@.km > $least).km', '$.legs ? (@.km != null && !exists (@.tags)).km', '$.legs ? (@.tags == "y").km.ceiling()',
    '$.legs[1].km / 8 + $.n[1] % 2', '-$.legs[0, 1].km', '$.name like_regex "^ab$" flag "i"', '$.name starts with "A"', '$.name > 1', '($.name > 1) is unknown',
    '$.legs[2].keyvalue().key', '$.legs.at.datetime()', '$.legs.at.datetime().type()', '"1e2".double()', 'strict $.legs[*] ? (@.tags[0] == "x").km']) p;
SELECT doc @? '$.legs ? (@.km > 10)', doc @? 'strict $.absent', doc @@ '$.n[1] == 2', doc @@ '$.name', jsonb_path_query_first(doc, '$.n[*]'), jsonb_path_query_array(doc, 'strict $.legs[*].at', silent => true) FROM track;
SELECT jsonb_path_query(doc, '$.legs.km') FROM track;
SELECT jsonb_path_query_array_tz(doc, '$.legs.at ? (@.datetime() > "2024-01-02 01:00:00".datetime())') FROM track;
SELECT jsonb_path_query_array(doc, '$.legs.at ? (@.datetime() > "2024-01-02 01:00:00".datetime())') FROM track;
SELECT jsonb_path_query(doc, 'strict $.absent') FROM track;
SELECT jsonb_path_query(doc, 'strict $.n[2]') FROM track;
SELECT jsonb_path_query(doc, '$.legs.km + 1') FROM track;
SELECT jsonb_path_query(doc, '$.name.floor()') FROM track;
SELECT jsonb_path_query(doc, '$unset') FROM track;
SELECT jsonb_path_match(doc, '$.name') FROM track;
