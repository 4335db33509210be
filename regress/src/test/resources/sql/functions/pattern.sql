SELECT subject, pattern, subject LIKE pattern, subject ILIKE pattern FROM (VALUES ('', ''), ('', '%'), ('', '_'), ('abc', 'a%'), ('abc', '%b%'),
    ('abc', '%c%c'), ('añc', 'a_c'), ('a😀', '%__'), ('😀', '%__'), ('ÉCOLE', 'éc%'), ('a%', 'a\%'), ('ab', 'a\%'), ('a\', 'a\\'), ('abab', 'ab%ab'),
    ('aba', 'ab%ba'), ('xaxbxb', '%a_b%b'), ('a', 'a\')) AS cases (subject, pattern);
SELECT 'ab' LIKE 'a\';
SELECT 'a_' LIKE 'a#_' ESCAPE '#', 'a\b' LIKE 'a\b' ESCAPE '', 'aé' LIKE 'aéé' ESCAPE 'é', 'a' NOT LIKE 'b', 'a' NOT ILIKE 'A', NULL LIKE 'a';
SELECT 'a' LIKE 'a' ESCAPE 'xy';
SELECT repeat('a', 100000) LIKE '%a%a%a%a%a%a%a%a%b%';

SELECT 'abc' SIMILAR TO 'a', 'abc' SIMILAR TO '%(b|d)%', 'a.c' SIMILAR TO '_._', 'abc' SIMILAR TO 'a.c', 'a_1' SIMILAR TO '[a_]{2}\d+', 'a%' NOT SIMILAR TO 'a#%' ESCAPE '#';
SELECT substring('foobar' SIMILAR '%#"o+b#"%' ESCAPE '#'), substring('foobar' FROM '#"o_b#"%' FOR '#'), similar_to_escape('a(%)[%]$');

SELECT subject, pattern, subject ~ pattern, subject ~* pattern, substring(subject FROM pattern) FROM (VALUES ('abc', '^a.c$'), (E'a\n', 'a$'),
    (E'a\nb', 'a.b'), (E'a\nb', '(?n)^b$'), ('Éa1', '[[:lower:]]+'), ('é_1 x', '\w+'), ('a]b', '[]a]+'), ('a&[', '[a&&[]+'), ('a-', '[a-]+'),
    ('a{x', 'a{x'), ('cat concat', '\ycat\M.'), ('abab', '(ab)\1'), ('a.c', '***=a.'), ('ab', '(?x) a b # comment'), ('AB', '(?i)ab'),
    ('price: 42', '(?<=: )\d+'), ('ab', 'a(?!b)'), ('abcd', 'a|ab|abc'), ('aab', '(?:a*(?:ab)?)'), ('XY1234Z', 'Y*?([0-9]{1,3})'),
    ('<a><b>', '<.*?>'), ('A', '\x41'), ('a😀b', 'a.b'), ('abc', ''), ('ca1', '(?:\w+?){1,2}'), ('cb1', '(c*?|c.)')) AS cases (subject, pattern);
SELECT 'a' !~ 'b', 'a' !~* 'A', 'pg_class'::name ~ '^pg_', 'a'::char(2) ~ 'a $';
SELECT 'a' ~ '(a';
SELECT 'a' ~ '[a';
SELECT 'a' ~ '*a';
SELECT 'a' ~ 'a++';
SELECT 'a' ~ 'a{2,1}';
SELECT 'a' ~ '[z-a]';
SELECT 'a' ~ '\p{L}';
SELECT 'a' ~ '[[:vowel:]]';
SELECT 'a' ~ '(a)\2';

SELECT regexp_match('foobar', '(o+)(x)?(b)'), regexp_match('foo', 'O+', 'i'), regexp_match('a', 'b');
SELECT regexp_match('a', 'a', 'g');
SELECT regexp_match('a', 'a', 'z');
SELECT regexp_matches('a1b22', '([a-z])(\d+)', 'g');
SELECT regexp_replace('banana', 'a', 'o'), regexp_replace('banana', '(a)(n)', '\2\1[\&]\\$1\9', 'g'), regexp_replace('a😀', '', '-', 'g'),
    regexp_replace('banana', 'A', 'o', 3, 2, 'i'), regexp_replace('aab', 'a*', 'x', 'g');
SELECT regexp_split_to_array(' a  b', '\s+'), regexp_split_to_array('a b', '\s*'), regexp_split_to_array('', ',');
SELECT regexp_split_to_table('a,b,', ',');
SELECT regexp_like('A', 'a', 'i'), regexp_count('ababab', 'ab', 2), regexp_instr('😀abab', 'a(b)', 1, 2, 1), regexp_substr('a1b22', '(\d)+', 1, 2), regexp_substr('a', 'a', 5);
SELECT regexp_count('a', 'a', 0);

-- A group may repeat very often.
SELECT repeat('ab', 5000) ~ '^(a|b)*$', repeat('word ', 5000) SIMILAR TO '([a-z]+ )+', length(substring(repeat('a\"', 5000) FROM '(?:[^"\\]|\\.)*'));
