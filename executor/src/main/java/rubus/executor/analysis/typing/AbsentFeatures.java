package rubus.executor.analysis.typing;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;

/// Knows the names of PostgreSQL's types and functions that belong to features which are not built. Whoever uses one is
/// told so, rather than that it does not exist.
final class AbsentFeatures {
    private record Feature(String name, Pattern types, Pattern functions) {
        Feature(String name, String types, String functions) {
            this(name, Pattern.compile(types), Pattern.compile(functions));
        }
    }

    private static final List<Feature> ALL = List.of(
            new Feature(
                    "full-text search",
                    "tsvector|tsquery|regconfig|regdictionary",
                    "\\w*to_ts(vector|query)|ts_\\w+|ts(vector|query)_\\w+|setweight|numnode|querytree|get_current_ts_config"),
            new Feature("geometry", "point|line|lseg|box|path|polygon|circle", "bound_box|npoints|diameter|radius"),
            new Feature(
                    "ranges",
                    "(int[48]|num|ts|tstz|date)(multi)?range",
                    "multirange|range_(agg|merge|intersect_agg)|(lower|upper)_in[cf]|isempty"),
            new Feature("collations that differ in their order", "", "pg_collation_for"),
            new Feature("XML", "xml", "xml\\w+|xpath\\w*|\\w+_to_xml\\w*"),
            new Feature(
                    "replication", "", "pg_\\w*(replication|logical)_\\w+|pg_promote|pg_last_(wal|xact_replay)_\\w+"),
            new Feature("conversion of UTF8 to ASCII", "", "to_ascii"),
            new Feature(
                    "pgcrypto's ciphers and password hashes",
                    "",
                    "crypt|gen_salt|(en|de)crypt(_iv)?|pgp_\\w+|(de)?armor"),
            new Feature("the address of the server", "", "inet_server_addr"),
            new Feature("eight-byte MAC addresses", "macaddr8", "macaddr8_set7bit"));

    private AbsentFeatures() {}

    /// Fails if the name, which finds no type, is of such a feature.
    static void refuseType(QualifiedName name) {
        refuse("type", name, Feature::types);
    }

    /// The same for a function. That of a type's name makes a value of the type.
    static void refuseFunction(QualifiedName name) {
        refuse("function", name, Feature::types);
        refuse("function", name, Feature::functions);
    }

    private static void refuse(String kind, QualifiedName name, Function<Feature, Pattern> names) {
        for (Feature feature : ALL) {
            if (Names.mayBeBuiltIn(name)
                    && names.apply(feature).matcher(name.name()).matches()) {
                throw SqlException.notSupported(kind + " " + name.name())
                        .detail("Rubus does not have " + feature.name + ".")
                        .at(name.position());
            }
        }
    }
}
