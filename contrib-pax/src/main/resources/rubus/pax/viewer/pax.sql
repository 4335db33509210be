-- name: pax-files
SELECT ptblockname, pttupcount, ptblocksize, ptisclustered FROM pax_get_catalog_rows($1::oid::regclass)
ORDER BY ptblockname

-- name: pax-groups
SELECT * FROM pax_get_groups($1::oid::regclass, $2::text, $3::int4, $4::int4) WHERE attname = $5::name
ORDER BY ptblockname, group_num

-- name: pax-bounded-columns
SELECT DISTINCT attname FROM pax_get_groups($1::oid::regclass, 'true', $2::int4, 1) WHERE minimum IS NOT NULL
