-- Objects with few and many members, whose offsets take one, two and four bytes.
CREATE TABLE documents AS
SELECT members, padding, (SELECT ('{' || string_agg(format('"k%s": "%s"', n * 7 % (members - 2), n || repeat('é', padding)), ',') || '}')::jsonb
    FROM generate_series(1, members) n) AS body
FROM unnest(ARRAY[5, 24, 25, 300]) members, unnest(ARRAY[0, 100, 9000]) padding;
SELECT members, padding, md5(body::text), left(body->>'k2', 4), body @> (body - 'k1'), (body - 'k1') @> body,
    md5(jsonb_set(body, '{k1}', '[1]')::text), md5((body #- '{k0}')::text)
FROM documents ORDER BY 1, 2;
SELECT '[-0, -0.0, -0.10, 0.50, 1E2, 12e-1, -7, "a\"b\\\n\u0001", "\u00e9x", "", {"": 1, "é": 2, "zz": 3}]'::jsonb;
SELECT '[1.0, [2, {"a": 3.00}], 3, 4, 5, 6, 7, 8, 9, 10]'::jsonb @> '[10, 9, 8, 7, 6, 5, 4, 3, 1, [{"a": 3}]]', '[1.0]'::jsonb @> '1';
SELECT jsonb_path_query_array('[1, 10.0, 9, "b", "ab", true, false, null]', '$[*] ? (@ >= 10 || @ < "b" || @ > false)');
