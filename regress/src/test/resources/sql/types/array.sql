SELECT '{1, 2 ,NULL}'::int[], '{}'::int[], '{{1,2},{3,4}}'::int[], '[0:1]={7,8}'::int[], '{a b,"",  "NULL" ,"x\"y",null,\,}'::text[];
SELECT '{1,2'::int[];
SELECT '{{1},{2,3}}'::int[];
SELECT '{1,x}'::int[];
SELECT ARRAY[1, 2.5], ARRAY['a', NULL], ARRAY[[1, 2], [3, 4]], ARRAY[]::int[], ARRAY(SELECT generate_series(1, 3)), ARRAY[1.55]::numeric(2,1)[];
SELECT ARRAY[];
SELECT ARRAY[[1], [2, 3]];
SELECT ARRAY[1, true];
SELECT ARRAY[1, 2] < ARRAY[1, 3], ARRAY[1] < ARRAY[1, 0], ARRAY[1, NULL] = ARRAY[1, NULL], '[0:0]={1}'::int[] = '{1}';
SELECT 1 = ANY ('{1,NULL}'), 2 = ANY ('{1,NULL}'), 2 <> ALL ('{1,3}'), 1 = ALL ('{}'), NULL::int = ANY ('{}'), 'ab' LIKE ANY (ARRAY['x', 'a%']);

CREATE TABLE lists (id int PRIMARY KEY, items int[], grid text[][]);
INSERT INTO lists VALUES (1, '{10,20,30}', '{{a,b},{c,d}}'), (2, '[5:6]={1,NULL}', '{}'), (3, NULL, NULL);
SELECT id, items[1], items[5], items[2:3], items[:5], grid[2][1], grid[1], grid[1:2][2:2] FROM lists ORDER BY id;
UPDATE lists SET items[4] = 40;
SELECT id, items, array_dims(items), array_lower(items, 1), array_upper(items, 1), array_length(grid, 2), array_ndims(grid), cardinality(grid)
FROM lists ORDER BY items;

SELECT ARRAY[1] || 2, 0 || ARRAY[1], ARRAY[1] || ARRAY[2.5], ARRAY[1] || '{2,3}', ARRAY[[1, 2]] || ARRAY[3, 4], NULL::int[] || 1,
    array_append(ARRAY[1], NULL), array_prepend(0, '[3:3]={1}'), array_cat(NULL::int[], NULL);
SELECT ARRAY[[1, 2]] || ARRAY[3];
SELECT array_append(ARRAY[[1]], 2);
SELECT array_position(ARRAY['a', 'b', 'a'], 'a', 2), array_position(ARRAY[1, NULL], NULL), array_positions('[0:2]={1,2,1}'::int[], 1),
    array_remove(ARRAY[1, NULL, 1, 2], 1), array_remove(ARRAY[1], 1), array_replace(ARRAY[[1, NULL]], NULL, 0);
SELECT array_remove(ARRAY[[1]], 1);
SELECT ARRAY[1, 2, 3] @> ARRAY[3, 3], ARRAY[1, NULL] @> ARRAY[NULL::int], '{}' <@ ARRAY[1], ARRAY[1.0] && ARRAY[1.00], ARRAY['a'] && ARRAY['b'];
SELECT array_fill(7, ARRAY[2, 2]), array_fill(NULL::text, ARRAY[2], ARRAY[0]), trim_array(ARRAY[1, 2, 3], 1);
SELECT array_fill(0, ARRAY[100000, 100000]);
SELECT array_to_string(ARRAY[1, NULL, 3], ','), array_to_string(ARRAY[1, NULL], ',', '?'), array_to_string('{}'::int[], ',');
SELECT * FROM unnest(ARRAY[[1, 2], [NULL, 4]]) WITH ORDINALITY;
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) AS pairs (number, letter);
SELECT id, generate_subscripts(items, 1, true) FROM lists ORDER BY 1, 2;
SELECT array_agg(id ORDER BY id DESC), array_agg(ARRAY[id, -id] ORDER BY id) FROM lists;
