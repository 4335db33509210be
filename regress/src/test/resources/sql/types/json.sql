-- Input and output
SELECT ' {"b": [1, 2.50, 1e3, -0], "a": null, "b": true}'::json, '{"bb": [1, 2.50, 1e3, -0, 1E-2], "a": null, "c": {"x": 1, "x": "é\n\u00e9\ud83d\ude00"}}'::jsonb;
SELECT '"\u0000"'::json, '"\u001f\/\"\\\b"'::jsonb, ' 12 '::jsonb, '[]'::jsonb, '{}'::jsonb, '""'::jsonb;
SELECT '"\u0000"'::jsonb;
SELECT '"\ud83d"'::jsonb;
SELECT '"\ude00x"'::jsonb;
SELECT ''::json;
SELECT '01'::json;
SELECT '1.'::jsonb;
SELECT '[1,]'::jsonb;
SELECT '{a: 1}'::json;
SELECT '{"a": 1} 2'::json;
SELECT 'truex'::json;
SELECT 'NaN'::jsonb;
SELECT '["\x"]'::json;
SELECT E'"a\tb"'::json;
SELECT '[1, 2'::jsonb;
SELECT '1e999999'::jsonb;
SELECT repeat('[', 100000)::jsonb;
SELECT length((repeat('[', 1000) || repeat(']', 1000))::jsonb::text);
SELECT '{"a":  1}'::json::jsonb, '{"a":  1}'::jsonb::json, '[1,2]'::text::jsonb, '{"[1]",2}'::jsonb[];
SELECT '1'::json = '1'::json;
SELECT DISTINCT '1'::json;

-- Taking values out
CREATE TABLE docs (id int, t json, b jsonb);
INSERT INTO docs SELECT n, d::json, d::jsonb FROM unnest(ARRAY[
    '{"a": {"b": [10, "x\ty", null, {"c": 1.50}]}, "s": "q\"é", "n": null, "t": true, "": 0}',
    '[1, [2 , 3], "four", {"a": 5}]', '"scalar"', 'null', '7', '{}', '[]', NULL]) WITH ORDINALITY u(d, n);
SELECT id, t -> 'a', t ->> 's', t -> 'n', t ->> 'n', t ->> 't', t -> '', t -> 1, t ->> -2, t -> 0, t -> 9 FROM docs ORDER BY id;
SELECT id, b -> 'a', b ->> 's', b -> 'n', b ->> 'n', b ->> 't', b -> '', b -> 1, b ->> -2, b -> 0, b -> 9 FROM docs ORDER BY id;
SELECT id, t #> '{a,b,3}', t #>> '{a,b,1}', t #> '{1,-1}', t #> '{a,NULL}', t #>> '{}', json_extract_path(t, 'a', 'b', '0') FROM docs ORDER BY id;
SELECT id, b #> '{a,b,3}', b #>> '{a,b,1}', b #> '{1,-1}', b #> '{0}', b #>> '{}', jsonb_extract_path_text(b, 'a', 'b', 'x') FROM docs ORDER BY id;
SELECT id, b['a']['b'][-1]['c'], b[1]['0'], b[NULL], json_typeof(t), jsonb_typeof(b) FROM docs ORDER BY id;
SELECT b[1:2] FROM docs;
SELECT b[1.5] FROM docs;
SELECT t[1] FROM docs;
SELECT json_array_length('[1, [2, 3]]'), jsonb_array_length('[]');
SELECT jsonb_array_length('{}');
SELECT json_array_length('1');
SELECT * FROM json_each('{"b": [1, 2], "a": "x", "b": null}');
SELECT * FROM jsonb_each_text('{"bb": [1,2], "a": "x", "c": null}') WITH ORDINALITY;
SELECT json_each_text('{"a": "x y"}'), jsonb_object_keys('{"k": 1}');
SELECT * FROM json_array_elements('[1, "a" , {"b" : 2}, null]');
SELECT e.value, x FROM jsonb_array_elements_text('[1, "a", {"b":2}, null]') e, jsonb_array_elements('[0]') x;
SELECT * FROM jsonb_each('[]');
SELECT * FROM json_each('[]');
SELECT * FROM jsonb_array_elements('{}');
SELECT * FROM json_array_elements_text('1');
SELECT json_object_keys('[]');
SELECT '1.5'::jsonb::int, '2.5'::jsonb::numeric, '1e2'::jsonb::float8, 'true'::jsonb::bool, '3'::jsonb::int8;
SELECT '"1"'::jsonb::int;
SELECT '1'::jsonb::bool;
SELECT '40000'::jsonb::int2;

-- Searching
SELECT a, b, a @> b AS contains, a <@ b AS contained FROM (VALUES
    ('[1, 2, [3, 4]]'::jsonb, '[[4], 1.0, 1]'::jsonb), ('[1, [3]]', '[3]'), ('["a"]', '"a"'), ('{"a": ["x"]}', '{"a": "x"}'),
    ('{"a": {"b": 1, "c": 2}}', '{"a": {}}'), ('1', '1.0'), ('[]', '{}'), ('[{"a": 1, "b": 2}]', '[{"b": 2}]'),
    ('[1,2,3,4,5,6,7,8,9,[0,1]]', '[9.0,8,7,6,5,4,3,2,1,[0]]')) v(a, b);
SELECT id, b ? 'a', b ? 'four', b ? 'scalar', b ?| '{x,t,NULL}', b ?& '{a,s,NULL}', b ?& '{}' FROM docs ORDER BY id;

-- Editing
SELECT a || b FROM (VALUES ('{"a": 1, "b": 2}'::jsonb, '{"a": [3]}'::jsonb), ('[1]', '[[2]]'), ('1', '2'), ('{}', '[]'), ('[]', '{"a": 1}'), ('{"a": 1}', '"x"')) v(a, b);
SELECT '{"a": 1, "b": 2}'::jsonb - 'a', '["a", 1, "a"]'::jsonb - 'a', '[1, 2, 3]'::jsonb - -1, '[1]'::jsonb - 5, '{"a": 1, "b": 2}'::jsonb - '{a,b}'::text[];
SELECT '1'::jsonb - 'a';
SELECT '{}'::jsonb - 1;
SELECT p, b #- p AS deleted, jsonb_set(b, p, '9') AS set, jsonb_set(b, p, '9', false) AS replaced
FROM (SELECT '{"a": [1, {"b": 2}], "c": 3}'::jsonb b) d,
    (VALUES ('{a,0}'::text[]), ('{a,-1,b}'), ('{a,5}'), ('{a,-5}'), ('{x}'), ('{x,y}'), ('{c,d}'), ('{a,7,z}'), ('{}')) v(p);
SELECT jsonb_insert('[0, 1]', '{1}', '9'), jsonb_insert('[0, 1]', '{1}', '9', true), jsonb_insert('[0]', '{-9}', '9', true), jsonb_insert('{"a": []}', '{a,3}', '9'), jsonb_insert('{}', '{a}', '9');
SELECT jsonb_insert('{"a": 1}', '{a}', '9');
SELECT jsonb_set('[1]', '{x}', '9');
SELECT jsonb_set('{"a": {}}', '{a,NULL}', '9');
SELECT jsonb_set('1', '{a}', '9');
SELECT jsonb_set_lax('{"a": 1}', '{a}', NULL), jsonb_set_lax('{"a": 1}', '{a}', NULL, true, 'delete_key'), jsonb_set_lax('{"a": 1}', '{a}', NULL, null_value_treatment => 'return_target');
SELECT jsonb_set_lax('{"a": 1}', '{a}', NULL, true, 'raise_exception');
SELECT json_strip_nulls('{"a": null, "b": [null, {"c": null, "d": 1.0e1}]}'), jsonb_strip_nulls('{"a": null, "b": [null, {"c": null}]}');
SELECT jsonb_pretty('{"a": [1, {"b": []}, {}], "c": "d"}'), jsonb_pretty('1');
UPDATE docs SET b['a']['b'][6] = '"far"', b['new'][1]['k'] = '1', b['s'] = NULL WHERE id = 1 RETURNING b;
UPDATE docs SET b[1] = '1' WHERE id = 8 RETURNING b;
UPDATE docs SET b['new'][-3] = '1' WHERE id = 6 RETURNING b;
UPDATE docs SET b[-9] = '1' WHERE id = 2;
UPDATE docs SET b['x'] = '1' WHERE id = 5;
UPDATE docs SET b[NULL] = '1' WHERE id = 1;
UPDATE docs SET b['x'] = 1 WHERE id = 1;

-- Building
SET TimeZone = 'Asia/Kolkata';
SELECT to_json(1.50), to_json('NaN'::float8), to_json('a"b'::text), to_json(true), to_json('{{1,2},{3,NULL}}'::int[]), to_json('{}'::int[]), to_json(1e20::float8), to_jsonb(1e20::float8), to_json(5::oid);
SELECT to_json(date '2024-02-03'), to_json(timestamp '2024-02-03 04:05:06.7'), to_jsonb(timestamptz '2024-02-03 04:05+00'), to_json(timestamp '0044-03-15 BC'), to_json(date 'infinity'), to_json(interval '1 day'), to_json('\x01'::bytea), to_json(timetz '04:05+02');
RESET ALL;
SELECT to_json('a');
SELECT row_to_json(ROW(1, 'a', ROW(2, ARRAY[3]))), row_to_json(s), row_to_json(s, true), to_jsonb(s), array_to_json(ARRAY[s, s], true) FROM (SELECT 1 AS "A b", '{"x":  1}'::json AS j, NULL::int AS n) s;
SELECT to_json(d), to_jsonb(d.*) FROM docs d WHERE id = 2;
SELECT json_build_object('a', 1, 2, ARRAY[1, 2], true, NULL, 'r', ROW(1)), jsonb_build_object('b', 1, 'a', 'x', 'b', '{"y":1}'::json), json_build_object(), jsonb_build_array(), json_build_array(1, 'a', NULL, '[1,2]'::jsonb);
SELECT json_build_object('a');
SELECT json_build_object(NULL, 1);
SELECT jsonb_build_object(NULL, 1);
SELECT jsonb_build_object(ARRAY[1], 1);
SELECT json_object('{a,1,b,NULL}'), jsonb_object('{{a,1},{b,2}}'), json_object('{a,b}', '{1,2}'), json_object('{}');
SELECT json_object('{a}');
SELECT jsonb_object('{a}', '{1,2}');
SELECT json_object('{NULL,1}');
SELECT json_agg(n ORDER BY n DESC), jsonb_agg(s ORDER BY n), json_agg(s ORDER BY n), json_object_agg(n, w ORDER BY n), jsonb_object_agg(n % 2, w ORDER BY n) FROM (VALUES (1, 'a'), (2, NULL), (3, 'c')) s(n, w);
SELECT json_agg(id), jsonb_object_agg(id, id) FROM docs WHERE false;
SELECT jsonb_agg(n) OVER (ORDER BY n ROWS 1 PRECEDING) FROM generate_series(1, 3) n;
SELECT json_object_agg(NULL::text, 1);
SELECT jsonb_array_length(a), a -> 70000, o -> '69999', length(o::text) FROM (SELECT jsonb_agg(n ORDER BY n) a, jsonb_object_agg(n, n) o FROM generate_series(0, 70000) n) s;

-- Rows from objects
CREATE TABLE shape (n int, s varchar(3), a int[], j jsonb, d docs);
SELECT * FROM json_populate_record(NULL::shape, '{"n": "1", "s": 2, "a": [[1, 2], [3, null]], "j": "x", "d": {"id": 4, "t": [1,  2]}, "other": 0}');
SELECT jsonb_populate_record(ROW(1, 'old', NULL, '1', NULL)::shape, '{"n": null, "a": "{5}", "d": "(1,2,3)"}');
SELECT * FROM jsonb_populate_recordset(NULL::shape, '[{"n": 1}, {"a": []}]');
SELECT json_populate_record(ROW(1, 'a'), '{"f2": "b"}');
SELECT * FROM json_to_record('{"a": 1.256, "b": [1], "c": {"d": 1}}') AS r(a numeric(3, 2), b text, c json, e int);
SELECT * FROM ROWS FROM (jsonb_to_recordset('[{"a": 1}, {"a": 2, "b": "x"}]') AS (a int, b text), generate_series(1, 3)) WITH ORDINALITY;
SELECT * FROM json_populate_record(NULL::shape, '{"s": "long"}');
SELECT * FROM json_populate_record(NULL::shape, '{"a": 1}');
SELECT * FROM json_populate_record(NULL::shape, '{"a": [[1], [2, 3]]}');
SELECT * FROM json_populate_record(NULL::shape, '[]');
SELECT * FROM jsonb_populate_recordset(NULL::shape, '[1]');
SELECT json_populate_record(1, '{}');
SELECT * FROM json_to_record('{}');
SELECT json_to_record('{}');

-- Order and indexes
CREATE TABLE keyed (v jsonb PRIMARY KEY);
INSERT INTO keyed VALUES ('{"a": 1, "b": 1}'), ('{"aa": 1}'), ('{"b": 1}'), ('{}'), ('[[]]'), ('[null]'), ('[2, 1]'), ('[3]'), ('[]'), ('true'), ('false'), ('10'), ('9.5'), ('-1'), ('"b"'), ('"ab"'), ('null');
SELECT v FROM keyed ORDER BY v;
INSERT INTO keyed VALUES ('{"b": 1.0, "a": 1}');
SET enable_seqscan = off;
SELECT v FROM keyed WHERE v > '9.50' AND v <= '[3]' ORDER BY v;
SELECT count(DISTINCT v) FROM (VALUES ('[1]'::jsonb), ('[1.0]'), ('["1"]')) s(v);
