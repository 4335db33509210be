package rubus.catalog.schema;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// The operator classes that order strings by their bytes, with their OIDs. Every index here does, so the class changes
/// only how an index is described.
public enum PatternOperatorClass {
    TEXT_PATTERN_OPS(4217),
    VARCHAR_PATTERN_OPS(4218),
    BPCHAR_PATTERN_OPS(4219);

    private final int oid;

    PatternOperatorClass(int oid) {
        this.oid = oid;
    }

    public static @Nullable PatternOperatorClass of(int oid) {
        return Arrays.stream(values())
                .filter(each -> each.oid == oid)
                .findFirst()
                .orElse(null);
    }

    public static @Nullable PatternOperatorClass named(String name) {
        return Arrays.stream(values())
                .filter(each -> each.sqlName().equals(name))
                .findFirst()
                .orElse(null);
    }

    public int oid() {
        return oid;
    }

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean accepts(DataType type) {
        return type == Types.TEXT || type == Types.VARCHAR || (type == Types.BPCHAR && this == BPCHAR_PATTERN_OPS);
    }
}
