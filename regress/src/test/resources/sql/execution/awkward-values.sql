-- The quick loops for many rows agree with PostgreSQL on scattered NULLs, overflow, ties and text beyond ASCII.
CREATE TABLE mixed AS SELECT g AS id,
    CASE WHEN g % 7 > 1 THEN g * 37 % 1000 END AS small,
    CASE WHEN g % 11 > 0 THEN (g % 5 - 1) * 3000000000000000000 + g END AS huge,
    CASE WHEN g % 5 > 0 THEN (g * 7919 % 100000 / 100.0 - 300)::numeric(12, 2) END AS amount,
    CASE WHEN g % 3 > 0 THEN g / 7.0::float8 END AS ratio,
    CASE WHEN g % 13 > 0 THEN repeat('x', g % 19) || g % 211 END AS word
FROM generate_series(1, 20000) g;
SELECT sum(huge), avg(huge), sum(-huge), count(huge), min(huge), sum(small + amount), count(small * ratio) FROM mixed;
SELECT id % 3, sum(huge), sum(amount), max(small), min(word), max(word), count(word) FROM mixed GROUP BY 1 ORDER BY 1;
SELECT id % 21, sum(amount), min(amount), count(NOT small > 500), min(word) FROM mixed GROUP BY 1 ORDER BY 1;
SELECT sum(coalesce(small, id)), sum(coalesce(amount, small, 0.5)), count(DISTINCT coalesce(word, 'none')) FROM mixed;
SELECT sum(CASE WHEN id % 2 = 0 THEN amount WHEN id % 3 = 0 THEN small END), sum(amount % 7.5) FROM mixed;
SELECT CASE WHEN small < 100 THEN 'low' WHEN small < 102 THEN word WHEN small < 500 THEN NULL ELSE 'high' END AS band,
    count(*)
FROM mixed GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 8;
SELECT id % 2, var_pop(amount), stddev(small), var_samp(huge), var_pop(id * 100000), var_pop(coalesce(amount, 1))
FROM mixed GROUP BY 1 ORDER BY 1;
SELECT mode() WITHIN GROUP (ORDER BY word), mode() WITHIN GROUP (ORDER BY small DESC),
    percentile_disc(ARRAY[0, 0.3, 1]) WITHIN GROUP (ORDER BY word DESC)
FROM mixed;
SELECT count(*), sum(length(a.word)) FROM mixed a JOIN mixed b ON a.word = b.word AND a.small = b.small;
SELECT sum(ratio::numeric), sum((ratio / 1e6)::numeric), sum((-ratio)::float4::numeric), sum((ratio * 1e12)::numeric)
FROM mixed;
SELECT x::numeric, x::float4::numeric
FROM unnest('{0.1, -0.5, 100000.5, 100001.5, 999999.7, 100000000000000.5, 999999999999999.9, 1e-4, 1e-5, -0}'::float8[]) x;
SELECT amount ^ 2, amount ^ 7 FROM mixed WHERE id < 6 ORDER BY id;
SELECT lower(t), upper(t), length(t)
FROM unnest(ARRAY['Ünïcödé and ASCII Text', 'Привет, МИР', 'Ⱥİıſ', '日本語 Text ＡＢ', 'abcdefgÉ', 'É𐐀z']) t;
SELECT sum(extract(dow FROM d)), sum(extract(epoch FROM d)), sum(date_part('second', d)::numeric)
FROM (SELECT timestamp '1999-01-01' + id * interval '1 hour 0.25 seconds' AS d FROM mixed) days;
