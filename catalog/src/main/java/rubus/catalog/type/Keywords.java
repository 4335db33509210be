package rubus.catalog.type;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/// PostgreSQL 15's keywords, which decide what may be a name and which names need quotes.
public final class Keywords {
    /// Where a keyword may be a name without quotes.
    public enum Category {
        /// Anywhere.
        UNRESERVED('U', "unreserved", """
                abort absolute access action add admin after aggregate also alter always asensitive assertion
                assignment at atomic attach attribute backward before begin breadth by cache call called cascade
                cascaded catalog chain characteristics checkpoint class close cluster columns comment comments
                commit committed compression configuration conflict connection constraints content continue
                conversion copy cost csv cube current cursor cycle data database day deallocate declare defaults
                deferred definer delete delimiter delimiters depends depth detach dictionary disable discard
                document domain double drop each enable encoding encrypted enum escape event exclude excluding
                exclusive execute explain expression extension external family filter finalize first following force
                forward function functions generated global granted groups handler header hold hour identity if
                immediate immutable implicit import include including increment index indexes inherit inherits
                inline input insensitive insert instead invoker isolation key label language large last leakproof
                level listen load local location lock locked logged mapping match matched materialized maxvalue
                merge method minute minvalue mode month move name names new next nfc nfd nfkc nfkd no normalized
                nothing notify nowait nulls object of off oids old operator option options ordinality others over
                overriding owned owner parallel parameter parser partial partition passing password plans policy
                preceding prepare prepared preserve prior privileges procedural procedure procedures program
                publication quote range read reassign recheck recursive ref referencing refresh reindex relative
                release rename repeatable replace replica reset restart restrict return returns revoke role rollback
                rollup routine routines rows rule savepoint schema schemas scroll search second security sequence
                sequences serializable server session set sets share show simple skip snapshot sql stable standalone
                start statement statistics stdin stdout storage stored strict strip subscription support sysid
                system tables tablespace temp template temporary text ties transaction transform trigger truncate
                trusted type types uescape unbounded uncommitted unencrypted unknown unlisten unlogged until update
                vacuum valid validate validator value varying version view views volatile whitespace within without
                work wrapper write xml year yes zone"""),
        /// As a column or table, but not as a function or type.
        COLUMN_NAME('C', "unreserved (cannot be function or type name)", """
                between bigint bit boolean char character coalesce dec decimal exists extract float greatest
                grouping inout int integer interval least national nchar none normalize nullif numeric out overlay
                position precision real row setof smallint substring time timestamp treat trim values varchar
                xmlattributes xmlconcat xmlelement xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot
                xmlserialize xmltable"""),
        /// As a function or type only.
        FUNCTION_NAME('T', "reserved (can be function or type name)", """
                authorization binary collation concurrently cross current_schema freeze full ilike inner is isnull
                join left like natural notnull outer overlaps right similar tablesample verbose"""),
        /// Only after `AS` or a dot.
        RESERVED('R', "reserved", """
                all analyse analyze and any array as asc asymmetric both case cast check collate column constraint
                create current_catalog current_date current_role current_time current_timestamp current_user default
                deferrable desc distinct do else end except false fetch for foreign from grant group having in
                initially intersect into lateral leading limit localtime localtimestamp not null offset on only or
                order placing primary references returning select session_user some symmetric table then to trailing
                true union unique user using variadic when where window with""");

        private final char code;
        private final String description;
        private final String words;

        Category(char code, String description, String words) {
            this.code = code;
            this.description = description;
            this.words = words;
        }

        /// As `pg_get_keywords` shows it.
        public char code() {
            return code;
        }

        public String description() {
            return description;
        }
    }

    private static final Set<String> LABELS_THAT_NEED_AS = Set.of("""
            array as char character create day except fetch filter for from grant group having hour intersect into
            isnull limit minute month notnull offset on order over overlaps precision returning second to union
            varying where window with within without year""".split("\\s"));
    private static final Map<String, Category> CATEGORIES = categories();
    private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

    private Keywords() {}

    /// Every keyword, in alphabetical order.
    public static List<String> all() {
        return CATEGORIES.keySet().stream().sorted().toList();
    }

    /// The category of a lower-case word. A word that is no keyword is as free as an unreserved one.
    public static Category category(String word) {
        return CATEGORIES.getOrDefault(word, Category.UNRESERVED);
    }

    /// Whether the word may name an output column without `AS`.
    public static boolean isBareLabel(String word) {
        return !LABELS_THAT_NEED_AS.contains(word);
    }

    /// The name as SQL must spell it, in double quotes only if it needs them.
    public static String quoteIdentifier(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches() && category(name) == Category.UNRESERVED;
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static Map<String, Category> categories() {
        Map<String, Category> categories = new HashMap<>();
        for (Category category : Category.values()) {
            for (String word : category.words.split("\\s", -1)) {
                categories.put(word, category);
            }
        }
        return Map.copyOf(categories);
    }
}
